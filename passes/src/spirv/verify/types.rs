//! Checks types. Each is judged once, and reported where it is first used.

use hipspv_llvm::{Instruction, Opcode, Space, Type, TypeKind, Value};
use hipspv_target::Feature;

use crate::analysis::worklist::{Worklist, closure};
use crate::lowering::Lowering;

pub fn check(lowering: &Lowering) {
    let (module, mentions) = (lowering.module, lowering.module.mentions());
    let addresses = module.variables().into_iter().map(|variable| variable.ty());
    let all = closure(mentions.types().chain(addresses), Type::members);
    if all.into_iter().all(|ty| judge(lowering, ty).is_ok()) {
        return;
    }
    let mut seen = Worklist::default();
    let mut check = |at: Value, ty: Type| {
        seen.add(ty);
        while let Some(ty) = seen.visit() {
            match judge(lowering, ty) {
                Ok(()) => {}
                Err(Some(feature)) => lowering.lacks(at, feature),
                Err(None) => {
                    lowering.error(
                        at,
                        format!("SPIR-V has no type like '{ty}'"),
                        "use another type",
                    );
                }
            }
            seen.extend(ty.members());
        }
    };
    for function in module.definitions() {
        for instruction in function.instructions() {
            types_in(instruction).for_each(|ty| check(instruction.value(), ty));
        }
        // After the body, whose lines say more.
        check(function.value(), function.value_type());
    }
    for variable in module.variables() {
        if !variable.name_starts_with("__spirv_") && !variable.name_starts_with("llvm.") {
            check(variable.value(), variable.ty());
            check(variable.value(), variable.value_type());
        }
    }
}

fn types_in(instruction: Instruction) -> impl Iterator<Item = Type> {
    let in_memory = match instruction.opcode() {
        Opcode::Alloca => Some(instruction.allocated_type()),
        Opcode::GetElementPtr => Some(instruction.indexed_type()),
        _ => None,
    };
    [instruction.value()].into_iter().chain(instruction.operands()).map(Value::ty).chain(in_memory)
}

/// Leaves the types inside `ty` aside. The error is the feature that would allow it, if one would.
fn judge(lowering: &Lowering, ty: Type) -> Result<(), Option<Feature>> {
    use TypeKind::*;
    let feature = match ty.kind() {
        Integer(8) => Feature::Int8,
        Integer(16) => Feature::Int16,
        Integer(64) => Feature::Int64,
        Double => Feature::Fp64,
        Pointer(Space::GENERIC) => Feature::GenericPointers,
        Target => Feature::Images,
        Void | Integer(1 | 32) | Half | Float | Struct | Function | Label | Metadata => {
            return Ok(());
        }
        Pointer(Space::PRIVATE | Space::GLOBAL | Space::CONSTANT | Space::LOCAL) => return Ok(()),
        // The built-in variables' space.
        Pointer(Space(7)) => return Ok(()),
        Array(_, 1..) => return Ok(()),
        Vector(element, 2 | 3 | 4 | 8 | 16) if element.space().is_none() => return Ok(()),
        _ => return Err(None),
    };
    if lowering.options.device.has(feature) { Ok(()) } else { Err(Some(feature)) }
}
