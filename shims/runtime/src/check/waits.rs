//! Who has waited for whom.
//!
//! CUDA lets a barrier or a mask count on threads that have returned. So a thread that is missing is
//! reported only if it went past: if it stored something, or waited, further down the kernel.

use super::block::{Call, Checker, each_lane};
use super::records::{BLOCK, STEP};
use super::report::{Class, Report};
use hipspv_abi::check::Effect;

const WARPS: usize = 32;

#[derive(Clone, Copy, Default)]
struct Warp {
    step: u8,
    /// It has made a record in this step.
    has_accessed: bool,
    /// The lanes that have passed the last barrier.
    passed: u32,
    /// The lanes that a mask named in vain, at this place, and a thread that waited for them there.
    missed: (u32, u32, u32),
}

pub struct Waits {
    threads: u32,
    warps: [Warp; WARPS],
    /// The place of the last barrier, and a thread that passed it there.
    barrier: Option<(u32, u32)>,
    /// For each thread, the order of the place at which it last stored.
    last_stores: [u32; 32 * WARPS + 32],
    /// The warps that have fenced or signalled, and those that have looked at a signal.
    pub released: u32,
    pub acquired: u32,
}

impl Waits {
    pub fn new() -> Self {
        let (warps, last_stores) = ([Warp::default(); WARPS], [0; _]);
        Self { threads: 0, warps, barrier: None, last_stores, released: 0, acquired: 0 }
    }

    pub fn reset(&mut self, threads: u32) {
        (self.threads, self.barrier, self.released, self.acquired) = (threads, None, 0, 0);
        self.used_warps().fill(Warp::default());
        self.last_stores[..threads as usize].fill(0);
    }

    fn used_warps(&mut self) -> &mut [Warp] {
        &mut self.warps[..self.threads.div_ceil(32) as usize]
    }

    #[inline(always)]
    pub fn step_for_access(&mut self, thread: u32) -> u64 {
        let warp = &mut self.warps[thread as usize / 32 % WARPS];
        warp.has_accessed = true;
        warp.step.into()
    }

    /// Those of a warp's lanes that the block has.
    fn existing(&self, warp: usize) -> u32 {
        ((1_u64 << (self.threads - 32 * warp as u32).min(32)) - 1) as u32
    }

    /// A thread among `lanes` that has stored after a place of this order.
    fn went_past(&self, warp: usize, lanes: u32, order: u32) -> Option<u32> {
        let mut threads = each_lane(lanes & self.existing(warp)).map(|lane| 32 * warp + lane);
        threads.find(|&it| self.last_stores[it] > order).map(|it| it as u32)
    }
}

/// The call's lanes, by warp. Those of a narrow row may lie in two.
#[inline(always)]
fn by_warp(call: &Call) -> impl Iterator<Item = (usize, u32)> + use<> {
    let (warp, lanes) = (call.first as usize / 32, u64::from(call.lanes) << (call.first % 32));
    [(warp % WARPS, lanes as u32), ((warp + 1) % WARPS, (lanes >> 32) as u32)]
        .into_iter()
        .filter(|it| it.1 != 0)
}

impl Checker<'_> {
    pub(super) fn release(&mut self, thread: u32) {
        if self.waits.released == 0 {
            self.launch.release(BLOCK.of(self.global_clock.now));
        }
        self.waits.released |= 1 << (thread / 32);
    }

    /// Of an access other than a plain read.
    #[inline(always)]
    pub(super) fn note_effect(&mut self, call: &Call) {
        let effect = call.place.effect;
        if effect.writes() {
            let last = &mut self.waits.last_stores[call.first as usize..][..32];
            for (lane, order) in last.iter_mut().enumerate() {
                *order = if call.lanes >> lane & 1 == 1 { call.place.order } else { *order };
            }
        }
        for (warp, lanes) in by_warp(call) {
            if effect.writes() && self.waits.warps[warp].missed.0 & lanes != 0 {
                self.check_missed(warp, lanes, call.place.order);
            }
            if effect != Effect::Write {
                self.waits.acquired |= 1 << warp;
            }
            if matches!(effect, Effect::Post | Effect::CompareAndSwap) {
                self.release(32 * warp as u32);
            }
        }
    }

    pub(super) fn pass_barrier(&mut self, call: &Call) {
        let thread = call.first + call.lanes.trailing_zeros();
        // The first thread to come out of a barrier has passed the one before it too.
        let is_first =
            by_warp(call).any(|(warp, lanes)| self.waits.warps[warp].passed & lanes != 0);
        match self.waits.barrier.filter(|_| !is_first) {
            Some((place, other)) if place != call.number => {
                self.report_two_barriers(call, place, other)
            }
            Some(_) => {}
            None => {
                self.check_last_barrier();
                self.next_round();
                self.waits.barrier = Some((call.number, thread));
                self.waits
                    .used_warps()
                    .iter_mut()
                    .for_each(|it| *it = Warp { missed: it.missed, ..Warp::default() });
            }
        }
        for (warp, lanes) in by_warp(call) {
            self.waits.warps[warp].passed |= lanes;
            if self.waits.warps[warp].missed.0 & lanes != 0 {
                self.check_missed(warp, lanes, u32::MAX);
            }
        }
    }

    /// By now, the threads that did not pass it have ended.
    pub(super) fn check_last_barrier(&mut self) {
        let Some((number, thread)) = self.waits.barrier else { return };
        let order = self.launch.module.places[number as usize].order;
        let mut warps =
            self.waits.warps.iter().take(self.waits.threads.div_ceil(32) as usize).enumerate();
        if let Some(absent) = warps.find_map(|(at, it)| self.waits.went_past(at, !it.passed, order))
        {
            self.report_absent("a barrier that only some threads reach", number, thread, absent);
        }
    }

    pub(super) fn pass_warp_function(&mut self, call: &Call) {
        let (number, first_lane) = (call.first as usize / 32 % WARPS, call.first % 32);
        let (mask, came) = (
            call.subjects[call.lanes.trailing_zeros() as usize % 32] as u32,
            call.lanes << first_lane,
        );
        let is_usual =
            each_lane(call.lanes).all(|lane| call.subjects[lane] as u32 == mask) && mask == came;
        let mut is_first = is_usual;
        for lane in each_lane(if is_usual { 0 } else { call.lanes }) {
            let (mask, came) = (call.subjects[lane] as u32, call.details[lane] as u32);
            let (own, thread) = (first_lane + lane as u32, call.first + lane as u32);
            is_first |= came.trailing_zeros() == own;
            if mask >> own & 1 == 0 {
                let heading = || format!("the mask {mask:#010x} lacks lane {own}, which passes it");
                self.report(call, lane, Class::Waits, heading).into_iter().for_each(Report::print);
            } else if mask & !came != 0 && came.trailing_zeros() == own {
                self.waits.warps[number].missed = (mask & !came, call.number, thread);
                if let Some(absent) = self.waits.went_past(number, mask & !came, call.place.order) {
                    self.report_absent(ABSENT_LANES, call.number, thread, absent);
                }
            }
        }
        let warp = &mut self.waits.warps[number];
        if is_first && std::mem::take(&mut warp.has_accessed) {
            warp.step = (warp.step + 1).min(STEP.last() as u8);
        }
    }

    /// `lanes` have come to a place of this order, although a mask has waited for some of them.
    #[cold]
    fn check_missed(&self, warp: usize, lanes: u32, order: u32) {
        let (missed, number, thread) = self.waits.warps[warp].missed;
        if order == u32::MAX || order > self.launch.module.places[number as usize].order {
            let absent = 32 * warp as u32 + (missed & lanes).trailing_zeros();
            self.report_absent(ABSENT_LANES, number, thread, absent);
        }
    }

    #[cold]
    fn report_absent(&self, heading: &str, number: u32, thread: u32, absent: u32) {
        if self.launch.module.claim(number, Class::Waits) {
            let place = &self.launch.module.places[number as usize];
            let report = self.new_report(Class::Waits, heading, place);
            let report = report.say(self.by(thread, self.block.index));
            report.say(format_args!("It is passed over by {}.", self.thread_name(absent))).print();
        }
    }

    #[cold]
    fn report_two_barriers(&self, call: &Call, other_place: u32, other: u32) {
        let (lane, place) = (
            call.lanes.trailing_zeros() as usize,
            &self.launch.module.places[other_place as usize],
        );
        let heading = || "a barrier that only some threads reach".into();
        if let Some(report) = self.report(call, lane, Class::Waits, heading) {
            let report = report.say("Others wait").at(&place.frames);
            report.say(format_args!("among them {}.", self.thread_name(other))).print();
        }
    }
}

const ABSENT_LANES: &str = "a mask names lanes that do not come";
