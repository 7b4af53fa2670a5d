//! Drops what only the passes needed, and records that the module is lowered.

use hipspv_llvm::Function;

use crate::lowering::Lowering;
use crate::markers;

pub fn run(lowering: &Lowering) {
    if !lowering.options.debug_info {
        lowering.module.strip_debug_info();
        lowering.module.definitions().into_iter().for_each(drop_local_names);
    } else if hipspv_llvm::major_version() < 22 {
        // In place of a missing one, the translator writes an operand that is not valid.
        lowering.module.declare_subprograms();
    }
    markers::mark_lowered(lowering.module, lowering.options.device);
}

/// Clang gives none, but passes do, and each would become an instruction in SPIR-V.
fn drop_local_names(function: Function) {
    let blocks = function.blocks().into_iter().map(|block| block.value());
    let values = blocks.chain(function.instructions().map(|instruction| instruction.value()));
    values.filter(|value| value.with_name(|name| !name.is_empty())).for_each(|it| it.set_name(""));
}
