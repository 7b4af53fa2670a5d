//! Decides, word by word, whether two accesses that nothing orders are a race.
//!
//! Three kinds are let pass, since they work on every GPU:
//!
//! - A store of the value that is there already.
//! - A plain read beside an atomic or volatile write, unless that is part of a sum.
//! - Accesses that flags or locks may order. Which flag a thread saw is not followed: it is enough
//!   that the first thread has fenced or signalled, and that the second has looked at some signal.

use super::accesses::{Piece, Target};
use super::block::{Call, Checker, coordinates, each_lane};
use super::records::{BLOCK, BYTES, MANNER, Manner, PLACE, Present, THREAD, Words, add_reader};
use super::report::Class;
use super::written::{bits_in, words_of};
use hipspv_abi::check::Effect;
use std::time::{Duration, Instant};

/// How long another worker may take to make the store that it has recorded.
const STORE_TIME: Duration = Duration::from_millis(200);

#[inline(always)]
fn meets(present: Present, record: u64, own: u64) -> bool {
    record & own & BYTES.mask() != 0 && present.overlaps(record, own)
}

#[inline(always)]
fn manner_of(effect: Effect) -> Manner {
    match effect {
        Effect::Read | Effect::Write => Manner::Plain,
        Effect::Accumulate => Manner::Sum,
        _ => Manner::Signal,
    }
}

#[inline(always)]
fn races_with_write(effect: Effect, earlier: Manner) -> bool {
    match effect {
        Effect::Write => earlier != Manner::Read,
        Effect::Read => matches!(earlier, Manner::Plain | Manner::Sum),
        _ => earlier == Manner::Plain,
    }
}

impl Checker<'_> {
    /// `first` is the record of the call's first thread, without its bytes and its manner.
    #[inline(always)]
    pub(super) fn record_each(&mut self, call: &Call, lanes: u32, target: Target, first: u64) {
        // Each effect that is common gets code of its own.
        match call.place.effect {
            Effect::Read => self.record_as(Effect::Read, call, lanes, target, first),
            Effect::Write => self.record_as(Effect::Write, call, lanes, target, first),
            other => self.record_as(other, call, lanes, target, first),
        }
    }

    #[inline(always)]
    fn record_as(&self, effect: Effect, call: &Call, lanes: u32, target: Target, first: u64) {
        for lane in each_lane(lanes) {
            let (piece, own) = (Piece::of(call, lane), first + THREAD.with(lane as u64));
            let offsets = piece.address - target.start..piece.address - target.start + piece.size;
            if (1..=4 - offsets.start % 4).contains(&piece.size) {
                let bytes = ((1 << piece.size) - 1) << (offsets.start % 4);
                self.record_word(effect, call, piece, target, offsets.start / 4, own + bytes);
            } else if !offsets.is_empty() {
                for word in words_of(&offsets) {
                    let bytes = BYTES.with(bits_in(word, &offsets).into());
                    self.record_word(effect, call, piece, target, word, own + bytes);
                }
            }
        }
    }

    #[inline(always)]
    fn record_word(
        &self,
        effect: Effect,
        call: &Call,
        piece: Piece,
        target: Target,
        word: usize,
        own: u64,
    ) {
        let (Words { writes, reads }, present) = (target.words, target.clock.present);
        let minds_reads = matches!(effect, Effect::Write | Effect::Accumulate) && !reads.is_null();
        // SAFETY: the piece lies in the target, and a read has records of reads.
        unsafe {
            let [write, read] = [*writes.add(word), if minds_reads { *reads.add(word) } else { 0 }];
            let (earlier, mut manner) = (Manner::of(write), manner_of(effect));
            if meets(present, write, own) && races_with_write(effect, earlier) {
                match self.stores_the_same(call, piece, target, write) {
                    true => manner = Manner::Agreed,
                    false => self.report_race(call, piece, target, write, "write"),
                }
            }
            let has_second = minds_reads && earlier == Manner::Read && meets(present, write, own);
            let reader = if has_second { write } else { read };
            if minds_reads && meets(present, reader, own) && !is_silent(call, piece) {
                self.report_race(call, piece, target, reader, "read");
            }
            // A thread's atomic update must not hide its own plain store from the others.
            let hides_store = effect != Effect::Write
                && earlier == Manner::Plain
                && present.overlaps(write, own ^ THREAD.mask());
            if effect == Effect::Read {
                add_reader(present, &mut *writes.add(word), &mut *reads.add(word), own);
            } else if effect.writes() && !hides_store {
                *writes.add(word) = own | MANNER.with(manner as u64);
            }
        }
    }

    #[inline(never)]
    fn stores_the_same(&self, call: &Call, piece: Piece, target: Target, earlier: u64) -> bool {
        let may_be_late = call.place.effect == Effect::Write
            && self.is_of_other_block(target, earlier)
            && !self.may_be_ordered(call, piece, target, earlier)
            && self.launch.module.may_report(call.number, Class::Races);
        let mut start = None;
        while !is_silent(call, piece) {
            if !may_be_late || start.get_or_insert_with(Instant::now).elapsed() > STORE_TIME {
                return false;
            }
            std::thread::yield_now();
        }
        true
    }

    fn is_of_other_block(&self, target: Target, record: u64) -> bool {
        !target.is_shared && BLOCK.of(record) != BLOCK.of(target.clock.now)
    }

    fn may_be_ordered(&self, call: &Call, piece: Piece, target: Target, earlier: u64) -> bool {
        match self.is_of_other_block(target, earlier) {
            true => self.waits.acquired != 0 && self.launch.has_released(BLOCK.of(earlier)),
            false => {
                let warps =
                    [THREAD.of(earlier) as u32, call.first + piece.lane as u32].map(|it| it / 32);
                self.waits.released >> warps[0] & self.waits.acquired >> warps[1] & 1 == 1
            }
        }
    }

    #[cold]
    fn report_race(&self, call: &Call, piece: Piece, target: Target, earlier: u64, verb: &str) {
        let (thread, other) = (call.first + piece.lane as u32, THREAD.of(earlier) as u32);
        let (class, parties, block) = if self.is_of_other_block(target, earlier) {
            let rank = BLOCK.of(earlier) - self.launch.serials.start;
            (Class::Races, "race between blocks", coordinates(rank, self.block.grid))
        } else if thread / 32 != other / 32 {
            (Class::Races, "race between warps", self.block.index)
        } else {
            (Class::WarpRaces, "exchange within a warp without __syncwarp()", self.block.index)
        };
        if self.may_be_ordered(call, piece, target, earlier) {
            return;
        }
        let memory = if target.is_shared { "shared" } else { "global" };
        let heading = || format!("{parties}: {} in {memory} memory", call.access(piece.size));
        let Some(report) = self.report(call, piece.lane, class, heading) else { return };
        let modulus = PLACE.last() as u32 + 1;
        let place = self.launch.module.place_with(PLACE.of(earlier) as u32, modulus, call.number);
        let place = place.unwrap_or(call.place);
        let report = report.say(format_args!("Nothing orders it with the {verb}"));
        // A write is reported once, whichever access met it first.
        let report = match (call.place.effect.writes(), place.effect.writes()) {
            (true, true) => report.at(&place.frames),
            (true, false) => report.beside(&place.frames),
            (false, _) => report.regardless().at(&place.frames),
        };
        self.with_target(report.say(self.by(other, block)), call, piece.address).print();
    }
}

/// Whether it is a store that changes nothing. The lanes before it in the call have yet to store.
fn is_silent(call: &Call, piece: Piece) -> bool {
    if call.place.effect != Effect::Write || !(1..=8).contains(&call.place.size) {
        return false;
    }
    let before = call.lanes & !(u32::MAX << piece.lane);
    let rival = each_lane(before).find(|&it| call.subjects[it] == piece.address as u64);
    let value = call.details[piece.lane];
    if let Some(rival) = rival {
        return call.details[rival] == value;
    }
    // SAFETY: the piece lies in memory that the kernel is about to write.
    let held = |at: usize| unsafe { ((piece.address + at) as *const u8).read_volatile() };
    (0..piece.size).map(held).eq(value.to_le_bytes().into_iter().take(piece.size))
}
