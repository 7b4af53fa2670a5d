//! What an instruction does to memory.

use hipspv_abi::check::Effect;
use hipspv_llvm::{AtomicOrdering, Instruction, Opcode, Value};

use super::objects::{Candidates, Objects, Storage};

/// No instruction of a GPU needs more.
const MAX_ALIGNMENT: u32 = 16;

pub struct Access {
    pub instruction: Instruction,
    /// The one that is the pointer.
    pub operand: usize,
    pub effect: Effect,
    /// An integer.
    pub length: Value,
    pub alignment: u32,
    pub objects: Option<Candidates>,
}

impl Access {
    /// Unless the function `may_spin`, `volatile` on shared memory only stands for a missing wait.
    pub fn all_of(instruction: Instruction, objects: &mut Objects, may_spin: bool) -> Vec<Self> {
        let mut new = |operand, effect, length, alignment: u32| Self {
            instruction,
            operand,
            effect,
            length,
            alignment: alignment.min(MAX_ALIGNMENT),
            objects: objects.of(instruction.operand(operand)),
        };
        if let Some(call) = instruction.as_call() {
            let effects = match call.intrinsic_name() {
                Some("llvm.memcpy" | "llvm.memmove") => {
                    &[(1, Effect::Read), (0, Effect::Write)][..]
                }
                Some("llvm.memset") => &[(0, Effect::Write)],
                _ => &[],
            };
            // Of a copy, only what its pieces would need.
            let alignment = |at| {
                let stated = call.attributes(hipspv_llvm::Slot::Parameter(at)).alignment();
                let pieces = call.operand(2).as_u64().map_or(0, |it| it.trailing_zeros().min(4));
                stated.unwrap_or(1).min(1 << pieces)
            };
            let each = |&(at, effect)| new(at, effect, call.operand(2), alignment(at));
            return effects.iter().map(each).collect();
        }
        let is_atomic = || instruction.ordering() != AtomicOrdering::NotAtomic;
        let (operand, value, effect) = match instruction.opcode() {
            Opcode::Load if is_atomic() => (0, instruction.value(), Effect::Poll),
            Opcode::Load => (0, instruction.value(), Effect::Read),
            Opcode::Store if is_atomic() => (1, instruction.operand(0), Effect::Post),
            Opcode::Store => (1, instruction.operand(0), Effect::Write),
            Opcode::CmpXchg => (0, instruction.operand(1), Effect::CompareAndSwap),
            Opcode::AtomicRmw => (0, instruction.operand(1), update(instruction)),
            _ => return Vec::new(),
        };
        let size = instruction.function().module().store_size_of(value.ty());
        let mut access = new(operand, effect, value.context().i64(size), instruction.alignment());
        if instruction.is_volatile() && (may_spin || access.storage() != Some(Storage::Shared)) {
            access.effect = match effect {
                Effect::Read => Effect::Poll,
                Effect::Write => Effect::Post,
                atomic => atomic,
            };
        }
        vec![access]
    }

    pub fn pointer(&self) -> Value {
        self.instruction.operand(self.operand)
    }

    pub fn storage(&self) -> Option<Storage> {
        self.objects.as_ref().map(|all| all[0].storage())
    }

    /// Zero for a copy or a fill.
    pub fn size(&self) -> u32 {
        let size = self.length.as_u64().filter(|_| self.instruction.as_call().is_none());
        size.map_or(0, |it| it as u32)
    }
}

fn update(atomic: Instruction) -> Effect {
    match atomic.atomic_operation() {
        "xchg" => Effect::Post,
        "and" | "or" => Effect::Limit,
        name if name.ends_with("min") || name.ends_with("max") => Effect::Limit,
        _ => Effect::Accumulate,
    }
}
