//! What a module and its kernels need of a device that the SPIR-V does not show.

use hipspv_abi::descriptor::Needs;
use hipspv_llvm::{Function, Instruction, Kinds, Module, Opcode, Space};
use hipspv_target::Feature;

use crate::analysis::call_graph::with_callers;
use crate::analysis::divergence::{Divergence, varying_functions};
use crate::analysis::uses::instruction_users;
use crate::front::descriptors::is_programs_own;
use crate::lowering::Lowering;
use crate::spirv::warps::synchronization::direct;
use crate::vocabulary::opencl::{depends_on_sub_group_size, unqualified_name};
use crate::{Map, Set};

pub fn computes_in_half(lowering: &Lowering) -> bool {
    use Opcode::*;
    let computes = |instruction: Instruction| match instruction.as_call() {
        Some(call) => call.called_function().is_some_and(|callee| callee.is_declaration()),
        None => matches!(instruction.opcode(), FNeg | FAdd | FSub | FMul | FDiv | FRem | FCmp),
    };
    lowering.options.device.has(Feature::Fp16)
        && lowering.module.find(Kinds::HALF).into_iter().any(computes)
}

/// Leaves out the functions that need nothing.
pub fn of_functions(lowering: &Lowering) -> Map<Function, Needs> {
    let mut needs: Map<Function, Needs> = Map::default();
    for variable in lowering.module.variables() {
        if variable.space() == Space::LOCAL && is_programs_own(variable) {
            let users = instruction_users([variable.value()]);
            for function in with_callers(users.iter().map(|user| user.function())) {
                let bytes = &mut needs.entry(function).or_default().shared_bytes;
                let start = bytes.checked_next_multiple_of(variable.alignment().into());
                *bytes = start.unwrap_or(u64::MAX).saturating_add(variable.size());
            }
        }
    }
    // For any other device, `hip-synchronization` has left no such call.
    if lowering.options.device.has(Feature::SubGroupsDiverge) {
        for function in with_divergent_sub_groups(lowering.module) {
            needs.entry(function).or_default().divergent_sub_groups = true;
        }
    }
    for kernel in lowering.module.kernels() {
        direct::add_needs(kernel, needs.entry(kernel).or_default());
    }
    needs.retain(|_, it| *it != Needs::default());
    needs
}

/// The functions in which only some threads may reach a sub-group operation.
fn with_divergent_sub_groups(module: Module) -> Set<Function> {
    let is_operation = |function: &Function| {
        let symbol = function.name();
        let is_query = unqualified_name(&symbol).is_some_and(|name| name.starts_with("get_"));
        depends_on_sub_group_size(&symbol) && !is_query
    };
    let reaching = with_callers(module.declarations().into_iter().filter(is_operation));
    let callers = || reaching.iter().copied().filter(|function| !function.is_declaration());
    let varying = varying_functions(callers());
    with_callers(callers().filter(|&function| {
        let parameters = vec![!function.is_kernel(); function.parameter_count()];
        let divergence = Divergence::of(function, &parameters, &varying);
        function.calls().any(|call| {
            call.called_function().is_some_and(|callee| reaching.contains(&callee))
                && divergence.splits(call.block())
        })
    }))
}
