//! Checks an access for all the lanes that make it. Those whose addresses lie in one allocation are
//! checked together.

use super::block::{Call, Checker, Clock, each_lane, with_alignment};
use super::records::{BYTES, PLACE, Row, STEP, THREAD, Words};
use super::regions::{self, Kind, Region};
use super::report::Class;
use hipspv_abi::check::{Effect, Event, SHARED_STATES};
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

/// Below this, an address came from a null pointer.
const NULL_PAGES: usize = 1 << 20;

/// What one lane accesses.
#[derive(Clone, Copy)]
pub struct Piece {
    pub lane: usize,
    pub address: usize,
    pub size: usize,
}

impl Piece {
    #[inline(always)]
    pub fn of(call: &Call, lane: usize) -> Self {
        let size = if call.place.size == 0 { call.details[lane] } else { call.place.size.into() };
        Self { lane, address: call.subjects[lane] as usize, size: size as usize }
    }

    #[inline(always)]
    fn addresses(self) -> Range<usize> {
        self.address..self.address.saturating_add(self.size)
    }
}

/// Some lanes, with all that they access.
#[derive(Clone)]
struct Group {
    lanes: u32,
    addresses: Range<usize>,
    /// The bits that are set in any address.
    bits: usize,
    /// The lanes and their pieces follow each other.
    is_row: bool,
}

impl Group {
    #[inline(always)]
    fn of(call: &Call, lanes: u32) -> Self {
        let first = Piece::of(call, lanes.trailing_zeros() as usize % 32);
        let mut group =
            Self { lanes, addresses: first.addresses(), bits: first.address, is_row: true };
        if lanes.is_power_of_two() {
            return group;
        }
        let (count, size) = (lanes.count_ones() as usize, u64::from(call.place.size));
        let (mut off_row, mut off_first) = (0, 0);
        if matches!(lanes, 0xffff | u32::MAX) {
            let subjects = if count == 16 { &call.subjects[..16] } else { &call.subjects[..] };
            let mut expected = subjects[0];
            for &subject in subjects {
                off_row |= subject ^ expected;
                off_first |= subject ^ subjects[0];
                expected = expected.wrapping_add(size);
            }
            if size != 0 && off_row == 0 {
                group.addresses.end = first.address.saturating_add(count * first.size);
                return Self { bits: first.address | first.size, ..group };
            }
            if size != 0 && off_first == 0 && !call.place.effect.writes() {
                // The outer two stand for all.
                return Self { lanes: 1 | 1 << (count - 1), is_row: false, ..group };
            }
        }
        for lane in each_lane(lanes) {
            let Range { start, end } = Piece::of(call, lane).addresses();
            group.is_row &= start == group.addresses.end || lane == first.lane;
            group.addresses = group.addresses.start.min(start)..group.addresses.end.max(end);
            group.bits |= start;
        }
        group.is_row &= (lanes >> first.lane).trailing_ones() as usize == count && size != 0;
        group
    }
}

/// The records of the memory that some lanes access.
#[derive(Clone, Copy)]
pub struct Target {
    pub start: usize,
    pub words: Words,
    pub clock: Clock,
    pub is_shared: bool,
}

impl Checker<'_> {
    /// Gives the lanes whose bytes nothing wrote.
    #[inline(always)]
    pub(super) fn check_access(&mut self, call: &Call) -> u32 {
        if call.place.effect != Effect::Read {
            self.note_effect(call);
        }
        let group = Group::of(call, call.lanes);
        let are_alike = group.lanes != call.lanes;
        let unwritten = self.check_group(call, group);
        if are_alike && unwritten != 0 { call.lanes } else { unwritten }
    }

    #[inline(always)]
    fn check_group(&mut self, call: &Call, group: Group) -> u32 {
        let (place, lanes, addresses) = (call.place, group.lanes, &group.addresses);
        let is_read = place.effect == Effect::Read;
        if group.bits & (place.alignment as usize - 1) != 0 {
            return self.check_odd(call, lanes);
        }
        if self.is_shared(addresses) {
            let (start, words) = (self.shared.start, self.shared_shadow.words(is_read));
            self.record(
                call,
                &group,
                Target { start, words, clock: self.shared_clock, is_shared: true },
            );
            // Where the kernel knows that this is shared memory, it reads the states itself.
            let asks =
                if is_read { place.subject.is_empty() } else { place.effect != Effect::Write };
            let unwritten =
                if asks { self.find_unwritten(call, lanes, is_unwritten_shared) } else { 0 };
            if place.effect.writes() && group.is_row {
                self.set_shared_states(addresses.clone(), 0);
            } else if place.effect.writes() {
                each_lane(lanes)
                    .for_each(|it| self.set_shared_states(Piece::of(call, it).addresses(), 0));
            }
            return unwritten;
        }
        let [stacks, arguments] = &self.private;
        if lies_in(addresses, stacks) || lies_in(addresses, arguments) {
            return 0;
        }
        let Some(region) = self.region(call.number, addresses.start, addresses.len()) else {
            return self.check_odd(call, lanes);
        };
        // SAFETY: nothing below asks for another region, so the checker keeps this one.
        let region: &Region = unsafe { &*std::ptr::from_ref(region) };
        let is_quiet =
            place.event == Event::QuietRead && region.writer.load(Relaxed) != self.launch.number;
        if !is_quiet && region.kind != Kind::Stacks {
            let (start, words) = (region.start, region.shadow.words(is_read));
            self.has_recorded = true;
            self.record(
                call,
                &group,
                Target { start, words, clock: self.global_clock, is_shared: false },
            );
        }
        let offsets = |it: Range<usize>| it.start - region.start..it.end - region.start;
        if region.written.is_known_before(addresses.end - region.start) {
            return 0;
        }
        let mut unwritten = 0;
        if place.effect != Effect::Write
            && !(group.is_row && region.written.has_all(offsets(addresses.clone())))
        {
            unwritten = self.find_unwritten(call, lanes, |it| !region.written.has_any(offsets(it)));
        }
        if place.effect.writes() && group.is_row {
            region.written.add(offsets(addresses.clone()));
        } else if place.effect.writes() {
            each_lane(lanes)
                .for_each(|it| region.written.add(offsets(Piece::of(call, it).addresses())));
        }
        unwritten
    }

    #[inline(always)]
    fn is_shared(&self, addresses: &Range<usize>) -> bool {
        lies_in(addresses, &self.shared)
    }

    #[inline(always)]
    fn record(&mut self, call: &Call, group: &Group, target: Target) {
        let (effect, size) = (call.place.effect, call.place.size as usize);
        let record = target.clock.now
            | STEP.with(self.waits.step_for_access(call.first))
            | THREAD.with(call.first.into())
            | PLACE.with(u64::from(call.number) & PLACE.last());
        let offset = group.addresses.start - target.start;
        let is_plain = matches!(effect, Effect::Read | Effect::Write);
        if group.is_row && is_plain && offset.is_multiple_of(4) && matches!(size, 4 | 8 | 16) {
            let record = record + THREAD.with(group.lanes.trailing_zeros().into()) + BYTES.mask();
            let (shift, is_write) = ((size / 4).ilog2(), effect == Effect::Write);
            let row = Row { first_word: offset / 4, shift, record, is_write };
            let (words, present) = (target.words, target.clock.present);
            // SAFETY: the row lies in the target. The usual lengths get code of their own.
            let is_done = unsafe {
                match (group.addresses.len() / 4, shift) {
                    (16, 0) => words.record_row(present, Row { shift: 0, ..row }, 16),
                    (32, 0) => words.record_row(present, Row { shift: 0, ..row }, 32),
                    (count, _) => words.record_row(present, row, count),
                }
            };
            if is_done {
                return;
            }
        }
        self.record_each(call, group.lanes, target, record);
    }

    /// An atomic update of such bytes always matters.
    #[inline(never)]
    fn find_unwritten(
        &self,
        call: &Call,
        lanes: u32,
        is_unwritten: impl Fn(Range<usize>) -> bool,
    ) -> u32 {
        if call.place.size == 0 || call.place.effect == Effect::Post {
            return 0;
        }
        let found = each_lane(lanes).filter(|&it| is_unwritten(Piece::of(call, it).addresses()));
        let lanes = found.fold(0, |lanes, it| lanes | 1 << it);
        if let Some(lane) = each_lane(lanes).next().filter(|_| call.place.effect.writes()) {
            let heading = || "atomic update of memory where nothing was written".into();
            if let Some(report) = self.report(call, lane, Class::Unwritten, heading) {
                self.with_target(report, call, call.subjects[lane] as usize).print();
            }
        }
        lanes
    }

    /// For lanes that are not aligned, or not all in one allocation.
    #[inline(never)]
    fn check_odd(&mut self, call: &Call, lanes: u32) -> u32 {
        if !lanes.is_power_of_two() {
            return each_lane(lanes)
                .fold(0, |all, it| all | self.check_group(call, Group::of(call, 1 << it)));
        }
        let piece = Piece::of(call, lanes.trailing_zeros() as usize);
        let is_aligned = piece.address & (call.place.alignment as usize - 1) == 0;
        if call.place.effect.writes() {
            // The write is made all the same.
            regions::note_write(piece.address, None, piece.size);
            if self.is_shared(&piece.addresses()) {
                self.set_shared_states(piece.addresses(), 0);
            }
        }
        let is_constant =
            self.launch.module.image.contains(&piece.address) && !call.place.effect.writes();
        if piece.size == 0
            || (is_aligned && is_constant)
            || !self.launch.module.may_report(call.number, Class::Accesses)
        {
            return 0;
        }
        let (access, region) = (call.access(piece.size), regions::nearest(piece.address));
        let is_near_shared = piece.address.abs_diff(self.shared.start) < SHARED_STATES as usize
            && !self.private.iter().any(|it| it.contains(&piece.address))
            && region.as_ref().is_none_or(|it| !it.holds(piece.address, 0));
        let heading = match region.filter(|_| !is_near_shared) {
            Some(it)
                if it.holds(piece.address, 0)
                    && it.freed_before.load(Relaxed) <= self.launch.number =>
            {
                format!("{access} after its memory was freed")
            }
            Some(it) if is_aligned || !it.holds(piece.address, piece.size) => {
                format!("out-of-bounds {access}")
            }
            _ if !is_aligned => format!("misaligned {access}"),
            _ if is_near_shared => format!("out-of-bounds {access}"),
            _ if piece.address < NULL_PAGES => format!("{access} through a null pointer"),
            _ if is_mapped(piece.address) => {
                format!("{access} through a pointer to the host's memory")
            }
            _ => format!("{access} through a pointer to no allocation"),
        };
        let is_misaligned = heading.starts_with("misaligned");
        if let Some(report) = self.report(call, piece.lane, Class::Accesses, || heading) {
            let report = match is_near_shared {
                true => self.in_shared_memory(report, piece.address),
                false => report.with_address(piece.address),
            };
            if is_misaligned {
                with_alignment(report, call.place.alignment).print()
            } else {
                report.print()
            }
        }
        0
    }

    fn in_shared_memory(&self, report: super::Report, address: usize) -> super::Report {
        let (offset, size) = (address.wrapping_sub(self.shared.start) as isize, self.shared.len());
        report.say(format_args!(
            "It is at offset {offset} of the block's {size} bytes of shared memory."
        ))
    }

    /// Says where an address lies that is in bounds.
    pub(super) fn with_target(
        &self,
        report: super::Report,
        call: &Call,
        address: usize,
    ) -> super::Report {
        match &call.place.subject {
            name if name.contains("variable") || name.contains("shared") => {
                report.say(format_args!("It is in {name}."))
            }
            _ if self.shared.contains(&address) => self.in_shared_memory(report, address),
            _ => report.with_address(address),
        }
    }
}

#[inline(always)]
fn lies_in(inner: &Range<usize>, outer: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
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
