//! Lets the block's other threads run in a loop that may wait for one of them.
//!
//! ```c
//! while (atomicCAS(lock, 0, 1) != 0) {}   =>   while (atomicCAS(lock, 0, 1) != 0) yield();
//! ```
//!
//! A CPU driver runs one thread, or one vector of lanes, until the next barrier, so the thread that
//! would end the loop never gets its turn. A yield makes `hip-synchronization` turn the kernel into
//! a machine, so the loops that end by themselves get none: retries of a compare-and-swap, walks
//! through a table, and counted work that only looks at a flag to stop early.

use hipspv_llvm::{Block, Builder, Function, Instruction, Kinds, Opcode, Phi, Space, Value};

use crate::Set;
use crate::analysis::call_graph::{calls_to_operations, with_callers};
use crate::analysis::induction::{always_changes, blocks_of, counters, deciding_exit, inputs};
use crate::analysis::loops::{Loop, Loops};
use crate::analysis::names::is_library_function;
use crate::analysis::worklist::closure;
use crate::front::deferred_optimization::is_as_written;
use crate::front::lockstep::accesses::{Effect, Update, effect_of};
use crate::lowering::Lowering;
use crate::rewrite::loops::reducible_loops;
use crate::rewrite::threads::wait;
use crate::vocabulary::{BARRIER, Operation, SYNC_ACTIVE_LANES, YIELD};

pub fn run(lowering: &Lowering) {
    let module = lowering.module;
    let calls = calls_to_operations(module, |it| {
        it.is_atomic() || [Operation::Fence, SYNC_ACTIVE_LANES].contains(&it)
    });
    let mut watching = module.functions_with(Kinds::VOLATILE | Kinds::ATOMIC);
    watching.retain(|it| {
        it.find(Kinds::VOLATILE | Kinds::ATOMIC)
            .iter()
            .any(|it| it.opcode() != Opcode::Fence || it.sync_scope() != "singlethread")
    });
    watching.extend(calls.iter().map(|call| call.function()));
    watching.retain(|&function| !is_library_function(function));
    let mut watching = with_callers(watching);
    if watching.iter().any(|function| function.is_address_taken()) {
        watching =
            with_callers(watching.into_iter().chain(module.functions_with(Kinds::IRREGULAR_CALL)));
    }
    // An optimiser would have moved a plain load out of the loop.
    let as_written = module
        .definitions()
        .into_iter()
        .filter(|&it| is_as_written(it) && !is_library_function(it));
    for function in watching.iter().copied().chain(as_written).collect::<Set<_>>() {
        let loops = reducible_loops(lowering, function);
        let spins = loops.shallow().filter(|&of| Body::new(&loops, of, &watching).may_wait());
        let edges: Vec<_> = spins
            .flat_map(|of| loops.latches(of).into_iter().map(move |latch| (latch, of)))
            .collect();
        for (latch, of) in edges {
            let builder = on_edge(latch, loops.header(of));
            let call = wait(&builder, YIELD);
            lowering.remark(call, || {
                "other threads get a turn here, since this loop may wait for one".into()
            });
        }
    }
}

/// A builder in a block of its own between the two, so that a thread that leaves does not yield.
fn on_edge(from: Block, to: Block) -> Builder {
    let end = from.terminator().expect("the function is valid");
    if end.successors().len() == 1 {
        return Builder::before(end);
    }
    Builder::before(from.split_edges_to(to).terminator().expect("it has a branch"))
}

struct Body<'a> {
    loops: &'a Loops,
    of: Loop,
    watching: &'a Set<Function>,
    instructions: Vec<Instruction>,
    /// What the loop's end depends on.
    deciding: Set<Instruction>,
}

impl<'a> Body<'a> {
    fn new(loops: &'a Loops, of: Loop, watching: &'a Set<Function>) -> Self {
        let instructions: Vec<_> =
            blocks_of(loops, of).into_iter().flat_map(Block::instructions).collect();
        let deciding = deciding_exit(loops, of);
        Self { loops, of, watching, instructions, deciding }
    }

    fn may_wait(&self) -> bool {
        let on_each_trip = |test: &dyn Fn(Instruction) -> bool| {
            let latches = self.loops.latches(self.of);
            self.instructions.iter().any(|&it| {
                test(it) && latches.iter().all(|&latch| self.loops.dominates(it.block(), latch))
            })
        };
        let is_barrier = |it: Instruction| Operation::called_by(it) == Some(BARRIER);
        let is_fixed = |step: Value| {
            let inputs = inputs(self.loops, self.of, [step]);
            inputs
                .into_iter()
                .all(|it| it.as_phi().is_none() && (effect_of(it).is_none() || is_plain_load(it)))
        };
        let polls: Vec<_> = self.deciding.iter().copied().filter(|&it| self.polls(it)).collect();
        let only_retries = || {
            on_each_trip(&|it| self.is_retry(it)) && polls.iter().all(|&it| self.feeds_retry(it))
        };
        let is_counted_work =
            || counters(self.loops, self.of, is_fixed).into_iter().any(|it| self.works_with(it));
        !(polls.is_empty() || on_each_trip(&is_barrier) || only_retries() || is_counted_work())
    }

    /// Whether the instruction may read the same place on each trip, to see another thread's store.
    fn polls(&self, instruction: Instruction) -> bool {
        let Some((effect, address)) = effect_of(instruction) else {
            let call = instruction.as_call().filter(|call| {
                self.watching.contains(&call.called_function().unwrap_or(call.function()))
            });
            return call.is_some_and(|call| {
                call.arguments()
                    .into_iter()
                    .filter(|it| it.ty().space().is_some())
                    .all(|it| self.may_repeat(it))
            });
        };
        let place = |pointer| instruction.function().module().base_and_offset(pointer);
        let updates_place = |other: &Instruction| {
            *other != instruction
                && effect_of(*other).is_some_and(|(effect, at)| {
                    effect != Effect::Read && place(at) == place(address)
                })
        };
        let watches = match effect {
            Effect::Read if is_plain_load(instruction) => self.only_waits(),
            // A count that is taken back when it fails, as a semaphore's is.
            Effect::Update(Update::Accumulate) => self.instructions.iter().any(updates_place),
            Effect::Write | Effect::Anything => false,
            Effect::Read | Effect::Update(_) => !self.is_retry(instruction),
        };
        watches && place(address).0.ty().space() != Some(Space::PRIVATE) && self.may_repeat(address)
    }

    /// Whether nothing that the loop itself does could change its course.
    fn only_waits(&self) -> bool {
        let is_variable =
            |it: &Instruction| it.as_phi().is_some() && self.loops.is_header(it.block());
        let writes = |it: &Instruction| {
            effect_of(*it).is_some_and(|(effect, _)| effect != Effect::Read)
                || it.as_call().and_then(|call| call.called_function()).is_some_and(|callee| {
                    !callee.is_declaration() || callee.name_starts_with("llvm.mem")
                })
        };
        !self.deciding.iter().any(is_variable) && !self.instructions.iter().any(writes)
    }

    /// Whether `address` may be the same on two trips in a row.
    fn may_repeat(&self, address: Value) -> bool {
        !inputs(self.loops, self.of, [address]).into_iter().any(|input| match input.as_phi() {
            Some(variable) => {
                input.block() == self.loops.header(self.of)
                    && always_changes(self.loops, self.of, variable)
            }
            None => effect_of(input)
                .is_some_and(|(effect, _)| effect == Effect::Update(Update::Accumulate)),
        })
    }

    /// A compare-and-swap that expects what it last saw fails only because another one succeeded.
    fn is_retry(&self, instruction: Instruction) -> bool {
        effect_of(instruction)
            .is_some_and(|(effect, _)| effect == Effect::Update(Update::CompareExchange))
            && self
                .observations(instruction.operand(1))
                .any(|it| self.loops.contains(self.of, it.block()))
    }

    fn feeds_retry(&self, poll: Instruction) -> bool {
        let mut retries = self.instructions.iter().filter(|&&it| self.is_retry(it));
        retries.any(|retry| {
            retry.operand(0) == poll.operand(0)
                || self.observations(retry.operand(1)).any(|it| it == poll)
        })
    }

    /// The accesses whose result `value` may be, bit for bit.
    fn observations(&self, value: Value) -> impl Iterator<Item = Instruction> {
        let copies = closure([value], |value| match value.operator() {
            Some(Opcode::Phi | Opcode::BitCast | Opcode::ExtractValue | Opcode::Freeze) => {
                value.operands().to_vec()
            }
            Some(Opcode::Select) => value.operands()[1..].to_vec(),
            _ => Vec::new(),
        });
        copies.into_iter().filter_map(Value::as_instruction).filter(|&it| effect_of(it).is_some())
    }

    /// Whether the loop uses `counter` for more than to give up in the end.
    fn works_with(&self, counter: Phi) -> bool {
        let inside = |user: Value| {
            user.as_instruction().filter(|it| self.loops.contains(self.of, it.block()))
        };
        let uses = closure([*counter], |it| {
            it.users().into_iter().filter(move |_| it.opcode() != Opcode::ICmp).filter_map(inside)
        });
        use Opcode::{Add, ICmp, Phi, SExt, Sub, ZExt};
        uses.iter().any(|it| !matches!(it.opcode(), Phi | Add | Sub | SExt | ZExt | ICmp))
    }
}

fn is_plain_load(instruction: Instruction) -> bool {
    instruction.opcode() == Opcode::Load
        && !instruction.is_volatile()
        && instruction.ordering() == hipspv_llvm::AtomicOrdering::NotAtomic
}
