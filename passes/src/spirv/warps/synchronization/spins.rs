//! What the scheduler must know of the loops that yield, to tell spinning from progress.

use hipspv_llvm::Instruction;

use super::stop::{Kind, Stop};
use crate::analysis::loops::{Loop, Loops};
use crate::{Map, Set};

pub struct Spins {
    /// The stops that a thread passes on every trip of such a loop, even if nothing changes.
    pub idle: Set<Instruction>,
    /// The rounds within which a thread that is done leaves its loop and comes to another stop.
    pub rounds_to_leave: u32,
}

impl Spins {
    /// `None` if nothing yields.
    pub fn of(stops: &[Stop]) -> Option<Self> {
        let yields = stops.iter().filter(|stop| stop.kind == Kind::Yield);
        let mut idle: Set<Instruction> = yields.map(|stop| *stop.call).collect();
        let loops = Loops::of(idle.first()?.function());
        let mut counts: Map<Loop, u32> =
            idle.iter().filter_map(|it| Some((loops.innermost(it.block())?, 0))).collect();
        for stop in stops {
            let block = stop.call.block();
            let Some(spin) = loops.around(block).find(|it| counts.contains_key(it)) else {
                continue;
            };
            counts[&spin] += 1;
            if loops.latches(spin).iter().any(|&latch| loops.dominates(block, latch)) {
                idle.insert(*stop.call);
            }
        }
        Some(Self { idle, rounds_to_leave: 1 + counts.into_values().max().unwrap_or(0) })
    }
}
