//! Asks for small loops to be unrolled, as nvcc does and PoCL's CUDA driver does not. A thread then
//! has several loads under way at once, which sparse products and the like depend on.

use crate::binary::instructions::Id;
use spirv::{LoopControl, Op};

const TIMES: u32 = 4;
const MAX_INSTRUCTIONS: u32 = 48;

/// Follows a function's instructions, looking for loops of one block.
#[derive(Default)]
pub struct Unroller {
    block: Id,
    size: u32,
}

impl Unroller {
    /// The operands of an `OpLoopMerge` to put before this instruction.
    pub fn hint_before(&mut self, op: Op, operands: &[u32]) -> Option<[u32; 4]> {
        match (op, operands) {
            (Op::Label, &[block]) => *self = Self { block, size: 0 },
            (Op::Line | Op::NoLine, _) => {}
            (Op::FunctionCall | Op::ControlBarrier | Op::LoopMerge, _) => self.size = u32::MAX,
            (Op::AtomicCompareExchange | Op::AtomicLoad, _) => self.size = u32::MAX,
            (Op::BranchConditional, &[_, first, second, ..]) if self.size <= MAX_INSTRUCTIONS => {
                let exit = if first == self.block { second } else { first };
                let is_loop = (first == self.block) != (second == self.block);
                return is_loop.then_some([
                    exit,
                    self.block,
                    LoopControl::PARTIAL_COUNT.bits(),
                    TIMES,
                ]);
            }
            _ => self.size = self.size.saturating_add(1),
        }
        None
    }
}
