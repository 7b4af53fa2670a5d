//! `hipcc`: runs Clang with our headers, device library, plugin and runtime.
//!
//! Clang drives the whole build, and runs `llvm-link` and `llvm-spirv` with fixed options. The
//! installed tree links those names back to this binary, which then acts as [`device_link`] or as
//! the [`producer`]. Clang also takes this binary for its own, and runs it as the [`frontend`].

mod amd_options;
mod clang;
mod command_line;
mod cucc;
mod device_link;
mod frontend;
mod hipconfig;
mod installation;
mod link_inputs;
mod overlap;
mod plugin_options;
mod producer;
mod relocatable;
mod response_file;
mod tool;

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

use command_line::CommandLine;
use installation::Installation;

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        let is_hipconfig =
            env::args_os().next().is_some_and(|it| Path::new(&it).ends_with("hipconfig"));
        eprintln!("{}: error: {error:#}", if is_hipconfig { "hipconfig" } else { "hipcc" });
        ExitCode::FAILURE
    })
}

fn run() -> Result<ExitCode> {
    let mut arguments = env::args_os();
    let invoked_as = arguments.next().unwrap_or_default();
    let arguments: Vec<OsString> = arguments.collect();
    let installation = Installation::around_this_program()?;

    let name = Path::new(&invoked_as).file_name().unwrap_or_default();
    if name == "llvm-link" {
        device_link::run(&installation, &arguments).map(|()| ExitCode::SUCCESS)
    } else if name.as_encoded_bytes().starts_with(b"llvm-spirv") {
        producer::run(&installation, &arguments).map(|()| ExitCode::SUCCESS)
    } else if name == "hipconfig" {
        hipconfig::run(&installation, &arguments)
    } else if name == "cucc" || name == "nvcc" {
        Ok(cucc::main(arguments))
    } else {
        let arguments = response_file::expand(arguments)?;
        if frontend::is_job(&arguments) {
            return frontend::run(&installation, arguments);
        }
        clang::run(&installation, &CommandLine::with_appended_flags(arguments)?)
    }
}
