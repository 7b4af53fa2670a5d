//! Brings `-O0` code into registers, and inlines what has become worth it now that the module is
//! whole. Later passes need the first; none needs the second, which `inline=off` shows.

use hipspv_llvm::{Function, Opcode, Slot};

use crate::lowering::Lowering;

pub fn run(lowering: &Lowering) {
    let module = lowering.module;
    module.definitions().into_iter().for_each(allow_optimization);
    // The inliner's costs assume code that is in registers already.
    promote_variables(lowering);
    if lowering.options.inline && module.definitions().into_iter().any(may_be_inlined) {
        lowering.stock.run(module, "cgscc(inline)");
        promote_variables(lowering);
    }
    module.definitions().into_iter().for_each(gather_allocas);
}

/// Clang adds `noinline` to every function that it marks `optnone`.
fn allow_optimization(function: Function) {
    let attributes = function.attributes(Slot::Function);
    if attributes.has("optnone") {
        attributes.remove("optnone");
        attributes.remove("noinline");
    }
}

fn may_be_inlined(function: Function) -> bool {
    function.has_uses() && !function.attributes(Slot::Function).has("noinline")
}

fn promote_variables(lowering: &Lowering) {
    let mut functions = lowering.module.definitions();
    functions
        .retain(|function| function.entry().instructions().any(|i| i.opcode() == Opcode::Alloca));
    lowering.stock.run_on(&functions, "sroa");
}

/// Later passes split the entry block, which must not turn a static `alloca` into a dynamic one.
fn gather_allocas(function: Function) {
    let mut rest = function.entry().instructions().skip_while(|first| first.is_static_alloca());
    let Some(first_other) = rest.next() else { return };
    for alloca in rest.filter(|instruction| instruction.is_static_alloca()) {
        alloca.move_before(first_other);
    }
}
