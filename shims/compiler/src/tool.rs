//! Runs LLVM's programs, with any number of arguments.

use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitCode, ExitStatus};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use crate::response_file;
use crate::words::joined;

/// The least that Linux allows for a program's arguments and environment together is twice this.
const MAX_ARGUMENT_BYTES: usize = 64 * 1024;

/// If there are too many, they go in a response file, which must be kept until the program ends.
pub fn add_arguments(
    command: &mut Command,
    arguments: &[OsString],
) -> Result<Option<NamedTempFile>> {
    if arguments.iter().map(|argument| argument.len() + 1).sum::<usize>() <= MAX_ARGUMENT_BYTES {
        command.args(arguments);
        return Ok(None);
    }
    let file = response_file::write(arguments)?;
    command.arg(joined("@", file.path()));
    Ok(Some(file))
}

/// Hands this process over to `program`, unless there is a response file to remove after it.
pub fn become_program(program: &Path, arguments: &[OsString]) -> Result<ExitCode> {
    let mut command = Command::new(program);
    let file = add_arguments(&mut command, arguments)?;
    let status = if file.is_some() { command.status() } else { Err(command.exec()) };
    exit_code(program, status.with_context(|| cannot_run(program))?)
}

pub fn cannot_run(program: &Path) -> String {
    format!("cannot run {}", program.display())
}

pub fn exit_code(program: &Path, status: ExitStatus) -> Result<ExitCode> {
    let stopped = || format!("{} was stopped ({status})", program.display());
    Ok(u8::try_from(status.code().with_context(stopped)?).map_or(ExitCode::FAILURE, ExitCode::from))
}

/// LLVM's programs refuse a module by aborting. Their stack dump tells the user nothing.
pub fn without_stack_dump(messages: &[u8]) -> String {
    let is_dump = |line: &str| line.starts_with("PLEASE submit") || line.starts_with("Stack dump");
    String::from_utf8_lossy(messages)
        .split_inclusive('\n')
        .take_while(|line| !is_dump(line))
        .collect()
}
