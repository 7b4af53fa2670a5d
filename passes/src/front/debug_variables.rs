//! Lets a debugger step through kernels that were built with debug information and no optimisation.
//!
//! The front needs variables in registers, so they cannot stay where Clang put them. This pass leaves
//! a mark for each assignment, and `hip-flatten` makes a copy of each variable in memory. Every function
//! also gets variables for the indices, and for the shared and device variables, which have no fixed
//! address. Such a kernel has only the form that runs one thread.

use hipspv_abi::native::STEPPING;
use hipspv_llvm::{
    Builder, DebugDetail, Function, Instruction, Module, Opcode, Scope, Space, Variable, demangle,
};

use crate::Set;
use crate::analysis::call_graph::calls_to_declarations;
use crate::analysis::uses::instruction_users;
use crate::front::indices::INDICES;
use crate::front::{abort, deferred_optimization, dyn_mem};
use crate::lowering::Lowering;
use crate::markers::is_marker;
use crate::rewrite::symbols::{add_word_annotation, declare};
use crate::rewrite::threads::read_axis;

/// `void ()`: an attached debugger stops here.
pub const STOP: &str = "hipspv.debug.stop";
/// Stands for a line that has no code left.
pub const MARK: &str = "llvm.sideeffect";
/// In a module with more device variables, a function shows only those that it uses.
const MAX_ALWAYS_SHOWN: usize = 32;

/// Of a module as it was written.
pub fn is_asked_for(module: Module) -> bool {
    module.debug_detail() == DebugDetail::Variables
        && deferred_optimization::pending_level(module).is_none()
        && module.kernels().into_iter().all(deferred_optimization::is_as_written)
}

/// Once it is prepared.
pub fn is_on(module: Module) -> bool {
    module.global(STEPPING).is_some()
}

pub fn run(lowering: &Lowering) {
    let module = lowering.module;
    if !lowering.is_cpu_pipeline || !is_asked_for(module) {
        return;
    }
    let is_shown = |it: &Variable| {
        (it.source_scope().is_some() && !is_marker(*it)) || dyn_mem::is_dynamic_array(*it)
    };
    let variables: Vec<Variable> = module.variables().into_iter().filter(is_shown).collect();
    let is_common =
        |it: Variable| it.source_scope() == Some(Scope::Wider) && it.space() != Space::LOCAL;
    let shows_all = variables.iter().filter(|&&it| is_common(it)).count() <= MAX_ALWAYS_SHOWN;
    let users = |it: &Variable| {
        instruction_users([it.value()]).into_iter().map(Instruction::function).collect()
    };
    let users: Vec<Set<Function>> = variables.iter().map(users).collect();
    for function in module.definitions().into_iter().filter(|it| it.has_debug_info()) {
        function.drop_address_classes();
        mark_lines(function);
        let b = &Builder::at_entry(function);
        show_indices(b);
        for (&variable, users) in variables.iter().zip(&users) {
            if users.contains(&function) || (shows_all && is_common(variable)) {
                let (slot, name) = (b.alloca(variable.ty(), 8), demangle(&variable.name()));
                b.store(variable.value(), slot, 8).set_volatile(true);
                slot.declare_as_address_of(variable, name.rsplit("::").next().unwrap_or(&name));
            }
        }
    }
    module.forget_variables();
    for call in calls_to_declarations(module, abort::is_abort) {
        Builder::before(*call)
            .call(declare(module, STOP, lowering.types.void().function(&[])), &[]);
    }
    add_word_annotation(lowering, STEPPING, &[0]);
}

/// Else a line that only assigns or returns a variable would have no code left.
fn mark_lines(function: Function) {
    let has_line = |it: &Instruction| it.source_positions().next().is_some_and(|at| at.column > 0);
    for instruction in function.find(Opcode::Store | Opcode::Ret).into_iter().filter(has_line) {
        Builder::before(instruction).intrinsic(MARK, function.context().void(), &[]);
    }
}

fn show_indices(b: &Builder) {
    for (name, index) in INDICES {
        let slot = b.alloca(b.context().int(32).array(3), 4);
        for axis in 0..3 {
            b.store(read_axis(b, index, axis), b.offset(slot, 4 * axis), 4).set_volatile(true);
        }
        slot.declare_as_index(name);
    }
}
