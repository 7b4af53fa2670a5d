//! Drops `noalias` from the pointers through which threads may exchange data.
//!
//! To a driver's compiler a barrier is a call, which cannot touch what a `noalias` pointer points
//! to, so it would keep a stored value in a register across it. Under nvcc the other threads'
//! stores are seen. A pointer that no thread writes through keeps the attribute.

use hipspv_llvm::Slot;

use crate::analysis::call_graph;
use crate::lowering::Lowering;
use crate::vocabulary::opencl::orders_memory;

pub fn run(lowering: &Lowering) {
    let mut waits = lowering.module.declarations();
    waits.retain(|function| orders_memory(&function.name()));
    for function in call_graph::with_callers(waits) {
        for index in 0..function.parameter_count() {
            let attributes = function.attributes(Slot::Parameter(index));
            if !attributes.has("readonly") {
                attributes.remove("noalias");
            }
        }
    }
}
