//! Leaves a copy of the module for the CPU tail, where `hipcc` has asked for one.
//!
//! Clang runs `opt` once, for SPIR-V. `hipcc` takes the copy on from here, so the front runs once.

use std::path::Path;

use hipspv_abi::native::{FOLDER_VARIABLE, FRONT_FILE};

use crate::lowering::Lowering;
use crate::markers;
use crate::options::Native;

pub fn run(lowering: &Lowering) {
    let is_wanted = lowering.options.native != Native::Off && lowering.contract.runs_native_code();
    let Some(folder) = std::env::var_os(FOLDER_VARIABLE).filter(|_| is_wanted) else { return };
    let file = Path::new(&folder).join(FRONT_FILE);
    let copy = markers::while_past_front(lowering.module, || lowering.module.bitcode());
    if let Err(error) = std::fs::write(&file, copy) {
        let problem = format!("cannot write {}: {error}", file.display());
        lowering.error(lowering.types.i32(0), problem, "make room in the temporary folder");
    }
}
