//! Follows the block that a worker runs, through the calls that its threads make.

use super::launch::Launch;
use super::records::{BLOCK, PHASE, Present, ROUND, Shadow};
use super::regions::{self, Region};
use super::report::{Class, Report, bytes};
use super::trace::Trace;
use super::waits::Waits;
use hipspv_abi::check::{Effect, Event, ORIGINS, Place, SHARED_STATES};
use hipspv_abi::native::Block;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

/// How many allocations a worker keeps at hand.
const KEPT_REGIONS: usize = 32;

/// One call from a kernel.
pub struct Call<'a> {
    /// The rank in the block of the first lane.
    pub first: u32,
    pub number: u32,
    pub place: &'a Place,
    pub lanes: u32,
    pub subjects: &'a [u64; 32],
    pub details: &'a [u64; 32],
}

pub struct Lanes(u32);

#[inline(always)]
pub fn each_lane(lanes: u32) -> Lanes {
    Lanes(lanes)
}

impl Iterator for Lanes {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = std::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(lane as usize)
    }
}

impl Call<'_> {
    /// `read of 4 bytes`, and so on.
    pub fn access(&self, size: usize) -> String {
        let verb = match self.place.effect {
            Effect::Read | Effect::Poll => "read",
            Effect::Write | Effect::Post => "write",
            _ => "atomic update",
        };
        if size == 0 { verb.into() } else { format!("{verb} of {}", bytes(size)) }
    }
}

/// The times that records are made with, for one kind of memory.
#[derive(Clone, Copy, Default)]
pub struct Clock {
    pub now: u64,
    pub present: Present,
}

pub struct Checker<'a> {
    pub(super) launch: &'a Launch,
    kernel: &'a str,
    pub(super) block: Block,
    pub(super) shared: Range<usize>,
    /// The stacks and the arguments.
    pub(super) private: [Range<usize>; 2],
    pub(super) shared_shadow: Shadow,
    pub(super) shared_clock: Clock,
    pub(super) global_clock: Clock,
    /// Global memory has got a record since the last barrier.
    pub(super) has_recorded: bool,
    pub(super) waits: Waits,
    /// By the number of the place that last used one.
    regions: [Option<Arc<Region>>; KEPT_REGIONS],
}

impl<'a> Checker<'a> {
    pub fn new(
        launch: &'a Launch,
        kernel: &'a str,
        shared: Range<usize>,
        private: [Range<usize>; 2],
    ) -> Self {
        Self {
            launch,
            kernel,
            block: Block::default(),
            shared_shadow: Shadow::new(shared.len()),
            shared,
            private,
            shared_clock: Clock::default(),
            global_clock: Clock::default(),
            has_recorded: false,
            waits: Waits::new(),
            regions: Default::default(),
        }
    }

    pub fn begin_block(&mut self, block: Block, rank: u64) {
        let Range { start, end } = self.launch.serials;
        let now = BLOCK.with(start + rank % (end - start));
        let present =
            Present { recent: [BLOCK.with(start), BLOCK.with(end - start)], own_past: [now, 0] };
        (self.block, self.global_clock, self.has_recorded) = (block, Clock { now, present }, false);
        self.waits.reset(block.size.iter().product());
        self.next_round();
        self.set_shared_states(self.shared.clone(), u8::MAX);
    }

    pub fn end_block(&mut self) {
        self.check_last_barrier();
    }

    /// After a barrier, and for a new block.
    pub(super) fn next_round(&mut self) {
        let round = ROUND.of(self.shared_clock.now) % ROUND.last() + 1;
        if round == 1 {
            self.shared_shadow = Shadow::new(self.shared.len());
        }
        let now = ROUND.with(round);
        self.shared_clock =
            Clock { now, present: Present { recent: [now, ROUND.with(1)], own_past: [0; 2] } };
        let Clock { now, present } = &mut self.global_clock;
        if std::mem::take(&mut self.has_recorded) && PHASE.of(*now) < PHASE.last() {
            *now += PHASE.with(1);
            let phases = PHASE.of(*now) + u64::from(PHASE.of(*now) == PHASE.last());
            present.own_past[1] = PHASE.with(phases);
        }
    }

    /// `addresses` lie in the block's shared memory.
    #[inline(always)]
    pub(super) fn set_shared_states(&self, addresses: Range<usize>, state: u8) {
        // SAFETY: the back end maps the states of all shared memory.
        unsafe {
            ((addresses.start + SHARED_STATES as usize) as *mut u8)
                .write_bytes(state, addresses.len())
        };
    }

    /// A [`Function`](hipspv_abi::check::Function), for the lanes from the thread at `index` on.
    #[inline(always)]
    pub fn answer(
        &mut self,
        index: [u32; 3],
        number: u32,
        lanes: u32,
        words: [&[u64; 32]; 2],
    ) -> u64 {
        let Some(place) = self.launch.module.places.get(number as usize) else { return 0 };
        let first = (index[2] * self.block.size[1] + index[1]) * self.block.size[0] + index[0];
        let call = Call { first, number, place, lanes, subjects: words[0], details: words[1] };
        match place.event {
            Event::Access | Event::QuietRead => return self.check_access(&call).into(),
            Event::Reach => return self.reach(&call) as u64,
            Event::Barrier => self.pass_barrier(&call),
            Event::WarpFunction => self.pass_warp_function(&call),
            _ => self.answer_rare(&call),
        }
        0
    }

    #[inline(never)]
    fn answer_rare(&mut self, call: &Call) {
        for lane in each_lane(call.lanes) {
            let (subject, detail) = (call.subjects[lane] as usize, call.details[lane] as usize);
            let trace = || Trace::Device(call.place.frames.clone());
            match call.place.event {
                Event::MayWrite => {
                    let number = self.launch.number;
                    let region = self.region(call.number, subject, 0);
                    if let Some(region) = region.filter(|it| it.writer.load(Relaxed) != number) {
                        region.writer.store(number, Relaxed);
                    }
                }
                Event::Fence => self.release(call.first + lane as u32),
                Event::Outside => self.report_outside(call, lane),
                Event::Use => self.report_use(call, lane, subject as u32, &call.place.subject),
                Event::Spread => self.spread(call, lane),
                Event::Allocate if subject != 0 => {
                    regions::add_heap_block(subject, detail, trace())
                }
                Event::Free if subject != 0 && !regions::free_heap_block(subject, trace) => {
                    let heading = || "free of what is not a block of the heap".into();
                    if let Some(report) = self.report(call, lane, Class::Accesses, heading) {
                        report.with_address(subject).print();
                    }
                }
                _ => {}
            }
        }
    }

    /// The allocation that holds these bytes, if the launch may use it. It lasts until the next call.
    #[inline(always)]
    pub(super) fn region(&mut self, place: u32, address: usize, size: usize) -> Option<&Region> {
        let (launch, kept) = (self.launch, &mut self.regions[place as usize % KEPT_REGIONS]);
        let suits = |it: &Arc<Region>| {
            it.holds(address, size) && launch.number < it.freed_before.load(Relaxed)
        };
        if !kept.as_ref().is_some_and(suits) {
            let found = regions::nearest(address).filter(suits);
            let found = kept.insert(found.filter(|it| it.kind != regions::Kind::Heap)?);
            found.shadow.enter_era(launch.era);
            found.written.prefix();
        }
        kept.as_deref()
    }

    #[inline(always)]
    fn reach(&mut self, call: &Call) -> usize {
        let (address, number) = (call.subjects[0] as usize, self.launch.number);
        let is_aligned = address & (call.place.alignment as usize - 1) == 0;
        let region =
            self.region(call.number, address, 0).filter(|it| it.writer.load(Relaxed) != number);
        region
            .filter(|_| is_aligned)
            .map_or(0, |it| it.written.prefix().saturating_sub(address - it.start))
    }

    /// Only the first of its class at the place.
    pub(super) fn report(
        &self,
        call: &Call,
        lane: usize,
        class: Class,
        heading: impl FnOnce() -> String,
    ) -> Option<Report> {
        self.launch.module.claim(call.number, class).then(|| {
            let report = self.new_report(class, &heading(), call.place);
            report.say(self.by(call.first + lane as u32, self.block.index))
        })
    }

    pub(super) fn thread_name(&self, rank: u32) -> String {
        let [x, y, z] = coordinates(rank.into(), self.block.size);
        format!("thread ({x},{y},{z})")
    }

    pub(super) fn by(&self, thread: u32, [x, y, z]: [u32; 3]) -> String {
        format!("by {} of block ({x},{y},{z}).", self.thread_name(thread))
    }

    pub(super) fn new_report(&self, class: Class, heading: &str, place: &Place) -> Report {
        let kernel = crate::names::demangled(self.kernel);
        Report::new(class, format!("{heading}, in kernel '{kernel}'")).at(&place.frames)
    }

    fn report_outside(&self, call: &Call, lane: usize) {
        let (offset, size) = (call.subjects[lane] as i64, call.details[lane]);
        let Place { size: length, alignment, ref subject, .. } = *call.place;
        let is_inside = offset >= 0 && offset as u64 + u64::from(length) <= size;
        let is_misaligned = is_inside && offset % i64::from(alignment) != 0;
        let fault = if is_misaligned { "misaligned" } else { "out-of-bounds" };
        let heading = || format!("{fault} {}", call.access(length as usize));
        let Some(report) = self.report(call, lane, Class::Accesses, heading) else { return };
        let size = bytes(size as usize);
        let report =
            report.say(format_args!("It is at offset {offset} of {subject}, which has {size}."));
        if is_misaligned { with_alignment(report, alignment).print() } else { report.print() }
    }

    pub(super) fn report_use(&self, call: &Call, lane: usize, origin: u32, purpose: &str) {
        if !self.launch.module.claim(call.number, Class::Unwritten) {
            return;
        }
        let source = self.launch.module.place_with(origin.wrapping_sub(1), ORIGINS, call.number);
        let source = source.filter(|it| !it.effect.writes());
        let report = match source.map(|it| (it.event, it)) {
            Some((Event::Shuffle, source)) => {
                self.new_report(Class::Waits, "a shuffle reads a lane that takes no part", source)
            }
            Some((Event::Access | Event::QuietRead, source)) => {
                let object = if source.subject.is_empty() { "memory" } else { &source.subject };
                self.new_report(
                    Class::Unwritten,
                    &format!("read of {object} where nothing was written"),
                    source,
                )
            }
            _ => self.new_report(Class::Unwritten, "use of what nothing wrote", call.place),
        };
        let report =
            report.say(format_args!("The value is used {purpose}")).beside(&call.place.frames);
        report.say(self.by(call.first + lane as u32, self.block.index)).print();
    }

    /// Shared memory keeps the value's origin. Global memory is a kernel's result.
    fn spread(&mut self, call: &Call, lane: usize) {
        let (address, origin) = (call.subjects[lane] as usize, call.details[lane] as u16);
        let size = call.place.size as usize;
        if self.shared.contains(&address) && size <= self.shared.end - address {
            self.set_shared_states(address..address + size, u8::MAX);
            for pair in (address..address + size - 1).step_by(2) {
                // SAFETY: the back end maps the states of all shared memory.
                unsafe { ((pair + SHARED_STATES as usize) as *mut u16).write_unaligned(origin) };
            }
        } else if self
            .region(call.number, address, size)
            .is_some_and(|it| it.kind != regions::Kind::Stacks)
        {
            self.report_use(call, lane, origin.into(), "in a store to global memory");
        }
    }
}

pub(super) fn with_alignment(report: Report, alignment: u32) -> Report {
    report.say(format_args!("Its type must be aligned to {alignment} bytes."))
}

pub(super) fn coordinates(rank: u64, [width, height, _]: [u32; 3]) -> [u32; 3] {
    let (width, height) = (u64::from(width), u64::from(height));
    [rank % width, rank / width % height, rank / width / height].map(|it| it as u32)
}
