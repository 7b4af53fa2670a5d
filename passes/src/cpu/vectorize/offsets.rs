//! Rewrites each `getelementptr` as a chain of steps with one index each, the constant last.
//!
//! Neighbouring accesses then share the part that varies. An index into shared or local memory has
//! 32 bits, since no valid one can wrap, and any other has 64.

use hipspv_llvm::{Builder, Function, Instruction, Opcode, Space, Type, TypeKind, Value};

use super::rules::is_sum;

/// How far to look into the arithmetic of an index.
const MAX_DEPTH: u32 = 4;
/// A larger constant may be there to undo a wrap.
const MAX_CONSTANT: i64 = 1 << 20;

pub fn normalize(function: Function) {
    for address in function.find(Opcode::GetElementPtr) {
        if address.ty().lanes().is_none() {
            address.replace_with(as_steps(address));
        }
    }
}

pub fn step(builder: &Builder, pointer: Value, index: Value, scale: u64) -> Value {
    builder.gep(builder.context().int(8).array(scale), pointer, &[index])
}

/// The bytes by which a step moves for each unit of its index.
pub fn scale(step: Instruction) -> u64 {
    step.function().module().size_of(step.indexed_type())
}

fn as_steps(address: Instruction) -> Value {
    let (builder, module) = (&Builder::before(address), address.function().module());
    let is_short = matches!(address.ty().space(), Some(Space::LOCAL | Space::PRIVATE));
    let (mut pointer, mut constant) = (address.operand(0), 0_i64);
    let mut ty: Type = address.indexed_type().array(0);
    for index in address.operands().into_iter().skip(1) {
        let (TypeKind::Array(element, _) | TypeKind::Vector(element, _)) = ty.kind() else {
            let (offset, field) = module.field_offset(ty, index.as_u64().expect("a field") as u32);
            (constant, ty) = (constant.wrapping_add(offset as i64), field);
            continue;
        };
        let (scale, mut known) = (module.size_of(element), index.as_i64().unwrap_or(0));
        if index.as_i64().is_none() {
            let mut index = builder.resize_signed(index, module.context().int(64));
            if is_short {
                index = narrowed(builder, index, MAX_DEPTH);
            }
            (index, known) = without_constant(builder, index);
            pointer = step(builder, pointer, index, scale);
        }
        (constant, ty) = (constant.wrapping_add(known.wrapping_mul(scale as i64)), element);
    }
    builder.offset(pointer, constant)
}

/// The low 32 bits of `index`, computed in 32 bits.
fn narrowed(builder: &Builder, index: Value, depth: u32) -> Value {
    use Opcode::{Add, And, Mul, Or, SExt, Shl, Sub, ZExt};
    let word = builder.context().int(32);
    let operand = |at| narrowed(builder, index.operand(at), depth - 1);
    match index.as_instruction().filter(|_| depth > 0).map(|it| (it, it.opcode())) {
        Some((_, SExt)) => builder.resize_signed(index.operand(0), word),
        Some((_, ZExt)) => builder.resize(index.operand(0), word),
        Some((it, Or)) if it.cannot_wrap(false) => builder.add(operand(0), operand(1)),
        Some((_, opcode @ (Add | Sub | Mul | And))) => {
            builder.binary(opcode, operand(0), operand(1))
        }
        Some((_, Shl)) if index.operand(1).as_u64().is_some_and(|by| by < 32) => {
            builder.shl(operand(0), operand(1))
        }
        _ => builder.resize(index, word),
    }
}

fn without_constant(builder: &Builder, index: Value) -> (Value, i64) {
    let extension = index.operator().filter(|it| matches!(it, Opcode::SExt | Opcode::ZExt));
    let sum = if extension.is_some() { index.operand(0) } else { index };
    let peeled = sum.as_instruction().and_then(|sum| {
        let is_exact =
            is_sum(sum) && extension.is_none_or(|it| sum.cannot_wrap(it == Opcode::SExt));
        let least = if extension == Some(Opcode::ZExt) || sum.opcode() == Opcode::Or {
            0
        } else {
            -MAX_CONSTANT
        };
        let constant = is_exact.then(|| sum.operand(1).as_i64())??;
        (least..MAX_CONSTANT).contains(&constant).then_some((sum.operand(0), constant))
    });
    match (peeled, extension) {
        (Some((rest, constant)), Some(cast)) => (builder.cast(cast, rest, index.ty()), constant),
        (Some(parts), None) => parts,
        (None, _) => (index, 0),
    }
}
