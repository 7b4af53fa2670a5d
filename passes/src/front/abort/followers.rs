//! Ends the other threads of a launch in which one has aborted. They read the flag and return.

use hipspv_llvm::{Block, Builder, Call, Function, Instruction, Linkage, Opcode, Space, Value};

use super::is_flag;
use crate::Set;
use crate::analysis::call_graph::reaching;
use crate::analysis::divergence::Divergence;
use crate::analysis::induction::counters;
use crate::analysis::loops::Loops;
use crate::analysis::worklist::closure;
use crate::lowering::Lowering;
use crate::rewrite::hidden::PROVIDER_PREFIX;
use crate::rewrite::threads::{Place, barrier};
use crate::vocabulary::Collective;

/// Gives kernels that can abort their checks at the start and in loops.
pub fn add(lowering: &Lowering, kernels: &[Function]) {
    let waiting = reaching(lowering.module, |it| Collective::of(it).is_some());
    for &kernel in kernels {
        if waiting.contains(&kernel) {
            check_together(lowering, kernel);
        } else {
            check_alone(lowering, kernel);
        }
    }
}

fn check_alone(lowering: &Lowering, kernel: Function) {
    let loops = Loops::of(kernel);
    let endless = loops.all().filter(|&it| counters(&loops, it, Value::is_constant).is_empty());
    let starts: Vec<_> = endless.filter_map(|it| loops.header(it).first_non_phi()).collect();
    for start in starts {
        let builder = Builder::before(start);
        return_if(&builder, builder.ne(read_flag(lowering, &builder), 0));
    }
    let builder = at_start(kernel);
    return_if(&builder, builder.ne(read_flag(lowering, &builder), 0));
}

/// One thread reads the flag for all, so that they still reach each barrier together.
fn check_together(lowering: &Lowering, kernel: Function) {
    let (builder, int) = (at_start(kernel), lowering.types.int(32));
    let seen = lowering.module.add_variable("hipspv.aborted", int, Space::LOCAL);
    seen.set_initializer(int.poison());
    seen.set_linkage(Linkage::Internal);
    seen.set_alignment(4);
    let is_first = builder.eq(Place::compute(&builder, lowering.options.warp_size).thread, 0);
    builder.if_then(is_first, || _ = builder.store(read_flag(lowering, &builder), seen.value(), 4));
    barrier(&builder);
    return_if(&builder, builder.ne(builder.load(int, seen.value(), 4), 0));
}

/// Adds a check after each of `calls` that another thread may make after an abort. The kernel's
/// helpers that synchronise are inlined by now.
pub fn add_after(
    lowering: &Lowering,
    kernel: Function,
    varying: &Set<Function>,
    mut calls: Vec<(Call, Collective)>,
) {
    let mut raises = kernel.find(Opcode::Store);
    raises.retain(|store| is_flag(store.operand(1)));
    if raises.is_empty() {
        return;
    }
    // Where the whole block aborts at once, only other blocks are left, and only a spin waits for one.
    let divergence = Divergence::of(kernel, &[], varying);
    let apart =
        raises.into_iter().map(Instruction::block).filter(|&block| divergence.splits(block));
    let deciding = closure(apart, |block| match block.successors().len() {
        0 | 1 => block.predecessors(),
        _ => Vec::new(),
    });
    let after = closure(deciding.iter().flat_map(|block| block.successors()), Block::successors);
    calls.retain(|&(call, collective)| {
        collective == Collective::Yield || after.contains(&call.block())
    });
    for (call, _) in calls {
        let builder = Builder::after(*call);
        return_if(&builder, builder.ne(read_flag(lowering, &builder), 0));
    }
}

/// After what the kernel provides to its helpers, which must stay in its first block.
fn at_start(kernel: Function) -> Builder {
    let provides = |it: &Instruction| {
        it.as_call().is_some_and(|call| call.callee().name_starts_with(PROVIDER_PREFIX))
    };
    kernel
        .entry()
        .instructions()
        .filter(provides)
        .last()
        .map_or_else(|| Builder::at_entry(kernel), Builder::after)
}

fn read_flag(lowering: &Lowering, builder: &Builder) -> Value {
    let word =
        builder.load(lowering.types.int(32), lowering.contract.abort_flag(lowering, builder), 4);
    word.as_instruction().expect("it is a load").set_volatile(true);
    word
}

fn return_if(builder: &Builder, condition: Value) {
    let rest = builder.cut();
    let follow = builder.block().new_block_after("follow");
    builder.branch_if(condition, follow, rest);
    Builder::at_end(follow).ret(None);
}
