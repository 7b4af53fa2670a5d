//! Finishes what `hip-debug-variables` began, for kernels that a debugger steps through.

use hipspv_abi::native::DEBUGGER;
use hipspv_llvm::{Builder, Function, Module, Slot, Value};

use super::math_libraries::import;
use crate::analysis::call_graph::calls_to_declarations;
use crate::front::debug_variables::{MARK, STOP, is_on};
use crate::lowering::Lowering;

/// To be called after the last SROA, and before anything removes the casts that only variables hold.
pub fn keep_variables(module: Module) {
    let described = module.definitions().into_iter().filter(|it| it.has_debug_info());
    described.for_each(Function::keep_variables_in_memory);
}

pub fn stop_if(b: &Builder, condition: Value) {
    b.if_then(condition, || _ = b.intrinsic("llvm.debugtrap", b.context().void(), &[]));
}

pub fn run(lowering: &Lowering) {
    let Lowering { module, types, .. } = *lowering;
    if !is_on(module) {
        return;
    }
    for call in calls_to_declarations(module, |it| it == STOP) {
        let b = &Builder::before(*call);
        stop_if(b, b.ne(b.address_of(import(b, DEBUGGER)), 0));
        call.erase();
    }
    for function in module.definitions().into_iter().filter(|it| it.has_debug_info()) {
        let mut scratch = None;
        for mark in function.calls().filter(|it| it.intrinsic_name() == Some(MARK)) {
            let b = Builder::before(*mark);
            b.store(
                types.int(8).zero(),
                *scratch.get_or_insert_with(|| b.alloca(types.int(8), 1)),
                1,
            );
            mark.erase();
        }
        let attributes = function.attributes(Slot::Function);
        ["alwaysinline", "minsize", "optsize"].into_iter().for_each(|it| attributes.remove(it));
        ["noinline", "optnone"].into_iter().for_each(|it| attributes.add(it));
    }
}
