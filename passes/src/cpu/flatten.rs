//! Inlines helpers into kernels. One that stays is called lane by lane.

use hipspv_llvm::{Call, Function, Slot, Space};

use super::forms::collective;
use crate::analysis::call_graph::{callees_first, reaching};
use crate::analysis::divergence::varying_functions;
use crate::analysis::names::is_library_function;
use crate::front::abort::followers;
use crate::lowering::Lowering;
use crate::vocabulary::Collective;
use crate::{Map, Set};

/// The instructions that a kernel may gain from copies that only make it faster.
const BUDGET: usize = 6000;
/// The same for helpers that synchronise, and so must be inlined.
const LIMIT: usize = 500_000;

pub fn run(lowering: &Lowering) {
    let module = lowering.module;
    let synchronizing = reaching(module, |it| Collective::of(it).is_some());
    let is_stepped = crate::front::debug_variables::is_on(module);
    let mut added: Map<Function, usize> = Map::default();
    // Callers first, so that the time is that of what the kernels gain.
    for helper in callees_first(module).into_iter().flatten().rev() {
        let must = synchronizing.contains(&helper);
        let stays = helper.attributes(Slot::Function).has("noinline")
            || is_library_function(helper)
            || (is_stepped && helper.has_debug_info());
        if helper.is_kernel() || (stays && !must) {
            continue;
        }
        let (size, calls) = (helper.instructions().count(), helper.call_sites());
        let is_moved = calls.len() == 1;
        for call in calls.into_iter().rev().filter(|call| call.function().is_kernel()) {
            let kernel = call.function();
            let total = added.entry(kernel).or_default();
            if !must && !is_moved && *total + size > BUDGET {
                continue;
            }
            *total += if is_moved { 0 } else { size };
            if (*total > LIMIT || !call.inline()) && must {
                let problem = format!(
                    "inlining the functions that synchronise would add more than {LIMIT} instructions"
                );
                return lowering.error(kernel, problem, "call them from fewer places");
            }
        }
        if helper.is_local() && !helper.has_uses() {
            helper.erase();
        }
    }
    lowering.stock.run(module, "globaldce");
    let kernels = module.kernels();
    lowering.stock.run_on(&kernels, "sroa");
    let varying = varying_functions(kernels.iter().copied());
    kernels.into_iter().for_each(|kernel| follow_aborts(lowering, kernel, &varying));
    if is_stepped {
        super::debug_lines::keep_variables(module);
    }
    for function in module.definitions() {
        lowering.stock.infer_address_spaces(function, Space::GENERIC);
    }
}

fn follow_aborts(lowering: &Lowering, kernel: Function, varying: &Set<Function>) {
    let wait = |call: Call| {
        let kind = collective(call)?;
        (kind != Collective::LaneId).then_some((call, kind))
    };
    followers::add_after(lowering, kernel, varying, kernel.calls().filter_map(wait).collect());
}
