//! Checks an access for all the lanes that make it. Lanes with consecutive addresses are checked as one.

use super::block::{Call, Checker, Clock, each_lane, with_alignment};
use super::records::{BYTES, PLACE, Row, STEP, THREAD, Words};
use super::regions::{self, Kind, Region};
use super::report::Class;
use hipspv_abi::check::{Effect, Event, SHARED_STATES};
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

/// Below this, an address came from a null pointer.
const NULL_PAGES: usize = 1 << 20;

/// Lanes that access consecutive pieces.
#[derive(Clone, Copy)]
pub struct Run {
    pub lane: usize,
    pub count: usize,
    pub address: usize,
    /// Of each piece.
    pub size: usize,
}

impl Run {
    fn addresses(self) -> Range<usize> {
        self.address..self.address.saturating_add(self.count * self.size)
    }

    pub fn pieces(self) -> impl Iterator<Item = Self> {
        let piece = move |at| Self { lane: self.lane + at, count: 1, address: self.address + at * self.size, ..self };
        (0..self.count).map(piece)
    }
}

/// The records of the memory that a run lies in.
#[derive(Clone, Copy)]
pub struct Target {
    pub start: usize,
    pub words: Words,
    pub clock: Clock,
    pub is_shared: bool,
}

fn low_bits(count: usize) -> u32 {
    ((1_u64 << count) - 1) as u32
}

impl Checker<'_> {
    /// Gives the lanes whose bytes nothing wrote.
    #[inline(always)]
    pub(super) fn check_access(&mut self, call: &Call) -> u32 {
        if call.place.effect != Effect::Read {
            self.note_effect(call);
        }
        let size = call.place.size as usize;
        // For each lane, whether the next one's address follows its own, or is the same.
        let (mut follows, mut repeats) = (0, 0);
        if call.lanes & call.lanes >> 1 != 0 && size != 0 {
            let pairs = call.subjects.iter().zip(call.subjects[1..].iter().chain([&0]));
            let mut steps = [0; 32];
            steps.iter_mut().zip(pairs).for_each(|(step, (own, next))| *step = next.wrapping_sub(*own));
            let with_step = |wanted: u64| {
                let bits = (0..32).fold(0, |bits, lane| bits | u64::from(steps[lane] == wanted) << lane);
                bits as u32 & call.lanes & call.lanes >> 1
            };
            follows = with_step(size as u64);
            if follows != call.lanes >> 1 && !call.place.effect.writes() {
                repeats = with_step(0);
            }
        }
        let (mut rest, mut unwritten) = (call.lanes, 0);
        while rest != 0 {
            let lane = rest.trailing_zeros() as usize % 32;
            let size = if size == 0 { call.details[lane] as usize } else { size };
            let mut run = Run { lane, count: 1, address: call.subjects[lane] as usize, size };
            let same = (repeats >> lane).trailing_ones() as usize;
            if same > 0 {
                // The outer two stand for all.
                self.check_piece(call, Run { lane: lane + same, ..run });
            } else {
                run.count += (follows >> lane).trailing_ones() as usize;
            }
            let lanes = low_bits(run.count + same) << lane;
            let found = if run.count == 1 { self.check_piece(call, run) } else { self.check_run(call, run) };
            unwritten |= if same > 0 && found != 0 { lanes } else { found };
            rest &= !lanes;
        }
        unwritten
    }

    #[inline(always)]
    fn check_piece(&mut self, call: &Call, piece: Run) -> u32 {
        self.check_run(call, Run { count: 1, ..piece })
    }

    #[inline(always)]
    fn check_run(&mut self, call: &Call, run: Run) -> u32 {
        let (place, addresses) = (call.place, run.addresses());
        let is_read = place.effect == Effect::Read;
        let stride = if run.count > 1 { run.size } else { 0 };
        if (run.address | stride) & (place.alignment as usize - 1) != 0 {
            return self.check_odd(call, run);
        }
        if self.is_shared(&addresses) {
            let (start, words) = (self.shared.start, self.shared_shadow.words(is_read));
            self.record(call, run, Target { start, words, clock: self.shared_clock, is_shared: true });
            // Where the kernel knows that this is shared memory, it reads the states itself.
            let asks = if is_read { place.subject.is_empty() } else { place.effect != Effect::Write };
            let unwritten = if asks { self.find_unwritten(call, run, is_unwritten_shared) } else { 0 };
            if place.effect.writes() {
                self.set_shared_states(addresses, 0);
            }
            return unwritten;
        }
        if self.private.iter().any(|it| it.contains(&run.address)) {
            return 0;
        }
        let Some(region) = self.region(call.number, run.address, addresses.len()) else {
            return self.check_odd(call, run);
        };
        // SAFETY: nothing below asks for another region, so the checker keeps this one.
        let region: &Region = unsafe { &*std::ptr::from_ref(region) };
        let is_quiet = place.event == Event::QuietRead && region.writer.load(Relaxed) != self.launch.number;
        if !is_quiet && region.kind != Kind::Stacks {
            let (start, words) = (region.start, region.shadow.words(is_read));
            self.has_recorded = true;
            self.record(call, run, Target { start, words, clock: self.global_clock, is_shared: false });
        }
        let offsets = |it: Range<usize>| it.start - region.start..it.end - region.start;
        let mut unwritten = 0;
        if place.effect != Effect::Write && !region.written.has_all(offsets(addresses.clone())) {
            unwritten = self.find_unwritten(call, run, |it| !region.written.has_any(offsets(it)));
        }
        if place.effect.writes() {
            region.written.add(offsets(addresses));
        }
        unwritten
    }

    #[inline(always)]
    fn is_shared(&self, addresses: &Range<usize>) -> bool {
        self.shared.start <= addresses.start && addresses.end <= self.shared.end
    }

    #[inline(always)]
    fn record(&mut self, call: &Call, run: Run, target: Target) {
        let (thread, effect) = (call.first + run.lane as u32, call.place.effect);
        let record = target.clock.now
            | STEP.with(self.waits.step_for_access(thread))
            | THREAD.with(thread.into())
            | PLACE.with(u64::from(call.number) & PLACE.last());
        let offset = run.address - target.start;
        if matches!(effect, Effect::Read | Effect::Write) && offset.is_multiple_of(4) && matches!(run.size, 4 | 8 | 16) {
            let (shift, is_write) = ((run.size / 4).ilog2(), effect == Effect::Write);
            let row = Row { first_word: offset / 4, shift, record: record | BYTES.mask(), is_write };
            let (words, present) = (target.words, target.clock.present);
            // SAFETY: the run lies in the target. The usual lengths get code of their own.
            let is_done = unsafe {
                match run.count << shift {
                    1 => words.record_row(present, row, 1),
                    16 => words.record_row(present, row, 16),
                    32 => words.record_row(present, row, 32),
                    count => words.record_row(present, row, count),
                }
            };
            if is_done {
                return;
            }
        }
        self.record_each(call, run, target, record);
    }

    /// An atomic update of such bytes always matters.
    #[inline(never)]
    fn find_unwritten(&self, call: &Call, run: Run, is_unwritten: impl Fn(Range<usize>) -> bool) -> u32 {
        if call.place.size == 0 || call.place.effect == Effect::Post {
            return 0;
        }
        let found = run.pieces().filter(|it| is_unwritten(it.addresses()));
        let lanes = found.fold(0, |lanes, it| lanes | 1 << it.lane);
        if let Some(lane) = each_lane(lanes).next().filter(|_| call.place.effect.writes()) {
            let heading = || "atomic update of memory where nothing was written".into();
            if let Some(report) = self.report(call, lane, Class::Unwritten, heading) {
                self.with_target(report, call, call.subjects[lane] as usize).print();
            }
        }
        lanes
    }

    /// For a run that is not aligned, or not all in one allocation.
    #[inline(never)]
    fn check_odd(&mut self, call: &Call, run: Run) -> u32 {
        if run.count > 1 {
            return run.pieces().fold(0, |lanes, piece| lanes | self.check_one(call, piece));
        }
        let is_aligned = run.address & (call.place.alignment as usize - 1) == 0;
        if call.place.effect.writes() {
            // The write is made all the same.
            regions::note_write(run.address, None, run.size);
            if self.is_shared(&run.addresses()) {
                self.set_shared_states(run.addresses(), 0);
            }
        }
        let is_constant = self.launch.module.image.contains(&run.address) && !call.place.effect.writes();
        if run.size == 0 || (is_aligned && is_constant) || !self.launch.module.may_report(call.number, Class::Accesses) {
            return 0;
        }
        let (access, region) = (call.access(run.size), regions::nearest(run.address));
        let is_near_shared = run.address.abs_diff(self.shared.start) < SHARED_STATES as usize
            && !self.private.iter().any(|it| it.contains(&run.address))
            && region.as_ref().is_none_or(|it| !it.holds(run.address, 0));
        let heading = match region.filter(|_| !is_near_shared) {
            Some(it) if it.holds(run.address, 0) && it.freed_before.load(Relaxed) <= self.launch.number => {
                format!("{access} after its memory was freed")
            }
            Some(it) if is_aligned || !it.holds(run.address, run.size) => format!("out-of-bounds {access}"),
            _ if !is_aligned => format!("misaligned {access}"),
            _ if is_near_shared => format!("out-of-bounds {access}"),
            _ if run.address < NULL_PAGES => format!("{access} through a null pointer"),
            _ if is_mapped(run.address) => format!("{access} through a pointer to the host's memory"),
            _ => format!("{access} through a pointer to no allocation"),
        };
        let is_misaligned = heading.starts_with("misaligned");
        if let Some(report) = self.report(call, run.lane, Class::Accesses, || heading) {
            let report = match is_near_shared {
                true => self.in_shared_memory(report, run.address),
                false => report.with_address(run.address),
            };
            if is_misaligned { with_alignment(report, call.place.alignment).print() } else { report.print() }
        }
        0
    }

    #[inline(never)]
    fn check_one(&mut self, call: &Call, piece: Run) -> u32 {
        self.check_piece(call, piece)
    }

    fn in_shared_memory(&self, report: super::Report, address: usize) -> super::Report {
        let (offset, size) = (address.wrapping_sub(self.shared.start) as isize, self.shared.len());
        report.say(format_args!("It is at offset {offset} of the block's {size} bytes of shared memory."))
    }

    /// Says where an address lies that is in bounds.
    pub(super) fn with_target(&self, report: super::Report, call: &Call, address: usize) -> super::Report {
        match &call.place.subject {
            name if name.contains("variable") || name.contains("shared") => report.say(format_args!("It is in {name}.")),
            _ if self.shared.contains(&address) => self.in_shared_memory(report, address),
            _ => report.with_address(address),
        }
    }
}

fn is_unwritten_shared(addresses: Range<usize>) -> bool {
    // SAFETY: the back end maps the states of all shared memory.
    addresses.take(2).any(|it| unsafe { *((it + SHARED_STATES as usize) as *const u8) } != 0)
}

fn is_mapped(address: usize) -> bool {
    // SAFETY: neither call touches the memory.
    unsafe {
        let page = libc::sysconf(libc::_SC_PAGESIZE) as usize;
        libc::msync((address - address % page) as _, 1, libc::MS_ASYNC) == 0
    }
}
