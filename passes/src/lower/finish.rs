//! Drops what only the passes needed, and records that the module is lowered.

use crate::contract;
use crate::lowering::Lowering;

pub fn run(lowering: &Lowering) {
    if !lowering.options.debug_info {
        lowering.module.strip_debug_info();
    } else if hipspv_llvm::major_version() < 22 {
        // In place of a missing one, the translator writes an operand that is not valid.
        lowering.module.declare_subprograms();
    }
    contract::mark_lowered(lowering.module, lowering.options.device);
}
