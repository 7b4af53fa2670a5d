//! Builds device code for the host's processor, and adds it to the offload bundle.
//!
//! The plugin leaves the front's result in a folder of ours. The [producer](crate::producer) takes it
//! through the CPU tail while it makes the SPIR-V, and we then act as Clang's bundler.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use hipspv_abi::native::{BUNDLE_TARGET, FOLDER_VARIABLE, FRONT_FILE};
use hipspv_cache::Key;

use crate::installation::Installation;
use crate::tool;
use crate::words::joined;

const ENTRY_FILE: &str = "native.entry";
/// Every Linux that can run the runtime has these.
const LIBRARIES: [&str; 3] = ["-l:libm.so.6", "-l:libc.so.6", "-l:libgcc_s.so.1"];

fn folder() -> Option<PathBuf> {
    env::var_os(FOLDER_VARIABLE).map(PathBuf::from)
}

/// A module that cannot have native code still runs, through OpenCL. So a failure is a warning.
pub fn build(installation: &Installation) {
    let Some(folder) = folder() else { return };
    let (front, entry) = (folder.join(FRONT_FILE), folder.join(ENTRY_FILE));
    // Each source of a command line uses the same names.
    let _ = fs::remove_file(&entry);
    if front.exists()
        && let Err(error) = make_entry(installation, &front, &entry)
    {
        eprintln!("hipcc: warning: a CPU will run these kernels through OpenCL: {error:#}");
    }
    let _ = fs::remove_file(front);
}

fn make_entry(installation: &Installation, front: &Path, entry: &Path) -> Result<()> {
    let [lowered, object, library] = ["bc", "o", "so"].map(|it| entry.with_extension(it));
    let mut opt = Command::new(installation.llvm_tool("opt"));
    opt.arg(joined("-load-pass-plugin=", installation.plugin())).arg("-passes=hip-cpu-passes");
    run(opt.arg(front), &lowered)?;
    let mut llc = Command::new(installation.llvm_tool("llc"));
    run(llc.args(["-O2", "-filetype=obj", "-relocation-model=pic"]).arg(&lowered), &object)?;
    let mut linker = Command::new("ld");
    linker.args([
        "-shared",
        "-Bsymbolic",
        "-z",
        "defs",
        "-z",
        "noexecstack",
        "-z",
        "noseparate-code",
    ]);
    run(linker.arg(&object).arg("--as-needed").args(LIBRARIES), &library)?;
    let mut code = fs::read(&library).context("cannot read the native code")?;
    code.extend(Key::new(&[&code]).0.to_le_bytes());
    fs::write(entry, code).context("cannot write the native code")
}

fn run(command: &mut Command, output: &Path) -> Result<()> {
    let program = PathBuf::from(command.get_program());
    let result = command.arg("-o").arg(output).env("LLVM_DISABLE_SYMBOLIZATION", "1").output();
    let result = result.with_context(|| tool::cannot_run(&program))?;
    let messages = tool::without_stack_dump(&result.stderr);
    ensure!(
        result.status.success(),
        "{} failed ({})\n{}",
        program.display(),
        result.status,
        messages.trim_end()
    );
    eprint!("{messages}");
    Ok(())
}

/// When Clang runs us as `clang-offload-bundler`. It does so for objects too, which gain nothing.
pub fn bundle(installation: &Installation, mut arguments: Vec<OsString>) -> Result<ExitCode> {
    let starting = |prefix: &str| {
        arguments.iter().position(|it| it.as_encoded_bytes().starts_with(prefix.as_bytes()))
    };
    let entry = folder().map(|folder| folder.join(ENTRY_FILE)).filter(|entry| entry.exists());
    if let (Some(entry), Some(targets), Some(_)) =
        (entry, starting("-targets="), starting("-bundle-align="))
    {
        arguments[targets].push(format!(",{BUNDLE_TARGET}"));
        arguments.push(joined("-input=", entry));
    }
    tool::become_program(&installation.llvm_tool("clang-offload-bundler"), &arguments)
}
