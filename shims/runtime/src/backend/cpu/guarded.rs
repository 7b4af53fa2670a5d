//! Memory for a program that checks itself.
//!
//! Allocations lie far apart, and their addresses are not used again for long, so that a stray access
//! is harmless and can be traced to its allocation. While no command is queued, device memory is
//! closed, so that the host faults on it.

use super::interface::{Allocation, Reach};
use super::mapping::{Mapping, PAGE};
use crate::check::regions::{self, GAP};
use crate::error::{Code, Result};
use crate::sync::lock;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// Anything larger has an area of its own.
const LARGEST_PIECE: usize = 1 << 20;
const SHARED_AREA: usize = 64 << 20;
const MAX_GAP: usize = 256 << 20;
/// So many areas with no allocation left are kept, up to this size in all.
const MAX_VACANT: (usize, usize) = (256, 16 << 30);
/// Closing and opening may take so long, and so much of the time that has passed.
const GRACE: Duration = Duration::from_millis(200);
const SHARE: u32 = 20;

struct Area {
    mapping: Mapping,
    used: usize,
    allocations: usize,
    is_for_pieces: bool,
    is_device: bool,
}

struct State {
    /// The oldest comes first.
    areas: Vec<Area>,
    commands: usize,
    is_closed: bool,
    start: Option<Instant>,
    spent: Duration,
}

static STATE: Mutex<State> = Mutex::new(State {
    areas: Vec::new(),
    commands: 0,
    is_closed: false,
    start: None,
    spent: Duration::ZERO,
});

struct Guarded {
    address: usize,
    size: usize,
}

impl Area {
    fn holds(&self, address: usize) -> bool {
        address.wrapping_sub(self.mapping.address) < self.mapping.size
    }

    fn set_closed(&self, is_closed: bool) {
        let access = if is_closed { libc::PROT_NONE } else { libc::PROT_READ | libc::PROT_WRITE };
        if self.is_device {
            // SAFETY: the range is ours, and is open whenever a command may use it.
            unsafe { libc::mprotect(self.mapping.address as _, self.mapping.size, access) };
        }
    }
}

impl State {
    fn set_closed(&mut self, is_closed: bool) {
        if std::mem::replace(&mut self.is_closed, is_closed) != is_closed {
            let start = Instant::now();
            self.areas.iter().for_each(|area| area.set_closed(is_closed));
            self.spent += start.elapsed();
        }
    }

    fn close_if_idle(&mut self) {
        let allowed = GRACE + self.start.get_or_insert_with(Instant::now).elapsed() / SHARE;
        if self.commands == 0 && self.spent < allowed {
            self.set_closed(true);
        }
    }

    fn keep_vacant(&mut self, (mut count, mut bytes): (usize, usize)) {
        for at in (0..self.areas.len()).rev() {
            let Area { mapping: Mapping { address, size }, allocations: 0, .. } = self.areas[at]
            else {
                continue;
            };
            if count > 0 && size <= bytes {
                (count, bytes) = (count - 1, bytes - size);
            } else {
                regions::forget(address..address + size);
                self.areas.remove(at);
            }
        }
    }

    fn add_area(&mut self, size: usize, is_for_pieces: bool, is_device: bool) -> Result {
        self.keep_vacant(MAX_VACANT);
        let mapping = Mapping::new(size).or_else(|_| {
            self.keep_vacant((0, 0));
            Mapping::new(size)
        })?;
        mapping.advise(if is_for_pieces { libc::MADV_NOHUGEPAGE } else { libc::MADV_HUGEPAGE });
        let area = Area { mapping, used: 0, allocations: 0, is_for_pieces, is_device };
        area.set_closed(self.is_closed);
        self.areas.push(area);
        Ok(())
    }
}

pub fn allocate(size: usize, alignment: usize, reach: Reach) -> Result<Box<dyn Allocation>> {
    let (gap, size) = (size.clamp(GAP, MAX_GAP), size.next_multiple_of(PAGE));
    let whole = alignment.checked_add(size + 2 * gap + PAGE).ok_or(Code::OutOfMemory)?;
    let (is_piece, is_device) = (size.max(alignment) <= LARGEST_PIECE, reach == Reach::Device);
    let mut state = lock(&STATE);
    let has_room = |it: &Area| {
        is_piece
            && it.is_for_pieces
            && it.is_device == is_device
            && whole <= it.mapping.size - it.used
    };
    let at = match state.areas.iter().rposition(has_room) {
        Some(at) => at,
        None => {
            state.add_area(if is_piece { SHARED_AREA } else { whole }, is_piece, is_device)?;
            state.areas.len() - 1
        }
    };
    let area = &mut state.areas[at];
    let address = (area.mapping.address + area.used + gap).next_multiple_of(alignment.max(PAGE));
    (area.used, area.allocations) = (area.used + whole, area.allocations + 1);
    super::faults::catch_faults();
    state.close_if_idle();
    Ok(Box::new(Guarded { address, size }))
}

impl Allocation for Guarded {
    fn address(&self) -> usize {
        self.address
    }
}

impl Drop for Guarded {
    fn drop(&mut self) {
        // SAFETY: the pages are this allocation's alone.
        unsafe { libc::madvise(self.address as _, self.size, libc::MADV_DONTNEED) };
        if let Some(area) = lock(&STATE).areas.iter_mut().rfind(|it| it.holds(self.address)) {
            area.allocations -= 1;
        }
    }
}

pub fn note_queued(uses_memory: bool) {
    let mut state = lock(&STATE);
    state.commands += 1;
    if uses_memory {
        state.set_closed(false);
    }
}

pub fn note_done() {
    lock(&STATE).commands -= 1;
}

pub fn close_if_idle() {
    lock(&STATE).close_if_idle();
}

/// Lets the host go on after a fault at `address`, if that lies in device memory.
pub fn open_for_host(address: usize) -> bool {
    let mut state = lock(&STATE);
    let is_ours = state.areas.iter().any(|it| it.is_device && it.holds(address));
    is_ours.then(|| state.set_closed(false)).is_some()
}
