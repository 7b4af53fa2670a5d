//! Runs the optimiser that Clang would have run.
//!
//! LLVM's optimiser removes what C++ leaves undefined, and reorders what threads do to memory. So
//! `hipcc` holds it back, and marks each function with the level that was asked for. The passes
//! before this one then give the program nvcc's meaning while it is still as it was written.

use hipspv_llvm::{Function, Module, Slot};

use crate::front::{sanity_checks, uninitialized};
use crate::lowering::Lowering;

/// `shims/compiler` has the same name.
const LEVEL_ATTRIBUTE: &str = "hipspv-deferred-level";
/// Keeps both vectorisers off. A driver vectorises across threads, which short vectors would hinder.
const NO_VECTORS: &str = "noimplicitfloat";

fn level_of(function: Function) -> Option<u8> {
    function.attributes(Slot::Function).string(LEVEL_ATTRIBUTE)?.parse().ok()
}

/// Whether no optimiser has been over the function yet.
pub fn is_as_written(function: Function) -> bool {
    level_of(function).is_some() || function.attributes(Slot::Function).has("optnone")
}

/// The highest level among the kernels, if that asks for anything.
pub fn pending_level(module: Module) -> Option<u8> {
    module.kernels().into_iter().filter_map(level_of).max().filter(|&level| level > 0)
}

/// Inside Clang, whose own optimiser is about to run.
pub fn mark_as_written(module: Module) {
    for function in module.definitions() {
        function.attributes(Slot::Function).set_string(LEVEL_ATTRIBUTE, "0");
    }
}

pub fn run(lowering: &Lowering) {
    let module = lowering.module;
    let level = pending_level(module);
    for function in module.functions().into_iter().filter(|&it| level_of(it).is_some()) {
        function.attributes(Slot::Function).remove_string(LEVEL_ATTRIBUTE);
        function
            .calls()
            .for_each(|call| call.attributes(Slot::Function).remove_string(LEVEL_ATTRIBUTE));
    }
    let Some(level) = level else { return };
    let attributes = || module.definitions().into_iter().map(|it| it.attributes(Slot::Function));
    attributes().for_each(|it| it.add(NO_VECTORS));
    lowering.stock.run(module, &format!("default<O{}>", level.min(3)));
    attributes().for_each(|it| it.remove(NO_VECTORS));
    // Arrays may have moved into registers only now.
    module.definitions().into_iter().for_each(uninitialized::replace_by_zeros);
    sanity_checks::check(lowering);
}
