//! Leaves a copy of the module for the CPU tail, where `hipcc` has asked for one.
//!
//! Clang runs `opt` once, for SPIR-V. `hipcc` takes the copy on from here, so the front runs once.
//! Under `--sanitize` it runs twice, since only native code gets the checks.

use std::path::Path;

use hipspv_abi::native::{FOLDER_VARIABLE, FRONT_FILE};

use crate::lowering::Lowering;
use crate::options::Native;
use crate::{check, markers};

pub fn run(lowering: &Lowering) {
    if !check::is_asked_for(lowering.module) {
        leave(lowering, || markers::while_past_front(lowering.module, || lowering.module.bitcode()));
    }
}

pub fn run_as_written(lowering: &Lowering) {
    if !check::is_asked_for(lowering.module) {
        return;
    }
    if !has_native_code(lowering) {
        let problem = "--sanitize needs code for the host's processor";
        let remedy = "leave out native=off and contract=chipstar, and build for x86-64 or AArch64";
        lowering.error(lowering.types.i32(0), problem, remedy);
    }
    leave(lowering, || lowering.module.bitcode());
}

fn has_native_code(lowering: &Lowering) -> bool {
    lowering.options.native != Native::Off && lowering.contract.runs_native_code()
}

fn leave(lowering: &Lowering, copy: impl FnOnce() -> Vec<u8>) {
    let is_wanted = has_native_code(lowering) && !lowering.is_cpu_pipeline;
    let Some(folder) = std::env::var_os(FOLDER_VARIABLE).filter(|_| is_wanted) else { return };
    let file = Path::new(&folder).join(FRONT_FILE);
    if let Err(error) = std::fs::write(&file, copy()) {
        let problem = format!("cannot write {}: {error}", file.display());
        lowering.error(lowering.types.i32(0), problem, "make room in the temporary folder");
    }
}
