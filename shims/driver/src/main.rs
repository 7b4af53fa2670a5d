//! `hipcc`: runs Clang with our headers, device library, plugin and runtime.
//!
//! Clang drives the whole build. To make SPIR-V it runs a program called `llvm-spirv` with fixed
//! options, so the installed tree links that name back to this binary, which then acts as the
//! [`producer`].

mod clang;
mod command_line;
mod installation;
mod producer;
mod response_file;

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

use command_line::CommandLine;
use installation::Installation;

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("hipcc: error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run() -> Result<ExitCode> {
    let mut arguments = env::args_os();
    let invoked_as = arguments.next().unwrap_or_default();
    let arguments: Vec<OsString> = arguments.collect();
    let installation = Installation::around_this_program()?;

    let name = Path::new(&invoked_as).file_name().unwrap_or_default();
    if name.as_encoded_bytes().starts_with(b"llvm-spirv") {
        producer::run(&installation, &arguments)?;
        return Ok(ExitCode::SUCCESS);
    }
    clang::run(&installation, &CommandLine::parse(response_file::expand(arguments)?))
}
