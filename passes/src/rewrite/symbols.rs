//! Adds functions and variables to a module.

use hipspv_llvm::{Builder, Function, Linkage, Module, Slot, Space, Type, Value, Variable};

use crate::lowering::Lowering;

/// Lists the symbols that had the name of a function we need, but not its type, and that have been
/// renamed with this as a prefix. `hip-verify` reports those that are still there by then.
pub const MISTYPED: &str = "hipspv.mistyped";

/// The `spir_func` of this name and type, declared if need be.
pub fn declare(module: Module, name: &str, ty: Type) -> Function {
    if let Some(holder) = module.global(name) {
        match holder.as_function().filter(|function| function.value_type() == ty) {
            Some(function) => return function,
            None => {
                holder.set_name(&format!("{MISTYPED}{name}"));
                let entry = module.context().metadata_string(name.as_bytes());
                module.add_named_metadata(MISTYPED, module.context().metadata_node(&[entry]));
            }
        }
    }
    let function = module.add_function(name, ty);
    function.set_spir_func();
    function.attributes(Slot::Function).add("nounwind");
    function
}

/// The internal function of this name. The first request has `body` build it from its parameters.
/// A name with a dot cannot clash with the user's.
pub fn helper(
    module: Module,
    name: &str,
    ty: Type,
    body: impl FnOnce(&Builder, &[Value]),
) -> Function {
    let function = declare(module, name, ty);
    if function.is_declaration() {
        function.set_linkage(Linkage::Internal);
        body(&Builder::at_end(function.append_block("entry")), &function.parameters());
    }
    function
}

/// Frees `name`, which the runtime looks for, unless something that the host names holds it.
fn claim(lowering: &Lowering, name: &str) {
    let Some(holder) = lowering.module.global(name) else { return };
    if !holder.is_local() {
        let problem = format!("the runtime needs the name '{name}' for itself");
        lowering.error(holder, problem, "rename the kernel or variable");
    }
    holder.set_name(&format!("{name}.user"));
}

/// Adds a kernel for the runtime to launch, whose parameters are pointers to global memory.
pub fn add_runtime_kernel(
    lowering: &Lowering,
    name: &str,
    parameter_count: usize,
    body: impl FnOnce(&Builder, &[Value]),
) {
    claim(lowering, name);
    let parameters = vec![lowering.types.pointer(Space::GLOBAL); parameter_count];
    let kernel = lowering.module.add_function(name, lowering.types.void().function(&parameters));
    kernel.set_spir_kernel();
    kernel.export_hidden();
    let builder = Builder::at_end(kernel.append_block("entry"));
    body(&builder, &kernel.parameters());
    builder.ret(None);
}

/// Adds a constant that the runtime reads from the SPIR-V, and that nothing else may use.
pub fn add_annotation(lowering: &Lowering, name: &str, value: Value) {
    claim(lowering, name);
    let annotation = lowering.module.add_variable(name, value.ty(), Space::GLOBAL);
    annotation.set_initializer(value);
    annotation.set_read_only(true);
}

pub fn add_word_annotation(lowering: &Lowering, name: &str, words: &[u32]) {
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    add_annotation(lowering, name, lowering.types.const_int_array(32, &bytes));
}

/// Adds read-only data that only this module sees.
pub fn add_private_constant(module: Module, name: &str, value: Value, space: Space) -> Variable {
    let constant = module.add_variable(name, value.ty(), space);
    constant.set_initializer(value);
    constant.set_read_only(true);
    constant.set_linkage(Linkage::Private);
    constant.set_unnamed_address();
    constant
}
