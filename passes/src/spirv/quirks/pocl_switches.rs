//! PoCL 7.1 crashes on a barrier in an arm of a `switch`, even one that all threads take. It copes
//! with the same choice made by branches.

use hipspv_llvm::{Block, Function, Instruction, Opcode};

use crate::Set;
use crate::analysis::call_graph::with_callers;
use crate::analysis::regions::PostDominators;
use crate::lowering::Lowering;
use crate::vocabulary::Collective;

pub fn run(lowering: &Lowering) {
    let mut functions = lowering.module.functions_with(Opcode::Switch);
    if functions.is_empty() {
        return;
    }
    let declarations = lowering.module.declarations().into_iter();
    let waits =
        |&function: &Function| Collective::of(function).is_some_and(|c| c != Collective::LaneId);
    let waiting = with_callers(declarations.filter(waits));
    functions.retain(|function| waiting.contains(function));
    functions.retain(|&function| {
        let mut calls =
            arms(function).into_iter().flat_map(Block::instructions).filter_map(|i| i.as_call());
        calls.any(|call| call.called_function().is_some_and(|callee| waiting.contains(&callee)))
    });
    lowering.stock.run_on(&functions, "lower-switch");
}

/// The blocks between each `switch` and the point where its paths meet.
fn arms(function: Function) -> Set<Block> {
    let mut arms = Set::default();
    let tree = PostDominators::of(function);
    for switch in function.find(Opcode::Switch).into_iter().map(Instruction::block) {
        // An outer switch's arms hold this one's.
        if arms.contains(&switch) {
            continue;
        }
        let join = tree.node(switch).and_then(|node| tree.block(tree.parent(node)));
        let mut pending = switch.successors();
        while let Some(block) = pending.pop() {
            if Some(block) != join && arms.insert(block) {
                pending.extend(block.successors());
            }
        }
    }
    arms
}
