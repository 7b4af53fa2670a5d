//! Keeps each kernel's `__launch_bounds__`, for the runtime to enforce and report.
//!
//! Clang drops its own attribute for SPIR-V, so our headers make an annotation of it. That becomes
//! metadata here, and a part of the kernel's descriptor in the end. Programs size shared arrays by
//! the bound, and then ask the runtime how large a block may be.

use hipspv_abi::symbols::LAUNCH_BOUNDS_ANNOTATION;
use hipspv_llvm::{Function, Module, Value};

use crate::lowering::Lowering;

pub const METADATA: &str = "hipspv.max_threads";

pub fn run(lowering: &Lowering) {
    let module = lowering.module;
    let list = module.variable("llvm.global.annotations").and_then(|list| list.initializer());
    for entry in list.iter().flat_map(|list| list.operands()) {
        if let Some((kernel, threads)) = bound_in(module, entry) {
            kernel.set_metadata(METADATA, lowering.types.metadata_numbers(&[threads.into()]));
        }
    }
}

pub fn of(kernel: Function) -> Option<u16> {
    u16::try_from(*kernel.metadata(METADATA)?.numbers()?.first()?).ok()
}

/// An entry holds the entity, the annotation's text, a file, a line and the arguments.
fn bound_in(module: Module, entry: Value) -> Option<(Function, u16)> {
    let target = |field| {
        let pointer = entry.constant_element(field).filter(|it| it.ty().space().is_some())?;
        Some(module.base_and_offset(pointer).0)
    };
    let contents = |field| target(field)?.as_variable()?.initializer();
    let is_ours =
        contents(1)?.with_string(|text| text == LAUNCH_BOUNDS_ANNOTATION.to_bytes_with_nul())?;
    let kernel = target(0)?.as_function().filter(|function| is_ours && function.is_kernel())?;
    // As under nvcc, a bound that no block could reach is none.
    Some((kernel, u16::try_from(contents(4)?.constant_element(0)?.as_u64()?).ok()?))
}
