//! The one way to change a function's parameters.
//!
//! LLVM cannot change a function's type, so the body moves to a new function, along with the name,
//! attributes, metadata and debug information.

use hipspv_llvm::{Builder, Call, Function, Slot, Type, Value};

#[derive(Clone, Debug)]
pub enum Parameter {
    /// The old parameter of this index.
    Kept(usize),
    New(Type, String),
}

impl Parameter {
    pub fn all_kept(function: Function) -> impl Iterator<Item = Self> {
        (0..function.parameter_count()).map(Self::Kept)
    }
}

/// Metadata with one entry for each parameter, which a change would leave misaligned.
const PER_PARAMETER_METADATA: [&str; 6] = [
    "kernel_arg_addr_space",
    "kernel_arg_access_qual",
    "kernel_arg_type",
    "kernel_arg_base_type",
    "kernel_arg_type_qual",
    "kernel_arg_name",
];

/// A change under way. The caller replaces the uses of `old`'s dropped parameters, redirects its
/// calls, and then calls [`Self::finish`].
pub struct SignatureChange {
    pub old: Function,
    pub new: Function,
    origins: Vec<Option<usize>>,
}

impl SignatureChange {
    /// The new function is never variadic.
    pub fn begin(old: Function, parameters: &[Parameter]) -> Self {
        Self::begin_with_result(old, parameters, old.return_type())
    }

    /// The caller also rewrites the returns.
    pub fn begin_with_result(old: Function, parameters: &[Parameter], result: Type) -> Self {
        let (types, origins): (Vec<Type>, Vec<Option<usize>>) = parameters
            .iter()
            .map(|parameter| match *parameter {
                Parameter::Kept(index) => (old.parameter(index).ty(), Some(index)),
                Parameter::New(ty, _) => (ty, None),
            })
            .unzip();
        let new = old.module().add_function("", result.function(&types));
        new.adopt_body(old);
        new.copy_attributes(old, &origins);
        // It tells memory reached through parameters from other memory.
        new.attributes(Slot::Function).remove("memory");
        for kind in PER_PARAMETER_METADATA {
            new.remove_metadata(kind);
        }
        for (parameter, value) in parameters.iter().zip(new.parameters()) {
            match parameter {
                Parameter::Kept(index) => {
                    value.set_name(&old.parameter(*index).name());
                    old.parameter(*index).replace_uses_with(value);
                }
                Parameter::New(_, name) => value.set_name(name),
            }
        }
        Self { old, new, origins }
    }

    /// Inserts a call to the new function before `call`, with `added` for the new parameters.
    pub fn call_instead(&self, call: Call, added: impl IntoIterator<Item = Value>) -> Call {
        let mut added = added.into_iter();
        let argument = |origin: &Option<usize>| match *origin {
            Some(index) => call.operand(index),
            None => added.next().expect("an argument for each new parameter"),
        };
        let arguments: Vec<Value> = self.origins.iter().map(argument).collect();
        let new = Builder::before(*call).call(self.new, &arguments);
        new.copy_attributes(call, &self.origins);
        new.attributes(Slot::Function).remove("memory");
        if new.ty() == call.ty() {
            new.copy_flags(*call);
            new.copy_metadata(*call);
        }
        new
    }

    /// Replaces `call`, when the result's type is unchanged.
    pub fn redirect(&self, call: Call, added: impl IntoIterator<Item = Value>) {
        call.replace_with(self.call_instead(call, added));
    }

    pub fn finish(self) -> Function {
        assert!(self.old.parameters().iter().all(|parameter| !parameter.has_uses()));
        self.old.replace_uses_with(self.new);
        self.old.erase();
        self.new
    }
}
