//! Keeps Intel's CPU driver from vectorising a kernel with a loop that it may get wrong.
//!
//! Where threads leave a loop on different trips, each must keep the values of its own last trip.
//! With three ways out, that driver can lose those.

use std::cell::LazyCell;

use hipspv_llvm::{Block, Function, Instruction, Opcode, Value};

use crate::Set;
use crate::analysis::divergence::{Divergence, varying_functions};
use crate::analysis::induction::{blocks_of, exiting_blocks};
use crate::analysis::loops::{Loop, Loops};
use crate::lowering::Lowering;
use crate::spirv::warps::sub_group_size;

const MIN_EXITS: usize = 3;

pub fn run(lowering: &Lowering) {
    let mut kernels = lowering.module.functions_with(Opcode::Phi);
    // Sub-groups are that driver's vectors.
    kernels.retain(|&it| it.is_kernel() && sub_group_size::required_by(it).is_none());
    let varying = LazyCell::new(|| varying_functions(kernels.iter().copied()));
    kernels.iter().copied().filter(|&it| is_at_risk(it, || &varying)).for_each(keep_scalar);
}

/// The driver leaves a kernel alone that claims to compute in vectors.
pub fn keep_scalar(kernel: Function) {
    let types = kernel.context();
    let hint = [types.int(32).vector(4).poison(), types.i32(1)];
    kernel.set_metadata("vec_type_hint", types.metadata_constants(&hint));
}

fn is_at_risk<'a>(kernel: Function, varying: impl Fn() -> &'a Set<Function>) -> bool {
    let loops = Loops::of(kernel);
    let has_many_exits = |&of: &Loop| exiting_blocks(&loops, of).len() >= MIN_EXITS;
    let suspects: Vec<Loop> = loops.shallow().filter(has_many_exits).collect();
    if suspects.is_empty() {
        return false;
    }
    let divergence = Divergence::of(kernel, &[], varying());
    suspects.into_iter().filter(|&it| divergence.splits(loops.header(it))).any(|of| {
        let is_outside = |user: Instruction| !loops.contains(of, user.block());
        let mut values = blocks_of(&loops, of).into_iter().flat_map(Block::instructions);
        values.any(|it| it.users().into_iter().filter_map(Value::as_instruction).any(is_outside))
    })
}
