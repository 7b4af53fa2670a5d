//! Finds the functions that may reach an allocation which is not a kernel parameter.
//!
//! Such a pointer is loaded from memory or made from an integer. It is caught where it arises, so
//! parameters and results need no tracing: whoever can receive it shares a kernel with its maker.

use hipspv_llvm::{Function, Instruction, Module, Opcode, Space, Value};

use crate::Set;
use crate::analysis::call_graph;

/// The functions that may make an indirect access, or that call one which may.
pub fn functions_with_indirect_access(module: Module) -> Set<Function> {
    let has_one = |function: &Function| function.instructions().any(makes_indirect_pointer);
    call_graph::with_callers(module.definitions().into_iter().filter(has_one))
}

pub fn makes_indirect_pointer(instruction: Instruction) -> bool {
    if instruction.opcode() != Opcode::ICmp && instruction.operands().into_iter().any(is_made_up) {
        return true;
    }
    let may_be_global = |ty: hipspv_llvm::Type| {
        ty.space().is_some_and(|space| space != Space::PRIVATE && space != Space::LOCAL)
    };
    let ty = instruction.ty().scalar();
    let is_source = match instruction.opcode() {
        Opcode::GetElementPtr => instruction.operand(0).is_zero(),
        Opcode::Phi | Opcode::Select | Opcode::AddrSpaceCast | Opcode::Freeze => false,
        Opcode::Call => {
            let callee = instruction.as_call().and_then(|call| call.called_function());
            callee.is_none_or(|callee| callee.is_declaration())
        }
        // Pointers inside aggregates count when they are taken out.
        _ => true,
    };
    is_source && may_be_global(ty) && may_be_dereferenced(instruction.value())
}

/// Whether `value` is a constant pointer made from a number.
fn is_made_up(value: Value) -> bool {
    if !value.is_constant() || value.as_global().is_some() {
        return false;
    }
    match value.operator() {
        Some(Opcode::IntToPtr) => true,
        Some(Opcode::GetElementPtr) if value.operand(0).is_zero() => true,
        _ => value.operands().into_iter().any(is_made_up),
    }
}

/// Comparing a pointer, or storing it away, touches nothing; loading it again is a new source.
fn may_be_dereferenced(pointer: Value) -> bool {
    pointer.users().into_iter().any(|user| match user.operator() {
        Some(Opcode::ICmp | Opcode::PtrToInt) => false,
        Some(Opcode::Store) => user.operand(1) == pointer,
        _ => true,
    })
}
