//! The memory that kernels may use, and what was freed not long ago.

use super::launch;
use super::records::Shadow;
use super::report::{Class, Report, bytes, plural};
use super::trace::Trace;
use super::written::Written;
use crate::sync::{lock, read, write};
use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, RwLock};

/// On each side of an allocation, at least so much is nothing else.
pub const GAP: usize = 64 << 10;
const MAX_FREED: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Device,
    Pinned,
    Managed,
    Registered,
    Mapped,
    /// Only its blocks may be used.
    Heap,
    HeapBlock,
    /// Threads take turns with it, so it has no races.
    Stacks,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Device => "device memory",
            Self::Pinned => "pinned memory",
            Self::Managed => "managed memory",
            Self::Registered => "registered memory",
            Self::Mapped => "mapped memory",
            Self::Heap | Self::HeapBlock => "the device's heap",
            Self::Stacks => "stacks",
        }
    }
}

#[derive(Clone, Default)]
pub struct History {
    /// Only what the program allocated has it.
    pub made: Option<Trace>,
    pub freed: Option<Trace>,
}

pub struct Region {
    pub start: usize,
    pub size: usize,
    pub kind: Kind,
    /// The number of the first launch that may not use it.
    pub freed_before: AtomicU64,
    /// The number of the last launch that said it may write to it.
    pub writer: AtomicU64,
    pub written: Written,
    pub shadow: Shadow,
    history: Mutex<History>,
}

impl Region {
    fn new(range: Range<usize>, kind: Kind, history: History) -> Self {
        // The host writes to the other kinds unseen.
        let is_whole = !matches!(kind, Kind::Device | Kind::HeapBlock);
        Self {
            start: range.start,
            size: range.len(),
            kind,
            freed_before: AtomicU64::new(if history.freed.is_some() { 0 } else { u64::MAX }),
            writer: AtomicU64::new(0),
            written: Written::new(range.len(), is_whole),
            shadow: Shadow::new(range.len()),
            history: Mutex::new(history),
        }
    }

    pub fn history(&self) -> History {
        lock(&self.history).clone()
    }

    #[inline(always)]
    pub fn holds(&self, address: usize, size: usize) -> bool {
        let offset = address.wrapping_sub(self.start);
        offset < self.size && size <= self.size - offset
    }

    fn range(&self) -> Range<usize> {
        self.start..self.start + self.size
    }

    fn distance(&self, address: usize) -> usize {
        self.start.saturating_sub(address).max((address + 1).saturating_sub(self.range().end))
    }

    fn is_freed(&self) -> bool {
        self.freed_before.load(Relaxed) != u64::MAX
    }
}

struct Table {
    by_start: BTreeMap<usize, Arc<Region>>,
    /// The starts of the freed ones, oldest first.
    freed: VecDeque<usize>,
}

static ALLOCATIONS: RwLock<Table> = RwLock::new(Table::new());
static HEAP_BLOCKS: RwLock<Table> = RwLock::new(Table::new());

impl Table {
    const fn new() -> Self {
        Self { by_start: BTreeMap::new(), freed: VecDeque::new() }
    }

    fn forget(&mut self, range: Range<usize>) {
        while let Some((&start, last)) = self.by_start.range(..range.end).next_back()
            && (last.range().end > range.start || start == range.start)
        {
            self.by_start.remove(&start);
        }
    }

    fn add(&mut self, region: Region) {
        self.forget(region.range());
        self.by_start.insert(region.start, Arc::new(region));
    }

    /// Keeps only what a report needs.
    fn free(&mut self, start: usize, trace: impl FnOnce() -> Trace) {
        let Some(region) = self.by_start.remove(&start) else { return };
        region.freed_before.store(0, Relaxed);
        if matches!(region.kind, Kind::Registered | Kind::Stacks | Kind::Heap) {
            return;
        }
        let History { made, freed } = region.history();
        self.add(Region::new(
            region.range(),
            region.kind,
            History { made, freed: freed.or_else(|| Some(trace())) },
        ));
        self.freed.push_back(start);
        if self.freed.len() > MAX_FREED
            && let Some(oldest) = self.freed.pop_front()
            && self.by_start.get(&oldest).is_some_and(|it| it.freed_before.load(Relaxed) == 0)
        {
            self.by_start.remove(&oldest);
        }
    }

    fn nearest(&self, address: usize) -> Option<Arc<Region>> {
        let sides = self.by_start.range(..=address).next_back().into_iter();
        let sides = sides.chain(self.by_start.range(address..).next()).map(|it| it.1);
        let reach = |it: &Region| if it.kind == Kind::Registered { 256 } else { it.size.max(GAP) };
        sides
            .filter(|it| it.distance(address) <= reach(it))
            .min_by_key(|it| it.distance(address))
            .cloned()
    }
}

/// The one that holds the address, or that an access there was probably meant for.
pub fn nearest(address: usize) -> Option<Arc<Region>> {
    let address = address.min(usize::MAX - 1);
    let region = read(&ALLOCATIONS).nearest(address)?;
    let block = (region.kind == Kind::Heap).then(|| read(&HEAP_BLOCKS).nearest(address));
    block.flatten().or(Some(region))
}

fn holding(address: usize, size: usize) -> Option<Arc<Region>> {
    nearest(address).filter(|it| it.holds(address, size))
}

// The core and the back end call the rest, which do nothing unless checks are on.

pub fn add(start: usize, size: usize, kind: Kind) {
    if super::is_on() {
        write(&ALLOCATIONS).add(Region::new(start..start + size, kind, History::default()));
        if kind == Kind::Heap {
            write(&HEAP_BLOCKS).forget(start..start + size);
        }
    }
}

/// The program now holds it.
pub fn note_allocation(start: usize) {
    if let Some(region) = super::is_on().then(|| holding(start, 0)).flatten() {
        *lock(&region.history) = History { made: Some(Trace::of_caller()), freed: None };
    }
}

/// For a free in a stream's order. The stream calls the result when it has queued all earlier work.
pub fn note_free(start: usize) -> Option<impl FnOnce() + Send> {
    let region = super::is_on().then(|| holding(start, 0))??;
    lock(&region.history).freed = Some(Trace::of_caller());
    Some(move || region.freed_before.store(launch::next_number(), Relaxed))
}

pub fn remove(start: usize) {
    if super::is_on() {
        write(&ALLOCATIONS).free(start, Trace::of_caller);
    }
}

/// The addresses may become something else.
pub fn forget(range: Range<usize>) {
    write(&ALLOCATIONS).forget(range);
}

pub fn note_write(to: usize, from: Option<usize>, size: usize) {
    let Some(target) = super::is_on().then(|| holding(to, size)).flatten() else { return };
    let offset = to - target.start;
    match from.and_then(|from| Some((from, holding(from, size)?))) {
        Some((from, source)) => {
            let from = from - source.start;
            target.written.add_copy(offset, &source.written, from..from + size);
        }
        None => target.written.add_at_once(offset..offset + size),
    }
}

/// Code that does not check itself, such as a library's, may have written anywhere.
pub fn note_unchecked_launch() {
    for table in [&ALLOCATIONS, &HEAP_BLOCKS].into_iter().filter(|_| super::is_on()) {
        read(table).by_start.values().for_each(|it| it.written.add_at_once(0..it.size));
    }
}

pub fn add_heap_block(start: usize, size: usize, made: Trace) {
    let history = History { made: Some(made), freed: None };
    write(&HEAP_BLOCKS).add(Region::new(start..start + size, Kind::HeapBlock, history));
}

/// False if there is none.
pub fn free_heap_block(start: usize, freed: impl FnOnce() -> Trace) -> bool {
    let mut blocks = write(&HEAP_BLOCKS);
    let is_held = blocks.by_start.get(&start).is_some_and(|it| !it.is_freed());
    is_held.then(|| blocks.free(start, freed)).is_some()
}

/// Of what the program still holds, among the allocations whose start passes `is_lost`.
pub fn report_leaks(is_lost: impl Fn(usize) -> bool) {
    let mut by_origin = BTreeMap::<Trace, (usize, usize, Kind)>::new();
    for table in [&ALLOCATIONS, &HEAP_BLOCKS].into_iter().filter(|_| Class::Leaks.is_wanted()) {
        for region in read(table).by_start.values().filter(|it| is_lost(it.start)) {
            if let History { made: Some(made), freed: None } = region.history() {
                let total = by_origin.entry(made).or_insert((0, 0, region.kind));
                *total = (total.0 + 1, total.1 + region.size, total.2);
            }
        }
    }
    for (made, (count, size, kind)) in by_origin {
        let (size, kind, ending) = (bytes(size), kind.name(), plural(count));
        let heading = format!("leak of {size} of {kind} in {count} allocation{ending}");
        Report::on_host(Class::Leaks, heading, &made).print();
    }
}
