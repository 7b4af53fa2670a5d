//! Tells chipStar's runtime that it need not declare every allocation at every launch.
//!
//! The marker is 1 or absent: release 1.2.1 misreads the 0 that LLVM's back end writes.

use hipspv_abi::chipstar::NO_INDIRECT_ACCESS;
use hipspv_llvm::Opcode;

use crate::analysis::indirect_access::{functions_with_indirect_access, makes_indirect_pointer};
use crate::lowering::Lowering;
use crate::rewrite::symbols::add_annotation;

pub fn run(lowering: &Lowering) {
    if let Some(stale) = lowering.module.variable(NO_INDIRECT_ACCESS) {
        stale.erase();
    }
    if lowering.wants_remarks() {
        explain(lowering);
    }
    lowering.contract.describe_reach(lowering);
}

pub fn mark_if_none(lowering: &Lowering) {
    if functions_with_indirect_access(lowering.module).is_empty() {
        add_annotation(lowering, NO_INDIRECT_ACCESS, lowering.types.int(8).const_int(1));
    }
}

fn explain(lowering: &Lowering) {
    for function in functions_with_indirect_access(lowering.module) {
        let mut sources =
            function.instructions().filter(|&it| makes_indirect_pointer(it)).peekable();
        if sources.peek().is_none() && function.is_kernel() {
            lowering
                .remark(function, || "makes an indirect access in a function that it calls".into());
        }
        for source in sources {
            let how = match source.opcode() {
                Opcode::Load | Opcode::ExtractValue => "is read from memory or from a struct",
                Opcode::Call => "comes from a built-in",
                _ => "is made from an integer",
            };
            lowering.remark(source, || format!("an access counts as indirect: its pointer {how}"));
        }
    }
}
