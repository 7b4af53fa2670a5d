//! Finds the plain loads that steer control flow, and that may see another thread's store at any
//! time. Threads that read one address can then disagree, and part before a barrier.

use hipspv_llvm::{Function, Instruction, Opcode, Value};

use super::accesses::Access;
use super::conflicts::Conflicts;
use crate::Set;
use crate::analysis::worklist::closure;
use crate::vocabulary::{BARRIER, Operation};

/// Loads past this number are taken to race without a search, which keeps the time linear.
const MAX_SEARCHES: usize = 32;

pub fn racing_loads(
    function: Function,
    accesses: &[Access],
    varying: &Set<Value>,
    conflicts: &mut Conflicts,
) -> Vec<Instruction> {
    let conditions =
        function.find(Opcode::Br | Opcode::Switch).into_iter().filter_map(Instruction::condition);
    let steering = closure(conditions.filter(|it| !varying.contains(it)), |value: Value| {
        value.as_instruction().map(|it| it.operands()).unwrap_or_default()
    });
    let is_suspect = |&read: &usize| {
        let load = accesses[read].instruction;
        load.opcode() == Opcode::Load && steering.contains(&load.value())
    };
    let mut races = |(number, read): &(usize, usize)| {
        let load = &accesses[*read];
        if *number >= MAX_SEARCHES {
            return true;
        }
        // Barriers keep only the threads of one block in order.
        let is_guarded =
            load.is_only_shared() || conflicts.is_close(*read) || conflicts.is_in_own_part(*read);
        let unordered = is_guarded.then(|| between_barriers(load.instruction));
        accesses.iter().enumerate().any(|(write, access)| {
            access.writes()
                && access.may_share_object_with(load)
                && unordered.as_ref().is_none_or(|near| near.contains(&access.instruction))
                && conflicts.may_overlap(write, *read)
        })
    };
    let suspects = (0..accesses.len()).filter(is_suspect).enumerate();
    suspects.filter(&mut races).map(|(_, read)| accesses[read].instruction).collect()
}

/// What other threads may run between the same two barriers as `instruction`.
fn between_barriers(instruction: Instruction) -> Set<Instruction> {
    let is_barrier = |&it: &Instruction| Operation::called_by(it) == Some(BARRIER);
    let before = closure([instruction], |it| {
        let ends = || {
            it.block().predecessors().into_iter().filter_map(|block| block.terminator()).collect()
        };
        it.previous()
            .map_or_else(ends, |previous| vec![previous])
            .into_iter()
            .filter(|it| !is_barrier(it))
    });
    closure(before, |it| {
        let starts = || {
            it.successors().into_iter().filter_map(|block| block.instructions().next()).collect()
        };
        it.next().map_or_else(starts, |next| vec![next]).into_iter().filter(|it| !is_barrier(it))
    })
}
