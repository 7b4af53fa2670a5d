//! Replaces generic pointers by specific ones wherever their origin shows within a function. Some
//! drivers run generic accesses slowly, and some not at all.

use hipspv_llvm::Space;

use crate::lowering::Lowering;

pub fn run(lowering: &Lowering) {
    for function in lowering.module.definitions() {
        lowering.stock.infer_address_spaces(function, Space::GENERIC);
    }
}
