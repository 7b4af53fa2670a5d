//! Reduces every collective to stops: points where a thread offers one word, waits, and gets one
//! answer. Until it is lowered a stop is a call, so that its operands follow other changes.

use hipspv_llvm::{Builder, Call, Module, Opcode, Value};

use super::shared::Memory;
use crate::diagnostic::quoted;
use crate::rewrite::symbols::declare;
use crate::vocabulary::YIELD;
use crate::vocabulary::{Collective, Vote};

const MARKER: &str = "hipspv.stop";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Barrier,
    Shuffle,
    Ballot,
    SyncLanes,
    Yield,
}

#[derive(Clone, Copy)]
pub struct Stop {
    /// Its value is the answer.
    pub call: Call,
    pub kind: Kind,
    pub is_masked: bool,
}

impl Stop {
    /// What a stop has no use for is zero.
    pub fn add(
        memory: &Memory,
        builder: &Builder,
        kind: Kind,
        members: Option<Value>,
        word_and_source: &[Value],
    ) -> Self {
        let (int, mask) = (builder.context().int(32), memory.mask_type);
        let marker = declare(builder.module(), MARKER, mask.function(&[mask, int, int]));
        let mut arguments = vec![members.map_or(mask.zero(), |m| builder.resize(m, mask))];
        arguments.extend(word_and_source);
        arguments.resize(3, int.zero());
        Self { call: builder.call(marker, &arguments), kind, is_masked: members.is_some() }
    }

    pub fn members(self) -> Value {
        self.call.operand(0)
    }

    pub fn word(self) -> Value {
        self.call.operand(1)
    }

    pub fn set_word(self, word: Value) {
        self.call.set_operand(1, word);
    }

    /// The lane that a shuffle reads, which is below the warp size.
    pub fn source(self) -> Value {
        self.call.operand(2)
    }

    /// Whether the lanes that take part are those that SIMT hardware would run together.
    pub fn is_for_active_lanes(self) -> bool {
        self.is_of_warp() && !self.is_masked
    }

    pub fn is_of_warp(self) -> bool {
        !matches!(self.kind, Kind::Barrier | Kind::Yield)
    }
}

pub fn erase_markers(module: Module) {
    // Those that are left lie in loops that never end.
    module
        .function(YIELD.symbol())
        .into_iter()
        .flat_map(|it| it.call_sites())
        .for_each(|call| call.erase());
    let markers = [MARKER, YIELD.symbol()].into_iter().filter_map(|name| module.function(name));
    markers.filter(|marker| !marker.has_uses()).for_each(|marker| marker.erase());
}

/// Replaces `call` by the stops that it returns.
pub fn replace(memory: &Memory, call: Call, collective: Collective) -> Vec<Stop> {
    let builder = &Builder::before(*call);
    let mut arguments = call.arguments();
    let members = match collective {
        Collective::Shuffle { masked }
        | Collective::Ballot { masked }
        | Collective::SyncLanes { masked } => masked.then(|| arguments.remove(0)),
        _ => None,
    };
    let mut stops = Vec::new();
    let mut stop = |kind, operands: &[Value]| {
        let stop = Stop::add(memory, builder, kind, members, operands);
        stops.push(stop);
        stop.call.value()
    };
    let result = match collective {
        Collective::Barrier => stop(Kind::Barrier, &[]),
        Collective::SyncLanes { .. } => stop(Kind::SyncLanes, &[]),
        Collective::Yield => stop(Kind::Yield, &[]),
        Collective::LaneId => memory.place.lane,
        Collective::Ballot { .. } => as_ballot(builder, stop(Kind::Ballot, &arguments), call),
        Collective::Shuffle { .. } | Collective::ShuffleXor => {
            let mut source = arguments[1];
            if collective == Collective::ShuffleXor {
                source = builder.xor(source, memory.place.lane);
            }
            let source = builder.and(source, memory.lowering.options.warp_size - 1);
            map_words(builder, arguments[0], |word| stop(Kind::Shuffle, &[word, source]))
        }
        Collective::BlockVote(vote) => {
            count(memory, builder, vote, arguments[0], || _ = stop(Kind::Barrier, &[]))
        }
        Collective::OtherOfBlock | Collective::OtherOfWarp | Collective::Match => {
            let name = quoted(call.callee());
            let problem =
                format!("{name} cannot be used where threads may have parted or returned");
            memory.lowering.error(call, problem, "use __syncthreads, shuffles and ballots instead");
            return stops;
        }
    };
    if call.has_uses() {
        call.replace_uses_with(result);
    }
    call.erase();
    stops
}

/// The mask as the type that `call` returns: an integer, or a vector of words.
fn as_ballot(builder: &Builder, mask: Value, call: Call) -> Value {
    if call.ty().lanes().is_none() {
        return builder.resize(mask, call.ty());
    }
    let types = builder.context();
    let mask = builder.resize(mask, types.int(64));
    (0..2).fold(call.ty().zero(), |words, index| {
        let word = builder.resize(builder.lshr(mask, 32 * index), types.int(32));
        builder.insert_element(words, word, types.i32(index))
    })
}

/// Passes each 32-bit word of a number through `map`.
fn map_words(builder: &Builder, number: Value, mut map: impl FnMut(Value) -> Value) -> Value {
    let types = builder.context();
    let width = builder.module().bit_size_of(number.ty()) as u32;
    let bits = builder.cast(Opcode::BitCast, number, types.int(width));
    let mut mapped = |bits| {
        let word = builder.resize(map(builder.resize(bits, types.int(32))), types.int(32));
        builder.resize(word, types.int(width))
    };
    let mut result = mapped(bits);
    if width == 64 {
        result = builder.or(result, builder.shl(mapped(builder.lshr(bits, 32)), 32));
    }
    builder.bitcast(result, number.ty())
}

/// Every thread clears the tally, since any particular one may have returned.
fn count(
    memory: &Memory,
    builder: &Builder,
    vote: Vote,
    operand: Value,
    mut barrier: impl FnMut(),
) -> Value {
    let int = operand.ty();
    let share = match vote {
        Vote::All => builder.eq(operand, 0),
        Vote::Any => builder.ne(operand, 0),
        Vote::Sum => operand,
    };
    let tally = memory.tally.address(builder, 0);
    let add =
        declare(builder.module(), "_Z10atomic_addPU3AS3Vii", int.function(&[tally.ty(), int]));
    memory.tally.set(builder, 0, 0);
    barrier();
    builder.call(add, &[tally, builder.resize(share, int)]);
    barrier();
    let sum = memory.tally.get(builder, 0);
    barrier();
    match vote {
        Vote::All => builder.resize(builder.eq(sum, 0), int),
        Vote::Any => builder.resize(builder.ne(sum, 0), int),
        Vote::Sum => sum,
    }
}
