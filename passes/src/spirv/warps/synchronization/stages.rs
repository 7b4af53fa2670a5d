//! A machine without the dispatch, for kernels in which every path to a block passes the same
//! number of barriers: `if (i >= n) return;` before straight code, most often.
//!
//! ```c
//! stage 0;  barrier();  if (has not returned) stage 1;  barrier();  …
//! ```
//!
//! The last stages may repeat, if the barriers lie in one loop whose every trip passes them all.
//! Each thread's values stay in registers, so a driver can still run threads as vector lanes:
//!
//! ```c
//! do { if (has not returned) stage 0;  barrier();  if (has not returned) stage 1;  barrier();
//! } while (some thread has not returned);
//! ```

use hipspv_llvm::{Block, Builder, Instruction, Opcode};

use super::machine::{Cell, Pause, STARTING, retire};
use super::rounds::Rounds;
use crate::analysis::regions::{components, reachable_from, returns};
use crate::rewrite::threads::barrier;
use crate::{Map, Set};

/// Gives each edge to a block that does nothing but return a return of its own, since such a block
/// is shared by all stages.
pub fn separate_returns(first: Block) {
    let blocks = reachable_from(first);
    let is_shared =
        |block: &Block| block.instructions().all(only_leaves) && block.predecessors().len() > 1;
    let shared: Set<Block> = blocks.iter().copied().filter(is_shared).collect();
    for block in blocks {
        let end = block.terminator().expect("the function is valid");
        for (index, successor) in end.successors().iter().enumerate() {
            if shared.contains(successor) {
                let own = block.new_block_after("return");
                Builder::at_end(own).ret(None);
                end.set_successor(index, own);
            }
        }
    }
}

fn only_leaves(instruction: Instruction) -> bool {
    instruction.opcode() == Opcode::Ret || instruction.intrinsic_name() == Some("llvm.lifetime.end")
}

pub struct Stages {
    /// The number of barriers before each block, on the first trip.
    of_block: Map<Block, usize>,
    /// The stage that follows the last, if any does.
    first_repeated: Option<usize>,
}

impl Stages {
    /// `None` if the blocks do not fall into stages.
    pub fn of(blocks: &Set<Block>, pauses: &[Pause]) -> Option<Self> {
        let continuations: Set<Block> = pauses.iter().map(|pause| pause.resume).collect();
        let (first, end) = match number(blocks, &continuations, |stage| stage + 1) {
            Ok(of_block) => return Some(Self { of_block, first_repeated: None }),
            Err((one, other)) => (one.min(other), one.max(other)),
        };
        let after = |stage| if stage + 1 == end { first } else { stage + 1 };
        let of_block = number(blocks, &continuations, after).ok()?;
        let ended: Set<usize> = pauses.iter().map(|it| of_block[&it.branch.block()]).collect();
        let is_one_ring = ended.len() == end && pauses.len() == end;
        (is_one_ring && !resumes_inside_loop(blocks, &continuations))
            .then_some(Self { of_block, first_repeated: Some(first) })
    }

    pub fn repeat(&self) -> bool {
        self.first_repeated.is_some()
    }

    /// `entrance` is the branch to the first stage, and `slots` carry values across the pauses.
    pub fn build(&self, entrance: Instruction, pauses: &[Pause], state: Cell, slots: &[Cell]) {
        let last = self.of_block.values().copied().max().unwrap_or(0);
        let new_block = |_| entrance.function().append_block("meeting");
        let ends: Vec<Block> = (0..=last).map(new_block).collect();
        // For each stage, where threads enter it.
        let mut cases = vec![Vec::new(); last + 1];
        for pause in pauses {
            pause.leave_for(ends[self.of_block[&pause.branch.block()]], state);
            cases[self.of_block[&pause.resume]].push(pause.case());
        }
        for (&block, &stage) in self.of_block.iter().filter(|&(&block, _)| returns(block)) {
            retire(block, ends[stage], state);
        }
        let mut head = None;
        for (stage, mut cases) in cases.into_iter().enumerate() {
            let is_head = self.first_repeated == Some(stage);
            let builder = match stage.checked_sub(1) {
                Some(previous) => Builder::at_end(ends[previous]),
                None if is_head => Builder::at_end(entrance.block().new_block_after("start")),
                None => continue,
            };
            if stage == 0 {
                state.set(&builder, STARTING);
                cases.push((builder.context().i32(STARTING), entrance.successors()[0]));
                entrance.set_successor(0, builder.block());
            } else {
                barrier(&builder);
            }
            if is_head {
                let block = builder.block().new_block_after("round");
                builder.branch(block);
                builder.move_to_end(block);
                head = Some(block);
            }
            builder.switch(state.get(&builder), ends[stage], &cases);
        }
        let builder = Builder::at_end(ends[last]);
        if let Some(head) = head {
            let before = Builder::before(entrance);
            // With an undefined start, a driver may take a slot to be the same in all threads.
            slots.iter().for_each(|slot| slot.clear(&before));
            let rounds = Rounds::new(&before);
            rounds.prepare(&before);
            let ends_round = |pause: &&Pause| self.of_block[&pause.branch.block()] == last;
            for pause in pauses.iter().filter(ends_round) {
                rounds.mark_alive(&Builder::before(pause.branch));
            }
            barrier(&builder);
            let (goes_on, exit) = (rounds.any_alive(&builder), ends[last].new_block_after("exit"));
            rounds.advance(&builder);
            builder.branch_if(goes_on, head, exit);
            builder.move_to_end(exit);
        }
        builder.ret(None);
    }
}

/// Each block's stage, where a pause leads from one to the one `after` it. The error is the first
/// two stages that are found for one block.
fn number(
    blocks: &Set<Block>,
    continuations: &Set<Block>,
    after: impl Fn(usize) -> usize,
) -> Result<Map<Block, usize>, (usize, usize)> {
    let mut stages: Map<Block, usize> = [(blocks[0], 0)].into_iter().collect();
    for block in blocks {
        for successor in block.successors() {
            let here = stages[block];
            let stage = if continuations.contains(&successor) { after(here) } else { here };
            let known = *stages.entry(successor).or_insert(stage);
            if known != stage {
                return Err((known, stage));
            }
        }
    }
    Ok(stages)
}

/// Whether a loop can go round without a pause, and would have a second way in after one.
fn resumes_inside_loop(blocks: &Set<Block>, continuations: &Set<Block>) -> bool {
    let others: Set<Block> = blocks.difference(continuations).copied().collect();
    components(&others).iter().filter(|component| component.is_cycle).any(|cycle| {
        let is_entry =
            |block: &&Block| block.predecessors().iter().any(|it| !cycle.blocks.contains(it));
        cycle.blocks.iter().filter(is_entry).count() > 1
    })
}
