//! For a checker or a debugger, leaves the copy for the CPU tail before the front has changed it. Only
//! native code is made for them, so the front then runs twice.

use hipspv_llvm::DebugDetail;

use super::hand_over::{HANDED_OVER, folder, has_native_code, leave};
use super::{check, debug_variables};
use crate::lowering::Lowering;

pub fn run(lowering: &Lowering) {
    let Lowering { module, types, .. } = *lowering;
    if check::is_asked_for(module) && !has_native_code(lowering) {
        let problem = "--sanitize needs code for the host's processor";
        let remedy = "leave out native=off and contract=chipstar, and build for x86-64 or AArch64";
        lowering.error(types.i32(0), problem, remedy);
    }
    if folder(lowering).is_none() {
        return;
    }
    if check::is_asked_for(module) || debug_variables::is_asked_for(module) {
        leave(lowering, || module.bitcode());
        module.add_named_metadata(HANDED_OVER, types.metadata_node(&[]));
    }
    if module.debug_detail() == DebugDetail::Variables {
        lowering.stock.run(module, "strip-nonlinetable-debuginfo");
    }
}
