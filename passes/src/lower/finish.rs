//! Drops what only the passes needed, and records that the module is lowered.

use crate::contract;
use crate::lowering::Lowering;

pub fn run(lowering: &Lowering) {
    if !lowering.options.debug_info {
        lowering.module.strip_debug_info();
    }
    contract::mark_lowered(lowering.module, lowering.options.device);
}
