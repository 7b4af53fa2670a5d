//! Keeps a warp in step where its lanes pass values through memory with no `__syncwarp()`.
//!
//! ```c
//! tile[t] = x;                    tile[t] = x;
//!                           =>    wait for the lanes that are here together;
//! y = tile[31 - t];               y = tile[31 - t];
//! ```
//!
//! CUDA no longer promises this, but NVIDIA's hardware gives it, and the idiom is everywhere. A CPU
//! driver runs one thread after another. `hip-synchronization` makes the waits work on any driver,
//! at about the price of a barrier each, so they go only where two lanes may meet:
//!
//! 1. [`accesses`] lists what a kernel reads and writes, and [`objects`] where that may be.
//! 2. [`forms`] writes each address as a [`polynomial`] of [`unknowns`].
//! 3. [`conflicts`] puts a [`question`] to the [`solver`]: can two of them be equal in two lanes?
//! 4. [`waits`] places a wait between each such pair.
//!
//! Warps leave a barrier together there too, so one that reads shared memory at once is done before
//! another can overwrite it. Programs often lack the barrier that would promise this, and get one.
//!
//! The same facts show which plain loads may differ between threads ([`races`]), and those become
//! volatile. Variables must be in registers by now.

pub mod accesses;
mod conflicts;
mod forms;
mod helpers;
mod objects;
mod polynomial;
mod question;
mod races;
mod solver;
mod unknowns;
mod waits;

use hipspv_llvm::{Builder, Function, Instruction};

use crate::Set;
use crate::analysis::call_graph::reaching_operation;
use crate::analysis::divergence::{Divergence, varying_functions};
use crate::analysis::worklist::Worklist;
use crate::front::launch_bounds;
use crate::lowering::Lowering;
use crate::rewrite::loops::reducible_loops;
use crate::rewrite::threads::{barrier, in_order, sync_active_lanes};
use crate::vocabulary::{Index, LANE, Operation};
use accesses::{Access, Effect, Memory, Update};
use conflicts::Conflicts;
use forms::Forms;
use helpers::Helpers;
use waits::Scope;

struct Program<'a> {
    lowering: &'a Lowering<'a>,
    helpers: Helpers<'a>,
    varying: Set<Function>,
    /// The kernels that tell their threads apart, but not their blocks.
    for_one_block: Set<Function>,
    /// Whether a helper that is examined by itself may be handed shared memory.
    passes_shared: bool,
    is_checked: bool,
}

#[derive(Default)]
struct Findings {
    waits: Set<Instruction>,
    barriers: Set<Instruction>,
    racing_loads: Vec<Instruction>,
    opaque_helpers: Vec<Function>,
}

pub fn run(lowering: &Lowering) {
    let module = lowering.module;
    let reading = |wanted: [Operation; 2]| reaching_operation(module, |it| wanted.contains(&it));
    let mut for_one_block = &reading([Operation::Index(Index::Thread), LANE])
        - &reading([Index::Block, Index::Global].map(Operation::Index));
    for_one_block.retain(|function| function.is_kernel());
    let helpers = Helpers::of(lowering);
    let varying = varying_functions(helpers.writing.iter().copied());
    let is_checked = crate::front::check::is_on(lowering);
    let mut program =
        Program { lowering, helpers, varying, for_one_block, passes_shared: false, is_checked };

    let pointed_to = module.definitions().into_iter().filter(|it| it.is_address_taken());
    let mut roots = Worklist::from_iter(module.kernels().into_iter().chain(pointed_to));
    while let Some(function) = roots.visit() {
        if program.helpers.writing.contains(&function) && launch_bounds::of(function) != Some(1) {
            roots.extend(program.keep_in_step(function));
        }
    }
    // Later passes would take a helper that has lost its last call for an entry point.
    if module.definitions().iter().any(|it| !it.is_kernel() && !it.has_uses()) {
        lowering.stock.run(module, "globaldce");
    }
}

impl Program<'_> {
    /// Returns the helpers that it could not look into.
    fn keep_in_step(&mut self, function: Function) -> Vec<Function> {
        // Most kernels need nothing, and keep their helpers.
        if function.calls().any(|call| self.helpers.can_inline(call)) {
            let copy = function.duplicate();
            self.helpers.inline_into(copy);
            let findings = self.examine(copy, function);
            copy.erase();
            if findings.waits.is_empty()
                && findings.barriers.is_empty()
                && findings.racing_loads.is_empty()
            {
                return findings.opaque_helpers;
            }
            self.helpers.inline_into(function);
        }
        let Findings { waits, barriers, racing_loads, opaque_helpers } =
            self.examine(function, function);
        racing_loads.into_iter().for_each(|load| load.set_volatile(true));
        for wait in waits {
            self.lowering
                .remark(wait, || "lanes of a warp wait here, since they may share memory".into());
            in_order(&Builder::before(wait), sync_active_lanes);
        }
        for place in barriers {
            let reason =
                "the block waits here, since a warp may overwrite what another still reads";
            self.lowering.remark(place, || reason.into());
            in_order(&Builder::before(place), barrier);
        }
        opaque_helpers
    }

    fn examine(&mut self, body: Function, function: Function) -> Findings {
        let loops = reducible_loops(self.lowering, body);
        let (is_for_one_block, is_helper) =
            (self.for_one_block.contains(&function), !function.is_kernel());
        // What a program marks as volatile, it may well reach by two names.
        let exchanges = |access: Instruction| {
            (access.is_volatile() && (is_for_one_block || is_helper))
                || (is_helper && self.passes_shared)
        };
        let Memory { mut accesses, constant_loads } =
            Memory::of(body, |call| self.helpers.is_opaque(call), exchanges);
        let mut findings =
            Findings { opaque_helpers: self.helpers.opaque_in(body), ..Findings::default() };
        self.passes_shared |=
            accesses.iter().any(|it| it.effect == Effect::Anything && it.may_be_shared());
        if accesses.len() < 2 && loops.all().next().is_none() {
            return findings;
        }
        accesses.retain(|access| loops.rank(access.instruction.block()).is_some());
        let parameters = vec![is_helper; function.parameter_count()];
        let divergence = Divergence::of(body, &parameters, &self.varying);
        let varying = divergence.varying_in_step(&loops);
        let options = self.lowering.options;
        let forms = Forms::new(&loops, &varying, &constant_loads, options.warp_size);
        let mut conflicts =
            Conflicts::new(forms, &loops, &accesses, is_for_one_block, options.lockstep);
        findings.waits = waits::place(Scope::Warp, &loops, &divergence, &accesses, &mut conflicts);
        // What follows hides races between warps, which the checker is to report.
        if self.is_checked {
            return findings;
        }
        // A barrier could keep a thread from one that is waiting for it.
        let may_wait = |it: &Access| {
            it.is_volatile_or_atomic()
                && !matches!(it.effect, Effect::Update(Update::Accumulate | Update::Limit))
        };
        if !is_helper
            && self.helpers.synchronizing.contains(&function)
            && !accesses.iter().any(may_wait)
        {
            findings.barriers =
                waits::place(Scope::Block, &loops, &divergence, &accesses, &mut conflicts);
            findings.barriers.retain(|place| !divergence.splits(place.block()));
        }
        if self.helpers.synchronizing.contains(&function) || !findings.waits.is_empty() {
            findings.racing_loads = races::racing_loads(body, &accesses, &varying, &mut conflicts);
        }
        findings
    }
}
