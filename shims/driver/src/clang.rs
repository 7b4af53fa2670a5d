//! Runs Clang on the user's command line, with the options that make it build for hipspv.

use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result};

use crate::command_line::CommandLine;
use crate::installation::Installation;
use crate::{plugin_options, tool};

/// Tells the front end that no header is to be included for the user.
pub const NO_PRELUDE: &str = "HIPSPV_INTERNAL_NO_PRELUDE";

pub fn run(installation: &Installation, line: &CommandLine) -> Result<ExitCode> {
    installation.check_complete()?;
    let mut arguments = disguise(installation)?;
    arguments.extend(defaults(installation, line));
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
    // Clang looks for this option before it reads a response file.
    command.arg0(installation.driver()).arg("-no-canonical-prefixes");
    if line.no_prelude {
        command.env(NO_PRELUDE, "1");
    }
    let _response_file = tool::add_arguments(&mut command, &arguments)?;

    let child = command.stderr(Stdio::piped()).spawn();
    let mut child = child.with_context(|| tool::cannot_run(&clang))?;
    let relayed = child.stderr.take().map_or(Ok(()), relay_diagnostics);
    let status = child.wait().context("cannot wait for Clang")?;
    relayed.context("cannot read Clang's messages")?;
    tool::exit_code(&clang, status)
}

/// Clang runs each `-cc1` job with the program that it takes itself to be. Started under our name,
/// it runs ours, and must be told what it would have worked out from its own.
fn disguise(installation: &Installation) -> Result<Vec<OsString>> {
    Ok(vec![
        "--driver-mode=g++".into(),
        "-ccc-install-dir".into(),
        installation.llvm_programs()?.into(),
        joined("-resource-dir=", installation.clang_resources()?),
    ])
}

/// These come first, so that the user's options override them.
fn defaults(installation: &Installation, line: &CommandLine) -> Vec<OsString> {
    let mut options: Vec<OsString> = vec![
        // Which of them a run needs depends on its inputs, and on how far it goes.
        "--start-no-unused-arguments".into(),
        "-fno-integrated-cc1".into(),
        "--offload=spirv64".into(),
        "-nohipwrapperinc".into(),
        "-no-hip-rt".into(),
        joined("--hip-path=", installation.root()),
        joined("-B", installation.tools()),
        joined("-B", installation.llvm_tool("")),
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
