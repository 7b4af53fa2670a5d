//! The jobs that Clang's driver would run, as `-###` lists them.

use std::ffi::OsString;
use std::path::Path;
use std::{fs, mem};

use crate::response_file;

/// The lines that come before the jobs.
const PREAMBLE: [&str; 6] = [
    "clang version ",
    "Target: ",
    "Thread model: ",
    "InstalledDir: ",
    "Build config: ",
    "Configuration file: ",
];
pub const DEPENDENCIES_OPTION: &str = "-dependency-file";
pub const DEVICE_CODE_OPTION: &str = "-fcuda-include-gpubinary";

/// A program, then its arguments.
#[derive(Clone)]
pub struct Job(pub Vec<OsString>);

pub enum Step {
    Alone(Job),
    /// The last of `device` makes the file that `host` embeds.
    Source {
        device: Vec<Job>,
        host: Job,
    },
}

/// Nothing, if the listing has anything else to say, or jobs in an order that we do not know.
pub fn parse(listing: &[u8]) -> Option<Vec<Step>> {
    let mut steps = Vec::new();
    let mut device: Vec<Job> = Vec::new();
    for line in listing.split(|&byte| byte == b'\n').filter(|line| !line.is_empty()) {
        if !line.starts_with(b" \"") || !line.ends_with(b"\"") {
            let text = String::from_utf8_lossy(line);
            let is_first = steps.is_empty() && device.is_empty();
            (is_first && PREAMBLE.iter().any(|known| text.contains(known))).then_some(())?;
            continue;
        }
        let job = Job(response_file::split(line));
        if job.has(DEVICE_CODE_OPTION) {
            job.can_overlap().then_some(())?;
            device.first_mut()?.list_dependencies_like(&job);
            steps.push(Step::Source { device: mem::take(&mut device), host: job });
        } else if job.has("-fcuda-is-device") || !device.is_empty() {
            device.push(job);
        } else {
            steps.push(Step::Alone(job));
        }
    }
    let overlaps = steps.iter().any(|step| matches!(step, Step::Source { .. }));
    (overlaps && device.is_empty()).then_some(steps)
}

impl Job {
    fn has(&self, option: &str) -> bool {
        self.0.iter().any(|word| word == option)
    }

    pub fn value(&self, option: &str) -> Option<&Path> {
        Some(self.0.windows(2).find(|pair| pair[0] == option)?[1].as_ref())
    }

    /// Changes the value of `option`, if the job has it.
    pub fn with(mut self, option: &str, value: &Path) -> Self {
        if let Some(at) = self.0.windows(2).position(|pair| pair[0] == option) {
            self.0[at + 1] = value.into();
        }
        self
    }

    /// Clang 22 gives both jobs the rule's target, but only the host's a file to write.
    fn list_dependencies_like(&mut self, host: &Job) {
        if self.has(DEPENDENCIES_OPTION) {
            return;
        }
        let file = host.0.windows(2).filter(|pair| pair[0] == DEPENDENCIES_OPTION).flatten();
        let flag = host.0.iter().filter(|word| *word == "-sys-header-deps");
        // After the program and `-cc1`.
        self.0.splice(2..2, file.chain(flag).cloned());
    }

    /// Whether it compiles one ordinary file into others, and so has no use for standard input.
    fn can_overlap(&self) -> bool {
        let is_ordinary = |file: &Path| {
            file != "-" && fs::symlink_metadata(file).ok().is_none_or(|found| found.is_file())
        };
        self.has("-emit-obj")
            && self.value("-x").is_some_and(|language| language == "hip")
            && self
                .0
                .last()
                .is_some_and(|source| Path::new(source).is_file() && source != "/dev/stdin")
            && self.value("-o").is_some_and(is_ordinary)
            && self.value(DEPENDENCIES_OPTION).is_none_or(is_ordinary)
    }
}
