//! Placeholders for values that only a kernel has.
//!
//! A pass that needs such a value calls [`HiddenValue::get`] anywhere, which leaves a call to
//! `@hipspv.hidden.NAME`. Later `hip-hidden-parameters` passes it down from each kernel. A kernel
//! receives it from the runtime, unless it makes the value itself and says so with
//! [`HiddenValue::provide`].

use hipspv_abi::descriptor::Hidden;
use hipspv_llvm::{Builder, Context, Function, Module, Slot, Space, Type, Value};

use crate::analysis::names::PLACEHOLDER_PREFIX;
use crate::rewrite::symbols::declare;

pub const PROVIDER_PREFIX: &str = "hipspv.provide.";
/// Starts the name of the hidden value that is a variable's address, under chipStar's contract.
pub const VARIABLE_PREFIX: &str = "variable.";
/// Carries the name on a kernel's hidden parameter, until the kernel is described.
pub const PARAMETER_ATTRIBUTE: &str = "hipspv-hidden";

pub struct HiddenValue {
    name: String,
    ty: Type,
}

pub fn role_name(role: Hidden) -> &'static str {
    match role {
        Hidden::DynamicShared => "dynamic_shared",
        Hidden::PaddedDynamicShared => "padded_dynamic_shared",
        Hidden::VariableBlock => "variable_block",
        Hidden::AbortFlag => "abort_flag",
        Hidden::PrintfBuffer => "printf_buffer",
        Hidden::FirstFormatId => "first_format_id",
        Hidden::Heap => "heap",
        Hidden::ArgumentBuffer => "argument_buffer",
        Hidden::Stacks => "stacks",
        Hidden::GridBarrier => "grid_barrier",
        Hidden::Launches => "launches",
        Hidden::DynamicSharedSize => "dynamic_shared_size",
    }
}

/// The name of the hidden value that a kernel's parameter receives, if it is not the user's.
pub fn name_of_parameter(kernel: Function, index: usize) -> Option<String> {
    kernel.attributes(Slot::Parameter(index)).string(PARAMETER_ATTRIBUTE)
}

impl HiddenValue {
    pub fn new(name: impl Into<String>, ty: Type) -> Self {
        Self { name: name.into(), ty }
    }

    /// A value that the runtime supplies.
    pub fn from_runtime(types: Context, role: Hidden) -> Self {
        let ty = match role {
            Hidden::DynamicShared | Hidden::PaddedDynamicShared => types.pointer(Space::LOCAL),
            Hidden::FirstFormatId | Hidden::DynamicSharedSize => types.int(32),
            _ => types.pointer(Space::GLOBAL),
        };
        Self::new(role_name(role), ty)
    }

    /// The function to call for the value. The parameters take its return attributes.
    pub fn placeholder(&self, module: Module) -> Function {
        declare(module, &format!("{PLACEHOLDER_PREFIX}{}", self.name), self.ty.function(&[]))
    }

    pub fn get(&self, builder: &Builder) -> Value {
        builder.call(self.placeholder(builder.module()), &[]).value()
    }

    /// `builder` must be in a kernel's entry block, and `value` available wherever it is needed.
    pub fn provide(&self, builder: &Builder, value: Value) {
        let ty = builder.context().void().function(&[self.ty]);
        let provider = declare(builder.module(), &format!("{PROVIDER_PREFIX}{}", self.name), ty);
        builder.call(provider, &[value]);
    }
}
