//! Brings helpers into their caller, where the origins of their pointers and indices show.

use hipspv_llvm::{Call, Function, Kinds, Opcode};

use crate::Set;
use crate::analysis::call_graph::{cycles, reaching, with_callers};
use crate::analysis::names::is_library_function;
use crate::front::{fold_pointer_casts, uninitialized};
use crate::lowering::Lowering;
use crate::vocabulary::{Collective, Operation};

/// How much of its helpers a kernel is seen with. The others are examined by themselves.
const MAX_INLINED_INSTRUCTIONS: usize = 20_000;

/// Each set has the functions that do so at any depth.
pub struct Helpers<'a> {
    lowering: &'a Lowering<'a>,
    recursive: Set<Function>,
    accessing: Set<Function>,
    pub writing: Set<Function>,
    pub synchronizing: Set<Function>,
}

impl<'a> Helpers<'a> {
    pub fn of(lowering: &'a Lowering<'a>) -> Self {
        use Opcode::{AtomicRmw, CmpXchg, Load, Store};
        let module = lowering.module;
        let mut writers =
            module.functions_with(Store | AtomicRmw | CmpXchg | Kinds::IRREGULAR_CALL);
        writers.extend(reaching(module, |it| {
            it.name_starts_with("llvm.mem") || Operation::of(it).is_some_and(Operation::is_atomic)
        }));
        let mut writing = with_callers(writers);
        writing.retain(|function| !function.is_declaration());
        Self {
            lowering,
            recursive: cycles(module).into_iter().flatten().collect(),
            accessing: with_callers(
                module.functions_with(Load).into_iter().chain(writing.iter().copied()),
            ),
            writing,
            synchronizing: reaching(module, |it| Collective::of(it).is_some()),
        }
    }

    pub fn can_inline(&self, call: Call) -> bool {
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
                && !is_library_function(callee)
        })
    }

    pub fn inline_into(&self, function: Function) {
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
        fold_pointer_casts::fold_in(function);
        uninitialized::replace_by_zeros(function);
    }

    pub fn is_opaque(&self, call: Call) -> bool {
        match call.called_function() {
            Some(callee) => {
                !callee.is_declaration()
                    && self.accessing.contains(&callee)
                    && !is_library_function(callee)
            }
            None => !call.callee().is_inline_assembly(),
        }
    }

    pub fn opaque_in(&self, function: Function) -> Vec<Function> {
        function
            .calls()
            .filter(|&call| self.is_opaque(call))
            .filter_map(Call::called_function)
            .collect()
    }
}
