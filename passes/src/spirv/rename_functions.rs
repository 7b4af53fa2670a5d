//! Renames the program's functions that could pass for OpenCL built-ins.
//!
//! The SPIR-V producers know a built-in by its name alone, even where the module defines it: a call
//! to the program's own `rotate` or `step` would run OpenCL's. Their lists of names differ and
//! grow, so every function in the global namespace gets a prefix.

use crate::analysis::names::OWN_PREFIX;
use crate::lowering::Lowering;
use crate::vocabulary::opencl::{is_builtin, unqualified_name};

pub fn run(lowering: &Lowering) {
    for function in lowering.module.definitions().into_iter().filter(|f| f.is_local()) {
        let name = function.name();
        if unqualified_name(&name).is_some() || is_builtin(&name) || name == "printf" {
            function.set_name(&format!("{OWN_PREFIX}{name}"));
        }
    }
}
