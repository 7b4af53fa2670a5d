//! To save keeping a value across a barrier, PoCL 7 computes it again afterwards, even if that
//! repeats a load from memory which has changed since. It adds barriers of its own to loops.
//!
//! Our compiler's modules avoid that themselves. This is for those of release 0.1.0 and of other
//! compilers: it makes their loads volatile, which PoCL does not repeat, nor vectorise.

use crate::binary::instructions::{HEADER_WORDS, Id, Instruction, damaged, walk};
use crate::error::Result;
use spirv::{MemoryAccess, Op, StorageClass};
use std::collections::{HashMap, HashSet};

const INPUT: u32 = StorageClass::Input as u32;
const VOLATILE: u32 = MemoryAccess::VOLATILE.bits();

/// Leaves alone the kernels that have neither a barrier nor a loop.
pub fn forbid(module: &[u32]) -> Result<Vec<u32>> {
    let functions = functions_at_risk(module)?;
    let mut output = module.get(..HEADER_WORDS).ok_or_else(damaged)?.to_vec();
    let (mut is_at_risk, mut built_ins) = (false, HashSet::new());
    walk(module, |Instruction { op, operands }, first| {
        let start = output.len();
        output.push(first);
        output.extend(operands);
        // The number of operands before the optional mask.
        let fixed = match (op, operands) {
            (Some(Op::Function), [_, id, ..]) => {
                is_at_risk = functions.contains(id);
                return Ok(());
            }
            (Some(Op::Variable), &[_, id, INPUT, ..]) => {
                built_ins.insert(id);
                return Ok(());
            }
            (Some(Op::Load), [_, _, pointer, ..]) if !built_ins.contains(pointer) => 3,
            (Some(Op::CopyMemorySized), [_, _, _, ..]) => 3,
            (Some(Op::CopyMemory), [_, _, ..]) => 2,
            _ => return Ok(()),
        };
        if is_at_risk && operands.len() == fixed {
            output[start] += 1 << 16;
            output.push(VOLATILE);
        } else if is_at_risk {
            output[start + 1 + fixed] |= VOLATILE;
        }
        Ok(())
    })?;
    Ok(output)
}

/// The functions that may run in one kernel with a barrier or a loop.
fn functions_at_risk(module: &[u32]) -> Result<HashSet<Id>> {
    let (mut callers, mut callees) = (Calls::new(), Calls::new());
    let (mut function, mut labels, mut found) = (0, HashSet::new(), HashSet::new());
    walk(module, |Instruction { op, operands }, _| {
        let targets = match (op, operands) {
            (Some(Op::Branch), targets) | (Some(Op::Switch), [_, targets @ ..]) => targets,
            (Some(Op::BranchConditional), [_, targets @ ..]) => targets,
            _ => &[],
        };
        match (op, operands) {
            (Some(Op::Function), &[_, id, ..]) => function = id,
            (Some(Op::Label), &[id]) => _ = labels.insert(id),
            (Some(Op::FunctionCall), &[_, _, callee, ..]) => {
                callers.entry(callee).or_default().push(function);
                callees.entry(function).or_default().push(callee);
            }
            _ if op.is_some_and(waits) || targets.iter().any(|it| labels.contains(it)) => {
                found.insert(function);
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(reached(reached(found, &callers), &callees))
}

type Calls = HashMap<Id, Vec<Id>>;

fn reached(mut found: HashSet<Id>, calls: &Calls) -> HashSet<Id> {
    let mut pending: Vec<Id> = found.iter().copied().collect();
    while let Some(function) = pending.pop() {
        let next = calls.get(&function).into_iter().flatten();
        pending.extend(next.filter(|&&it| found.insert(it)));
    }
    found
}

/// Whether PoCL has a barrier in this instruction.
fn waits(op: Op) -> bool {
    let families = [
        (Op::ControlBarrier, Op::ControlBarrier),
        (Op::GroupAsyncCopy, Op::GroupSMax),
        (Op::GroupNonUniformElect, Op::GroupNonUniformQuadSwap),
        (Op::SubgroupShuffleINTEL, Op::SubgroupShuffleXorINTEL),
    ];
    families.iter().any(|&(first, last)| (first as u32..=last as u32).contains(&(op as u32)))
}
