//! Makes PoCL run a kernel's threads by the one of its two methods that can be made right.
//!
//! PoCL cuts a kernel into regions at its barriers, and puts a loop over the threads around each.
//! Its usual method adds barriers to loops on the strength of an unsound analysis, copies the rest
//! of the kernel for every barrier that may be skipped, runs thread 0 twice in a block one thread
//! wide, and repeats a load after a barrier rather than keep its value. The other method, "CBS",
//! takes any control flow as it is. PoCL chooses that for a kernel in which a loop with a barrier
//! has two exits, so each kernel that is at risk gets such a loop, where no launch reaches it:
//!
//! ```text
//! if (is PoCL && blockDim.x > 65535) { decoy loop; return; }
//! ```
//!
//! CBS has faults too, and PoCL optimises the kernel before it is cut, so what avoids them must
//! survive that. The block's size is filled in afterwards, and all that depends on it then folds.
//!
//! - It loses values that cross a barrier inside a loop. [`carry`] leaves it none to lose.
//! - It gives all threads one copy of a local variable that only one region uses, and still tells
//!   the vectoriser that they are independent. So the decoy uses each variable too, or has a
//!   `volatile` store, after which PoCL makes no such claim.
//! - A shuffle reads its buffer after its only barrier, so in a loop one thread overwrites what the
//!   next has yet to read. Such a call gets another barrier.
//!
//! The decoy also serves to keep [`shared`] variables in use.

mod carry;
mod guard;
mod regions;
mod shared;

use hipspv_llvm::{Block, Builder, Call, Function, Instruction, Opcode, Slot, Value};

use self::guard::Guard;
use self::regions::Regions;
use self::shared::SharedVariables;
use crate::Set;
use crate::analysis::builtins::{depends_on_sub_group_size, is_block_barrier, unqualified_name};
use crate::analysis::call_graph::with_callers;
use crate::analysis::regions::{components, reachable_from};
use crate::lower::control_flow;
use crate::lowering::Lowering;
use crate::rewrite::threads::barrier;

pub fn run(lowering: &Lowering) {
    let module = lowering.module;
    let waiting = with_callers(module.declarations().into_iter().filter(|&it| waits(it)));
    let with_variables = with_callers(functions_with_variables(lowering));
    let shared = SharedVariables::of(module);
    let mut at_risk = module.definitions();
    at_risk.retain(|&it| {
        waiting.contains(&it) || with_variables.contains(&it) || shared.may_go(it) || may_repeat(it)
    });
    for function in with_callers(at_risk) {
        if !function.is_kernel() && !waiting.contains(&function) {
            continue;
        }
        let guard = Guard::new(lowering, function);
        let mut kept = shared.to_keep_in(function);
        let mut threads_share_variables = with_variables.contains(&function);
        if waiting.contains(&function) {
            let added = separate_exchanges(function);
            carry::across_barriers(&guard, &Regions::of(function, guard.first, &waiting));
            added.into_iter().for_each(|barrier| guard.confine(barrier));
            kept.extend(function.find(Opcode::Alloca).into_iter().map(Value::from));
            threads_share_variables = callees(function).any(|it| with_variables.contains(&it));
        }
        guard.add_decoy(&kept, threads_share_variables);
        control_flow::order_blocks(function);
    }
}

fn callees(function: Function) -> impl Iterator<Item = Function> {
    function.calls().filter_map(Call::called_function)
}

/// Whether PoCL has a barrier in this built-in.
fn waits(declaration: Function) -> bool {
    let symbol = declaration.name();
    let name = unqualified_name(&symbol).unwrap_or(&symbol);
    let marks = ["work_group_", "wait_group_events", "__spirv_Group"];
    is_barrier(declaration)
        || marks.iter().any(|mark| name.contains(mark))
        || (depends_on_sub_group_size(&symbol) && !name.starts_with("get_"))
}

fn is_barrier(declaration: Function) -> bool {
    let symbol = declaration.name();
    is_block_barrier(&symbol) || symbol.contains("ControlBarrier")
}

/// Inlining gives a `byval` parameter a variable too.
fn functions_with_variables(lowering: &Lowering) -> Vec<Function> {
    let copies = |function: &Function| {
        let mut parameters = (0..function.parameter_count()).map(Slot::Parameter);
        !function.is_kernel() && parameters.any(|it| function.attributes(it).has("byval"))
    };
    let mut functions = lowering.module.functions_with(Opcode::Alloca);
    functions.extend(lowering.module.definitions().into_iter().filter(copies));
    functions
}

/// Whether the usual method may repeat a load even where there is no barrier: it adds some to
/// loops, and it takes a phi with one defined value for that value, to be computed at each use.
fn may_repeat(function: Function) -> bool {
    let mut passed: Set<Block> = Set::default();
    let mut goes_back = |block: Block| {
        passed.insert(block);
        block.successors().iter().any(|successor| passed.contains(successor))
    };
    let is_partly_undefined = |phi: &Instruction| phi.operands().iter().any(|it| it.is_undefined());
    function.entry().next().is_some()
        && (function.blocks().into_iter().any(&mut goes_back)
            || function.find(Opcode::Phi).iter().any(is_partly_undefined))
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
