//! `hipconfig --report`: runs the reference programs on the device that programs would use, and prints
//! what a report of a fault needs.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, ensure};

use crate::installation::Installation;

const PATIENCE: Duration = Duration::from_secs(120);
const MOST_MESSAGE_LINES: usize = 6;
/// The prefixes of the variables that choose a driver or change what it does.
const SETTINGS: [&str; 7] =
    ["HIPSPV_", "OCL_ICD_", "ZE_", "RUSTICL_", "POCL_", "GALLIUM_", "HIP_VISIBLE"];

/// With `names`, only the programs whose own names hold one of them.
pub fn run(installation: &Installation, names: &[OsString]) -> Result<ExitCode> {
    let mut sources = sources(&installation.root().join("share/hipspv/reference"))?;
    sources.retain(|source| {
        names.is_empty() || names.iter().any(|it| name_of(source).contains(&*it.to_string_lossy()))
    });
    ensure!(!sources.is_empty(), "no reference program has such a name");
    describe_machine()?;
    // The programs may still show what the check could not.
    if let Err(error) = super::check::run(installation) {
        writeln!(io::stdout(), "The check failed: {error:#}")?;
    }
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let mut right = 0;
    for source in &sources {
        let problem = try_program(installation, source, folder.path())?;
        right += usize::from(problem.is_none());
        writeln!(
            io::stdout(),
            "{:32}: {}",
            name_of(source),
            problem.as_deref().unwrap_or("right")
        )?;
    }
    writeln!(io::stdout(), "{right} of {} programs are right.", sources.len())?;
    Ok(if right == sources.len() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn name_of(source: &Path) -> String {
    source.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn sources(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(sources(&path)?);
        } else if path.extension().is_some_and(|it| it == "hip" || it == "cu") {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}

fn describe_machine() -> io::Result<()> {
    let read = |file| fs::read_to_string(file).unwrap_or_default();
    let release = read("/etc/os-release");
    let system =
        release.lines().find_map(|line| line.strip_prefix("PRETTY_NAME=")).unwrap_or_default();
    let kernel = read("/proc/sys/kernel/osrelease");
    writeln!(
        io::stdout(),
        "{:16}: {}, Linux {}",
        "System",
        system.trim_matches('"'),
        kernel.trim()
    )?;
    let mut settings: Vec<_> = env::vars_os().collect();
    settings.retain(|(name, _)| {
        SETTINGS.iter().any(|it| name.as_encoded_bytes().starts_with(it.as_bytes()))
    });
    settings.sort();
    settings.iter().try_for_each(|(name, value)| {
        writeln!(io::stdout(), "{:16}: {}={}", "Setting", name.display(), value.display())
    })
}

/// What went wrong, if anything did.
fn try_program(
    installation: &Installation,
    source: &Path,
    folder: &Path,
) -> Result<Option<String>> {
    let (text, program) = (fs::read_to_string(source)?, folder.join("program"));
    let mut compiler = Command::new(installation.driver());
    if source.extension().is_some_and(|it| it == "cu") {
        compiler = Command::new(installation.driver().with_file_name("cucc"));
        compiler.args(["-std=c++17", "--extended-lambda"]);
    }
    let flags = text
        .lines()
        .filter_map(|line| line.strip_prefix("// FLAGS:"))
        .flat_map(str::split_whitespace);
    let built =
        Outcome::of(compiler.arg("-O2").args(flags).arg(source).arg("-o").arg(&program), folder)?;
    if let Some(failure) = built.failure() {
        return Ok(Some(built.with_messages(format!("its build {failure}"))));
    }
    let ran = Outcome::of(&mut Command::new(&program), folder)?;
    let expected =
        String::from_utf8_lossy(&fs::read(source.with_extension("expected"))?).into_owned();
    let difference = || {
        let lines = |text| str::lines(text).chain(["(no more)"]);
        let (wanted, got) = lines(&expected).zip(lines(&ran.output)).find(|(a, b)| a != b)?;
        Some(format!("WRONG: it printed {got:?}, not {wanted:?}"))
    };
    let problem = ran.failure().map(|failure| format!("it {failure}")).or_else(difference);
    Ok(problem.map(|problem| ran.with_messages(problem)))
}

struct Outcome {
    /// `None` if it was stopped.
    status: Option<ExitStatus>,
    output: String,
    messages: String,
}

impl Outcome {
    fn of(command: &mut Command, folder: &Path) -> Result<Self> {
        let [output, messages] = ["output", "messages"].map(|name| folder.join(name));
        command
            .stdin(Stdio::null())
            .stdout(File::create(&output)?)
            .stderr(File::create(&messages)?);
        let (mut child, start) =
            (command.spawn().context("cannot start a program")?, Instant::now());
        while child.try_wait()?.is_none() && start.elapsed() < PATIENCE {
            thread::sleep(Duration::from_millis(10));
        }
        let status = child.try_wait()?;
        if status.is_none() {
            child.kill().and_then(|()| child.wait())?;
        }
        let read = |file| fs::read(file).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Ok(Self { status, output: read(output)?, messages: read(messages)? })
    }

    fn failure(&self) -> Option<String> {
        match self.status {
            None => Some(format!("did not end in {} seconds", PATIENCE.as_secs())),
            Some(status) => (!status.success()).then(|| format!("failed ({status})")),
        }
    }

    fn with_messages(&self, problem: String) -> String {
        self.messages
            .lines()
            .take(MOST_MESSAGE_LINES)
            .fold(problem, |all, line| all + "\n    " + line)
    }
}
