//! Brings `-O0` code into registers, and inlines what has become worth it now that the module is
//! whole. Later passes need the first; none needs the second, which `inline=off` shows.

use hipspv_llvm::{Function, Module, Opcode, Slot};

use crate::Map;
use crate::analysis::call_graph;
use crate::front::deferred_optimization::is_as_written;
use crate::lowering::Lowering;

const MAX_INLINED_DEPTH: u32 = 64;

pub fn run(lowering: &Lowering) {
    let module = lowering.module;
    module.definitions().into_iter().for_each(allow_optimization);
    // The inliner's costs assume code that is in registers already.
    promote_variables(lowering);
    let may_inline = lowering.options.inline && !crate::front::debug_variables::is_on(module);
    if may_inline && module.definitions().into_iter().any(may_be_inlined) {
        let held_back = chain_breakers(module);
        held_back.iter().for_each(|function| function.attributes(Slot::Function).add("noinline"));
        let names: Vec<String> = held_back.iter().map(|function| function.name()).collect();
        lowering.stock.run(module, "cgscc(inline)");
        for function in names.iter().filter_map(|name| module.function(name)) {
            function.attributes(Slot::Function).remove("noinline");
        }
        promote_variables(lowering);
    } else if module.definitions().into_iter().any(awaits_inlining) {
        lowering.stock.run(module, "always-inline");
        promote_variables(lowering);
    }
    module.definitions().into_iter().for_each(gather_allocas);
}

/// Clang adds `noinline` to every function that it marks `optnone`.
pub fn allow_optimization(function: Function) {
    let attributes = function.attributes(Slot::Function);
    if attributes.has("optnone") {
        attributes.remove("optnone");
        attributes.remove("noinline");
    }
}

fn may_be_inlined(function: Function) -> bool {
    function.has_uses() && !function.attributes(Slot::Function).has("noinline")
}

/// Clang inlines these at every level, unless it has left that to us.
fn awaits_inlining(function: Function) -> bool {
    is_as_written(function) && function.attributes(Slot::Function).has("alwaysinline")
}

/// The inliner copies a chain's innermost body once for every link, which is quadratic. These
/// functions cut the chains into short pieces.
fn chain_breakers(module: Module) -> Vec<Function> {
    let (mut heights, mut breakers) = (Map::<Function, u32>::default(), Vec::new());
    for function in call_graph::callees_first(module).into_iter().flatten() {
        let height = heights.get(&function).map_or(1, |below| below + 1);
        if !may_be_inlined(function) {
            continue;
        }
        if height >= MAX_INLINED_DEPTH && !function.attributes(Slot::Function).has("alwaysinline") {
            breakers.push(function);
            continue;
        }
        for call in function.call_sites() {
            let below = heights.entry(call.function()).or_default();
            *below = height.max(*below);
        }
    }
    breakers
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
