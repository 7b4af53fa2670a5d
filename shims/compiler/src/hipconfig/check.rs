//! `hipconfig --check`: names each part on the way from source to device, and tries it.

use std::ffi::OsStr;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::installation::Installation;

const PROGRAM: &str = include_str!("check.hip");
const REINSTALL: &str = "a part of the tree does not work; install hipspv again";

pub fn run(installation: &Installation) -> Result<()> {
    let version = env!("CARGO_PKG_VERSION");
    report("hipspv", &format!("{version} in {}", installation.root().display()))?;
    installation.check_complete()?;
    check_llvm(installation)?;
    check_producer(installation)?;

    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let program = build_program(installation, folder.path())?;
    let status = Command::new(program).status().context("cannot run the test program")?;
    ensure!(
        status.success(),
        "a kernel did not run ({status}). Choose another OpenCL driver with OCL_ICD_VENDORS, or \
         set HIPSPV_BACKEND=cpu to need none"
    );
    Ok(writeln!(io::stdout(), "Everything works.")?)
}

fn report(part: &str, state: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{part:16}: {state}")
}

fn check_llvm(installation: &Installation) -> Result<()> {
    let clang = installation.llvm_tool("clang").canonicalize()?;
    let version = output_of(&clang, &["-dumpversion"]).context(REINSTALL)?;
    report("LLVM", &format!("{version}, {}", clang.display()))?;
    try_plugin(installation, &installation.llvm_tool("opt")).context(REINSTALL)
}

fn check_producer(installation: &Installation) -> Result<()> {
    let (name, program) = match installation.translator() {
        Some(translator) => ("Khronos's translator", translator),
        None => ("LLVM's back end", installation.llvm_tool("llc")),
    };
    output_of(&program, &["--version"]).context(REINSTALL)?;
    Ok(report("SPIR-V producer", &format!("{name}, {}", program.canonicalize()?.display()))?)
}

fn build_program(installation: &Installation, folder: &Path) -> Result<PathBuf> {
    let (source, program) = (folder.join("check.hip"), folder.join("check"));
    fs::write(&source, PROGRAM).context("cannot write the test program")?;
    output_of(&installation.driver(), &[source.as_os_str(), "-o".as_ref(), program.as_os_str()])
        .context("cannot build a small program")?;
    report("hipcc", "built a small program")?;
    Ok(program)
}

/// Fails unless `opt` can load our plugin and run a pass of it.
pub fn try_plugin(installation: &Installation, opt: &Path) -> Result<()> {
    let plugin = installation.plugin();
    let run = ["-passes=hip-list-passes", "-disable-output", "-load-pass-plugin"].map(OsStr::new);
    output_of(opt, &[&run[..], &[plugin.as_os_str()]].concat()).map(drop)
}

fn output_of(program: &Path, arguments: &[impl AsRef<OsStr>]) -> Result<String> {
    let result = Command::new(program).args(arguments).output();
    let output = result.with_context(|| format!("cannot run {}", program.display()))?;
    if !output.status.success() {
        let messages = String::from_utf8_lossy(&output.stderr);
        bail!("{} failed ({}):\n{}", program.display(), output.status, messages.trim_end());
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
