//! The calls at which PoCL cuts a kernel into regions.

use hipspv_llvm::{Function, Module};

use crate::Set;
use crate::analysis::call_graph::with_callers;
use crate::vocabulary::opencl::{depends_on_sub_group_size, unqualified_name};
use crate::vocabulary::{BARRIER, Operation};

/// The built-ins that wait, and the functions that reach one.
pub fn waiting_functions(module: Module) -> Set<Function> {
    with_callers(module.declarations().into_iter().filter(|&it| waits(it)))
}

/// Whether PoCL has a barrier in this built-in.
pub fn waits(declaration: Function) -> bool {
    let symbol = declaration.name();
    let name = unqualified_name(&symbol).unwrap_or(&symbol);
    let marks = ["work_group_", "wait_group_events", "__spirv_Group"];
    is_barrier(declaration)
        || marks.iter().any(|mark| name.contains(mark))
        || (depends_on_sub_group_size(&symbol) && !name.starts_with("get_"))
}

pub fn is_barrier(declaration: Function) -> bool {
    let symbol = declaration.name();
    Operation::of(declaration) == Some(BARRIER) || symbol.contains("ControlBarrier")
}
