//! Asks for loops to be unrolled, as nvcc does and PoCL's CUDA driver does not.
//!
//! In a small innermost loop, a thread then has several loads under way at once, which sparse products and
//! the like depend on. A short loop over a private array goes altogether, so that the array can stay in
//! registers.

use crate::binary::instructions::Id;
use spirv::{LoopControl, Op, StorageClass};
use std::collections::{HashMap, HashSet};

const MAX_SMALL_LOOP: u32 = 120;
/// In instructions, once it is unrolled.
const MAX_WHOLE_LOOP: u32 = 1000;
const MAX_WHOLE_LOOP_OVER_ARRAY: u32 = 6000;
const MAX_COPIES: u32 = 32;
const UNEVEN_COPIES: u32 = 4;
const PRIVATE: u32 = StorageClass::Function as u32;

/// Whether a mathematical function is many instructions once it is inlined.
fn is_long(function: u32) -> bool {
    let name = super::stand_in(function, super::Type::Float(32));
    name.is_some_and(|it| it.starts_with("__nv_") && !it.contains("fast") && !it.contains("sqrt"))
}

/// What a function has held so far.
#[derive(Clone, Copy, Default)]
struct Counts {
    instructions: u32,
    private_addresses: u32,
    writes: u32,
    /// Loops, and whatever else a small loop may not hold.
    obstacles: u32,
}

/// Follows a module's instructions, looking for loops.
#[derive(Default)]
pub struct Unroller {
    block: Id,
    counts: Counts,
    /// At the start of each block.
    starts: HashMap<Id, Counts>,
    constants: HashMap<Id, u32>,
    private_pointer_types: HashSet<Id>,
    /// The comparisons with a constant, and that constant.
    limits: HashMap<Id, u32>,
    /// Sums of two variables, and their comparisons.
    uneven_steps: HashSet<Id>,
    /// By a loop's first block, the operands of its `OpLoopMerge`.
    hints: HashMap<Id, Vec<u32>>,
}

impl Unroller {
    pub fn learn(&mut self, op: Op, operands: &[u32]) {
        match (op, operands) {
            (Op::Line | Op::NoLine, _) => return,
            (Op::Constant, &[_, id, value, ..]) => _ = self.constants.insert(id, value),
            (Op::TypePointer, &[id, PRIVATE, _]) => _ = self.private_pointer_types.insert(id),
            (Op::Label, &[block]) => {
                self.block = block;
                self.starts.insert(block, self.counts);
            }
            (Op::PtrAccessChain | Op::InBoundsPtrAccessChain, [ty, ..]) => {
                self.counts.private_addresses += u32::from(self.private_pointer_types.contains(ty));
            }
            (Op::IAdd, &[_, id, a, b]) if self.constant_among([a, b]).is_none() => {
                self.uneven_steps.insert(id);
            }
            (_, &[_, id, a, b]) if (Op::IEqual..=Op::SLessThanEqual).contains(&op) => {
                self.limits.extend(self.constant_among([a, b]).map(|limit| (id, limit)));
                self.uneven_steps.extend(self.uneven_steps.contains(&a).then_some(id));
            }
            (Op::ExtInst, &[_, _, _, function, ..]) if is_long(function) => {
                self.counts.obstacles += 1
            }
            (
                Op::FunctionCall | Op::ControlBarrier | Op::AtomicCompareExchange | Op::AtomicLoad,
                _,
            ) => {
                self.counts.obstacles += 1;
            }
            _ if op == Op::Store || super::is_atomic(op) => self.counts.writes += 1,
            (Op::LoopMerge, _) => {
                // The source's own hint stands.
                self.starts.remove(&self.block);
                self.counts.obstacles += 1;
            }
            (Op::BranchConditional, &[condition, first, second, ..]) => {
                match [first, second].map(|it| self.starts.contains_key(&it)) {
                    [true, false] => self.close_loop(first, second, condition),
                    [false, true] => self.close_loop(second, first, condition),
                    _ => {}
                }
            }
            _ => {}
        }
        self.counts.instructions = self.counts.instructions.saturating_add(1);
    }

    fn constant_among(&self, ids: [Id; 2]) -> Option<u32> {
        ids.iter().find_map(|id| self.constants.get(id).copied())
    }

    fn close_loop(&mut self, head: Id, exit: Id, condition: Id) {
        let (start, now) = (self.starts[&head], self.counts);
        let size = now.instructions - start.instructions;
        let is_small = size <= MAX_SMALL_LOOP && now.obstacles == start.obstacles;
        // A counter that ends at zero tells nothing of its trips.
        let limit = self.limits.get(&condition).filter(|&&it| it > 1);
        let whole_size = limit.map(|trips| size.saturating_mul(*trips));
        let unroll = LoopControl::UNROLL.bits();
        let in_part =
            |copies: u32| vec![unroll | LoopControl::PARTIAL_COUNT.bits(), 1 << copies.ilog2()];
        let control = match whole_size {
            Some(whole @ ..=MAX_WHOLE_LOOP_OVER_ARRAY)
                if now.private_addresses > start.private_addresses =>
            {
                self.counts.instructions = start.instructions.saturating_add(whole);
                vec![unroll]
            }
            _ if !is_small => Vec::new(),
            // Left to choose, the driver would unroll all of it.
            Some(MAX_WHOLE_LOOP..) => in_part((MAX_WHOLE_LOOP / 2 / size).min(MAX_COPIES)),
            // And none of this. One that writes is mostly a stride over the grid, with few trips.
            _ if self.uneven_steps.contains(&condition) && now.writes == start.writes => {
                in_part(UNEVEN_COPIES)
            }
            _ => vec![unroll],
        };
        if !control.is_empty() {
            self.hints.insert(head, [vec![exit, self.block], control].concat());
        }
        self.counts.obstacles += 1;
    }

    /// The operands of an `OpLoopMerge` to put before this instruction, once all have been learnt.
    pub fn hint_before(&mut self, op: Op, operands: &[u32]) -> Option<Vec<u32>> {
        match (op, operands) {
            (Op::Label, &[block]) => self.block = block,
            (Op::Branch | Op::BranchConditional, _) => return self.hints.remove(&self.block),
            _ => {}
        }
        None
    }
}
