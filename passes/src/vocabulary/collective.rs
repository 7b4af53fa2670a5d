//! The operations that threads run together.

use hipspv_llvm::Function;

use super::Operation;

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
    /// Always masked.
    Match,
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
        match Operation::of(declaration)? {
            Operation::Collective(collective) => Some(collective),
            _ => None,
        }
    }

    pub fn is_warp_function(self) -> bool {
        !matches!(self, Self::Barrier | Self::BlockVote(_) | Self::OtherOfBlock | Self::Yield)
    }

    /// Whether it names the lanes to wait for, which may then be at other calls.
    pub fn is_masked(self) -> bool {
        use Collective::{Ballot, Match, Shuffle, SyncLanes};
        matches!(
            self,
            Shuffle { masked: true } | Ballot { masked: true } | SyncLanes { masked: true } | Match
        )
    }
}
