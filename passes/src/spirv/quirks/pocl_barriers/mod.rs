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
//! - It loses values that cross a barrier inside a loop. `hip-tile-addresses` leaves it none to lose.
//! - It gives all threads one copy of a local variable that only one region uses, and still tells
//!   the vectoriser that they are independent. So the decoy uses each variable too, or has a
//!   `volatile` store, after which PoCL makes no such claim.
//!
//! The decoy also serves to keep [`shared`] variables in use.

mod decoy;
mod shared;

use hipspv_llvm::{Block, Call, Function, Instruction, Opcode, Slot, Value};

use self::shared::SharedVariables;
use super::pocl::guard::Guard;
use super::pocl::waits::waiting_functions;
use crate::Set;
use crate::analysis::call_graph::with_callers;
use crate::lowering::Lowering;
use crate::spirv::control_flow;

pub fn run(lowering: &Lowering) {
    let module = lowering.module;
    let waiting = waiting_functions(module);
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
            kept.extend(function.find(Opcode::Alloca).into_iter().map(Value::from));
            threads_share_variables = callees(function).any(|it| with_variables.contains(&it));
        }
        decoy::add(&guard, &kept, threads_share_variables);
        control_flow::order_blocks(function);
    }
}

fn callees(function: Function) -> impl Iterator<Item = Function> {
    function.calls().filter_map(Call::called_function)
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
