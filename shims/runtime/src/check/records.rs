//! Each word of memory has a record of its last write, and one of a read. A second reader takes the
//! place of a write that is past, since either of the two may be the next to write.
//!
//! A record says who made the access and when, so nothing is cleared between blocks or launches. A
//! counter that runs out stays at its end, where races are missed and none is made up.

use super::zeroed::Zeroed;
use std::slice::from_raw_parts_mut;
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

    #[inline(always)]
    pub const fn last(self) -> u64 {
        (1 << self.bits) - 1
    }

    #[inline(always)]
    pub const fn with(self, number: u64) -> u64 {
        number << self.shift
    }

    #[inline(always)]
    pub const fn of(self, record: u64) -> u64 {
        record >> self.shift & self.last()
    }

    #[inline(always)]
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
    #[inline(always)]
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
        let is_recent = record.wrapping_sub(self.recent[0]) < self.recent[1];
        let is_own_past = record.wrapping_sub(self.own_past[0]) < self.own_past[1];
        let difference = record ^ own;
        let is_own_warp = difference & (ROUND.mask() | THREAD.mask() & !LANE.mask()) == 0;
        let has_waited = (difference & STEP.mask() != 0) | (own & STEP.mask() == STEP.mask());
        let is_ordered = is_own_warp & (has_waited | (difference & LANE.mask() == 0));
        is_recent & !is_own_past & !is_ordered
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
            [&self.writes, &self.reads]
                .into_iter()
                .filter_map(OnceLock::get)
                .for_each(Zeroed::clear);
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

// The loops here have no closures, which would not be built for the caller's instruction set.
impl Row {
    #[inline(always)]
    fn own(self, word: usize) -> u64 {
        self.record + THREAD.with((word >> self.shift) as u64)
    }

    #[inline(always)]
    #[allow(clippy::needless_range_loop)]
    fn meets(self, present: Present, records: &[u64], ignored: u64) -> bool {
        // Most were made in an earlier round, which takes less to tell.
        let mut any = false;
        for at in 0..records.len() {
            any |= records[at].wrapping_sub(present.recent[0]) < present.recent[1];
        }
        if std::mem::take(&mut any) {
            for at in 0..records.len() {
                any |= present.overlaps(records[at], self.own(at)) & (records[at] & ignored == 0);
            }
        }
        any
    }

    #[inline(always)]
    #[allow(clippy::needless_range_loop)]
    fn add_to(self, present: Present, writes: &mut [u64], reads: &mut [u64]) -> bool {
        if self.meets(present, writes, if self.is_write { 0 } else { SECOND_READER }) {
            return false;
        }
        let has_reader = !reads.is_empty() && self.meets(present, &reads[..writes.len()], 0);
        if !has_reader {
            let records = if self.is_write { writes } else { &mut reads[..writes.len()] };
            for at in 0..records.len() {
                records[at] = self.own(at);
            }
        } else if !self.is_write {
            let reads = &mut reads[..writes.len()];
            for at in 0..writes.len() {
                add_reader(present, &mut writes[at], &mut reads[at], self.own(at));
            }
        }
        !(has_reader && self.is_write)
    }
}

impl Words {
    /// Records a row of `count` words. False, with nothing changed, if it may race.
    ///
    /// # Safety
    /// The words must lie in the shadow, which must have records of reads unless this is a write.
    #[inline(always)]
    pub unsafe fn record_row(self, present: Present, row: Row, count: usize) -> bool {
        // SAFETY: the caller's promise.
        unsafe {
            let reads = match self.reads.is_null() {
                true => &mut [],
                false => from_raw_parts_mut(self.reads.add(row.first_word), count),
            };
            row.add_to(present, from_raw_parts_mut(self.writes.add(row.first_word), count), reads)
        }
    }
}

#[inline(always)]
pub fn add_reader(present: Present, write: &mut u64, read: &mut u64, own: u64) {
    let is_second = present.overlaps(*read, own);
    *read = if is_second { *read } else { own };
    if is_second & !present.overlaps(*write, own) {
        *write = own | SECOND_READER;
    }
}
