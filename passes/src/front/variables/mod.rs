//! Lowers `__device__` and `__constant__` variables.
//!
//! A driver gives the host no way to reach a program-scope variable, and the SPIR-V producers cannot
//! put an address in an initial value. So the runtime allocates the storage, device code is told
//! its address, and generated kernels write the initial values. [`block`] does that for our
//! runtime. Plain read-only data stays where it is, if the
//! device has program-scope variables and no initial value holds its address.

pub mod block;
pub mod initial_value;

use hipspv_abi::chipstar::DEVICE_HEAP;
use hipspv_llvm::{Space, Variable};

use self::initial_value::needs_code;
use crate::lowering::Lowering;
use crate::markers::is_marker;
use crate::rewrite::globals::pointed_to;

/// No device offers more, and sizes past it would overflow the layout's arithmetic.
const MAX_SIZE: u64 = 1 << 40;

pub fn run(lowering: &Lowering) {
    // chipStar's headers define it everywhere; only its `malloc` uses it.
    if let Some(heap) = lowering.module.variable(DEVICE_HEAP).filter(|heap| !heap.has_uses()) {
        heap.erase();
    }
    let find = || {
        let mut variables = lowering.module.variables();
        // PoCL gives each kernel its own copy of read-only data, so the address that an
        // initialising kernel stored would differ from the one that other kernels see.
        let pointed_to = pointed_to(&variables);
        variables.retain(|&each| needs_lowering(lowering, each, pointed_to.contains(&each)));
        variables
    };
    if find().is_empty() {
        return;
    }
    // Earlier passes leave strings and tables unused, which must not get storage.
    lowering.stock.run(lowering.module, "globaldce");
    let variables = find();
    if let Some(&huge) = variables.iter().find(|variable| variable.size() > MAX_SIZE) {
        let problem = format!("{} is larger than 1 TiB", crate::diagnostic::quoted(huge));
        return lowering.error(huge, problem, "allocate it with hipMalloc");
    }
    lowering.contract.lower_variables(lowering, &variables);
}

/// Whether the host may ask for the variable by name.
pub fn is_host_visible(variable: Variable) -> bool {
    variable.space() == Space::GLOBAL
        && variable.is_externally_initialized()
        && !variable.is_declaration()
        && !variable.is_local()
        && !variable.with_name(<[u8]>::is_empty)
}

fn needs_lowering(lowering: &Lowering, variable: Variable, is_pointed_to: bool) -> bool {
    let Some(initializer) = variable.initializer() else { return false };
    // What is exported and read-only, but not the host's, is an annotation for the runtime.
    let is_annotation = variable.is_read_only() && !variable.is_local() && !variable.has_uses();
    if is_annotation && variable.name() == hipspv_abi::check::PLACES {
        return false;
    }
    variable.space() == Space::GLOBAL
        && !is_marker(variable)
        && !variable.name_starts_with("llvm.")
        && (is_host_visible(variable)
            || !variable.is_read_only()
            || needs_code(initializer)
            || is_pointed_to
            || (!lowering.options.program_scope_variables && !is_annotation))
}

/// Drops the initialisers first, so that erasing one variable does not rebuild another's.
pub fn erase_all(variables: &[Variable]) {
    variables.iter().for_each(|variable| variable.set_initializer(variable.value_type().zero()));
    variables.iter().for_each(|variable| variable.erase());
}
