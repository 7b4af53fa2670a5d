//! Chooses the places where lanes wait: few, and outside loops and branches where possible.
//!
//! Sweeps over the blocks carry the accesses since the last wait, and compare each new one with them.

use hipspv_llvm::{Block, Instruction, Opcode};

use super::accesses::Access;
use super::conflicts::Conflicts;
use crate::analysis::divergence::Divergence;
use crate::analysis::loops::{Loop, Loops};
use crate::vocabulary::Collective;
use crate::{Map, Set};

/// More accesses than this since the last wait are reason for another, or else are forgotten.
const MAX_PENDING: usize = 96;

/// Who is to wait.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Warp,
    Block,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pending {
    access: usize,
    /// The loop that has started another trip since.
    carried_by: Option<Loop>,
    /// A block in which the lanes have waited since, but perhaps without those that went elsewhere.
    waited_in: Option<Block>,
}

#[derive(Clone, Copy)]
enum Event {
    Access(usize),
    BlockBarrier,
    WarpMeeting,
    /// The end of a block, to which a wait may have been moved.
    End,
}

struct Sweep<'a, 'b> {
    scope: Scope,
    loops: &'a Loops,
    divergence: &'a Divergence,
    accesses: &'a [Access],
    conflicts: &'a mut Conflicts<'b>,
    at_end: Map<Block, Set<Pending>>,
    waits: Set<Instruction>,
}

/// The instructions before which threads must wait.
pub fn place(
    scope: Scope,
    loops: &Loops,
    divergence: &Divergence,
    accesses: &[Access],
    conflicts: &mut Conflicts,
) -> Set<Instruction> {
    let events = events(loops, accesses);
    let (at_end, waits) = Default::default();
    let mut sweep = Sweep { scope, loops, divergence, accesses, conflicts, at_end, waits };
    // Each sweep takes an access round one more loop, and a new wait only ever removes some.
    let depth =
        loops.blocks.iter().map(|&block| loops.around(block).take(MAX_PENDING).count()).max();
    for _ in 0..=depth.unwrap_or(0) {
        let mut has_changed = false;
        for (&block, events) in loops.blocks.iter().zip(&events) {
            let pending = sweep.through(block, events);
            has_changed |= sweep.at_end.get(&block) != Some(&pending);
            sweep.at_end.insert(block, pending);
        }
        if !has_changed {
            break;
        }
    }
    sweep.waits
}

fn events(loops: &Loops, accesses: &[Access]) -> Vec<Vec<(Instruction, Event)>> {
    let mut numbers: Map<Instruction, Vec<usize>> = Map::default();
    (0..)
        .zip(accesses)
        .for_each(|(number, it)| numbers.entry(it.instruction).or_default().push(number));
    let of_instruction = |instruction: Instruction| {
        let callee = instruction.as_call().and_then(|call| call.called_function());
        let meeting = match callee.filter(|it| it.is_declaration()).and_then(Collective::of) {
            None if matches!(instruction.opcode(), Opcode::Br | Opcode::Switch) => Some(Event::End),
            None | Some(Collective::LaneId | Collective::Yield) => None,
            Some(collective) if collective.is_warp_function() => Some(Event::WarpMeeting),
            Some(_) => Some(Event::BlockBarrier),
        };
        let accesses = numbers.get(&instruction).into_iter().flatten().map(|&it| Event::Access(it));
        accesses.chain(meeting).map(move |event| (instruction, event))
    };
    loops
        .blocks
        .iter()
        .map(|block| block.instructions().flat_map(of_instruction).collect())
        .collect()
}

impl Sweep<'_, '_> {
    fn block_of(&self, pending: &Pending) -> Block {
        self.accesses[pending.access].instruction.block()
    }

    fn through(&mut self, block: Block, events: &[(Instruction, Event)]) -> Set<Pending> {
        let mut pending = self.at_start(block);
        let mut previous = None;
        for &(instruction, event) in events {
            // A copy reads and writes, with no place between the two.
            let is_new = previous.replace(instruction) != Some(instruction);
            let is_meeting = self.scope == Scope::Warp && matches!(event, Event::WarpMeeting);
            if is_new && (self.waits.contains(&instruction) || is_meeting) {
                self.wait_in(block, &mut pending, |_| true);
            }
            match event {
                Event::BlockBarrier => pending.clear(),
                Event::Access(access) => self.add(access, &mut pending),
                Event::WarpMeeting | Event::End => {}
            }
            if pending.len() > MAX_PENDING {
                self.shorten(instruction, &mut pending);
            }
        }
        pending
    }

    fn at_start(&self, block: Block) -> Set<Pending> {
        let (loops, mut pending) = (self.loops, Set::default());
        let predecessors = block.predecessors();
        let own = loops.innermost(block).filter(|_| loops.is_header(block));
        let is_latch = |from: Block| own.is_some_and(|own| loops.contains(own, from));
        let is_join = predecessors.iter().filter(|&&from| !is_latch(from)).count() > 1;
        for &from in &predecessors {
            let left = loops.around(from).take_while(|&it| !loops.contains(it, block)).last();
            let is_left_apart = |it: Loop| {
                self.divergence.splits(loops.header(it)) && self.divergence.rejoins(block)
            };
            for mut it in self.at_end.get(&from).into_iter().flatten().copied() {
                if is_latch(from)
                    && (!is_latch(self.block_of(&it))
                        || it.carried_by.is_some_and(|other| Some(other) < own))
                {
                    continue;
                }
                it.carried_by = if is_latch(from) {
                    own
                } else {
                    it.carried_by.filter(|&by| loops.contains(by, block))
                };
                it.waited_in = it.waited_in.filter(|&waited| {
                    let meets_others = is_join
                        && self.divergence.rejoins(block)
                        && !loops.dominates(waited, block);
                    !meets_others
                        && !left
                            .is_some_and(|left| is_left_apart(left) && loops.contains(left, waited))
                });
                pending.insert(it);
            }
        }
        pending
    }

    fn wait_in(&self, block: Block, pending: &mut Set<Pending>, covers: impl Fn(&Pending) -> bool) {
        let after_wait = |it: Pending| match it.waited_in {
            _ if !covers(&it) => Some(it),
            _ if !self.divergence.splits(block) => None,
            // All lanes made this access before they parted.
            _ if !self.divergence.splits(self.block_of(&it)) => None,
            earlier => Some(Pending { waited_in: earlier.or(Some(block)), ..it }),
        };
        *pending = pending.iter().copied().filter_map(after_wait).collect();
    }

    fn add(&mut self, access: usize, pending: &mut Set<Pending>) {
        let instruction = self.accesses[access].instruction;
        let mut causes: Vec<Pending> =
            pending.iter().copied().filter(|it| it.waited_in.is_none()).collect();
        causes.retain(|it| {
            let is_same_step =
                self.accesses[it.access].instruction == instruction && it.carried_by.is_none();
            !is_same_step
                && match self.scope {
                    Scope::Warp => self.conflicts.exist(it.access, access, it.carried_by),
                    Scope::Block => self.conflicts.overtakes(it.access, access, it.carried_by),
                }
        });
        if !causes.is_empty() {
            let end = self.earlier_place(instruction.block(), &causes).and_then(Block::terminator);
            let place = end.unwrap_or(instruction);
            self.waits.insert(place);
            self.wait_in(place.block(), pending, |it| {
                end.is_none() || self.is_before_end(it, place.block())
            });
        }
        pending.insert(Pending { access, carried_by: None, waited_in: None });
    }

    /// Whether every path from the access to the blocks that `block` dominates passes its end.
    fn is_before_end(&self, pending: &Pending, block: Block) -> bool {
        match pending.carried_by {
            Some(carrier) => self.loops.contains(carrier, block),
            None => {
                self.block_of(pending) == block
                    || !self.loops.dominates(block, self.block_of(pending))
            }
        }
    }

    /// A dominator at whose end a wait serves as well, with more lanes together or fewer trips.
    fn earlier_place(&self, start: Block, causes: &[Pending]) -> Option<Block> {
        let loops = self.loops;
        let dominators = std::iter::successors(loops.dominator(start), |&it| loops.dominator(it));
        let mut best = start;
        for block in dominators
            .take(MAX_PENDING)
            .take_while(|&it| causes.iter().all(|cause| self.is_before_end(cause, it)))
        {
            let is_around = loops.innermost(block).is_none_or(|own| loops.contains(own, best));
            if is_around
                && (self.divergence.splits(best) || loops.innermost(block) != loops.innermost(best))
            {
                best = block;
            }
        }
        (best != start).then_some(best)
    }

    fn shorten(&mut self, here: Instruction, pending: &mut Set<Pending>) {
        if self.scope == Scope::Warp
            && pending
                .iter()
                .any(|it| it.waited_in.is_none() && self.accesses[it.access].may_be_shared())
        {
            self.waits.insert(here);
            pending.retain(|it| self.accesses[it.access].instruction == here);
        } else {
            pending.drain(..pending.len() - MAX_PENDING);
        }
    }
}
