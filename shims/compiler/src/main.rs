//! `hipcc`: runs Clang with our headers, device library, plugin and runtime.
//!
//! Clang drives the whole build, and runs `llvm-link`, `llvm-spirv` and its bundler with fixed
//! options. The installed tree links those names back to this binary, which then acts as
//! [`device_link`], as the [`producer`], or for [`native`] code. Clang also takes this binary for its
//! own, and runs it as the [`frontend`].

mod amd_options;
mod clang;
mod command_line;
mod cucc;
mod device_link;
mod frontend;
mod hipconfig;
mod host_macros;
mod installation;
mod link_inputs;
mod native;
mod overlap;
mod plugin_options;
mod producer;
mod relocatable;
mod response_file;
mod tool;
mod words;

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

use command_line::CommandLine;
use installation::Installation;

fn main() -> ExitCode {
    let mut arguments = env::args_os();
    let invoked_as = arguments.next().unwrap_or_default();
    let name = Path::new(&invoked_as).file_name().unwrap_or_default().to_string_lossy();
    let command = match &*name {
        "hipconfig" => "hipconfig",
        "cucc" | "nvcc" => "cucc",
        _ => "hipcc",
    };
    run(&name, arguments.collect()).unwrap_or_else(|error| {
        eprintln!("{command}: error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(name: &str, arguments: Vec<OsString>) -> Result<ExitCode> {
    let installation = Installation::around_this_program()?;
    match name {
        "hipconfig" => hipconfig::run(&installation, &arguments),
        "cucc" | "nvcc" => cucc::run(&installation, arguments),
        "llvm-link" => device_link::run(&installation, &arguments).map(|()| ExitCode::SUCCESS),
        "clang-offload-bundler" => native::bundle(&installation, arguments),
        _ if name.starts_with("llvm-spirv") => std::thread::scope(|scope| {
            scope.spawn(|| native::build(&installation));
            producer::run(&installation, &arguments).map(|()| ExitCode::SUCCESS)
        }),
        _ => {
            let arguments = response_file::expand(arguments)?;
            if frontend::is_job(&arguments) {
                return frontend::run(&installation, arguments);
            }
            clang::run(&installation, &CommandLine::with_appended_flags(arguments)?)
        }
    }
}
