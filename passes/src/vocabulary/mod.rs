//! The operations that device code has beyond LLVM's own, whatever its target.
//!
//! Our headers, the device library and the passes call them by the names here. Atomics are LLVM's
//! instructions. Code from chipStar's headers or from release 0.1.0 calls OpenCL's built-ins instead,
//! which [`opencl`] reads as the same operations, so that every pass takes either spelling.

mod collective;
pub mod opencl;

use hipspv_abi::symbols::*;
use hipspv_llvm::{Call, Context, Function, Module, Space, Type, Value};

pub use self::collective::{Collective, Vote};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    /// `i64 (i32 axis)`.
    Index(Index),
    Collective(Collective),
    Fence,
    /// A function in place of an instruction, on its first argument.
    Atomic(Atomic),
    /// [`math_name`] tells which.
    Math,
    Query(Query),
    /// Another built-in. It `varies` if threads with the same arguments may get different results.
    Other {
        varies: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Index {
    Thread,
    Block,
    BlockSize,
    GridSize,
    /// The thread's in the whole grid.
    Global,
}

/// What only the target can tell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Query {
    /// `i1 (ptr)`: whether a generic pointer points into this space.
    IsIn(Space),
    /// `i64 ()`.
    Cycles,
    Nanoseconds,
}

const QUERIES: [(Query, &str); 4] = [
    (Query::IsIn(Space::LOCAL), "hipspv.query.is_shared"),
    (Query::IsIn(Space::PRIVATE), "hipspv.query.is_local"),
    (Query::Cycles, "hipspv.query.cycles"),
    (Query::Nanoseconds, "hipspv.query.nanoseconds"),
];

impl Query {
    fn of(function: Function) -> Option<Self> {
        let (query, _) =
            function.with_name(|name| QUERIES.into_iter().find(|it| it.1.as_bytes() == name))?;
        let types = function.context();
        let ty = match query {
            Self::IsIn(_) => types.int(1).function(&[types.pointer(Space::GENERIC)]),
            _ => types.int(64).function(&[]),
        };
        (function.value_type() == ty).then_some(query)
    }

    pub fn calls_in(module: Module) -> Vec<(Call, Self)> {
        let queries = module.declarations().into_iter().filter_map(|it| Some((it, Self::of(it)?)));
        queries
            .flat_map(|(it, query)| it.call_sites().into_iter().map(move |call| (call, query)))
            .collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Atomic {
    Load,
    Store,
    Exchange,
    CompareExchange,
    /// Or subtracts.
    Add,
    Or,
    /// `min`, `max` and `and`.
    Limit,
    Other,
}

pub const BARRIER: Operation = Operation::Collective(Collective::Barrier);
pub const LANE: Operation = Operation::Collective(Collective::LaneId);
pub const SYNC_ACTIVE_LANES: Operation =
    Operation::Collective(Collective::SyncLanes { masked: false });
pub const YIELD: Operation = Operation::Collective(Collective::Yield);

/// Each with its symbol, the bits of its result, and how many `i32`s it takes.
const OWN: [(Operation, &str, u32, usize); 15] = {
    use Collective::{Ballot, Shuffle, SyncLanes};
    use Operation::Collective as Together;
    [
        (Operation::Index(Index::Thread), "hipspv.thread_index", 64, 1),
        (Operation::Index(Index::Block), "hipspv.block_index", 64, 1),
        (Operation::Index(Index::BlockSize), "hipspv.block_size", 64, 1),
        (Operation::Index(Index::GridSize), "hipspv.grid_size", 64, 1),
        (Operation::Fence, FENCE_FUNCTION, 0, 1),
        (BARRIER, BARRIER_FUNCTION, 0, 0),
        (LANE, LANE_FUNCTION, 32, 0),
        (YIELD, "hipspv.yield", 0, 0),
        (SYNC_ACTIVE_LANES, "hipspv.sync_active_lanes", 0, 0),
        (Together(SyncLanes { masked: true }), SYNC_LANES_FUNCTION, 0, 1),
        (Together(Shuffle { masked: false }), SHUFFLE_FUNCTION, 32, 2),
        (Together(Shuffle { masked: true }), SHUFFLE_SYNC_FUNCTION, 32, 3),
        (Together(Ballot { masked: false }), BALLOT_FUNCTION, 32, 1),
        (Together(Ballot { masked: true }), BALLOT_SYNC_FUNCTION, 32, 2),
        (Together(Collective::Match), MATCH_SYNC_FUNCTION, 32, 2),
    ]
};

impl Operation {
    pub fn of(function: Function) -> Option<Self> {
        if !function.is_declaration() || function.is_intrinsic() {
            return None;
        }
        Self::in_own_spelling(function).or_else(|| opencl::read(function))
    }

    pub fn in_own_spelling(function: Function) -> Option<Self> {
        if function.name_starts_with(MATH_PREFIX) {
            return Some(Self::Math);
        } else if let Some(query) = Query::of(function) {
            return Some(Self::Query(query));
        }
        let &(operation, symbol, ..) =
            function.with_name(|name| OWN.iter().find(|it| it.1.as_bytes() == name))?;
        (type_of(function.context(), symbol) == Some(function.value_type())).then_some(operation)
    }

    /// What `value` calls, if it is a call.
    pub fn called_by(value: impl Into<Value>) -> Option<Self> {
        Self::of(value.into().as_call()?.called_function()?)
    }

    /// Only those of one name and one type have it.
    pub fn symbol(self) -> &'static str {
        OWN.iter().find(|it| it.0 == self).expect("passes call only such operations").1
    }

    /// Whether threads of a block that pass the same arguments may get different results.
    pub fn varies(self) -> bool {
        match self {
            Self::Index(index) => matches!(index, Index::Thread | Index::Global),
            Self::Collective(it) => !matches!(it, Collective::Barrier | Collective::BlockVote(_)),
            Self::Atomic(_) | Self::Query(_) => true,
            Self::Fence | Self::Math => false,
            Self::Other { varies } => varies,
        }
    }

    pub fn is_atomic(self) -> bool {
        matches!(self, Self::Atomic(_))
    }
}

/// The type that `symbol` must have, if it is one of ours.
pub fn type_of(types: Context, symbol: &str) -> Option<Type> {
    let &(.., bits, parameters) = OWN.iter().find(|it| it.1 == symbol)?;
    let result = if bits == 0 { types.void() } else { types.int(bits) };
    Some(result.function(&vec![types.int(32); parameters]))
}

/// Starts the name of a mathematical function that a GPU has an instruction for. Its last operand is
/// the result for any other device.
pub const FAST_PREFIX: &str = "fast_";

/// The name and the mangled parameters of a mathematical function, such as `pow` and `ff`.
pub fn math_name(function: Function) -> Option<(String, String)> {
    let symbol = function.is_declaration().then(|| function.name())?;
    let own = symbol.strip_prefix(MATH_PREFIX).and_then(|rest| rest.split_once('.'));
    let (name, types) = own.or_else(|| opencl::math_name(&symbol))?;
    Some((name.to_owned(), types.to_owned()))
}

impl Atomic {
    /// From the name of an `atomicrmw` operation, or of a function.
    pub fn named(name: &str) -> Self {
        let is = |marks: &[&str]| marks.iter().any(|mark| name.contains(mark));
        match () {
            () if is(&["cmpxchg", "compare_exchange"]) => Self::CompareExchange,
            () if is(&["xchg", "exchange"]) => Self::Exchange,
            () if is(&["store"]) => Self::Store,
            () if is(&["load"]) => Self::Load,
            () if is(&["add", "sub"]) => Self::Add,
            () if is(&["xor"]) => Self::Other,
            () if is(&["or"]) => Self::Or,
            () if is(&["min", "max", "and"]) => Self::Limit,
            () => Self::Other,
        }
    }
}
