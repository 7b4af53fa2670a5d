//! Brings every collective call of the kernels to be rewritten into the kernel itself.

use hipspv_llvm::{Call, Function};

use super::survey::Survey;
use crate::diagnostic::quoted;
use crate::lowering::Lowering;
use crate::{Map, Set};

/// The most instructions that inlining may add to a kernel.
const MAX_ADDED_INSTRUCTIONS: u64 = 500_000;

/// Returns the kernels to rewrite, less those for which it has reported an error.
pub fn flatten(lowering: &Lowering, survey: &Survey) -> Set<Function> {
    let sizes = inlined_sizes(&survey.callers);
    let mut kernels = lowering.module.kernels();
    kernels.retain(|&kernel| survey.must_rewrite(kernel) && fits(lowering, kernel, &sizes));
    let kernels: Set<Function> = kernels.into_iter().collect();
    for &helper in sizes.keys().rev().filter(|function| !function.is_kernel()) {
        let mut calls = helper.call_sites();
        calls.retain(|call| kernels.contains(&call.function()));
        // From the last, since inlining moves the rest of the call's block.
        for call in calls.into_iter().rev() {
            if !call.inline() {
                let problem = format!("{} synchronises but cannot be inlined", quoted(helper));
                lowering.error(call, problem, "move the barrier or warp function to its caller");
            }
        }
        if helper.is_local() && !helper.has_uses() {
            helper.erase();
        }
    }
    kernels
}

fn fits(lowering: &Lowering, kernel: Function, sizes: &Map<Function, u64>) -> bool {
    let remedy = "let every thread of the block reach its barriers and warp functions";
    let problem = match sizes.get(&kernel) {
        Some(size) if size - kernel.instructions().count() as u64 <= MAX_ADDED_INSTRUCTIONS => {
            return true;
        }
        Some(_) => format!("would add more than {MAX_ADDED_INSTRUCTIONS} instructions"),
        None => "has no end, because they are recursive".to_owned(),
    };
    lowering.error(kernel, format!("inlining the functions that synchronise {problem}"), remedy);
    false
}

/// The size of each function with all the others inlined, callees first. Those that reach a
/// recursion are left out.
fn inlined_sizes(functions: &Set<Function>) -> Map<Function, u64> {
    let is_inner = |call: &Call| call.called_function().is_some_and(|f| functions.contains(&f));
    // The calls that are yet to be counted, and the size so far.
    let mut pending: Map<Function, (usize, u64)> = functions
        .iter()
        .map(|&f| (f, (f.calls().filter(is_inner).count(), f.instructions().count() as u64)))
        .collect();
    let leaves = pending.iter().filter(|(_, (calls, _))| *calls == 0);
    let mut sizes: Map<Function, u64> = leaves.map(|(&f, &(_, size))| (f, size)).collect();
    let mut next = 0;
    while let Some((&callee, &size)) = sizes.get_index(next) {
        for caller in callee.call_sites().into_iter().map(|call| call.function()) {
            let (calls, total) = &mut pending[&caller];
            (*calls, *total) = (*calls - 1, total.saturating_add(size));
            if *calls == 0 {
                sizes.insert(caller, *total);
            }
        }
        next += 1;
    }
    sizes
}
