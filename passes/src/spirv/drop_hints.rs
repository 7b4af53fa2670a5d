//! Drops the hints for which a producer would use an extension that the device does not list.
//! Clang allows the translator every extension, so the module must give it no occasion.

use hipspv_llvm::Kinds;
use hipspv_target::Feature;

use crate::lowering::Lowering;

/// Each takes one of Intel's extensions, for which the description has no feature.
const METADATA: [&str; 5] = ["llvm.loop", "llvm.access.group", "alias.scope", "noalias", "fpmath"];

pub fn run(lowering: &Lowering) {
    let device = lowering.options.device;
    let has_wrap_flags = device.has(Feature::Spirv14) || device.has(Feature::NoIntegerWrap);
    for instruction in lowering.module.find(Kinds::FLAGS) {
        instruction.drop_contract_and_reassoc();
        if !has_wrap_flags {
            instruction.drop_wrap_flags();
        }
    }
    let kinds = METADATA.map(|name| lowering.types.metadata_kind(name));
    for instruction in lowering.module.find(Kinds::METADATA) {
        kinds.into_iter().for_each(|kind| instruction.remove_metadata(kind));
    }
}
