//! Runs Clang on the user's command line, with the options that make it build for hipspv.

use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result};

use crate::command_line::CommandLine;
use crate::installation::Installation;
use crate::{plugin_options, response_file};

/// The least that Linux allows for a program's arguments and environment together is twice this.
const MAX_ARGUMENT_BYTES: usize = 64 * 1024;

pub fn run(installation: &Installation, line: &CommandLine) -> Result<ExitCode> {
    installation.check_complete()?;
    let mut arguments = defaults(installation, line);
    arguments.extend_from_slice(&line.arguments);
    if line.links {
        arguments.extend(runtime_library(installation));
    }

    let clang = installation.llvm_tool("clang++");
    let mut command = Command::new(&clang);
    command.env(plugin_options::VARIABLE, plugin_options::for_command_line(line)?);
    if std::env::var_os("PATH").is_none() {
        // Unlike a shell, Clang has no default, and would find no linker.
        command.env("PATH", "/usr/bin:/bin");
    }
    let bytes: usize = arguments.iter().map(|argument| argument.len() + 1).sum();
    let file =
        (bytes > MAX_ARGUMENT_BYTES).then(|| response_file::write(&arguments)).transpose()?;
    match &file {
        Some(file) => command.arg(joined("@", file.path())),
        None => command.args(&arguments),
    };

    let child = command.stderr(Stdio::piped()).spawn();
    let mut child = child.with_context(|| format!("cannot run {}", clang.display()))?;
    let relayed = child.stderr.take().map_or(Ok(()), relay_diagnostics);
    let status = child.wait().context("cannot wait for Clang")?;
    relayed.context("cannot read Clang's messages")?;
    let code = status.code().with_context(|| format!("Clang was stopped ({status})"))?;
    Ok(u8::try_from(code).map_or(ExitCode::FAILURE, ExitCode::from))
}

/// These come first, so that the user's options override them.
fn defaults(installation: &Installation, line: &CommandLine) -> Vec<OsString> {
    let mut options: Vec<OsString> = vec![
        // Which of them a run needs depends on its inputs, and on how far it goes.
        "--start-no-unused-arguments".into(),
        "--offload=spirv64".into(),
        "-nohipwrapperinc".into(),
        "-no-hip-rt".into(),
        joined("--hip-path=", installation.root()),
        joined("-B", installation.tools()),
        joined("-isystem", installation.headers()),
        "-Xclang".into(),
        "-fcuda-allow-variadic-functions".into(),
        // nvcc optimises device code unless told not to.
        "-Xarch_device".into(),
        "-O3".into(),
        // The plugin's errors need source lines. Clang ignores -g for SPIR-V, and -Xclang would
        // reach the host too, but it tracks lines for remarks, even ones that no pass makes.
        "-Xarch_device".into(),
        "-Rpass=^$".into(),
    ];
    // From version 5 files have checksums, which the translator passes off as their text.
    if line.debug_info {
        options.extend(["-Xarch_device".into(), "-gdwarf-4".into()]);
    }
    if line.links && line.relocatable_device_code {
        options.push("--hip-link".into());
    }
    // Clang sees only our pipe.
    if io::stderr().is_terminal() {
        options.push("-fcolor-diagnostics".into());
    }
    options.push("--end-no-unused-arguments".into());
    options
}

fn runtime_library(installation: &Installation) -> [OsString; 6] {
    let folder = installation.libraries();
    [
        joined("-L", &folder),
        "-lhipspv_runtime".into(),
        // Not -Wl, which would split the path at commas.
        "-Xlinker".into(),
        "-rpath".into(),
        "-Xlinker".into(),
        folder.into(),
    ]
}

fn joined(option: &str, value: impl AsRef<OsStr>) -> OsString {
    [OsStr::new(option), value.as_ref()].into_iter().collect()
}

/// Copies Clang's standard error to ours, without the line in which it adds that the plugin or the
/// producer failed, once they have said why.
fn relay_diagnostics(messages: impl Read) -> io::Result<()> {
    let mut explained = false;
    for line in BufReader::new(messages).split(b'\n') {
        let mut line = line?;
        let text = String::from_utf8_lossy(&line);
        if explained && text.contains("hipspv-link command failed with exit code 1 ") {
            continue;
        }
        explained |= text.contains("error:");
        line.push(b'\n');
        // Nobody reading our messages is no reason to stop the build.
        let _ = io::stderr().write_all(&line);
    }
    Ok(())
}
