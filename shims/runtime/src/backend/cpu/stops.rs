//! Runs a block one thread at a time, and brings the lanes of a warp together at their [`Stop`]s.
//!
//! Lanes at a masked function go on when all that it names have come or ended. Of the others, those at
//! the earliest stop go first, which is how parted lanes meet again. They wait for a lane that spins
//! before that stop, unless the whole block has stalled, since it may be waiting for them.

use super::faults::Fault;
use super::fibres::{self, Room};
use super::kernel::Kernel;
use crate::sync::lock;
use hipspv_abi::native::{Stop, Thread};
use std::time::{Duration, Instant};

const WARP_SIZE: usize = 32;
/// A block has stalled if the same lanes spin for so long and for so many rounds. Time alone would
/// count the spells in which the worker had no core.
const PATIENCE: (Duration, u32) = (Duration::from_millis(100), 256);
/// The same, in case the lanes take turns at spinning for ever.
const LONGEST_PATIENCE: (Duration, u32) = (Duration::from_secs(2), 4096);
/// After so many rounds of nothing but spinning, other threads of the host get the core.
const SPINS: u32 = 4;

/// Each field has a bit for each lane.
#[derive(Clone, Copy, Default)]
struct Warp {
    live: u32,
    unstarted: u32,
    ready: u32,
    at_barrier: u32,
    yielding: u32,
    at_masked: u32,
    at_unmasked: u32,
    /// The stop at which lanes are waiting for one that spins.
    held_at: Option<u32>,
    /// `yielding` and `held_at` at the end of the round before.
    before: (u32, Option<u32>),
}

#[derive(Default)]
struct Spell(Option<(Instant, u32)>);

impl Spell {
    /// Counts a round.
    fn outlasts(&mut self, (time, rounds): (Duration, u32)) -> bool {
        let (start, count) = self.0.get_or_insert_with(|| (Instant::now(), 0));
        *count = count.saturating_add(1);
        *count > rounds && start.elapsed() > time
    }
}

pub struct Scheduler<'a> {
    kernel: &'a Kernel,
    /// The launch has failed or aborted, so what a thread spins for may never come.
    is_over: &'a dyn Fn() -> bool,
    warps: Vec<Warp>,
    /// By thread. Threads that never stop all use the same.
    stacks: Vec<usize>,
    free_stacks: Vec<usize>,
    /// Something other than spinning has happened in this round.
    has_moved: bool,
    /// Since lanes were first held, and since any warp last changed.
    spells: [Spell; 2],
}

fn lanes(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lane)
    })
}

/// The threads of one warp, none of which is running.
struct Threads<'a>(&'a mut [fibres::Fibre]);

impl Threads<'_> {
    fn among(&self, bits: u32, test: impl Fn(&Thread) -> bool) -> u32 {
        lanes(bits)
            .filter(|&lane| test(&self.0[lane].thread))
            .fold(0, |found, lane| found | 1 << lane)
    }

    /// Gives each lane of `group` its answer. A shuffle can read any lane in `present`.
    fn answer(&mut self, group: u32, present: u32) {
        let stop = self.0[group.trailing_zeros() as usize].thread.stop;
        match Stop::from_number(stop) {
            Some(Stop::Shuffle | Stop::MaskedShuffle) => {
                for lane in lanes(group) {
                    let source = self.0[lane].thread.source as usize % WARP_SIZE;
                    let offer = self
                        .0
                        .get(source)
                        .filter(|it| present >> source & 1 == 1 && it.thread.stop == stop);
                    self.0[lane].thread.answer = offer.map_or(0, |it| it.thread.word);
                }
            }
            Some(kind @ (Stop::Ballot | Stop::MaskedBallot)) => {
                let votes = self.among(group, |it| it.word != 0);
                for lane in lanes(group) {
                    let thread = &mut self.0[lane].thread;
                    thread.answer =
                        if kind == Stop::Ballot { votes } else { votes & thread.members };
                }
            }
            Some(Stop::MaskedMatch) => {
                for lane in lanes(group) {
                    let Thread { word, members, .. } = self.0[lane].thread;
                    self.0[lane].thread.answer = self.among(group & members, |it| it.word == word);
                }
            }
            _ => {}
        }
    }
}

impl<'a> Scheduler<'a> {
    pub fn new(kernel: &'a Kernel, is_over: &'a dyn Fn() -> bool) -> Self {
        let (warps, stacks, free_stacks, spells) = Default::default();
        Self { kernel, is_over, warps, stacks, free_stacks, has_moved: false, spells }
    }

    /// # Safety
    /// As for [`Room::enter`], with a fibre for each thread.
    pub unsafe fn run_block(&mut self, room: &mut Room) -> Result<(), Fault> {
        let count = room.fibres.len();
        self.stacks.resize(count, 0);
        self.free_stacks.clear();
        self.free_stacks.extend((0..count).rev());
        self.warps.clear();
        self.warps.extend((0..count).step_by(WARP_SIZE).map(|first| {
            let all = u32::MAX >> WARP_SIZE.saturating_sub(count - first);
            Warp { live: all, unstarted: all, ready: all, ..Warp::default() }
        }));
        self.spells = Default::default();
        let mut idle_rounds = 0;
        while self.warps.iter().any(|warp| warp.live != 0) {
            self.has_moved = false;
            for number in 0..self.warps.len() {
                // SAFETY: the caller's promise.
                unsafe { self.run_warp(room, number) }?;
            }
            self.end_stall();
            if self.warps.iter().any(|warp| warp.yielding != 0) {
                self.warps
                    .iter_mut()
                    .for_each(|warp| warp.ready |= std::mem::take(&mut warp.yielding));
                idle_rounds = if self.has_moved { 0 } else { idle_rounds + 1 };
                if (self.is_over)() {
                    break;
                } else if idle_rounds >= SPINS {
                    std::thread::yield_now();
                }
            } else if self.warps.iter().all(|warp| warp.at_barrier == warp.live) {
                self.warps
                    .iter_mut()
                    .for_each(|warp| warp.ready = std::mem::take(&mut warp.at_barrier));
            } else {
                // A mask names lanes that will never come. CUDA leaves that undefined.
                for (warp, fibres) in self.warps.iter_mut().zip(room.fibres.chunks_mut(WARP_SIZE)) {
                    release_masked(warp, &mut Threads(fibres), false);
                }
            }
        }
        Ok(())
    }

    /// Gives up one stop at a time, the earliest first: that is the one inside a critical section.
    fn end_stall(&mut self) {
        let Some(position) = self.warps.iter().filter_map(|warp| warp.held_at).min() else {
            return self.spells = Default::default();
        };
        let [held, unchanged] = &mut self.spells;
        for warp in &mut self.warps {
            let now = (warp.yielding, warp.held_at);
            if std::mem::replace(&mut warp.before, now) != now {
                *unchanged = Spell::default();
            }
        }
        if held.outlasts(LONGEST_PATIENCE) | unchanged.outlasts(PATIENCE) {
            lock(&self.kernel.impatient_stops).push(position);
            self.spells = Default::default();
        }
    }

    /// Until none of its lanes can go on without another warp, or without a new round.
    unsafe fn run_warp(&mut self, room: &mut Room, number: usize) -> Result<(), Fault> {
        let (mut warp, first) = (self.warps[number], number * WARP_SIZE);
        while warp.ready != 0 {
            for lane in lanes(std::mem::take(&mut warp.ready)) {
                // SAFETY: the caller's promise.
                unsafe { self.run_lane(room, &mut warp, first + lane) }?;
            }
            let end = room.fibres.len().min(first + WARP_SIZE);
            let threads = &mut Threads(&mut room.fibres[first..end]);
            release_masked(&mut warp, threads, true);
            if warp.ready == 0 {
                self.release_earliest(&mut warp, threads);
            }
        }
        self.warps[number] = warp;
        Ok(())
    }

    unsafe fn run_lane(
        &mut self,
        room: &mut Room,
        warp: &mut Warp,
        number: usize,
    ) -> Result<(), Fault> {
        let bit = 1 << (number % WARP_SIZE);
        // SAFETY: the caller's promise. A stack is free only while no fibre has it.
        let fibre = unsafe {
            if warp.unstarted & bit != 0 {
                warp.unstarted &= !bit;
                self.stacks[number] = self.free_stacks.pop().expect("there is one for each thread");
                (*room.begin(number, self.stacks[number], fibres::run_alone)).next =
                    &raw mut (*room.home).fibre;
            }
            let fibre = room.fibre(number);
            room.enter(fibre)?;
            &*fibre
        };
        match Stop::from_number(fibre.thread.stop) {
            _ if fibre.has_ended => {
                warp.live &= !bit;
                self.free_stacks.push(self.stacks[number]);
                self.has_moved = true;
            }
            Some(Stop::Barrier) => {
                warp.at_barrier |= bit;
                self.has_moved = true;
            }
            Some(Stop::Meeting | Stop::Shuffle | Stop::Ballot) => warp.at_unmasked |= bit,
            Some(
                Stop::MaskedMeeting | Stop::MaskedShuffle | Stop::MaskedBallot | Stop::MaskedMatch,
            ) => warp.at_masked |= bit,
            Some(Stop::Yield) | None => warp.yielding |= bit,
        }
        Ok(())
    }

    fn release_earliest(&self, warp: &mut Warp, threads: &mut Threads) {
        let positions = lanes(warp.at_unmasked).map(|lane| threads.0[lane].thread.position);
        let Some(position) = positions.min() else { return };
        if threads.among(warp.yielding, |it| it.position < position) != 0
            && !lock(&self.kernel.impatient_stops).contains(&position)
        {
            return warp.held_at = Some(position);
        }
        let group = threads.among(warp.at_unmasked, |it| it.position == position);
        threads.answer(group, group);
        warp.at_unmasked &= !group;
        (warp.ready, warp.held_at) = (group, None);
    }
}

fn release_masked(warp: &mut Warp, threads: &mut Threads, only_whole: bool) {
    let (present, mut unseen) = (warp.at_masked, warp.at_masked);
    while let Some(lane) = lanes(unseen).next() {
        let Thread { stop, members, .. } = threads.0[lane].thread;
        let group = threads.among(unseen, |it| (it.stop, it.members) == (stop, members));
        unseen &= !group;
        if members & warp.live & !group == 0 || !only_whole {
            threads.answer(group, present);
            warp.at_masked &= !group;
            warp.ready |= group;
        }
    }
}
