//! Refuses what no later pass can lower. It runs after pruning, so only reachable code counts.

use hipspv_llvm::{Call, Function, Kinds, Linkage, Opcode, Variable};

use crate::analysis::names::PLACEHOLDER_PREFIX;
use crate::analysis::uses::instruction_users;
use crate::diagnostic::quoted;
use crate::front::{abort, deferred_optimization, dyn_mem, inline_ptx, launch_values, textures};
use crate::front::{check, debug_variables};
use crate::lowering::Lowering;
use crate::rewrite::library;
use crate::vocabulary::{Operation, opencl};

pub fn run(lowering: &Lowering) {
    // Code that the optimiser is about to remove does not count, so it checks when it is done.
    if deferred_optimization::pending_level(lowering.module).is_none() {
        check(lowering);
    }
}

pub fn check(lowering: &Lowering) {
    let module = lowering.module;
    for function in module.declarations() {
        check_declaration(lowering, function);
    }
    for call in module.find(Kinds::IRREGULAR_CALL).into_iter().filter_map(|it| it.as_call()) {
        check_irregular_call(lowering, call);
    }
    for kernel in module.functions().into_iter().filter(|function| function.is_kernel()) {
        let remedy =
            "launch it by its name with <<<>>>, or move its body into a __device__ function";
        for call in kernel.call_sites() {
            let problem = format!("kernel {} is called from the device", quoted(kernel));
            lowering.error(call, problem, remedy);
        }
    }
    for jump in module.find(Opcode::Other).into_iter().filter(|it| !it.successors().is_empty()) {
        let problem = "exceptions, computed goto and asm goto cannot be used in device code";
        lowering.error(jump, problem, "use return values, or a switch");
    }
    for variable in module.variables() {
        check_variable(lowering, variable);
    }
}

/// Whether a later pass, the SPIR-V producer or the runtime gives `function` its meaning.
fn is_provided(lowering: &Lowering, function: Function) -> bool {
    let name = function.name();
    function.is_intrinsic()
        || (Operation::of(function).is_some() && lowering.contract.can_call(&name))
        || is_printf(function)
        || abort::is_abort(&name)
        || name == hipspv_abi::symbols::HEAP_FUNCTION
        || textures::is_fetch(&name)
        || library::TEXTURE.provides(function)
        || launch_values::is_request(&name)
        || (lowering.is_cpu_pipeline
            && (check::calls::is_marker(function)
                || name.starts_with(PLACEHOLDER_PREFIX)
                || name == debug_variables::STOP))
}

pub fn is_printf(function: Function) -> bool {
    let names = ["printf", hipspv_abi::symbols::PRINT_ERROR_FUNCTION];
    function.is_declaration() && names.contains(&function.name().as_str())
}

fn check_declaration(lowering: &Lowering, function: Function) {
    if is_provided(lowering, function) {
        return;
    }
    let problem = format!("undefined device function {}", quoted(function));
    let remedy = "define it with __device__ in this file, or compile and link with -fgpu-rdc";
    let users = instruction_users([function.value()]);
    if users.is_empty() && function.has_uses() {
        lowering.error(function, &problem, remedy);
    }
    for user in users {
        lowering.error(user, &problem, remedy);
    }
}

fn check_irregular_call(lowering: &Lowering, call: Call) {
    if call.callee().is_inline_assembly() {
        let problem =
            inline_ptx::refusal(call).unwrap_or("inline assembly cannot be lowered".into());
        return lowering.error(call, problem, "write it in C++, or guard it with #ifndef __HIP__; the reference lists the PTX instructions");
    }
    let Some(callee) = call.called_function() else { return };
    if !callee.is_kernel() && !is_printf(callee) {
        let (expected, actual) = (call.function_type(), callee.value_type());
        let problem = format!("{} is called as '{expected}' but is '{actual}'", quoted(callee));
        lowering.error(call, problem, "declare the function the same way everywhere");
    }
}

fn check_variable(lowering: &Lowering, variable: Variable) {
    if variable.name_starts_with("llvm.global_") {
        if variable.initializer().is_some_and(|entries| !entries.is_zero()) {
            let problem = "a device variable has a constructor or destructor that runs code";
            lowering.error(variable, problem, "give it a constant initial value");
        }
    } else if variable.is_thread_local() {
        let problem = format!("{} is thread_local, which device code lacks", quoted(variable));
        lowering.error(variable, problem, "use a local variable");
    } else if variable.is_declaration()
        && variable.has_uses()
        && !dyn_mem::is_dynamic_array(variable)
        && !opencl::is_builtin_variable(variable.value())
    {
        check_undefined_variable(lowering, variable);
    }
}

fn check_undefined_variable(lowering: &Lowering, variable: Variable) {
    let ty = variable.value_type();
    // Headers declare `threadIdx` and its kin as weak, empty objects, whose address is passed as
    // `this` and never read.
    if variable.linkage() == Linkage::ExternalWeak && ty.is_sized() && variable.size() <= 1 {
        variable.set_initializer(ty.zero());
        variable.set_linkage(Linkage::Internal);
        variable.set_externally_initialized(false);
        return variable.set_read_only(true);
    }
    let problem = format!("undefined device variable {}", quoted(variable));
    lowering.error(variable, problem, "define it in this file, or compile and link with -fgpu-rdc");
}
