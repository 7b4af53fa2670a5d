//! Checks the symbols and the metadata that have a meaning for the passes or the SPIR-V producers.

use hipspv_abi::chipstar::ABORT_FLAG;
use hipspv_abi::symbols::{ABORT_FUNCTION, HEAP_FUNCTION};
use hipspv_llvm::{Function, Space, Type};

use crate::analysis::names::PACKED_METADATA;
use crate::diagnostic::quoted;
use crate::front::textures;
use crate::lowering::Lowering;
use crate::vocabulary::{self, opencl};

pub const RESERVED_NAME_REMEDY: &str =
    "use headers and plugin from one release, and leave this name to them";

pub fn check(lowering: &Lowering) {
    let Lowering { module, types, .. } = *lowering;
    for function in module.declarations() {
        let actual = function.value_type();
        if let Some(expected) = expected_type(lowering, function).filter(|&ty| ty != actual) {
            let name = quoted(function);
            let problem = format!("{name} is declared as '{actual}', but must be '{expected}'");
            lowering.error(function, problem, RESERVED_NAME_REMEDY);
        }
    }
    if let Some(flag) = module.global(ABORT_FLAG)
        && (flag.value_type() != types.int(32) || flag.space() != Space::GLOBAL)
    {
        let problem = format!("'{ABORT_FLAG}' must be an 'i32' in global memory");
        lowering.error(flag, problem, RESERVED_NAME_REMEDY);
    }
    for kernel in module.kernels().into_iter().filter(|kernel| kernel.has_metadata()) {
        check_metadata(lowering, kernel);
    }
}

fn expected_type(lowering: &Lowering, function: Function) -> Option<Type> {
    let (types, int) = (lowering.types, lowering.types.int(32));
    match function.name().as_str() {
        ABORT_FUNCTION => Some(types.void().function(&[int])),
        HEAP_FUNCTION => Some(types.pointer(Space::GLOBAL).function(&[int])),
        name => vocabulary::type_of(types, name).or_else(|| textures::type_of(types, name)),
    }
}

fn check_metadata(lowering: &Lowering, kernel: Function) {
    let refuse = |kind: &str, fault: &str| {
        let problem = format!("the metadata '!{kind}' of {} {fault}", quoted(kernel));
        lowering.error(kernel, problem, "correct or remove it");
    };
    for (kind, counts) in opencl::KERNEL_METADATA {
        let Some(node) = kernel.metadata(kind) else { continue };
        if node.numbers().is_none_or(|numbers| !counts.contains(&numbers.len())) {
            let many = format!("must hold {} to {} integers", counts.start(), counts.end());
            refuse(kind, if *counts.end() == 1 { "must hold one integer" } else { &many });
        }
    }
    if kernel.metadata(PACKED_METADATA).is_some() {
        refuse(PACKED_METADATA, "is for the passes' own use");
    }
}
