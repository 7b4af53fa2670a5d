//! Each word of memory has a record of its last write, and one of a read. A second reader takes the
//! place of a write that is past, since either of the two may be the next to write.
//!
//! A record says who made the access and when, so nothing is cleared between blocks or launches. A
//! counter that runs out stays at its end, where races are missed and none is made up.

use super::zeroed::Zeroed;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Some bits of a record.
#[derive(Clone, Copy)]
pub struct Field {
    shift: u32,
    bits: u32,
}

/// Which of the word's.
pub const BYTES: Field = Field { shift: 0, bits: 4 };
/// A [`Manner`].
pub const MANNER: Field = BYTES.next(3);
/// The low bits of the place's number.
pub const PLACE: Field = MANNER.next(13);
pub const THREAD: Field = PLACE.next(10);
const LANE: Field = PLACE.next(5);
/// Counts a warp's waits since the last barrier.
pub const STEP: Field = THREAD.next(5);
/// Counts a block's barriers.
pub const PHASE: Field = STEP.next(8);
/// Counts the blocks of all launches.
pub const BLOCK: Field = PHASE.next(21);
/// For shared memory, in place of the last two: counts the blocks and barriers of a worker.
pub const ROUND: Field = STEP.next(29);

impl Field {
    const fn next(self, bits: u32) -> Self {
        Self { shift: self.shift + self.bits, bits }
    }

    pub const fn last(self) -> u64 {
        (1 << self.bits) - 1
    }

    pub const fn with(self, number: u64) -> u64 {
        number << self.shift
    }

    pub const fn of(self, record: u64) -> u64 {
        record >> self.shift & self.last()
    }

    pub const fn mask(self) -> u64 {
        self.with(self.last())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    Plain,
    /// Several threads stored the same value.
    Agreed,
    /// Atomic or volatile, and meant to be seen while others run.
    Signal,
    /// An atomic sum, which nobody may read before all are done.
    Sum,
    /// Not a write, but a second reader. It is the only one with this bit.
    Read = 4,
}

const SECOND_READER: u64 = MANNER.with(Manner::Read as u64);

impl Manner {
    pub fn of(record: u64) -> Self {
        let writes = [Self::Plain, Self::Agreed, Self::Signal, Self::Sum];
        writes.get(MANNER.of(record) as usize).copied().unwrap_or(Self::Read)
    }
}

/// The records that no barrier and no end of a launch parts from the present: those in the first
/// range and not in the second, each a start and a length.
#[derive(Clone, Copy, Default)]
pub struct Present {
    pub recent: [u64; 2],
    pub own_past: [u64; 2],
}

impl Present {
    /// Whether nothing orders the access of `record` before that of `own`.
    #[inline(always)]
    pub fn overlaps(&self, record: u64, own: u64) -> bool {
        let is_in = |[start, length]: [u64; 2]| record.wrapping_sub(start) < length;
        let difference = record ^ own;
        let is_own_warp = difference & (ROUND.mask() | THREAD.mask() & !LANE.mask()) == 0;
        let has_waited = (difference & STEP.mask() != 0) | (own & STEP.mask() == STEP.mask());
        let is_ordered = is_own_warp & (has_waited | (difference & LANE.mask() == 0));
        is_in(self.recent) & !is_in(self.own_past) & !is_ordered
    }
}

/// The records of some memory.
pub struct Shadow {
    words: usize,
    /// How often [`BLOCK`] had run out when they were made.
    era: AtomicU64,
    writes: OnceLock<Zeroed<u64>>,
    reads: OnceLock<Zeroed<u64>>,
}

/// Workers update records with no lock, as plain words, so that vectors can. A lost update only hides
/// a race.
#[derive(Clone, Copy)]
pub struct Words {
    pub writes: *mut u64,
    /// Null while nothing has been read.
    pub reads: *mut u64,
}

impl Shadow {
    pub fn new(bytes: usize) -> Self {
        let (era, writes, reads) = Default::default();
        Self { words: bytes.div_ceil(4), era, writes, reads }
    }

    pub fn enter_era(&self, era: u64) {
        if self.era.load(Relaxed) != era && self.era.swap(era, Relaxed) != era {
            [&self.writes, &self.reads].into_iter().filter_map(OnceLock::get).for_each(Zeroed::clear);
        }
    }

    #[inline(always)]
    pub fn words(&self, is_read: bool) -> Words {
        let new = || Zeroed::new(self.words);
        let reads = if is_read { Some(self.reads.get_or_init(new)) } else { self.reads.get() };
        let reads = reads.map_or(std::ptr::null_mut(), |it| it.start);
        Words { writes: self.writes.get_or_init(new).start, reads }
    }
}

/// Consecutive threads that each read or write the next `1 << shift` whole words.
#[derive(Clone, Copy)]
pub struct Row {
    pub first_word: usize,
    pub shift: u32,
    /// The first thread's.
    pub record: u64,
    pub is_write: bool,
}

impl Words {
    /// Records a row of `count` words. False, with nothing changed, if it may race.
    ///
    /// # Safety
    /// The words must lie in the shadow, which must have records of reads unless this is a write.
    #[inline(always)]
    pub unsafe fn record_row(self, present: Present, row: Row, count: usize) -> bool {
        let own = |index: usize| row.record + THREAD.with((index >> row.shift) as u64);
        let [writes, reads] = [self.writes, self.reads].map(|it| it.wrapping_add(row.first_word));
        // SAFETY: the caller's promise.
        let of = |first| unsafe { std::slice::from_raw_parts_mut(first, count) };
        let reads = if self.reads.is_null() { &mut [] } else { of(reads) };
        record(present, row.is_write, of(writes), reads, own)
    }
}

/// A function of its own, so that the optimiser knows the two slices to lie apart.
#[inline(always)]
fn record(
    present: Present,
    is_write: bool,
    writes: &mut [u64],
    reads: &mut [u64],
    own: impl Fn(usize) -> u64,
) -> bool {
    let any_overlaps = |records: &[u64], ignored: u64| {
        let overlaps = |at: usize| present.overlaps(records[at], own(at)) & (records[at] & ignored == 0);
        (0..records.len()).fold(false, |any, at| any | overlaps(at))
    };
    if is_write {
        if any_overlaps(writes, 0) || (!reads.is_empty() && any_overlaps(&reads[..writes.len()], 0)) {
            return false;
        }
        writes.iter_mut().enumerate().for_each(|(at, write)| *write = own(at));
    } else {
        if any_overlaps(writes, SECOND_READER) {
            return false;
        }
        let reads = &mut reads[..writes.len()];
        (0..writes.len()).for_each(|at| add_reader(present, &mut writes[at], &mut reads[at], own(at)));
    }
    true
}

#[inline(always)]
pub fn add_reader(present: Present, write: &mut u64, read: &mut u64, own: u64) {
    let is_second = present.overlaps(*read, own);
    *read = if is_second { *read } else { own };
    if is_second & !present.overlaps(*write, own) {
        *write = own | SECOND_READER;
    }
}
