//! Runs Clang on the user's command line, with the options that make it build for hipspv.

use std::env;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result};
use hipspv_target::Host;
use tempfile::TempDir;

use crate::command_line::CommandLine;
use crate::frontend::clang_plugin::MEETING_FOLDER;
use crate::installation::Installation;
use crate::relocatable::{self, DeviceCode};
use crate::words::{joined, shell_line};
use crate::{hipconfig, host_macros, overlap, plugin_options, tool};

/// Tells the front end that no header is to be included for the user.
pub const NO_PRELUDE: &str = "HIPSPV_INTERNAL_NO_PRELUDE";
/// Tells it of `-g` or `-lineinfo`, since Clang gives SPIR-V no debug information by itself.
pub const DEVICE_DEBUG_INFO: &str = "HIPSPV_INTERNAL_DEVICE_DEBUG_INFO";

pub fn run(installation: &Installation, line: &CommandLine) -> Result<ExitCode> {
    installation.check_complete()?;
    if line.asks_version {
        // Build scripts look for this line. Clang's own follow it.
        let _ = writeln!(
            io::stdout(),
            "HIP version: {}",
            hipconfig::hip_version(installation)?.display()
        );
    }
    let mut arguments = disguise(installation)?;
    arguments.extend(defaults(installation, line));
    arguments.extend_from_slice(&line.arguments);
    let mut device_code = DeviceCode::default();
    if line.links && line.relocatable_device_code != Some(false) {
        device_code = DeviceCode::find(&line.link_inputs);
        arguments.extend(device_link(line, &device_code));
    }
    if line.links && !line.links_partly {
        // The second is for code that declares CUDA's driver API by itself.
        let driver = "-Wl,--push-state,--as-needed,-lhipspv_driver,-lhipspv_cuda,--pop-state";
        arguments.extend([driver.into(), "-lhipspv_runtime".into()]);
        arguments.extend(library_folder(&installation.libraries_for(line.host()?)?));
        if line.openmp && line.host()? == Host::X86_64 {
            arguments.extend(library_folder(&installation.openmp()));
        }
    }
    let library_modules = device_code.write_modules()?;
    let mut variables = variables(line, library_modules.as_ref().map(TempDir::path))?;
    // Where there can be no temporary file, Clang cannot build both sides either.
    let has_device_code =
        line.has_hip_source() || device_code.in_objects || !device_code.libraries.is_empty();
    let folder = has_device_code.then(TempDir::new).and_then(Result::ok);
    for name in [MEETING_FOLDER, hipspv_abi::native::FOLDER_VARIABLE] {
        variables.extend(folder.iter().map(|folder| (name, folder.path().into())));
    }

    let clang = installation.llvm_tool("clang++");
    if env::var_os("HIPCC_VERBOSE").is_some_and(|level| !level.is_empty() && level != "0") {
        eprintln!("hipcc-cmd: {}", shell_line(&clang, &arguments));
    }
    let driver = || {
        let mut command = Command::new(&clang);
        // Clang looks for this option before it reads a response file.
        command.arg0(installation.driver()).arg("-no-canonical-prefixes");
        command.envs(variables.iter().cloned());
        tool::add_arguments(&mut command, &arguments).map(|file| (command, file))
    };

    // The two sides of relocatable code meet only in the link.
    if line.has_hip_source()
        && !line.needs_clang_driver
        && line.relocatable_device_code != Some(true)
    {
        let (command, _response_file) = driver()?;
        if let Some(build) = overlap::Build::plan(command, &variables) {
            return Ok(if build.run()? { ExitCode::SUCCESS } else { ExitCode::FAILURE });
        }
    }
    let (mut command, _response_file) = driver()?;
    let child = command.stderr(Stdio::piped()).spawn();
    let mut child = child.with_context(|| tool::cannot_run(&clang))?;
    let relayed = child.stderr.take().map_or(Ok(()), relay_diagnostics);
    let status = child.wait().context("cannot wait for Clang")?;
    relayed.context("cannot read Clang's messages")?;
    tool::exit_code(&clang, status)
}

/// What we add to the environment of Clang and its jobs.
fn variables(
    line: &CommandLine,
    library_modules: Option<&Path>,
) -> Result<Vec<(&'static str, OsString)>> {
    let mut variables =
        vec![(plugin_options::VARIABLE, plugin_options::for_command_line(line)?.into())];
    if env::var_os("PATH").is_none() {
        // Unlike a shell, Clang has no default, and would find no linker.
        variables.push(("PATH", "/usr/bin:/bin".into()));
    }
    if line.debug_info || line.device_lines {
        variables.push((DEVICE_DEBUG_INFO, if line.debug_info { "all" } else { "lines" }.into()));
    }
    if line.no_prelude {
        variables.push((NO_PRELUDE, "1".into()));
    }
    variables.extend(library_modules.map(|folder| (relocatable::MODULE_FOLDER, folder.into())));
    Ok(variables)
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
        // Else Clang would search our headers before their wrappers.
        "-nogpuinc".into(),
        "-no-hip-rt".into(),
        joined("--hip-path=", installation.root()),
        joined("-B", installation.tools()),
        joined("-B", installation.llvm_tool("")),
        joined("-isystem", installation.headers().join("hip/wrappers")),
        joined("-isystem", installation.headers()),
        joined("-idirafter", installation.openmp()),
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
    if line.has_hip_source() {
        options.extend(host_macros::for_device(&line.arguments));
    }
    // As on those hosts.
    if line.host().is_ok_and(|host| host != Host::X86_64) {
        options.push("-funsigned-char".into());
    }
    // LLVM 19 vectorises the host's `a[i * 3 % 64]` as `a[i * 3]`, and 22 does not.
    if installation.llvm_version().is_ok_and(|major| major < 22) {
        options.extend(["-mllvm".into(), "-enable-interleaved-mem-accesses=false".into()]);
    }
    // From version 5 files have checksums, which the translator passes off as their text.
    if line.debug_info {
        options.extend(["-Xarch_device".into(), "-gdwarf-4".into(), "-D__HIPSPV_DEBUG__".into()]);
    }
    if line.sanitizes {
        let attribute =
            ["-Xclang", "-default-function-attr", "-Xclang", hipspv_abi::check::ATTRIBUTE];
        options.extend(attribute.map(OsString::from));
        // A report names the lines at which the host allocated.
        options.extend(
            ["-D__HIPSPV_SANITIZE__", "-Xarch_host", "-gline-tables-only"].map(OsString::from),
        );
    }
    // Clang sees only our pipe.
    if io::stderr().is_terminal() {
        options.push("-fcolor-diagnostics".into());
    }
    options.push("--end-no-unused-arguments".into());
    options
}

/// Has Clang link relocatable device code, if there is any.
fn device_link(line: &CommandLine, found: &DeviceCode) -> Vec<OsString> {
    let compiles_some = line.relocatable_device_code == Some(true) && line.has_hip_source();
    if !compiles_some && !found.in_objects && found.libraries.is_empty() {
        return Vec::new();
    }
    let mut options: Vec<OsString> = vec!["-fgpu-rdc".into(), "--hip-link".into()];
    // Clang starts a device link only for a source or an object.
    if !line.has_hip_source() && !found.in_objects {
        options.extend(["-x".into(), "hip".into(), "/dev/null".into()]);
    }
    // Each member refers to the linked code by a name of its own, which Clang defines only if the
    // library is among its inputs.
    if !found.libraries.is_empty() {
        options.extend(["-x".into(), "none".into()]);
        options.extend(found.libraries.iter().map(OsString::from));
    }
    options
}

fn library_folder(folder: &Path) -> [OsString; 5] {
    // Not -Wl, which would split the path at commas.
    [joined("-L", folder), "-Xlinker".into(), "-rpath".into(), "-Xlinker".into(), folder.into()]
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
