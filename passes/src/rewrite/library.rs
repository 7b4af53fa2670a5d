//! Helpers that are written as source, in `passes/library`, and that the plugin carries as bitcode.

use hipspv_llvm::{Builder, Function, Module, Type, Value};

use crate::rewrite::symbols::declare;

pub struct Library {
    /// Starts the name of each of its functions. Its dots keep them apart from the user's.
    prefix: &'static str,
    bitcode: &'static [u8],
}

macro_rules! library {
    ($name:literal) => {
        Library {
            prefix: concat!("hipspv.", $name, "."),
            bitcode: include_bytes!(concat!(env!("OUT_DIR"), "/library/", $name, ".bc")),
        }
    };
}

pub const LAUNCH: Library = library!("launch");
pub const PTX: Library = library!("ptx");
pub const PRINTF: Library = library!("printf");
pub const TEXTURE: Library = library!("texture");

/// Defines some of the vocabulary's mathematical functions.
pub const MATH: Library = Library { prefix: hipspv_abi::symbols::MATH_PREFIX, ..library!("math") };

impl Library {
    /// The function is only declared until [`Self::link`].
    pub fn call(&self, builder: &Builder, name: &str, result: Type, arguments: &[Value]) -> Value {
        let ty = result.function(&arguments.iter().map(|it| it.ty()).collect::<Vec<_>>());
        let function = declare(builder.module(), &format!("{}{name}", self.prefix), ty);
        builder.call(function, arguments).value()
    }

    pub fn provides(&self, function: Function) -> bool {
        function.name_starts_with(self.prefix)
    }

    /// Defines what has been called.
    pub fn link(&self, module: Module) {
        if module.declarations().iter().any(|&it| self.provides(it)) {
            module.link_needed(self.bitcode);
        }
    }
}
