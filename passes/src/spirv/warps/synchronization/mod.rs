//! Keeps CUDA's meaning for barriers and warp functions that only some threads reach.
//!
//! In CUDA a thread that has returned counts as arrived, and a warp's lanes exchange values
//! whatever the rest of the block does. OpenCL wants every work-item at the same barrier, and PoCL
//! builds sub-group operations from barriers. Neither CPU driver complains: they give wrong
//! numbers.
//!
//! Kernels whose collective calls are provably reached by all threads are left alone ([`survey`]).
//! In the others the helpers that make such calls are inlined, and from the last point that all
//! threads pass together each call becomes a [`stop`]: the thread saves its values ([`saved`]),
//! says where it will go on, and joins the others at a barrier that all of them reach
//! ([`machine`]).
//!
//! ```c
//! if (t >= n) return;          state = 0;
//! for (…) {                    do {
//!   before();                    switch (state) { …  before(); state = 1; break;
//!   __syncthreads();                             case 1: after(); …  state = RETURNED; }
//!   after();                     barrier();
//! }                            } while (some thread has not returned);
//! ```
//!
//! Lanes meet through shared memory ([`scheduler`]), so there the driver's sub-groups play no part.
//! Nor do they on a device that may end a sub-group with each row of the block ([`exchange`]).
//! Where the threads that meet are always at the same call ([`route`]), they need no scheduler: the
//! whole block passes every call, and each thread runs only its own part between them ([`convoy`]).
//!
//! A device that needs none of this runs a kernel's [`direct`] form instead.
//!
//! Calls must be direct by now, and aborts must have become returns.

mod convoy;
pub mod direct;
mod exchange;
mod inline;
mod machine;
mod order;
mod rounds;
mod route;
mod saved;
mod scheduler;
mod shared;
mod spans;
mod spins;
mod stages;
mod stop;
mod survey;

use hipspv_llvm::{Block, Builder, Call, Function, Space};

use crate::Set;
use crate::analysis::divergence::Divergence;
use crate::analysis::regions::{components, reachable_from};
use crate::diagnostic::quoted;
use crate::front::abort::followers;
use crate::lowering::Lowering;
use crate::rewrite::loops::reducible_loops;
use crate::rewrite::threads::Place;
use crate::vocabulary::Collective;
use survey::Survey;

pub fn run(lowering: &Lowering) {
    let Some(survey) = Survey::of(lowering) else { return };
    for kernel in inline::flatten(lowering, &survey) {
        log::info!("rewriting {}: it {}", quoted(kernel), survey.reason(kernel));
        lowering.remark(kernel, || format!("is rewritten, since it {}", survey.reason(kernel)));
        rewrite(lowering, &survey, kernel);
    }
    stop::erase_markers(lowering.module);
}

fn rewrite(lowering: &Lowering, survey: &Survey, kernel: Function) {
    kernel.remove_unreachable_blocks();
    // A pointer's origin no longer shows once it has been saved and restored.
    lowering.stock.run_on(&[kernel], "sroa");
    lowering.stock.infer_address_spaces(kernel, Space::GENERIC);
    let collectives = || kernel.calls().filter_map(|call| Some((call, survey.collective(call)?)));
    let waiting = collectives().filter(|&(_, collective)| survey.needs_all_threads(collective));
    followers::add_after(lowering, kernel, &survey.varying, waiting.collect());
    let direct_form = direct::copy(lowering, survey, kernel);

    let mut calls: Vec<(Call, Collective)> = collectives().collect();
    let has_warps = calls.iter().any(|(_, it)| it.is_warp_function() && *it != Collective::LaneId);
    let loops = has_warps.then(|| {
        stages::separate_returns(kernel.entry());
        reducible_loops(lowering, kernel)
    });
    let divergence = Divergence::of(kernel, &[], &survey.varying);
    // No thread comes back from any other block.
    calls.retain(|(call, _)| divergence.tree.node(call.block()).is_some());
    let unsafe_calls = calls.iter().filter(|&&(call, collective)| {
        let is_exchanged = survey.crosses_rows(kernel) && collective != Collective::LaneId;
        let is_apart = divergence.splits(call.block()) || collective == Collective::Yield;
        is_apart && (is_exchanged || survey.needs_all_threads(collective))
    });
    let unsafe_blocks: Set<Block> = unsafe_calls.map(|(call, _)| call.block()).collect();
    let loops = loops.filter(|_| !unsafe_blocks.is_empty());
    let routes = loops.and_then(|loops| route::plan(&loops, &divergence, &calls));
    direct_form.inspect(|&form| direct::finish(survey, form, routes.is_some()));
    let parting =
        last_common_block(kernel, &divergence, &unsafe_blocks).filter(|_| routes.is_none());
    let start = parting.map(|block| block.terminator().expect("the function is valid"));
    let apart: Set<Block> = match (&routes, parting) {
        (Some(routes), _) => routes.iter().flat_map(|route| route.blocks.iter().copied()).collect(),
        (None, Some(block)) => reachable_from(block).into_iter().skip(1).collect(),
        (None, None) => Set::default(),
    };
    let calls: Vec<_> =
        calls.into_iter().map(|(c, k)| (c, k, apart.contains(&c.block()))).collect();

    let place = Place::compute(&Builder::at_entry(kernel), lowering.options.warp_size);
    let memory = shared::Memory::new(lowering, place);
    // Intel's CPU driver can fail to compile a machine that also has sub-group operations.
    let avoids_sub_groups = !unsafe_blocks.is_empty() || survey.crosses_rows(kernel);
    let (mut stops, mut together) = (Vec::new(), Vec::new());
    for (call, collective, is_apart) in calls {
        if is_apart {
            stops.extend(stop::replace(&memory, call, collective));
        } else if avoids_sub_groups
            && collective.is_warp_function()
            && collective != Collective::OtherOfWarp
        {
            together.extend(stop::replace(&memory, call, collective));
        }
    }
    if let Some(routes) = routes {
        convoy::build(&routes, &stops);
        together.extend(std::mem::take(&mut stops));
    }
    let count = together.len();
    together.into_iter().for_each(|stop| exchange::in_place(&memory, stop));
    match start {
        Some(start) if !stops.is_empty() => _ = machine::build(&memory, start, stops),
        _ if !apart.is_empty() => machine::tidy(lowering, kernel, "lower-switch,", count),
        _ => {}
    }
}

/// The last block before any of `unsafe_blocks` that every thread runs exactly once. The code up
/// to its end can stay as it is.
fn last_common_block(
    kernel: Function,
    divergence: &Divergence,
    unsafe_blocks: &Set<Block>,
) -> Option<Block> {
    unsafe_blocks.first()?;
    let tree = &divergence.tree;
    let mut on_every_path = tree.node(kernel.entry())?;
    let mut last = None;
    for component in components(&reachable_from(kernel.entry())) {
        if component.blocks.iter().any(|block| unsafe_blocks.contains(block)) {
            break;
        }
        while let Some(block) = tree.block(on_every_path).filter(|b| component.blocks.contains(b)) {
            last = if component.is_cycle { last } else { Some(block) };
            on_every_path = tree.parent(on_every_path);
        }
    }
    last
}
