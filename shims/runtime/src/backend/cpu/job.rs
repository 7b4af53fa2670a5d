//! A command that several workers can share, and how they divide it.
//!
//! Each worker starts on its own part, so that it meets the same data in the next launch, and then
//! helps with the others'. It takes less at a time as a part runs out.
//!
//! A long job goes in waves, each divided in that way. A GPU starts blocks in order, and programs
//! count on the first ones having ended long before the last ones start.

use super::capabilities::CORES;
use super::fibres::Room;
use super::launch::Launch;
use super::queue::Line;
use crate::check::regions;
use crate::error::{Code, Error, Result};
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::{AcqRel, Relaxed};
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, OnceLock};

/// The unit of copies and fills. Every pattern's size divides it.
const BYTES: usize = 256 << 10;
/// The least units of a wave: several times the blocks that a GPU runs at once.
const WAVE: u64 = 16 << 10;
const MAX_WAVES: u64 = 32;

pub enum Work {
    Launch(Launch),
    Copy { to: usize, from: usize, size: usize },
    Fill { to: usize, pattern: Vec<u8>, size: usize },
}

impl Work {
    pub fn units(&self) -> u64 {
        match self {
            Self::Launch(launch) => launch.blocks(),
            Self::Copy { size, .. } | Self::Fill { size, .. } => size.div_ceil(BYTES) as u64,
        }
    }

    /// A debugger would jump between the workers, so there one runs the blocks in order.
    pub fn is_shared(&self) -> bool {
        let is_stepped =
            matches!(self, Self::Launch(it) if it.kernel.is_debugged && !it.kernel.may_wait);
        self.units() > 1 && !is_stepped
    }

    /// The launch, if its blocks may wait for each other.
    pub fn waiting(&self) -> Option<&Launch> {
        if let Self::Launch(launch) = self {
            Some(launch).filter(|it| it.kernel.may_wait)
        } else {
            None
        }
    }

    pub fn run(&self, units: Range<u64>, room: &mut Room, has_failed: &dyn Fn() -> bool) -> Result {
        let bytes = |size: usize| {
            let start = units.start as usize * BYTES;
            (start, size.min(units.end as usize * BYTES) - start)
        };
        match *self {
            Self::Launch(ref launch) => {
                let outcome =
                    catch_unwind(AssertUnwindSafe(|| launch.run(units, room, has_failed)));
                return outcome.unwrap_or_else(|_| {
                    Err(Code::Unknown.because("internal error in the runtime"))
                });
            }
            Self::Copy { to, from, size } => {
                let (start, count) = bytes(size);
                if start == 0 {
                    regions::note_write(to, Some(from), size);
                }
                // SAFETY: the promise to `Queue::copy`.
                unsafe { std::ptr::copy((from + start) as *const u8, (to + start) as _, count) };
            }
            Self::Fill { to, ref pattern, size } => {
                let (start, count) = bytes(size);
                if start == 0 {
                    regions::note_write(to, None, size);
                }
                // SAFETY: the promise to `Queue::fill`. No other worker has these units.
                fill(unsafe { std::slice::from_raw_parts_mut((to + start) as _, count) }, pattern);
            }
        }
        Ok(())
    }
}

fn fill(bytes: &mut [u8], pattern: &[u8]) {
    if pattern.iter().all(|&byte| byte == pattern[0]) {
        return bytes.fill(pattern[0]);
    }
    let run = pattern.repeat(1024 / pattern.len());
    bytes.chunks_mut(run.len()).for_each(|part| part.copy_from_slice(&run[..part.len()]));
}

/// On a cache line of its own.
#[repr(align(64))]
struct Part {
    next: AtomicU64,
    end: u64,
}

pub struct Job {
    pub work: Work,
    pub line: Arc<Line>,
    pub workers: AtomicUsize,
    /// It gets so many workers even if there are fewer cores.
    pub least_workers: AtomicUsize,
    pub unfinished: AtomicU64,
    parts: Vec<Part>,
    parts_in_wave: usize,
    failure: OnceLock<Error>,
}

impl Job {
    pub fn new(work: Work, line: Arc<Line>) -> Self {
        let (units, waiting) = (work.units(), work.waiting());
        // A block may wait for an earlier one, so those start in order.
        let (parts_in_wave, waves) = match waiting {
            Some(_) => (1, 1),
            None => (units.min(*CORES as u64), (units / WAVE).clamp(1, MAX_WAVES)),
        };
        let count = parts_in_wave * waves;
        let bound = |part: u64| (u128::from(units) * u128::from(part) / u128::from(count)) as u64;
        Self {
            workers: AtomicUsize::new(1),
            least_workers: AtomicUsize::new(
                waiting.map_or(1, |it| it.kernel.blocks_at_once.load(Relaxed)),
            ),
            unfinished: AtomicU64::new(units),
            parts: (0..count)
                .map(|part| Part { next: bound(part).into(), end: bound(part + 1) })
                .collect(),
            parts_in_wave: parts_in_wave as usize,
            failure: OnceLock::new(),
            work,
            line,
        }
    }

    pub fn unclaimed(&self) -> u64 {
        self.parts.iter().map(|part| part.end - part.next.load(Relaxed)).sum()
    }

    /// Gives the job's outcome to the one worker that ends it.
    pub fn help(&self, worker: usize, room: &mut Room) -> Option<Result> {
        let has_failed = || self.failure.get().is_some();
        let mut done = 0;

        let waves = self.parts.chunks(self.parts_in_wave);
        for part in
            waves.flat_map(|wave| wave.iter().cycle().skip(worker % wave.len()).take(wave.len()))
        {
            let is_single = self.work.waiting().is_some();
            let end_of = |start: u64| match () {
                () if has_failed() => part.end,
                () if is_single => start + 1,
                () => start + (part.end - start).div_ceil(4),
            };
            let mut end = 0;
            while let Ok(start) = part.next.fetch_update(Relaxed, Relaxed, |start| {
                end = end_of(start);
                (start < part.end).then_some(end)
            }) {
                if !has_failed()
                    && let Err(error) = self.work.run(start..end, room, &has_failed)
                {
                    let _ = self.failure.set(error);
                }
                done += end - start;
            }
        }
        let is_last = done > 0 && self.unfinished.fetch_sub(done, AcqRel) == done;
        is_last.then(|| self.failure.get().cloned().map_or(Ok(()), Err))
    }
}
