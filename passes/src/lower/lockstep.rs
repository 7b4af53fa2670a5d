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
//!
//! Code written for AMD's GPUs often leaves out `volatile` too. It looks like a thread's own use of
//! shared memory, which waiting would slow severalfold, so it takes the option `lockstep=shared`.

use hipspv_abi::symbols::SYNC_LANES_FUNCTION;
use hipspv_llvm::{Block, Builder, Function, Instruction, Kinds, Opcode, Space, Value};

use crate::analysis::builtins::{is_block_barrier, is_warp_barrier};
use crate::analysis::worklist::closure;
use crate::lowering::Lowering;
use crate::rewrite::threads::sync_active_lanes;
use crate::{Map, Set};

/// Kinds of access to shared memory, as bits.
type Accesses = u8;
const LOAD: Accesses = 1;
const STORE: Accesses = 2;
const VOLATILE_LOAD: Accesses = 4;
const VOLATILE_STORE: Accesses = 8;
const VOLATILE: Accesses = VOLATILE_LOAD | VOLATILE_STORE;
const ALL: Accesses = LOAD | STORE | VOLATILE;

pub fn run(lowering: &Lowering) {
    let all_are_volatile = lowering.options.lockstep_on_all_shared;
    let watched = if all_are_volatile { Opcode::Load | Opcode::Store } else { Kinds::VOLATILE };
    for function in lowering.module.functions_with(watched) {
        let shared = SharedPointers::of(function, all_are_volatile);
        if function.find(watched).into_iter().all(|access| shared.kind_of(access) == 0) {
            continue;
        }
        // A helper cannot see what its callers do before and after.
        if function.is_kernel() && conflicts(function, &shared, VOLATILE).is_empty() {
            continue;
        }
        log::info!("keeping warps in step in {function:?}");
        lowering.remark(function, || "warps are kept in step around volatile shared memory".into());
        for access in conflicts(function, &shared, ALL) {
            sync_active_lanes(&Builder::before(access));
        }
    }
}

struct SharedPointers {
    /// A function's generic pointers that may come from shared memory, or from a helper's caller.
    generic: Set<Value>,
    all_are_volatile: bool,
}

impl SharedPointers {
    fn of(function: Function, all_are_volatile: bool) -> Self {
        let is_derived = |value: &Value| {
            use Opcode::*;
            value.ty().space() == Some(Space::GENERIC)
                && matches!(value.operator(), Some(GetElementPtr | AddrSpaceCast | Phi | Select))
        };
        let mut roots = function.parameters();
        roots.retain(|parameter| parameter.ty().space() == Some(Space::GENERIC));
        let derived = function.instructions().map(Value::from).filter(is_derived);
        roots.extend(derived.filter(|each| each.operands().into_iter().any(is_plainly_shared)));
        let generic = closure(roots, |pointer| pointer.users().into_iter().filter(is_derived));
        Self { generic, all_are_volatile }
    }

    fn kind_of(&self, instruction: Instruction) -> Accesses {
        let kind = match (instruction.opcode(), self.all_are_volatile || instruction.is_volatile())
        {
            (Opcode::Load, false) => LOAD,
            (Opcode::Load, true) => VOLATILE_LOAD,
            (Opcode::Store, false) => STORE,
            (Opcode::Store, true) => VOLATILE_STORE,
            _ => return 0,
        };
        let is_shared = |pointer| self.generic.contains(&pointer) || is_plainly_shared(pointer);
        if instruction.accessed_pointer().is_some_and(is_shared) { kind } else { 0 }
    }
}

fn is_plainly_shared(mut pointer: Value) -> bool {
    while pointer.is_constant_expression() && pointer.ty().space() == Some(Space::GENERIC) {
        pointer = pointer.operand(0);
    }
    pointer.ty().space() == Some(Space::LOCAL)
}

/// The earlier kinds that an access must wait for: one of the two is volatile, and one writes.
fn conflicts_of(kind: Accesses) -> Accesses {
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
        symbol == SYNC_LANES_FUNCTION || is_block_barrier(&symbol) || is_warp_barrier(&symbol)
    })
}

/// For each block, the kinds that may have happened since the program last synchronised.
fn pending_at_entry(function: Function, shared: &SharedPointers) -> Map<Block, Accesses> {
    let from_caller = if function.is_kernel() { 0 } else { ALL };
    let mut pending: Map<Block, Accesses> = [(function.entry(), from_caller)].into_iter().collect();
    let mut changed = vec![function.entry()];
    while let Some(block) = changed.pop() {
        let step = |kinds, each| if synchronizes(each) { 0 } else { kinds | shared.kind_of(each) };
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
fn conflicts(
    function: Function,
    shared: &SharedPointers,
    considered: Accesses,
) -> Vec<Instruction> {
    let mut found = Vec::new();
    for (block, inherited) in pending_at_entry(function, shared) {
        // Within a block the same lanes run every access, and one address is a lane's own.
        let (mut elsewhere, mut latest): (Accesses, Option<(Value, Accesses)>) = (inherited, None);
        for instruction in block.instructions() {
            let kind = shared.kind_of(instruction) & considered;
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
