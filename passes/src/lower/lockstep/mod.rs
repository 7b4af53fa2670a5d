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
//! 3. [`conflicts`] asks the [`solver`] whether two of them can be equal in two lanes.
//! 4. [`waits`] places a wait between each such pair.
//!
//! The same facts show which plain loads may differ between threads ([`races`]), and those become
//! volatile. Variables must be in registers by now.

pub mod accesses;
mod conflicts;
mod forms;
mod objects;
mod polynomial;
mod races;
mod solver;
mod unknowns;
mod waits;

use hipspv_llvm::{Builder, Call, Function, Instruction, Opcode};

use crate::Set;
use crate::analysis::builtins::unqualified_name;
use crate::analysis::call_graph::{cycles, with_callers};
use crate::analysis::divergence::{Divergence, varying_functions};
use crate::analysis::worklist::Worklist;
use crate::lower::synchronization::collective::Collective;
use crate::lower::{pointer_casts, uninitialized};
use crate::lowering::Lowering;
use crate::rewrite::loops::reducible_loops;
use crate::rewrite::threads::{in_order, sync_active_lanes};
use accesses::Memory;
use conflicts::Conflicts;
use forms::Forms;

/// How much of its helpers a kernel is seen with. The others are examined by themselves.
const MAX_INLINED_INSTRUCTIONS: usize = 20_000;

struct Program<'a> {
    lowering: &'a Lowering<'a>,
    varying: Set<Function>,
    recursive: Set<Function>,
    /// The functions that reach each of these.
    accessing: Set<Function>,
    writing: Set<Function>,
    reading_block_index: Set<Function>,
    reading_thread_index: Set<Function>,
    synchronizing: Set<Function>,
}

#[derive(Default)]
struct Findings {
    waits: Set<Instruction>,
    racing_loads: Vec<Instruction>,
}

pub fn run(lowering: &Lowering) {
    let program = Program::of(lowering);
    let mut roots = lowering.module.definitions();
    roots.retain(|function| function.is_kernel() || function.is_address_taken());
    let mut roots = Worklist::from_iter(roots);
    while let Some(function) = roots.visit() {
        if program.writing.contains(&function) {
            roots.extend(program.keep_in_step(function));
        }
    }
}

impl<'a> Program<'a> {
    fn of(lowering: &'a Lowering<'a>) -> Self {
        use Opcode::{AtomicRmw, CmpXchg, Load, Store};
        let module = lowering.module;
        let declared = |test: &dyn Fn(Function) -> bool| {
            module.declarations().into_iter().filter(|&it| test(it)).collect::<Vec<_>>()
        };
        let reaching = |names: &[&str]| {
            with_callers(declared(&|it| {
                unqualified_name(&it.name()).is_some_and(|name| names.contains(&name))
            }))
        };
        let copies = declared(&|it| {
            it.name_starts_with("llvm.mem") || crate::analysis::builtins::is_atomic(&it.name())
        });
        let writers =
            module.functions_with(Store | AtomicRmw | CmpXchg | hipspv_llvm::Kinds::IRREGULAR_CALL);
        let writing = with_callers(writers.into_iter().chain(copies));
        Self {
            lowering,
            varying: varying_functions(writing.iter().copied().filter(|it| !it.is_declaration())),
            recursive: cycles(module).into_iter().flatten().collect(),
            accessing: with_callers(
                module.functions_with(Load).into_iter().chain(writing.iter().copied()),
            ),
            writing,
            reading_block_index: reaching(&["get_group_id", "get_global_id"]),
            reading_thread_index: reaching(&[
                "get_local_id",
                "get_global_id",
                "get_sub_group_local_id",
            ]),
            synchronizing: with_callers(declared(&|it| Collective::of(it).is_some())),
        }
    }

    /// Returns the helpers that it could not look into.
    fn keep_in_step(&self, function: Function) -> Vec<Function> {
        let traits = Traits {
            is_for_one_block: function.is_kernel()
                && self.reading_thread_index.contains(&function)
                && !self.reading_block_index.contains(&function),
            synchronizes: self.synchronizing.contains(&function),
        };
        // Most kernels need nothing, and keep their helpers.
        if function.calls().any(|call| self.can_inline(call)) {
            let copy = function.duplicate();
            self.inline_helpers(copy);
            let (findings, helpers) = (self.examine(copy, traits), self.opaque_helpers(copy));
            copy.erase();
            if findings.waits.is_empty() && findings.racing_loads.is_empty() {
                return helpers;
            }
            self.inline_helpers(function);
        }
        let Findings { waits, racing_loads } = self.examine(function, traits);
        racing_loads.into_iter().for_each(|load| load.set_volatile(true));
        for wait in waits {
            self.lowering
                .remark(wait, || "lanes of a warp wait here, since they may share memory".into());
            in_order(&Builder::before(wait), sync_active_lanes);
        }
        self.opaque_helpers(function)
    }

    fn can_inline(&self, call: Call) -> bool {
        call.called_function().is_some_and(|callee| {
            let gives_index = callee.return_type().int_width().is_some()
                || callee.return_type().space().is_some();
            let matters = gives_index
                || self.accessing.contains(&callee)
                || self.synchronizing.contains(&callee);
            matters
                && !callee.is_declaration()
                && !callee.is_kernel()
                && !self.recursive.contains(&callee)
                && callee.value_type() == call.function_type()
                && !callee.value_type().is_variadic()
                && !callee.name_starts_with(LIBRARY_PREFIX)
        })
    }

    fn inline_helpers(&self, function: Function) {
        let mut budget = MAX_INLINED_INSTRUCTIONS;
        loop {
            let calls: Vec<Call> = function.calls().filter(|&call| self.can_inline(call)).collect();
            let before = budget;
            // From the last, since inlining moves the rest of the call's block.
            for call in calls.into_iter().rev() {
                let callee = call.called_function().expect("it can be inlined");
                let size = callee.instructions().take(budget + 1).count();
                if size <= budget && call.inline() {
                    budget -= size;
                }
            }
            if budget == before {
                break;
            }
        }
        self.lowering.stock.run_on(&[function], "sroa");
        pointer_casts::fold_in(function);
        uninitialized::replace_by_zeros(function);
    }

    fn is_opaque(&self, call: Call) -> bool {
        match call.called_function() {
            Some(callee) => {
                !callee.is_declaration()
                    && self.accessing.contains(&callee)
                    && !callee.name_starts_with(LIBRARY_PREFIX)
            }
            None => !call.callee().is_inline_assembly(),
        }
    }

    fn opaque_helpers(&self, function: Function) -> Vec<Function> {
        function
            .calls()
            .filter(|&call| self.is_opaque(call))
            .filter_map(Call::called_function)
            .collect()
    }

    fn examine(&self, function: Function, traits: Traits) -> Findings {
        let loops = reducible_loops(self.lowering, function);
        let Memory { mut accesses, constant_loads } =
            Memory::of(function, |call| self.is_opaque(call));
        accesses.retain(|access| loops.rank(access.instruction.block()).is_some());
        if accesses.len() < 2 && loops.all().next().is_none() {
            return Findings::default();
        }
        let parameters = vec![!function.is_kernel(); function.parameter_count()];
        let divergence = Divergence::of(function, &parameters, &self.varying);
        let varying = divergence.varying_in_step(&loops);
        let forms = Forms::new(&loops, &varying, &constant_loads, self.lowering.options.warp_size);
        let mut conflicts = Conflicts::new(
            forms,
            &loops,
            &accesses,
            traits.is_for_one_block,
            self.lowering.options.lockstep,
        );
        let waits = waits::place(&loops, &divergence, &accesses, &mut conflicts);
        let mut racing_loads = Vec::new();
        if traits.synchronizes || !waits.is_empty() {
            racing_loads = races::racing_loads(function, &accesses, &varying, &mut conflicts);
        }
        Findings { waits, racing_loads }
    }
}

/// The device library's own functions, such as the heap's, are right in any order of the lanes.
pub const LIBRARY_PREFIX: &str = "__hipspv_";

#[derive(Clone, Copy)]
struct Traits {
    /// A kernel that tells its threads apart, but not its blocks.
    is_for_one_block: bool,
    synchronizes: bool,
}
