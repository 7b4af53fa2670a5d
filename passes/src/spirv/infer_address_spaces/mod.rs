//! Replaces generic pointers by specific ones wherever the whole program shows their origin. Some
//! drivers run generic accesses slowly, and PoCL's CUDA driver takes them for constant memory.
//!
//! ```llvm
//! define float @first(ptr addrspace(4) %p)     ; called with a shared and with a global array
//! ; becomes
//! define float @first(ptr addrspace(3) %p)
//! define float @first.1(ptr addrspace(1) %p)
//! ```
//!
//! [`flow`] follows pointers through instructions, calls and [`memory`], once for each way in which
//! a function is called. [`plan`] keeps the versions that differ, and [`retype`] writes them. In
//! memory a pointer keeps its generic form, so reader and writer need not agree on anything else;
//! [`tags`] then does without that form too.
//!
//! LLVM's own inference stops at parameters, results and loads.

pub mod accesses;
mod flow;
mod memory;
mod origin;
mod plan;
mod retype;

use hipspv_llvm::{Function, Module, Space};
use petgraph::unionfind::UnionFind;

use crate::lowering::Lowering;
use crate::spirv::constant_expressions;
use crate::{Map, Set};

pub fn run(lowering: &Lowering) {
    for functions in connected_functions(lowering.module) {
        if functions.iter().any(|&function| has_generic_value(function)) {
            functions.iter().for_each(|&function| constant_expressions::expand_in(function));
            let flow = flow::Flow::solve(lowering.module, &functions);
            retype::apply(plan::make(lowering, &flow));
        }
    }
}

/// The definitions, in groups that do not call each other. A shared or private address lasts for
/// one launch, so what one group does with it is nothing to another.
fn connected_functions(module: Module) -> impl Iterator<Item = Vec<Function>> {
    let functions: Set<Function> = module.definitions().into_iter().collect();
    let mut sets = UnionFind::new(functions.len());
    for (callee, function) in functions.iter().enumerate() {
        for user in function.users().into_iter().filter_map(|user| user.as_instruction()) {
            sets.union(callee, functions.get_index_of(&user.function()).expect("a definition"));
        }
    }
    let mut groups: Map<usize, Vec<Function>> = Map::default();
    for (label, function) in sets.into_labeling().into_iter().zip(functions) {
        groups.entry(label).or_default().push(function);
    }
    groups.into_values()
}

fn has_generic_value(function: Function) -> bool {
    function.mentions().of_values.iter().any(|ty| ty.space() == Some(Space::GENERIC))
}
