//! Decides, word by word, whether two accesses that nothing orders are a race.
//!
//! Three kinds are let pass, since they work on every GPU:
//!
//! - A store of the value that is there already.
//! - A plain read beside an atomic or volatile write, unless that is part of a sum.
//! - Accesses that flags or locks may order. Which flag a thread saw is not followed: it is enough
//!   that the first thread has fenced or signalled, and that the second has looked at some signal.

use super::accesses::{Run, Target};
use super::block::{Call, Checker, coordinates, each_lane};
use super::records::{BLOCK, BYTES, MANNER, Manner, PLACE, THREAD, Words, add_reader};
use super::report::Class;
use super::written::{bits_in, words_of};
use hipspv_abi::check::Effect;
use std::time::{Duration, Instant};

/// How long another worker may take to make the store that it has recorded.
const STORE_TIME: Duration = Duration::from_millis(200);

fn manner_of(effect: Effect) -> Manner {
    match effect {
        Effect::Read | Effect::Write => Manner::Plain,
        Effect::Accumulate => Manner::Sum,
        _ => Manner::Signal,
    }
}

fn races_with_write(effect: Effect, earlier: Manner) -> bool {
    match effect {
        Effect::Write => earlier != Manner::Read,
        Effect::Read => matches!(earlier, Manner::Plain | Manner::Sum),
        _ => earlier == Manner::Plain,
    }
}

impl Checker<'_> {
    /// `first` is the record of the run's first thread, without its bytes and its manner.
    #[inline(never)]
    pub(super) fn record_each(&mut self, call: &Call, run: Run, target: Target, first: u64) {
        let (effect, present) = (call.place.effect, target.clock.present);
        let minds_reads = matches!(effect, Effect::Write | Effect::Accumulate) && !target.words.reads.is_null();
        for piece in run.pieces() {
            let offsets = piece.address - target.start..piece.address - target.start + piece.size;
            for word in words_of(&offsets) {
                let bytes = BYTES.with(bits_in(word, &offsets).into());
                let own = first + THREAD.with((piece.lane - run.lane) as u64) + bytes;
                let meets = |record: u64| record & bytes != 0 && present.overlaps(record, own);
                // SAFETY: the run lies in the target.
                let [write, read] = unsafe {
                    [*target.words.writes.add(word), if minds_reads { *target.words.reads.add(word) } else { 0 }]
                };
                let mut manner = manner_of(effect);
                if meets(write) && races_with_write(effect, Manner::of(write)) {
                    if self.stores_the_same(call, piece, target, write) {
                        manner = Manner::Agreed;
                    } else {
                        self.report_race(call, piece, target, write, "write");
                    }
                }
                let second = if minds_reads && Manner::of(write) == Manner::Read { write } else { 0 };
                if let Some(reader) = [read, second].into_iter().find(|&it| meets(it))
                    && !is_silent(call, piece)
                {
                    self.report_race(call, piece, target, reader, "read");
                }
                // A thread's atomic update must not hide its own plain store from the others.
                let hides_store = effect != Effect::Write
                    && Manner::of(write) == Manner::Plain
                    && present.overlaps(write, own ^ THREAD.mask());
                // SAFETY: likewise, and a read has records of reads.
                unsafe {
                    if effect == Effect::Read {
                        let Words { writes, reads } = target.words;
                        add_reader(present, &mut *writes.add(word), &mut *reads.add(word), own);
                    } else if effect.writes() && !hides_store {
                        *target.words.writes.add(word) = own | MANNER.with(manner as u64);
                    }
                }
            }
        }
    }

    fn stores_the_same(&self, call: &Call, piece: Run, target: Target, earlier: u64) -> bool {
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

    fn may_be_ordered(&self, call: &Call, piece: Run, target: Target, earlier: u64) -> bool {
        match self.is_of_other_block(target, earlier) {
            true => self.waits.acquired != 0 && self.launch.has_released(BLOCK.of(earlier)),
            false => {
                let warps = [THREAD.of(earlier) as u32, call.first + piece.lane as u32].map(|it| it / 32);
                self.waits.released >> warps[0] & self.waits.acquired >> warps[1] & 1 == 1
            }
        }
    }

    #[cold]
    fn report_race(&self, call: &Call, piece: Run, target: Target, earlier: u64, verb: &str) {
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
fn is_silent(call: &Call, piece: Run) -> bool {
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
