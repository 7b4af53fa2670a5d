//! Tells chipStar's runtime that it need not declare every allocation at every launch.
//!
//! The marker is 1 or absent: release 1.2.1 misreads the 0 that LLVM's back end writes.

use hipspv_abi::chipstar::NO_INDIRECT_ACCESS;

use crate::analysis::indirect_access::functions_with_indirect_access;
use crate::contract::Contract;
use crate::lowering::Lowering;
use crate::rewrite::symbols::add_annotation;

pub fn run(lowering: &Lowering) {
    if let Some(stale) = lowering.module.variable(NO_INDIRECT_ACCESS) {
        stale.erase();
    }
    if lowering.contract == Contract::ChipStar
        && functions_with_indirect_access(lowering.module).is_empty()
    {
        add_annotation(lowering, NO_INDIRECT_ACCESS, lowering.types.int(8).const_int(1));
    }
}
