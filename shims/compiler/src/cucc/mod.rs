//! `cucc`: takes nvcc's command line, and runs `hipcc` to do what it asks.
//!
//! [`Request::parse`] and [`Request::steps`] are the whole translation, and touch nothing outside.

mod cmake;
mod options;
mod request;
mod steps;
#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::io::{self, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use object::read::archive::ArchiveFile;

use crate::installation::Installation;
use crate::words::joined;
use crate::{response_file, tool};
pub use request::Request;
use steps::Step;

/// Build systems know nvcc by this, and read CUDA's version from it. `cuda/version.h` must agree with it.
const VERSION: &str = concat!(
    "nvcc: hipspv's Cuda compiler driver, version ",
    env!("CARGO_PKG_VERSION"),
    "\nCuda compilation tools, release 12.6, V12.6.0"
);

pub fn run(installation: &Installation, arguments: Vec<OsString>) -> Result<ExitCode> {
    let arguments = response_file::expand(arguments)?;
    let request = Request::parse(arguments, read_options_file, ask_mpi_wrapper)?;
    if request.wants_help || request.wants_version {
        let text = if request.wants_help { &options::help() } else { VERSION };
        writeln!(io::stdout(), "{text}").context("cannot write to standard output")?;
        return Ok(ExitCode::SUCCESS);
    }

    if request.verbose || request.dry_run {
        eprint!("{}", cmake::toolkit(installation, request.architecture()));
    }
    if request.options.iter().any(|option| option == "-v") {
        eprintln!("{}", cmake::host_link(installation));
    }
    let scratch = request.needs_scratch().then(tempfile::tempdir).transpose();
    let scratch = scratch.context("cannot make a temporary folder")?;
    for step in request.steps(scratch.as_ref().map_or(Path::new(""), |folder| folder.path()))? {
        if request.verbose || request.dry_run {
            eprintln!("#$ {step}");
        }
        let status = if request.dry_run { 0 } else { perform(installation, &step)? };
        if status != 0 {
            return Ok(ExitCode::from(status));
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn read_options_file(path: &Path) -> Result<Vec<OsString>> {
    ensure!(path.exists(), "options file {} does not exist", path.display());
    response_file::expand(vec![joined("@", path)])
}

/// Open MPI's and MPICH's both print the command that they would run.
fn ask_mpi_wrapper(wrapper: &Path) -> Result<Vec<OsString>> {
    let mut command = Command::new(wrapper);
    let shown = command.arg("-show").stderr(Stdio::inherit()).output();
    let shown = shown.with_context(|| tool::cannot_run(wrapper))?;
    ensure!(shown.status.success(), "{} -show failed ({})", wrapper.display(), shown.status);
    let words = response_file::split(&shown.stdout).into_iter();
    Ok(words.skip_while(|word| !word.as_encoded_bytes().starts_with(b"-")).collect())
}

/// Gives the step's exit status, as a shell would.
fn perform(installation: &Installation, step: &Step) -> Result<u8> {
    let (mut command, arguments) = match step {
        Step::Hipcc(arguments) => {
            let mut hipcc = Command::new(env::current_exe().context("cannot find hipcc")?);
            hipcc.arg0("hipcc");
            (hipcc, arguments)
        }
        Step::Host(arguments) => (Command::new(installation.llvm_tool("clang")), arguments),
        Step::AsText(from, to) => return convert(from, to, hipspv_abi::text_image::encode),
        Step::AsSource(from, to) => return convert(from, to, as_source),
        Step::Run(program, arguments) => (Command::new(program), arguments),
        Step::Copy(from, to) => {
            fs::copy(from, to).with_context(|| format!("cannot write {}", to.display()))?;
            return Ok(0);
        }
        Step::LastMember(library, to) => {
            copy_last_member(library, to).context("cannot extract the linked device code")?;
            return Ok(0);
        }
    };
    let _response_file = tool::add_arguments(&mut command, arguments)?;
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot run {program}"))?;
    Ok(status.code().or(status.signal().map(|signal| 128 + signal)).map_or(1, |code| code as u8))
}

fn convert<T: AsRef<[u8]>>(from: &Path, to: &Path, change: fn(&[u8]) -> T) -> Result<u8> {
    let written = fs::read(from).and_then(|bytes| fs::write(to, change(&bytes)));
    written.map(|()| 0).with_context(|| format!("cannot write {}", to.display()))
}

fn as_source(assembly: &[u8]) -> String {
    let escaped = |line: &str| line.replace('\\', "\\\\").replace('"', "\\\"").replace('?', "\\?");
    let text = String::from_utf8_lossy(assembly);
    let lines: String = text.lines().map(|line| format!("\"{}\\n\"\n", escaped(line))).collect();
    format!("__asm__(\n{lines});\n")
}

fn copy_last_member(library: &Path, to: &Path) -> Result<()> {
    let library = &*fs::read(library)?;
    let member = ArchiveFile::parse(library)?.members().last().context("the library is empty")?;
    Ok(fs::write(to, member?.data(library)?)?)
}
