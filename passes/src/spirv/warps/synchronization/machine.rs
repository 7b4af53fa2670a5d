//! Turns the end of a kernel into a state machine for each thread, in a loop that the whole block
//! runs until every thread has returned. A round takes each thread that may go on to its next stop.

use hipspv_llvm::{Block, Builder, Function, Instruction, Operand, Type, Value};

use super::rounds::Rounds;
use super::scheduler::Scheduler;
use super::shared::Memory;
use super::spins::Spins;
use super::stages::Stages;
use super::stop::{Kind, Stop};
use super::{order, saved, stages};
use crate::Set;
use crate::analysis::regions::{reachable_from, returns};
use crate::lowering::Lowering;
use crate::rewrite::threads::barrier;
use crate::spirv::quirks::machines::{keep_scalar, pin};

/// The states that are no pause's.
pub const RETURNED: u32 = 0;
pub const STARTING: u32 = 1;

/// A variable of the thread, which `mem2reg` takes out of memory unless it is pinned.
#[derive(Clone, Copy)]
pub struct Cell(Instruction);

impl Cell {
    pub fn new(builder: &Builder, ty: Type) -> Self {
        let slot = builder.alloca(ty, builder.module().alignment_of(ty));
        Self(slot.as_instruction().expect("it is an alloca"))
    }

    pub fn get(self, builder: &Builder) -> Value {
        builder.load(self.0.allocated_type(), self.0.value(), self.0.alignment())
    }

    pub fn set(self, builder: &Builder, value: impl Operand) {
        builder.store(value.of_type(self.0.allocated_type()), self.0.value(), self.0.alignment());
    }

    pub fn ty(self) -> Type {
        self.0.allocated_type()
    }

    pub fn merge_into(self, other: Self) {
        self.0.replace_with(other.0.value());
    }

    pub fn clear(self, builder: &Builder) {
        self.set(builder, self.0.allocated_type().zero());
    }
}

/// The edge that a stop has become.
#[derive(Clone, Copy)]
pub struct Pause {
    pub branch: Instruction,
    /// Only `branch` leads here.
    pub resume: Block,
    /// The state of a thread that waits here.
    pub state: u32,
}

impl Pause {
    pub fn leave_for(self, meeting: Block, state: Cell) {
        state.set(&Builder::before(self.branch), self.state);
        self.branch.set_successor(0, meeting);
    }

    pub fn case(self) -> (Value, Block) {
        (self.branch.context().i32(self.state), self.resume)
    }
}

/// The machine takes over at `start`, a terminator, from which all of `stops` are reached.
pub fn build(memory: &Memory, start: Instruction, stops: Vec<Stop>) -> Option<()> {
    let (lowering, kernel) = (memory.lowering, start.function());
    let entrance = Block::split_before(start).terminator().expect("the split adds a branch");
    let stops = order::for_reconvergence(memory, start.block(), stops)?;
    let has = |kind| stops.iter().any(|stop| stop.kind == kind);
    let yields = has(Kind::Yield);
    // Where all stops are of one of these kinds, every round releases every thread.
    let is_scheduled = stops.iter().any(|stop| stop.is_of_warp()) || (yields && has(Kind::Barrier));
    let scheduler =
        is_scheduled.then(|| Scheduler::new(memory, &Builder::before(entrance), Spins::of(&stops)));
    let pauses = split_at(&stops, scheduler.as_ref());
    stages::separate_returns(start.block());
    let blocks = reachable_from(start.block());
    let slots = saved::carry_across(lowering, &blocks, &pauses)?;

    let state = Cell::new(&Builder::before(entrance), lowering.types.int(32));
    let stages = (!is_scheduled).then(|| Stages::of(&blocks, &pauses)).flatten();
    let first_passes = if let Some(stages) = stages {
        stages.build(entrance, &pauses, state, &slots);
        if stages.repeat() { "lower-switch," } else { "" }
    } else {
        let next = build_loop(entrance, &blocks, &pauses, state, scheduler.as_ref());
        slots.into_iter().chain([state, next]).for_each(|cell| pin(lowering, cell.0));
        scheduler.inspect(|_| keep_scalar(lowering, kernel));
        // A continuation inside one of the kernel's loops is a second way into it.
        "lower-switch,fix-irreducible,"
    };
    kernel.remove_unreachable_blocks();
    tidy(lowering, kernel, first_passes, stops.len());
    Some(())
}

/// Brings the cells into registers, if the stops are few enough.
pub fn tidy(lowering: &Lowering, kernel: Function, first_passes: &str, stops: usize) {
    let promotion = if stops <= saved::MAX_STOPS_WITH_REGISTERS { "mem2reg," } else { "" };
    lowering.stock.run_on(&[kernel], &format!("{first_passes}{promotion}dce"));
}

fn split_at(stops: &[Stop], scheduler: Option<&Scheduler>) -> Vec<Pause> {
    let split = |(rank, stop): (u32, &Stop)| {
        if let Some(scheduler) = scheduler {
            scheduler.ask(&Builder::before(*stop.call), *stop, rank);
        }
        let branch = Block::split_before(*stop.call).terminator().expect("the split adds one");
        if let Some(scheduler) = scheduler.filter(|_| stop.call.has_uses()) {
            stop.call.replace_uses_with(scheduler.answer(&Builder::before(*stop.call)));
        }
        stop.call.erase();
        branch
    };
    let branches: Vec<Instruction> = (0..).zip(stops).map(split).collect();
    let pause = |(state, branch): (u32, Instruction)| Pause {
        branch,
        resume: branch.successors()[0],
        state,
    };
    (STARTING + 1..).zip(branches).map(pause).collect()
}

/// Sends the thread that ends `block` with a return to `meeting` instead.
pub fn retire(block: Block, meeting: Block, state: Cell) {
    let end = block.terminator().expect("it returns");
    let builder = Builder::before(end);
    state.set(&builder, RETURNED);
    builder.branch(meeting);
    end.erase();
}

/// Returns the cell that holds the state in which each thread goes on.
fn build_loop(
    entrance: Instruction,
    blocks: &Set<Block>,
    pauses: &[Pause],
    state: Cell,
    scheduler: Option<&Scheduler>,
) -> Cell {
    let (kernel, types) = (entrance.function(), entrance.context());
    let dispatch = entrance.block().new_block_after("dispatch");
    let [returned, stopped, meeting, exit] =
        ["returned", "stopped", "meeting", "exit"].map(|name| kernel.append_block(name));

    let builder = Builder::before(entrance);
    let (rounds, next) = (Rounds::new(&builder), Cell::new(&builder, types.int(32)));
    next.set(&builder, STARTING);
    state.set(&builder, STARTING);
    match scheduler {
        Some(scheduler) => scheduler.prepare(&builder),
        None => rounds.prepare(&builder),
    }
    entrance.set_successor(0, dispatch);

    builder.move_to_end(dispatch);
    let mut cases = vec![(types.i32(STARTING), blocks[0])];
    cases.extend(pauses.iter().map(|pause| pause.case()));
    builder.switch(next.get(&builder), meeting, &cases);
    pauses.iter().for_each(|pause| pause.leave_for(stopped, state));
    blocks.iter().filter(|&&block| returns(block)).for_each(|&b| retire(b, returned, state));

    builder.move_to_end(returned);
    scheduler.inspect(|scheduler| scheduler.publish_return(&builder, rounds.current(&builder)));
    builder.branch(meeting);

    builder.move_to_end(stopped);
    match scheduler {
        Some(scheduler) => scheduler.publish(&builder, rounds.current(&builder)),
        None => rounds.mark_alive(&builder),
    }
    builder.branch(meeting);

    builder.move_to_end(meeting);
    barrier(&builder);
    let goes_on = match scheduler {
        Some(scheduler) => {
            let outcome = scheduler.run(&builder, rounds.current(&builder));
            next.set(&builder, builder.select(outcome.is_released, state.get(&builder), RETURNED));
            outcome.any_alive
        }
        None => {
            next.set(&builder, state.get(&builder));
            rounds.any_alive(&builder)
        }
    };
    rounds.advance(&builder);
    builder.branch_if(goes_on, dispatch, exit);

    builder.move_to_end(exit);
    builder.ret(None);
    next
}
