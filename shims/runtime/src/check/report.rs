//! Prints each finding once.

use super::regions;
use super::trace::Trace;
use crate::error;
use crate::sync::lock;
use std::collections::BTreeSet;
use std::fmt::{Display, Write};
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};

const VARIABLE: &str = "HIPSPV_SANITIZE";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Accesses,
    HostAccesses,
    Unwritten,
    Races,
    WarpRaces,
    Waits,
    Leaks,
    ApiErrors,
}

const NAMES: [(Class, &str); 8] = [
    (Class::Accesses, "accesses"),
    (Class::HostAccesses, "host-accesses"),
    (Class::Unwritten, "unwritten"),
    (Class::Races, "races"),
    (Class::WarpRaces, "warp-races"),
    (Class::Waits, "waits"),
    (Class::Leaks, "leaks"),
    (Class::ApiErrors, "api-errors"),
];

static WANTED: AtomicU32 = AtomicU32::new(0);
static COUNT: AtomicUsize = AtomicUsize::new(0);

impl Class {
    pub fn bit(self) -> u32 {
        1 << self as u32
    }

    pub fn is_wanted(self) -> bool {
        WANTED.load(Relaxed) & self.bit() != 0
    }
}

/// A mistake counts as a finding, so that a run which checks less than was asked for cannot pass.
pub fn read_settings() {
    let mut wanted = !(Class::Leaks.bit() | Class::ApiErrors.bit());
    let list = std::env::var_os(VARIABLE).unwrap_or_default();
    for word in list.to_string_lossy().split(',').map(str::trim).filter(|it| !it.is_empty()) {
        let name = word.strip_prefix("no-").unwrap_or(word);
        match NAMES.iter().find(|it| it.1 == name) {
            Some((class, _)) if name == word => wanted |= class.bit(),
            Some((class, _)) => wanted &= !class.bit(),
            None => {
                let names = NAMES.map(|it| it.1).join(", ");
                error::report(format_args!(
                    "{VARIABLE} takes {names}, or one after no-, not {word:?}"
                ));
                COUNT.fetch_add(1, Relaxed);
            }
        }
    }
    WANTED.store(wanted, Relaxed);
}

pub fn findings() -> usize {
    COUNT.load(Relaxed)
}

pub fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

pub fn bytes(count: usize) -> String {
    format!("{count} byte{}", plural(count))
}

pub struct Report {
    class: Class,
    text: String,
    /// The positions that tell it from others of its class, in any order.
    places: BTreeSet<Vec<String>>,
}

impl Report {
    pub fn new(class: Class, heading: String) -> Self {
        Self { class, text: heading, places: BTreeSet::new() }
    }

    pub fn on_host(class: Class, heading: String, trace: &Trace) -> Self {
        Self::new(class, heading).at(&trace.frames())
    }

    pub fn at(mut self, frames: &str) -> Self {
        let position = |frame: &str| frame.split(" in ").next().unwrap_or(frame).to_owned();
        self.places.insert(frames.lines().map(position).collect());
        self.beside(frames)
    }

    /// Only the places that follow tell it from other findings.
    pub fn regardless(mut self) -> Self {
        self.places.clear();
        self
    }

    /// Like [`Self::at`], for frames that do not make it another finding.
    pub fn beside(mut self, frames: &str) -> Self {
        for (depth, frame) in frames.lines().enumerate() {
            let _ = write!(self.text, "\n    {} {frame}", if depth == 0 { "at" } else { "from" });
        }
        self
    }

    pub fn say(mut self, line: impl Display) -> Self {
        let _ = write!(self.text, "\n  {line}");
        self
    }

    pub fn with_address(self, address: usize) -> Self {
        let Some(region) = regions::nearest(address) else {
            return self.say(format_args!("The address is {address:#x}."));
        };
        let (offset, history) = (address.wrapping_sub(region.start) as isize, region.history());
        let place = format!("offset {offset} of {} of {}", bytes(region.size), region.kind.name());
        let report = match history.made {
            Some(made) => {
                self.say(format_args!("It is at {place}, allocated")).beside(&made.frames())
            }
            None => self.say(format_args!("It is at {place}.")),
        };
        match history.freed {
            Some(freed) => report.say("and freed").beside(&freed.frames()),
            None => report,
        }
    }

    pub fn print(self) {
        type Key = (Class, BTreeSet<Vec<String>>);
        static PRINTED: Mutex<BTreeSet<Key>> = Mutex::new(BTreeSet::new());
        if self.class.is_wanted() && lock(&PRINTED).insert((self.class, self.places)) {
            error::report(format_args!("error: {}", self.text));
            COUNT.fetch_add(1, Relaxed);
        }
    }
}
