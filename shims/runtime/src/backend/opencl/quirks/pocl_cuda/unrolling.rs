//! Asks for small innermost loops to be unrolled, as nvcc does and PoCL's CUDA driver does not. A thread then
//! has several loads under way at once, which sparse products and the like depend on.

use crate::binary::instructions::Id;
use spirv::{LoopControl, Op};
use std::collections::HashMap;

const MAX_INSTRUCTIONS: u32 = 120;

/// Whether a mathematical function is many instructions once it is inlined.
fn is_long(function: u32) -> bool {
    let name = super::stand_in(function, super::Type::Float(32));
    name.is_some_and(|it| it.starts_with("__nv_") && !it.contains("fast") && !it.contains("sqrt"))
}

/// Follows a module's instructions, looking for innermost loops.
#[derive(Default)]
pub struct Unroller {
    block: Id,
    size: u32,
    /// The size at the start of each block since the last thing that no such loop may hold.
    starts: HashMap<Id, u32>,
    /// By a loop's first block, the operands of its `OpLoopMerge`.
    hints: HashMap<Id, [u32; 3]>,
}

impl Unroller {
    pub fn learn(&mut self, op: Op, operands: &[u32]) {
        match (op, operands) {
            (Op::Label, &[block]) => {
                self.block = block;
                self.starts.insert(block, self.size);
            }
            (Op::Line | Op::NoLine, _) => {}
            (Op::ExtInst, &[_, _, _, function, ..]) if is_long(function) => self.starts.clear(),
            (Op::FunctionCall | Op::ControlBarrier | Op::LoopMerge, _)
            | (Op::AtomicCompareExchange | Op::AtomicLoad, _) => self.starts.clear(),
            (Op::BranchConditional, &[_, first, second, ..]) => {
                let (head, exit) = if self.starts.contains_key(&first) {
                    (first, second)
                } else {
                    (second, first)
                };
                let Some(start) = self.starts.get(&head) else { return };
                if self.size - start <= MAX_INSTRUCTIONS && !self.starts.contains_key(&exit) {
                    self.hints.insert(head, [exit, self.block, LoopControl::UNROLL.bits()]);
                }
                self.starts.clear();
            }
            _ => self.size += 1,
        }
    }

    /// The operands of an `OpLoopMerge` to put before this instruction, once all have been learnt.
    pub fn hint_before(&mut self, op: Op, operands: &[u32]) -> Option<[u32; 3]> {
        match (op, operands) {
            (Op::Label, &[block]) => self.block = block,
            (Op::Branch | Op::BranchConditional, _) => return self.hints.remove(&self.block),
            _ => {}
        }
        None
    }
}
