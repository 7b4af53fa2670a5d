//! Raises the abort flag inside a loop that lanes leave in order to abort.
//!
//! Those lanes get their turn only when the loop has ended, which the others may never let it do.

use hipspv_llvm::{Block, Builder, Function, Opcode, Value};

use crate::Set;
use crate::analysis::loops::Loops;
use crate::cpu::forms::ABORT_FLAG_METADATA;

pub fn raise_early(function: Function) {
    let is_flag = |it: &Value| {
        it.as_instruction().is_some_and(|load| load.has_metadata_of(ABORT_FLAG_METADATA))
    };
    let mut raises = function.find(Opcode::Store);
    raises.retain(|store| is_flag(&store.operand(1)));
    let Some(flag) = raises.first().map(|store| store.operand(1)) else { return };
    let loops = Loops::of(function);
    let doomed = doomed(raises.iter().map(|store| store.block()).collect());
    let mut exits = Vec::new();
    for &target in &doomed {
        for block in target.predecessors().into_iter().filter(|it| !doomed.contains(it)) {
            let leaves = loops.innermost(block).is_some_and(|it| !loops.contains(it, target));
            let branch = block.terminator().filter(|it| leaves && it.opcode() == Opcode::Br);
            exits.extend(branch.map(|branch| (branch, block.successors()[0] == target)));
        }
    }
    for (branch, on_true) in exits {
        let (builder, condition) = (Builder::before(branch), branch.operand(0));
        builder.if_then(if on_true { condition } else { builder.not(condition) }, || {
            // The lanes put the true reason in its place when their turn comes.
            builder.store(function.context().i32(1), load_again(&builder, flag), 4);
        });
    }
}

/// The blocks from which every path comes to one of `found`.
fn doomed(mut found: Set<Block>) -> Set<Block> {
    let mut next = 0;
    while let Some(&block) = found.get_index(next) {
        for earlier in block.predecessors() {
            if earlier.successors().iter().all(|it| found.contains(it)) {
                found.insert(earlier);
            }
        }
        next += 1;
    }
    found
}

/// The optimiser may have moved the flag's load, and the steps to its address, past the loop.
fn load_again(builder: &Builder, value: Value) -> Value {
    let Some(instruction) = value.as_instruction() else { return value };
    let operands: Vec<Value> = value.operands().iter().map(|&it| load_again(builder, it)).collect();
    let copy = builder.duplicate(instruction);
    operands.into_iter().enumerate().for_each(|(index, it)| copy.set_operand(index, it));
    copy.value()
}
