//! Takes the whole block along a [`Route`], as SIMT hardware takes a warp through a branch.
//!
//! The route's blocks are put in a row and cut into stages at each stop, and at both ends of each
//! loop that has one. All threads pass the stops and repeat the loops together. Each knows which of
//! the original blocks it is to run next, and sits out the stages until that one comes:
//!
//! ```c
//! if (t < 16) {                next = t < 16 ? A : END;
//!   a();                       if (next == A) { a(); next = B; }
//!   stop();              =>    stop();
//!   while (c()) { stop(); }    do { if (next == B) next = c() ? C : END;
//! }                                 stop();
//!                                   if (next == C) next = B;
//!                              } while (some thread's next is B);
//! ```

use std::ops::RangeInclusive;

use hipspv_llvm::{Block, Builder, Instruction, Phi, Value};

use super::machine::Cell;
use super::rounds::Rounds;
use super::route::Route;
use super::spans::{self, Span};
use super::stop::Stop;
use crate::analysis::loops::{Loop, Loops};
use crate::analysis::regions::returns;
use crate::analysis::worklist::closure;
use crate::rewrite::threads::barrier;
use crate::{Map, Set};

/// In place of a block's number: the thread is done with the route.
const DONE: u32 = 0;

enum Step {
    Stage,
    /// With the block in which its threads go on.
    Stop(Stop, Block),
    LoopStart,
    LoopEnd {
        header: Block,
        start: usize,
    },
}

/// Leaves `stops` where all threads reach them, and values in cells for `mem2reg`.
pub fn build(routes: &[Route], stops: &[Stop]) {
    let Some(kernel) = routes.first().map(|route| route.entrance.function()) else { return };
    stops.iter().for_each(|stop| _ = Block::split_before(*stop.call));
    let resumed: Map<Block, Stop> = stops.iter().map(|&stop| (stop.call.block(), stop)).collect();
    let loops = Loops::of(kernel);
    let convoys: Vec<_> = routes.iter().map(|route| Convoy::new(&loops, route, &resumed)).collect();
    let has_loop =
        convoys.iter().flat_map(|it| &it.steps).any(|step| matches!(step, Step::LoopStart));
    let start = kernel.entry().terminator().map(Builder::before).filter(|_| has_loop);
    let rounds = start.as_ref().map(Rounds::new);
    rounds.iter().zip(&start).for_each(|(rounds, start)| rounds.prepare(start));
    convoys.into_iter().for_each(|convoy| convoy.build(rounds.as_ref()));
}

struct Convoy {
    entrance: Instruction,
    exit: Option<Block>,
    steps: Vec<Step>,
    /// The step in which each block runs.
    step_of: Map<Block, usize>,
    /// Those of the loops that have a stop, whose trips all threads start together.
    headers: Set<Block>,
}

impl Convoy {
    fn new(loops: &Loops, route: &Route, resumed: &Map<Block, Stop>) -> Self {
        let Route { entrance, exit, .. } = *route;
        let inside =
            |block: Block| block.successors().into_iter().filter(move |&it| Some(it) != exit);
        let mut blocks = closure(inside(entrance.block()), inside);
        blocks.sort_by_cached_key(|&block| loops.place(block));
        let stopping = blocks.iter().copied().filter(|block| resumed.contains_key(block));
        let before_stops = closure(stopping.clone(), |it| {
            it.predecessors().into_iter().filter(|it| blocks.contains(it))
        });
        let repeated: Set<Loop> = stopping
            .flat_map(|it| loops.around(it).take_while(|&it| blocks.contains(&loops.header(it))))
            .collect();

        let headers = repeated.iter().map(|&it| loops.header(it)).collect();
        let mut convoy =
            Self { entrance, exit, steps: vec![Step::Stage], step_of: Map::default(), headers };
        let mut open: Vec<(Loop, usize)> = Vec::new();
        for &block in blocks.iter().filter(|block| before_stops.contains(*block)) {
            convoy.close_loops(loops, &mut open, Some(block));
            if let Some(own) = loops.innermost(block).filter(|_| convoy.headers.contains(&block)) {
                open.push((own, convoy.steps.len()));
                convoy.steps.extend([Step::LoopStart, Step::Stage]);
            } else if let Some(&stop) = resumed.get(&block) {
                convoy.steps.extend([Step::Stop(stop, block), Step::Stage]);
            }
            convoy.step_of.insert(block, convoy.steps.len() - 1);
        }
        convoy.close_loops(loops, &mut open, None);
        // A thread with no stop ahead runs to its end at once, which a barrier may be waiting for.
        for &block in blocks.iter().filter(|block| !before_stops.contains(*block)) {
            let earlier =
                block.predecessors().into_iter().filter_map(|it| convoy.step_of.get(&it).copied());
            convoy.step_of.insert(block, earlier.max().unwrap_or(0));
        }
        convoy
    }

    fn close_loops(&mut self, loops: &Loops, open: &mut Vec<(Loop, usize)>, next: Option<Block>) {
        while let Some((own, start)) =
            open.pop_if(|(own, _)| next.is_none_or(|next| !loops.contains(*own, next)))
        {
            self.steps.extend([Step::LoopEnd { header: loops.header(own), start }, Step::Stage]);
        }
    }

    /// Whether a thread cannot simply jump along this edge.
    fn is_cut(&self, from: Block, to: Block) -> bool {
        let step = self.step_of.get(&from);
        step.is_none() || step != self.step_of.get(&to) || self.headers.contains(&to)
    }

    fn build(mut self, rounds: Option<&Rounds>) {
        let (entry, types) = (self.entrance.block(), self.entrance.context());
        let blocks: Vec<Block> = self.step_of.keys().copied().collect();
        let sources = || [entry].into_iter().chain(blocks.iter().copied());
        let edges = sources().flat_map(|from| {
            (0..).zip(from.successors()).map(move |(index, to)| (from, index, to))
        });
        let cuts: Vec<(Block, usize, Block)> =
            edges.filter(|&(from, _, to)| self.is_cut(from, to)).collect();
        let targets: Set<Block> = cuts.iter().map(|&(_, _, to)| to).collect();
        let number = |block: Block| match Some(block) == self.exit {
            true => DONE,
            false => 1 + targets.get_index_of(&block).expect("an edge to it is cut") as u32,
        };
        let phis = targets.iter().flat_map(|block| block.phis());
        let mut spans: Vec<Span> = phis.map(|phi| self.demote_phi(phi)).collect();

        // Each step starts in a block of its own, and ends in the next one's.
        let starts: Vec<Block> =
            (0..=self.steps.len()).map(|_| entry.function().append_block("convoy")).collect();
        let next = Cell::new(&Builder::before(self.entrance), types.int(32));
        let mut entries = vec![Vec::new(); self.steps.len()];
        for &block in targets.iter().filter(|&&block| Some(block) != self.exit) {
            entries[self.step_of[&block]].push((types.i32(number(block)), block));
        }
        for (index, (step, entries)) in self.steps.iter().zip(&entries).enumerate() {
            let (builder, after) = (Builder::at_end(starts[index]), starts[index + 1]);
            let is_next = |block| builder.eq(next.get(&builder), number(block));
            match *step {
                Step::Stage => _ = builder.switch(next.get(&builder), after, entries),
                Step::LoopStart => _ = builder.branch(after),
                Step::Stop(stop, resume) => {
                    let takes_part = is_next(resume);
                    move_stop(stop, takes_part, builder.branch(after));
                }
                Step::LoopEnd { header, start } => {
                    let rounds = rounds.expect("there is a loop");
                    builder.if_then(is_next(header), || rounds.mark_alive(&builder));
                    barrier(&builder);
                    let goes_on = rounds.any_alive(&builder);
                    rounds.advance(&builder);
                    builder.branch_if(goes_on, starts[start], after);
                }
            }
        }
        let end = Builder::at_end(starts[self.steps.len()]);
        _ = self.exit.map_or_else(|| end.ret(None), |exit| end.branch(exit));

        let pause = |from: Block, going_to: u32| {
            let builder = Builder::at_end(from.new_block_after("pause"));
            next.set(&builder, going_to);
            builder
                .branch(self.step_of.get(&from).map_or(starts[0], |step| starts[step + 1]))
                .block()
        };
        for (from, index, to) in cuts {
            from.terminator().expect("it has edges").set_successor(index, pause(from, number(to)));
        }
        for &block in blocks.iter().filter(|&&block| returns(block)) {
            block.terminator().expect("it returns").erase();
            Builder::at_end(block).branch(pause(block, DONE));
        }

        let stop_steps = (0..).zip(&self.steps).filter(|(_, step)| matches!(step, Step::Stop(..)));
        self.step_of
            .extend(stop_steps.map(|(index, _)| (starts[index], index)).collect::<Vec<_>>());
        let values: Vec<Instruction> =
            blocks.iter().flat_map(|block| block.instructions()).collect();
        spans.extend(values.into_iter().filter_map(|value| self.demote(value)));
        spans::clear_and_merge(spans, &self.innermost_loops(), &starts);
    }

    /// Moves `value` to a cell if another step uses it.
    fn demote(&self, value: Instruction) -> Option<Span> {
        let own = self.step_of[&value.block()];
        let mut demoted: Option<Span> = None;
        for user in value.users().into_iter().filter_map(Value::as_instruction).collect::<Set<_>>()
        {
            let incoming = user.as_phi().map(|phi| phi.incoming());
            let mut loads: Map<Instruction, Value> = Map::default();
            for index in (0..user.operand_count()).filter(|&index| user.operand(index) == *value) {
                let place = incoming
                    .as_ref()
                    .and_then(|incoming| incoming[index].1.terminator())
                    .unwrap_or(user);
                let step = self.step_of.get(&place.block()).copied();
                if step == Some(own) {
                    continue;
                }
                let Span { cell, last, .. } = demoted.get_or_insert_with(|| {
                    let builder = Builder::after(value);
                    let cell = Cell::new(&builder, value.ty());
                    cell.set(&builder, value.value());
                    Span { cell, first: own, last: own, is_set: false }
                });
                *last = step.unwrap_or(usize::MAX).max(*last);
                user.set_operand(
                    index,
                    *loads.entry(place).or_insert_with(|| cell.get(&Builder::before(place))),
                );
            }
        }
        demoted
    }

    fn demote_phi(&self, phi: Phi) -> Span {
        let builder = Builder::after(*phi);
        let cell = Cell::new(&builder, phi.ty());
        let own = self.step_of.get(&phi.block()).copied().unwrap_or(usize::MAX);
        let mut span = Span { cell, first: own, last: own, is_set: false };
        for (value, from) in phi.incoming() {
            cell.set(&Builder::before(from.terminator().expect("the function is valid")), value);
            let step = self.step_of.get(&from).copied().unwrap_or(0);
            (span.first, span.last) = (span.first.min(step), span.last.max(step));
            span.is_set |= from == self.entrance.block();
        }
        phi.replace_with(cell.get(&builder));
        span
    }

    /// For each step, those of the innermost loop around it.
    fn innermost_loops(&self) -> Vec<Option<RangeInclusive<usize>>> {
        let (mut open, mut loops) = (Vec::new(), vec![None; self.steps.len()]);
        for (index, step) in self.steps.iter().enumerate().rev() {
            if let Step::LoopEnd { start, .. } = *step {
                open.push(start..=index);
            }
            loops[index] = open.last().cloned();
            open.pop_if(|it| *it.start() == index);
        }
        loops
    }
}

/// Moves the stop before `place`, where threads that take no part offer zero and ignore the answer.
fn move_stop(stop: Stop, takes_part: Value, place: Instruction) {
    if stop.call.has_uses() {
        let answer = Builder::after(*stop.call).or(stop.call.value(), 0);
        stop.call.replace_uses_with(answer);
        answer.as_instruction().expect("it is no constant").set_operand(0, stop.call);
    }
    stop.call.move_before(place);
    stop.set_word(Builder::before(*stop.call).select(takes_part, stop.word(), 0));
}
