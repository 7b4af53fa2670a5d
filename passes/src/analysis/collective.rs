//! The functions that threads call together: our headers', and the built-ins that chipStar's use.

use hipspv_abi::symbols;
use hipspv_llvm::{Function, Type};

use crate::analysis::builtins::{
    depends_on_sub_group_size, is_block_barrier, is_warp_barrier, unqualified_name,
};
use crate::analysis::names::YIELD;
use crate::analysis::primitives::is_warp_function;

/// A `masked` form takes the mask first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Collective {
    Barrier,
    BlockVote(Vote),
    /// Another operation of the whole block, which we cannot imitate.
    OtherOfBlock,
    /// Waits for nobody, but must agree with the warp functions.
    LaneId,
    Shuffle {
        masked: bool,
    },
    ShuffleXor,
    Ballot {
        masked: bool,
    },
    SyncLanes {
        masked: bool,
    },
    OtherOfWarp,
    /// Waits for nobody, but lets the others run first.
    Yield,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Vote {
    All,
    Any,
    Sum,
}

impl Collective {
    pub fn of(declaration: Function) -> Option<Self> {
        let symbol = declaration.name();
        if symbol == YIELD {
            return Some(Self::Yield);
        }
        if is_warp_function(declaration) {
            return Some(match symbol.as_str() {
                symbols::SHUFFLE_FUNCTION => Self::Shuffle { masked: false },
                symbols::SHUFFLE_SYNC_FUNCTION => Self::Shuffle { masked: true },
                symbols::BALLOT_FUNCTION => Self::Ballot { masked: false },
                symbols::BALLOT_SYNC_FUNCTION => Self::Ballot { masked: true },
                _ => Self::SyncLanes { masked: true },
            });
        }
        let (types, ty) = (declaration.context(), declaration.value_type());
        let (int, result) = (types.int(32), ty.return_type());
        let is = |result: Type, parameters: &[Type]| ty == result.function(parameters);
        let numbers = [int, types.int(64), types.float(), types.double()];
        let is_shuffle = numbers.contains(&result) && is(result, &[result, int]);
        Some(match unqualified_name(&symbol)? {
            _ if is_block_barrier(&symbol) && result.is_void() => Self::Barrier,
            "work_group_all" if is(int, &[int]) => Self::BlockVote(Vote::All),
            "work_group_any" if is(int, &[int]) => Self::BlockVote(Vote::Any),
            "work_group_reduce_add" if is(int, &[int]) => Self::BlockVote(Vote::Sum),
            "get_sub_group_local_id" if is(int, &[]) => Self::LaneId,
            "sub_group_shuffle" | "intel_sub_group_shuffle" if is_shuffle => {
                Self::Shuffle { masked: false }
            }
            "sub_group_shuffle_xor" | "intel_sub_group_shuffle_xor" if is_shuffle => {
                Self::ShuffleXor
            }
            "sub_group_ballot" if is(int.vector(4), &[int]) => Self::Ballot { masked: false },
            "__chip_ballot" if is(types.int(64), &[int]) => Self::Ballot { masked: false },
            _ if is_warp_barrier(&symbol) && result.is_void() => Self::SyncLanes { masked: false },
            name if name.starts_with("work_group_") => Self::OtherOfBlock,
            name if depends_on_sub_group_size(&symbol) && !name.starts_with("get_") => {
                Self::OtherOfWarp
            }
            _ => return None,
        })
    }

    pub fn is_warp_function(self) -> bool {
        !matches!(self, Self::Barrier | Self::BlockVote(_) | Self::OtherOfBlock | Self::Yield)
    }

    /// Whether it names the lanes to wait for, which may then be at other calls.
    pub fn is_masked(self) -> bool {
        use Collective::{Ballot, Shuffle, SyncLanes};
        matches!(
            self,
            Shuffle { masked: true } | Ballot { masked: true } | SyncLanes { masked: true }
        )
    }
}
