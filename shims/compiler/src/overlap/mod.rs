//! Compiles the two sides of a source at the same time.
//!
//! Clang runs the host's job last, because it embeds the device code. But that job reads the code
//! only once it has parsed the source, so it can start at once and be given a pipe to wait on. For
//! that we run Clang's jobs ourselves. Any build but the plainest is left to Clang.

mod plan;

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::tool;
use plan::{DEPENDENCIES_OPTION, DEVICE_CODE_OPTION, Job, Step};

pub struct Build<'a> {
    steps: Vec<Step>,
    /// Holds what passes from one job to the next.
    scratch: TempDir,
    variables: &'a [(&'a str, OsString)],
}

impl<'a> Build<'a> {
    /// Asks `driver`, a complete command for Clang, what it would run. Jobs get the `variables`.
    pub fn plan(mut driver: Command, variables: &'a [(&'a str, OsString)]) -> Option<Self> {
        let scratch = TempDir::new().ok()?;
        let listing = driver.arg("-###").env("TMPDIR", scratch.path()).output().ok()?;
        let steps = plan::parse(&listing.stderr).filter(|_| listing.status.success())?;
        Some(Self { steps, scratch, variables })
    }

    /// Whether every job succeeded. One that did not has said why.
    pub fn run(&self) -> Result<bool> {
        for step in &self.steps {
            let (succeeded, last) = match step {
                Step::Alone(job) => (self.run_job(job), job),
                Step::Source { device, host } => (self.compile(device, host), host),
            };
            if !matches!(succeeded, Ok(true)) {
                // As Clang does, so that an old output is not taken for this build's.
                if let Some(output) = last.value("-o").filter(|output| output.is_file()) {
                    let _ = fs::remove_file(output);
                }
                return succeeded;
            }
        }
        Ok(true)
    }

    fn command(&self, job: &Job) -> Command {
        let mut command = Command::new(&job.0[0]);
        command.args(&job.0[1..]).envs(self.variables.iter().cloned());
        command
    }

    fn run_job(&self, job: &Job) -> Result<bool> {
        let program = Path::new(&job.0[0]);
        let status = self.command(job).status().with_context(|| tool::cannot_run(program))?;
        tool::exit_code(program, status).map(|_| status.success())
    }

    fn compile(&self, device: &[Job], host: &Job) -> Result<bool> {
        let [object, messages, dependencies] =
            ["host.o", "host.log", "device.d"].map(|name| self.scratch.path().join(name));
        let program = Path::new(&host.0[0]);
        // If we are stopped, the job must not leave an object without its device code.
        let early =
            host.clone().with("-o", &object).with(DEVICE_CODE_OPTION, "/dev/stdin".as_ref());
        let log = File::create(&messages).context("cannot make a temporary file")?;
        let child = self.command(&early).stdin(Stdio::piped()).stderr(log).spawn();
        let mut child = Stopped(child.with_context(|| tool::cannot_run(program))?);

        for job in device {
            // The host's messages would only repeat the error.
            if !self.run_job(&job.clone().with(DEPENDENCIES_OPTION, &dependencies))? {
                return Ok(false);
            }
        }
        if let (Some(mut pipe), Some(file)) = (child.0.stdin.take(), host.value(DEVICE_CODE_OPTION))
        {
            let code = fs::read(file).context("cannot read the device code")?;
            // A job that has failed, or has nothing to register, ends without reading.
            let _ = pipe.write_all(&code);
        }
        let status = child.0.wait().context("cannot wait for Clang")?;
        // Nobody reading our messages is no reason to stop the build.
        let _ = fs::read(&messages).and_then(|text| io::stderr().write_all(&text));
        tool::exit_code(program, status)?;
        if !status.success() {
            return Ok(false);
        }

        let cannot_write = |file: &Path| format!("cannot write {}", file.display());
        if let Some(file) = host.value(DEPENDENCIES_OPTION) {
            add_dependencies(&dependencies, file).with_context(|| cannot_write(file))?;
        }
        if let Some(file) = host.value("-o") {
            replace(&object, file).with_context(|| cannot_write(file))?;
        }
        Ok(true)
    }
}

/// A job that does not outlive the build.
struct Stopped(Child);

impl Drop for Stopped {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Appends the device's rule to the host's, if it names a file that the host does not read.
fn add_dependencies(device: &Path, host: &Path) -> io::Result<()> {
    let (device_rule, host_rule) = (fs::read(device)?, fs::read(host)?);
    let known: HashSet<_> = host_rule.split(u8::is_ascii_whitespace).collect();
    if device_rule.split(u8::is_ascii_whitespace).all(|word| word == b"\\" || known.contains(word))
    {
        return Ok(());
    }
    File::options().append(true).open(host)?.write_all(&device_rule)
}

/// Copies in one step, so that `destination` is never half written.
fn replace(source: &Path, destination: &Path) -> io::Result<()> {
    let folder = destination.parent().unwrap_or(destination);
    let mut copy =
        tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder)?;
    io::copy(&mut File::open(source)?, &mut copy)?;
    copy.persist(destination)?;
    Ok(())
}
