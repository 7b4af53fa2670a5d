//! Keeps warps in step where a program counts on it: lanes that pass values through `volatile`
//! shared memory, with no `__syncwarp()` between them.
//!
//! ```c
//! volatile int *v = tile;
//! if (t < 32) { v[t] += v[t + 32]; v[t] += v[t + 16]; … }
//! ```
//!
//! CUDA no longer promises this, but NVIDIA's hardware gives it, and the idiom is everywhere. PoCL
//! runs one thread after another. So the lanes that are together wait for each other between two
//! accesses that may conflict, which `hip-synchronization` then makes work on every driver.

use hipspv_abi::symbols::SYNC_LANES_FUNCTION;
use hipspv_llvm::{Block, Builder, Function, Instruction, Opcode, Space, Value};

use crate::analysis::builtins::unqualified_name;
use crate::lowering::Lowering;
use crate::rewrite::threads::sync_active_lanes;
use crate::{Map, Set};

/// Kinds of access to shared memory, as bits.
type Kinds = u8;
const LOAD: Kinds = 1;
const STORE: Kinds = 2;
const VOLATILE_LOAD: Kinds = 4;
const VOLATILE_STORE: Kinds = 8;
const VOLATILE: Kinds = VOLATILE_LOAD | VOLATILE_STORE;
const ALL: Kinds = LOAD | STORE | VOLATILE;

pub fn run(lowering: &Lowering) {
    for function in lowering.module.definitions() {
        let is_volatile = |each: Instruction| each.is_volatile() && kind_of(each) & VOLATILE != 0;
        if !function.instructions().any(is_volatile) {
            continue;
        }
        // A helper cannot see what its callers do before and after.
        if function.is_kernel() && conflicts(function, VOLATILE).is_empty() {
            continue;
        }
        log::info!("keeping warps in step in {function:?}");
        for access in conflicts(function, ALL) {
            sync_active_lanes(&Builder::before(access));
        }
    }
}

fn kind_of(instruction: Instruction) -> Kinds {
    let kind = match (instruction.opcode(), instruction.is_volatile()) {
        (Opcode::Load, false) => LOAD,
        (Opcode::Load, true) => VOLATILE_LOAD,
        (Opcode::Store, false) => STORE,
        (Opcode::Store, true) => VOLATILE_STORE,
        _ => return 0,
    };
    if instruction.accessed_pointer().is_some_and(may_be_shared) { kind } else { 0 }
}

/// Whether the pointer comes from shared memory, or from a helper's caller.
fn may_be_shared(pointer: Value) -> bool {
    let mut pointers: Set<Value> = [pointer].into_iter().collect();
    let mut next = 0;
    while let Some(&pointer) = pointers.get_index(next) {
        next += 1;
        match (pointer.ty().space(), pointer.operator()) {
            (Some(Space::LOCAL), _) => return true,
            (Some(Space::GENERIC), Some(Opcode::GetElementPtr | Opcode::AddrSpaceCast)) => {
                pointers.insert(pointer.operand(0));
            }
            (Some(Space::GENERIC), Some(Opcode::Phi | Opcode::Select)) => {
                pointers.extend(pointer.operands());
            }
            (Some(Space::GENERIC), _) if pointer.parameter_of().is_some() => return true,
            _ => {}
        }
    }
    false
}

/// The earlier kinds that an access must wait for: one of the two is volatile, and one writes.
fn conflicts_of(kind: Kinds) -> Kinds {
    match kind {
        LOAD => VOLATILE_STORE,
        STORE => VOLATILE,
        VOLATILE_LOAD => STORE | VOLATILE_STORE,
        _ => ALL,
    }
}

fn synchronizes(instruction: Instruction) -> bool {
    instruction.as_call().and_then(|call| call.called_function()).is_some_and(|callee| {
        let symbol = callee.name();
        let barriers = ["barrier", "work_group_barrier", "sub_group_barrier"];
        symbol == SYNC_LANES_FUNCTION
            || unqualified_name(&symbol).is_some_and(|name| barriers.contains(&name))
    })
}

/// For each block, the kinds that may have happened since the program last synchronised.
fn pending_at_entry(function: Function) -> Map<Block, Kinds> {
    let from_caller = if function.is_kernel() { 0 } else { ALL };
    let mut pending: Map<Block, Kinds> = [(function.entry(), from_caller)].into_iter().collect();
    let mut changed = vec![function.entry()];
    while let Some(block) = changed.pop() {
        let step = |kinds, each| if synchronizes(each) { 0 } else { kinds | kind_of(each) };
        let at_end = block.instructions().fold(pending[&block], step);
        for successor in block.successors() {
            let before = pending.get(&successor).copied();
            let after = before.unwrap_or(0) | at_end;
            if before != Some(after) {
                pending.insert(successor, after);
                changed.push(successor);
            }
        }
    }
    pending
}

/// The instructions before which lanes must wait, counting only accesses of the `considered` kinds.
fn conflicts(function: Function, considered: Kinds) -> Vec<Instruction> {
    let mut found = Vec::new();
    for (block, inherited) in pending_at_entry(function) {
        // Within a block the same lanes run every access, and one address is a lane's own.
        let (mut elsewhere, mut latest): (Kinds, Option<(Value, Kinds)>) = (inherited, None);
        for instruction in block.instructions() {
            let kind = kind_of(instruction) & considered;
            if let Some(pointer) = instruction.accessed_pointer().filter(|_| kind != 0) {
                let mut here = 0;
                match latest {
                    Some((same, kinds)) if same == pointer => here = kinds,
                    Some((_, kinds)) => elsewhere |= kinds,
                    None => {}
                }
                if elsewhere & considered & conflicts_of(kind) != 0 {
                    found.push(instruction);
                    (elsewhere, here) = (0, 0);
                }
                latest = Some((pointer, here | kind));
            } else if synchronizes(instruction) {
                (elsewhere, latest) = (0, None);
            } else if instruction.opcode() == Opcode::Ret && !function.is_kernel() {
                found.push(instruction);
            }
        }
    }
    found
}
