//! Decides, in each round of a machine with warp functions, which threads go on.
//!
//! A thread that stops publishes a request. Between two barriers, lane 0 of each warp reads its
//! lanes' requests, and answers groups of lanes whose keys and masks are equal:
//!
//! 1. every group with a mask in which no living lane is missing, wherever in the code they wait;
//! 2. or else the lanes at the earliest stop without a mask;
//! 3. or else the first group with a mask. CUDA leaves that undefined, and it must not hang.
//!
//! Threads at a barrier go on once no thread of the block waits for anything else.
//!
//! A lane that spins goes on in every round. The rest of its warp waits for it at a stop without a
//! mask while the block makes progress, and then goes ahead, since it may hold what that lane needs.
//! The lanes that are the fewest stops past the spin go first, as a lock's holder is.

use hipspv_llvm::{Builder, Value};

use super::machine::Cell;
use super::shared::{Array, Memory};
use super::spins::Spins;
use super::stop::{Kind, Stop};
use crate::rewrite::threads::barrier;

// A request is a key, and below it the lane to read.
const SOURCE_BITS: u32 = 8;
/// In place of a lane: the answer is a ballot.
const NO_SOURCE: u32 = (1 << SOURCE_BITS) - 1;

// Keys. Those of stops with a mask are their kinds, which lie between these two.
const ANSWERED: u32 = 0;
const FIRST_RANK: u32 = 4;
const SPINNING: u32 = RETURNED - 2;
const NO_RANK: u32 = SPINNING - FIRST_RANK;
const AT_BARRIER: u32 = RETURNED - 1;
const RETURNED: u32 = u32::MAX >> SOURCE_BITS;

// Indices of the last rounds in which a thread had not returned, was held by no barrier, and came
// to a stop that shows progress.
const ALIVE: u32 = 0;
const BUSY: u32 = 1;
const PROGRESS: u32 = 2;
/// The most rounds that lanes wait for one that spins. Other warps may seem to progress for ever.
/// It is prime, so that it ends at every point of a spin's trip in turn.
const PATIENCE: u32 = 16381;

pub struct Scheduler<'a> {
    memory: &'a Memory<'a>,
    last_rounds: Array,
    spins: Option<Spins>,
    // What the thread is about to publish.
    request: Cell,
    members: Cell,
    word: Cell,
    progresses: Cell,
}

pub struct Outcome {
    pub is_released: Value,
    pub any_alive: Value,
}

impl<'a> Scheduler<'a> {
    pub fn new(memory: &'a Memory<'a>, builder: &Builder, spins: Option<Spins>) -> Self {
        let int = builder.context().int(32);
        Self {
            memory,
            last_rounds: Array::new("hipspv.rounds", int, 3),
            spins,
            request: Cell::new(builder, int),
            members: Cell::new(builder, memory.mask_type),
            word: Cell::new(builder, int),
            progresses: Cell::new(builder, builder.context().int(1)),
        }
    }

    /// Comes before the first round.
    pub fn prepare(&self, builder: &Builder) {
        for index in [ALIVE, BUSY, PROGRESS] {
            self.last_rounds.set(builder, index, 0);
        }
        // An exchange before the machine may still be reading the arrays.
        barrier(builder);
    }

    /// `rank` is the stop's place in the order of reconvergence.
    pub fn ask(&self, builder: &Builder, stop: Stop, rank: u32) {
        let key = match stop.kind {
            Kind::Barrier => AT_BARRIER,
            Kind::Yield => SPINNING,
            kind if stop.is_masked => kind as u32,
            _ => FIRST_RANK + rank,
        };
        let is_shuffle = stop.kind == Kind::Shuffle;
        let source = if is_shuffle { stop.source() } else { builder.context().i32(NO_SOURCE) };
        self.request.set(builder, builder.or(source, key << SOURCE_BITS));
        self.members.set(builder, stop.members());
        let is_yield = stop.kind == Kind::Yield;
        self.word.set(builder, if is_yield { builder.context().i32(rank) } else { stop.word() });
        let is_idle = self.spins.as_ref().is_some_and(|it| it.idle.contains(&*stop.call));
        self.progresses.set(builder, builder.context().bool(!is_idle));
    }

    pub fn publish(&self, builder: &Builder, round: Value) {
        let Memory { requests, masks, words, place, .. } = self.memory;
        if self.spins.is_some() {
            builder.if_then(self.progresses.get(builder), || {
                self.last_rounds.set(builder, PROGRESS, round)
            });
        }
        requests.set(builder, place.thread, self.request.get(builder));
        masks.set(builder, place.thread, self.members.get(builder));
        words.set(builder, place.thread, self.word.get(builder));
    }

    pub fn publish_return(&self, builder: &Builder, round: Value) {
        let Memory { requests, masks, words, place, .. } = self.memory;
        if self.spins.is_some() {
            self.last_rounds.set(builder, PROGRESS, round);
        }
        requests.set(builder, place.thread, RETURNED << SOURCE_BITS);
        masks.set(builder, place.thread, 0);
        words.set(builder, place.thread, 0);
    }

    pub fn answer(&self, builder: &Builder) -> Value {
        self.memory.masks.get(builder, self.memory.place.thread)
    }

    /// Follows a barrier, and has one of its own.
    pub fn run(&self, builder: &Builder, round: Value) -> Outcome {
        let place = self.memory.place;
        builder.if_then(builder.eq(place.lane, 0), || self.serve_warp(builder, round));
        barrier(builder);
        let key = self.key(builder, place.thread);
        let is_quiet = builder.ne(self.last_rounds.get(builder, BUSY), round);
        let passes_barrier = builder.and(builder.eq(key, AT_BARRIER), is_quiet);
        let is_free = builder.or(builder.eq(key, ANSWERED), builder.eq(key, SPINNING));
        Outcome {
            is_released: builder.or(is_free, passes_barrier),
            any_alive: builder.eq(self.last_rounds.get(builder, ALIVE), round),
        }
    }

    fn key(&self, builder: &Builder, thread: Value) -> Value {
        builder.lshr(self.memory.requests.get(builder, thread), SOURCE_BITS)
    }

    fn serve_warp(&self, builder: &Builder, round: Value) {
        let memory = self.memory;
        let living = memory.lanes_where(builder, |t| builder.ne(self.key(builder, t), RETURNED));
        builder.if_then(builder.ne(living, 0), || {
            self.last_rounds.set(builder, ALIVE, round);
            let masked =
                memory.lanes_where(builder, |t| builder.ult(self.key(builder, t), FIRST_RANK));
            let served = self.serve_complete_groups(builder, masked, living);
            let [is_busy] = builder.if_else(
                served,
                || [served],
                || {
                    let rank = self.earliest_rank(builder);
                    let [spins, is_held] = self.spinning(builder, round, rank);
                    // A lane that spins may yet come to complete a group.
                    let incomplete = builder.select(spins, memory.mask_type.zero(), masked);
                    let rank = builder.select(is_held, builder.context().i32(NO_RANK), rank);
                    [builder.or(self.serve_one_group(builder, rank, incomplete), spins)]
                },
            );
            builder.if_then(is_busy, || self.last_rounds.set(builder, BUSY, round));
        });
    }

    /// Whether a lane of the warp spins, and whether those at the stop `rank` still wait for it.
    fn spinning(&self, builder: &Builder, round: Value, rank: Value) -> [Value; 2] {
        let Some(Spins { rounds_to_leave, .. }) = self.spins else {
            return [builder.context().bool(false); 2];
        };
        let lanes =
            self.memory.lanes_where(builder, |t| builder.eq(self.key(builder, t), SPINNING));
        let spins = builder.ne(lanes, 0);
        let idle_rounds = builder.sub(round, self.last_rounds.get(builder, PROGRESS));
        let spinner = self.first_thread_in(builder, builder.select(spins, lanes, 1));
        let spin_rank = self.memory.words.get(builder, spinner);
        let stops_past =
            builder.select(builder.ult(spin_rank, rank), builder.sub(rank, spin_rank), 0);
        let progresses = builder.ult(idle_rounds, builder.add(stops_past, rounds_to_leave));
        let is_patient = builder.and(progresses, builder.ne(builder.urem(round, PATIENCE), 0));
        [spins, builder.and(spins, is_patient)]
    }

    /// Returns whether there was one.
    fn serve_complete_groups(&self, builder: &Builder, masked: Value, living: Value) -> Value {
        let start = [masked, builder.context().bool(false)];
        let any_left = |[left, _]: [Value; 2]| builder.ne(left, 0);
        let [_, served] = builder.while_loop(start, any_left, |[left, served]| {
            let thread = self.first_thread_in(builder, left);
            let group = self.group(builder, self.key(builder, thread), self.mask(builder, thread));
            let others = builder.not(group);
            let missing = builder.and(builder.and(self.mask(builder, thread), living), others);
            let is_complete = builder.eq(missing, 0);
            builder.if_then(is_complete, || self.serve(builder, group));
            [builder.and(left, others), builder.or(served, is_complete)]
        });
        served
    }

    fn earliest_rank(&self, builder: &Builder) -> Value {
        let (types, place) = (builder.context(), self.memory.place);
        let is_lane = |[lane, _]: [Value; 2]| builder.ult(lane, place.lanes);
        let none = types.i32(NO_RANK);
        let [_, rank] = builder.while_loop([types.i32(0), none], is_lane, |[lane, least]| {
            // The key of a stop with a mask wraps round, past every rank.
            let key = self.key(builder, builder.add(place.first_thread, lane));
            let rank = builder.sub(key, FIRST_RANK);
            [builder.add(lane, 1), builder.select(builder.ult(rank, least), rank, least)]
        });
        rank
    }

    /// Serves the lanes at the stop `rank`, or else the first of `masked`. Returns whether it could.
    fn serve_one_group(&self, builder: &Builder, rank: Value, masked: Value) -> Value {
        let has_rank = builder.ne(rank, NO_RANK);
        let has_group = builder.or(has_rank, builder.ne(masked, 0));
        builder.if_then(has_group, || {
            let [key, mask] = builder.if_else(
                has_rank,
                || [builder.add(rank, FIRST_RANK), self.memory.mask_type.zero()],
                || {
                    let thread = self.first_thread_in(builder, masked);
                    [self.key(builder, thread), self.mask(builder, thread)]
                },
            );
            self.serve(builder, self.group(builder, key, mask));
        });
        has_group
    }

    fn mask(&self, builder: &Builder, thread: Value) -> Value {
        self.memory.masks.get(builder, thread)
    }

    fn first_thread_in(&self, builder: &Builder, lanes: Value) -> Value {
        let types = builder.context();
        let lane = builder.intrinsic("llvm.cttz", lanes.ty(), &[lanes, types.bool(false)]);
        builder.add(self.memory.place.first_thread, builder.resize(lane, types.int(32)))
    }

    fn group(&self, builder: &Builder, key: Value, mask: Value) -> Value {
        self.memory.lanes_where(builder, |thread| {
            let same_key = builder.eq(self.key(builder, thread), key);
            builder.and(same_key, builder.eq(self.mask(builder, thread), mask))
        })
    }

    /// A lane outside the group reads as zero.
    fn serve(&self, builder: &Builder, group: Value) {
        let Memory { requests, masks, words, place, mask_type, .. } = self.memory;
        let has = |lane| {
            builder.ne(builder.and(builder.lshr(group, builder.resize(lane, *mask_type)), 1), 0)
        };
        let votes = self.memory.lanes_where(builder, |t| builder.ne(words.get(builder, t), 0));
        let votes = builder.and(votes, group);
        builder.for_range(0, place.lanes, |lane| {
            builder.if_then(has(lane), || {
                let thread = builder.add(place.first_thread, lane);
                let source = builder.and(requests.get(builder, thread), NO_SOURCE);
                let is_ballot = builder.eq(source, NO_SOURCE);
                let source = builder.select(is_ballot, lane, source);
                let word = words.get(builder, builder.add(place.first_thread, source));
                let word = builder.resize(builder.select(has(source), word, 0), *mask_type);
                masks.set(builder, thread, builder.select(is_ballot, votes, word));
                requests.set(builder, thread, ANSWERED);
            });
        });
    }
}
