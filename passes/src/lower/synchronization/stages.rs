//! A machine without the loop, for kernels in which every path to a block passes the same number of
//! barriers: `if (i >= n) return;` before straight code, most often. It takes no shared memory.
//!
//! ```c
//! stage 0;  barrier();  if (has not returned) stage 1;  barrier();  …
//! ```

use hipspv_llvm::{Block, Builder, Instruction, Opcode};

use super::machine::{Cell, Pause, retire};
use crate::analysis::regions::{reachable_from, returns};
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

/// False, with nothing changed, if the blocks do not fall into stages.
pub fn chain(blocks: &Set<Block>, pauses: &[Pause], state: Cell) -> bool {
    let Some(stages) = stages(blocks, pauses) else { return false };
    let kernel = blocks[0].function();
    let last = stages.values().copied().max().unwrap_or(0);
    let ends: Vec<Block> = (0..=last).map(|_| kernel.append_block("meeting")).collect();
    let mut cases = vec![Vec::new(); last];
    for pause in pauses {
        let stage = stages[&pause.branch.block()];
        pause.leave_for(ends[stage], state);
        cases[stage].push(pause.case());
    }
    for (&block, &stage) in stages.iter().filter(|&(&block, _)| returns(block)) {
        retire(block, ends[stage], state);
    }
    for (stage, cases) in cases.iter().enumerate() {
        let builder = Builder::at_end(ends[stage]);
        barrier(&builder);
        builder.switch(state.get(&builder), ends[stage + 1], cases);
    }
    Builder::at_end(ends[last]).ret(None);
    true
}

/// The number of barriers before each block, if that is the same on every path.
fn stages(blocks: &Set<Block>, pauses: &[Pause]) -> Option<Map<Block, usize>> {
    let continuations: Set<Block> = pauses.iter().map(|pause| pause.resume).collect();
    let mut stages: Map<Block, usize> = [(blocks[0], 0)].into_iter().collect();
    for block in blocks {
        for successor in block.successors() {
            let stage = stages[block] + usize::from(continuations.contains(&successor));
            if *stages.entry(successor).or_insert(stage) != stage {
                return None;
            }
        }
    }
    Some(stages)
}
