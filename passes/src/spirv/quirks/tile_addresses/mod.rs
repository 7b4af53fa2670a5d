//! Brings values across barriers for PoCL, which loses some and saves the rest slowly.
//!
//! Indices and the addresses of tiles are computed again after each barrier, and other values go
//! through variables: see [`carry`].
//!
//! PoCL's shuffles read their buffer after their only barrier, so in a loop one thread overwrites
//! what the next has yet to read. Such a call first gets another barrier.

mod carry;
mod regions;

use hipspv_llvm::{Builder, Function, Instruction};

use self::regions::Regions;
use super::pocl::guard::Guard;
use super::pocl::waits::{is_barrier, waiting_functions, waits};
use crate::analysis::regions::{components, reachable_from};
use crate::lowering::Lowering;
use crate::rewrite::threads::barrier;
use crate::spirv::control_flow;

pub fn run(lowering: &Lowering) {
    let waiting = waiting_functions(lowering.module);
    for &function in waiting.iter().filter(|it| !it.is_declaration()) {
        let guard = Guard::new(lowering, function);
        let added = separate_exchanges(function);
        carry::across_barriers(&guard, &Regions::of(function, guard.first, &waiting));
        added.into_iter().for_each(|barrier| guard.confine(barrier));
        control_flow::order_blocks(function);
    }
}

/// Adds a barrier after each exchange that may be repeated with no other wait in between, and
/// returns those. A helper may be called in a loop.
fn separate_exchanges(function: Function) -> Vec<Instruction> {
    let mut parts = components(&reachable_from(function.entry()));
    parts.retain(|part| part.is_cycle || !function.is_kernel());
    let mut added = Vec::new();
    for block in parts.into_iter().flat_map(|part| part.blocks) {
        let calls =
            block.instructions().filter_map(|it| Some((it, it.as_call()?.called_function()?)));
        let waiting: Vec<_> = calls.filter(|&(_, it)| it.is_declaration() && waits(it)).collect();
        if let [(call, callee)] = waiting[..]
            && !is_barrier(callee)
        {
            barrier(&Builder::after(call));
            added.extend(call.next());
        }
    }
    added
}
