//! What `HIPSPV_PROFILE` asks for: spans of time are kept while the program runs, and [`write`] makes
//! a trace and a table of them at exit. [`queue`] times the device's work.

pub mod queue;
mod write;

use crate::sync::lock;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

const VARIABLE: &str = "HIPSPV_PROFILE";
/// About as many as a viewer opens. The table counts later kernels too.
const MAX_SPANS: usize = 4_000_000;

static PROFILE: OnceLock<Profile> = OnceLock::new();

pub struct Profile {
    path: PathBuf,
    process: u32,
    origin: Instant,
    record: Mutex<Record>,
}

#[derive(Default)]
struct Record {
    spans: Vec<Span>,
    dropped: u64,
    names: BTreeMap<Track, String>,
    /// By symbol: the launches, and their nanoseconds.
    kernels: BTreeMap<Arc<str>, (u64, i64)>,
    /// What to add to each device's clock. No work starts before it is queued, which bounds that.
    offsets: BTreeMap<usize, i64>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Track {
    Thread(libc::pid_t),
    Stream { device: usize, id: usize },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Call,
    Compilation,
    Kernel,
    Copy,
    /// It lies within any range of its thread that is open when it starts.
    Range,
    /// It may overlap others in any way.
    FreeRange,
    Mark,
}

/// Times are nanoseconds: since the start on a thread's track, and by the device's clock on a stream's.
pub struct Span {
    pub kind: Kind,
    pub name: Arc<str>,
    pub track: Track,
    pub start: i64,
    pub end: i64,
}

pub fn get() -> Option<&'static Profile> {
    PROFILE.get()
}

/// Starts if the environment asks for it, and says whether it did.
pub fn start() -> bool {
    extern "C" fn finish() {
        // A forked child has only a copy.
        get().filter(|it| it.process == std::process::id()).inspect(|it| write::all(it));
    }
    let Some(name) = std::env::var_os(VARIABLE).filter(|name| !name.is_empty()) else {
        return false;
    };
    let process = std::process::id();
    let name =
        name.to_str().map_or(name.clone(), |it| it.replace("%p", &process.to_string()).into());
    // The program may change its folder.
    let path = std::path::absolute(&name).unwrap_or(name.into());
    PROFILE.get_or_init(|| Profile {
        path,
        process,
        origin: Instant::now(),
        record: Mutex::default(),
    });
    // SAFETY: this library is never unloaded, so the handler stays valid.
    unsafe { libc::atexit(finish) };
    true
}

/// Runs `work`, as a span of this thread.
pub fn timed<T>(kind: Kind, name: impl FnOnce() -> Arc<str>, work: impl FnOnce() -> T) -> T {
    let start = get().map(|profile| (profile, profile.now()));
    let result = work();
    if let Some((profile, start)) = start {
        profile.add(Span { kind, name: name(), track: this_thread(), start, end: profile.now() });
    }
    result
}

pub fn this_thread() -> Track {
    // SAFETY: it has no preconditions.
    Track::Thread(unsafe { libc::gettid() })
}

impl Profile {
    pub fn now(&self) -> i64 {
        self.origin.elapsed().as_nanos() as i64
    }

    pub fn name(&self, track: Track, name: String) {
        lock(&self.record).names.insert(track, name);
    }

    pub fn add(&self, span: Span) {
        let mut record = lock(&self.record);
        if span.kind == Kind::Kernel {
            let (launches, time) = record.kernels.entry(span.name.clone()).or_default();
            (*launches, *time) = (*launches + 1, *time + span.end - span.start);
        }
        if record.spans.len() < MAX_SPANS {
            record.spans.push(span);
        } else {
            record.dropped += 1;
        }
    }
}
