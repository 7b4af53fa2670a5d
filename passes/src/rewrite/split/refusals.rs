//! What cannot be split. All of it is found while the module is still valid.

use hipspv_llvm::{AtomicOrdering, Call, Function, Instruction, Opcode, Type};

use super::Refusal;
use super::types::{MAX_PARTS, Types, accessed_type};
use crate::diagnostic::quoted;
use crate::lowering::Lowering;

const USE_NATIVE_TYPES: &str = "convert to a standard integer or floating-point type first";

/// Reports the first type that is refused or too large; one is usually mentioned many times.
pub fn check_types(lowering: &Lowering, types: &Types, function: Function) -> bool {
    let refuse = |ty: Type, is_split: bool| {
        types.refuse_leaves(ty).or_else(|| {
            (is_split && types.is_too_large_to_split(ty)).then(|| {
                let problem = format!("a value of type '{ty}' has more than {MAX_PARTS} elements");
                (problem, "keep it in memory, and work on one element at a time")
            })
        })
    };
    let in_body = function.instructions().find_map(|instruction| {
        let is_operation = types.rules.is_illegal_operation(instruction)
            || accessed_type(instruction).is_some_and(|ty| types.is_illegal_in_memory(ty));
        let mut values = instruction.operands().into_iter().chain([instruction.value()]);
        let refusal = values
            .find_map(|value| refuse(value.ty(), is_operation || types.is_illegal(value.ty())));
        Some((instruction.value(), refusal?))
    });
    let found = in_body.or_else(|| {
        let mut signature = function.value_type().parameter_types();
        signature.push(function.return_type());
        let refusal = signature.into_iter().find_map(|ty| refuse(ty, types.is_illegal(ty)));
        // A refused type that has no storage type either.
        let in_memory = || {
            let mut stored = function.mentions().in_memory.into_iter();
            stored
                .find_map(|ty| types.refuse_leaves(ty).filter(|_| !types.is_illegal_in_memory(ty)))
        };
        Some((function.value(), refusal.or_else(in_memory)?))
    });
    found.map(|(at, (problem, remedy))| lowering.error(at, problem, remedy)).is_none()
}

pub fn check_operations(lowering: &Lowering, types: &Types, function: Function) -> bool {
    let mut fine = true;
    let ty = function.value_type();
    let mut signature = ty.parameter_types().into_iter().chain([ty.return_type()]);
    if let Some(illegal) = signature.find(|&part| ty.is_variadic() && types.is_illegal(part)) {
        let problem = format!("the variadic function {} passes '{illegal}'", quoted(function));
        lowering.error(function, problem, USE_NATIVE_TYPES);
        fine = false;
    }
    for instruction in function.instructions().filter(|&found| types.must_rewrite(found)) {
        if let Some((problem, remedy)) = refuse_operation(types, instruction) {
            lowering.error(instruction, problem, remedy);
            fine = false;
        }
    }
    fine
}

fn refuse_operation(types: &Types, instruction: Instruction) -> Option<Refusal> {
    let (operation, remedy) = match instruction.opcode() {
        _ if types.gives_legal_members(instruction) => return None,
        _ if types.rules.must_wait(instruction) => {
            ("an operation".to_owned(), "run hip-legalize-vectors first")
        }
        Opcode::Load | Opcode::Store if instruction.ordering() == AtomicOrdering::NotAtomic => {
            return None;
        }
        Opcode::Load | Opcode::Store | Opcode::AtomicRmw | Opcode::CmpXchg => {
            ("an atomic operation".to_owned(), "use an integer of at most 64 bits, or a lock")
        }
        Opcode::Call => (refused_call(types, instruction.as_call()?)?, USE_NATIVE_TYPES),
        Opcode::VAArg | Opcode::Other => ("this operation".to_owned(), USE_NATIVE_TYPES),
        _ => return None,
    };
    let involved = instruction.operands().into_iter().chain([instruction.value()]).map(|v| v.ty());
    let ty = involved.max_by_key(|&ty| (types.is_illegal(ty), !ty.is_aggregate(), ty.lanes()))?;
    Some((format!("{operation} on '{ty}' has no equivalent in SPIR-V"), remedy))
}

fn refused_call(types: &Types, call: Call) -> Option<String> {
    let Some(callee) = call.called_function() else {
        return Some("an indirect call".to_owned());
    };
    let ty = callee.value_type();
    let fine = match callee.is_declaration() {
        true => types.rules.rewrites_intrinsic(call),
        false => ty == call.function_type() && !ty.is_variadic() && !callee.is_kernel(),
    };
    (!fine).then(|| format!("a call to {}", quoted(callee)))
}
