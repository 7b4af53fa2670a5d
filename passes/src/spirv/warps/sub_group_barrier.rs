//! Spells `sub_group_barrier(flags)` as SPIR-V's `OpControlBarrier`. Both producers know that name,
//! and LLVM 22's back end does not know OpenCL's.
//!
//! The new barrier orders both local and global memory, whatever the flags asked for.

use hipspv_llvm::Builder;

use crate::lowering::Lowering;
use crate::rewrite::threads::call_collective;
use crate::spirv::opencl_builtins::SUB_GROUP_BARRIER;

const CONTROL_BARRIER: &str = "_Z22__spirv_ControlBarrieriii";
const SUBGROUP_SCOPE: u32 = 3;
/// SequentiallyConsistent, WorkgroupMemory and CrossWorkgroupMemory.
const SEMANTICS: u32 = 0x10 | 0x100 | 0x200;

pub fn run(lowering: &Lowering) {
    let Some(old) = lowering.module.function(SUB_GROUP_BARRIER) else { return };
    let types = lowering.types;
    let operands = [SUBGROUP_SCOPE, SUBGROUP_SCOPE, SEMANTICS].map(|word| types.i32(word));
    for call in old.call_sites() {
        call_collective(&Builder::before(*call), CONTROL_BARRIER, types.void(), &operands);
        call.erase();
    }
    if !old.has_uses() {
        old.erase();
    }
}
