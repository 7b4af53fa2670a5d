//! Builds device code for the host's processor, and adds it to the offload bundle.
//!
//! The plugin leaves the front's result in a folder of ours. The [producer](crate::producer) takes it
//! through the CPU tail while it makes the SPIR-V, and we then act as Clang's bundler.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};
use hipspv_abi::native::{FOLDER_VARIABLE, FRONT_FILE, bundle_target};
use hipspv_cache::Key;
use hipspv_target::Host;

use crate::installation::Installation;
use crate::plugin_options::inherited_host;
use crate::tool;
use crate::words::joined;

const ENTRY_FILE: &str = "native.entry";
/// So much bitcode takes `llc` several times as long as starting it does.
const PART_BYTES: u64 = 48 << 10;
const MAX_PARTS: u64 = 16;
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
    let [lowered, library] = ["bc", "so"].map(|it| entry.with_extension(it));
    let mut opt = Command::new(installation.llvm_tool("opt"));
    opt.arg(joined("-load-pass-plugin=", installation.plugin())).arg("-passes=hip-cpu-passes");
    run(opt.arg(front), &lowered)?;
    let objects = compile(installation, &split(installation, lowered)?)?;
    let mut linker = Command::new(match inherited_host() {
        Host::X86_64 => "ld".into(),
        other => format!("{}-linux-gnu-ld", other.name()),
    });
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
    run(linker.args(objects).arg("--as-needed").args(LIBRARIES), &library)?;
    let mut code = fs::read(&library).context("cannot read the native code")?;
    code.extend(Key::new(&[&code]).0.to_le_bytes());
    fs::write(entry, code).context("cannot write the native code")
}

/// By size alone, so that the result does not depend on the machine.
fn split(installation: &Installation, module: PathBuf) -> Result<Vec<PathBuf>> {
    let size = fs::metadata(&module).context("cannot read the native module")?.len();
    let count = (size / PART_BYTES).clamp(2, MAX_PARTS);
    if size < PART_BYTES {
        return Ok(vec![module]);
    }
    let mut splitter = Command::new(installation.llvm_tool("llvm-split"));
    run(
        splitter.args(["--round-robin", "-j", &count.to_string()]).arg(&module),
        &module.with_extension("part"),
    )?;
    Ok((0..count).map(|number| module.with_extension(format!("part{number}"))).collect())
}

/// On all the cores, since this is most of the time that a build takes.
fn compile(installation: &Installation, parts: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let objects: Vec<PathBuf> = parts.iter().map(|part| part.with_added_extension("o")).collect();
    let next = AtomicUsize::new(0);
    let work = || -> Result<()> {
        while let Some((part, object)) =
            parts.iter().zip(&objects).nth(next.fetch_add(1, Ordering::Relaxed))
        {
            let mut llc = Command::new(installation.llvm_tool("llc"));
            run(llc.args(["-O2", "-filetype=obj", "-relocation-model=pic"]).arg(part), object)?;
        }
        Ok(())
    };
    let cores = thread::available_parallelism().map_or(1, usize::from).min(parts.len());
    thread::scope(|scope| {
        let helpers: Vec<_> = (1..cores).map(|_| scope.spawn(work)).collect();
        let own = work();
        helpers.into_iter().map(|it| it.join().expect("it does not panic")).fold(own, Result::and)
    })?;
    Ok(objects)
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
        arguments[targets].push(format!(",{}", bundle_target(inherited_host().name())));
        arguments.push(joined("-input=", entry));
    }
    tool::become_program(&installation.llvm_tool("clang-offload-bundler"), &arguments)
}
