//! Leaves a copy of the module for the CPU tail, where `hipcc` has asked for one.
//!
//! Clang runs `opt` once, for SPIR-V. `hipcc` takes the copy on from here, so the front runs once.

use std::path::PathBuf;

use hipspv_abi::native::{FOLDER_VARIABLE, FRONT_FILE};

use crate::lowering::Lowering;
use crate::markers;
use crate::options::Native;

/// On a module of which the copy has been made.
pub const HANDED_OVER: &str = "hipspv.handed_over";

pub fn run(lowering: &Lowering) {
    let module = lowering.module;
    if module.named_metadata(HANDED_OVER).is_empty() {
        leave(lowering, || markers::while_past_front(module, || module.bitcode()));
    }
    module.erase_named_metadata(HANDED_OVER);
}

pub fn folder(lowering: &Lowering) -> Option<PathBuf> {
    std::env::var_os(FOLDER_VARIABLE).filter(|_| !lowering.is_cpu_pipeline).map(PathBuf::from)
}

pub fn has_native_code(lowering: &Lowering) -> bool {
    lowering.options.native != Native::Off && lowering.contract.runs_native_code()
}

pub fn leave(lowering: &Lowering, copy: impl FnOnce() -> Vec<u8>) {
    let Some(folder) = folder(lowering).filter(|_| has_native_code(lowering)) else { return };
    let file = folder.join(FRONT_FILE);
    if let Err(error) = std::fs::write(&file, copy()) {
        let problem = format!("cannot write {}: {error}", file.display());
        lowering.error(lowering.types.i32(0), problem, "make room in the temporary folder");
    }
}
