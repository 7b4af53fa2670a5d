//! Builds calls to the functions of the target description, and replaces calls.

use hipspv_llvm::{Builder, Context, Instruction, Opcode, Slot, Type, TypeKind, Value};
use hipspv_target::{Callee, ValueType};

use crate::rewrite::aggregates::from_members;
use crate::rewrite::lanes::from_lanes;
use crate::rewrite::symbols::declare;

/// How the description names `ty`, if it does.
pub fn described(ty: Type) -> Option<ValueType> {
    Some(match ty.kind() {
        TypeKind::Void => ValueType::Void,
        TypeKind::Integer(bits) => ValueType::Integer(bits),
        TypeKind::Half => ValueType::Float(16),
        TypeKind::Float => ValueType::Float(32),
        TypeKind::Double => ValueType::Float(64),
        TypeKind::Pointer(_) => ValueType::Ptr,
        TypeKind::Vector(element, 4) if element.int_width() == Some(32) => ValueType::V4i32,
        TypeKind::Struct if ty.fields().len() == 2 => ValueType::Pair,
        _ => return None,
    })
}

/// The type of a number or a vector in the description.
pub fn concrete(types: Context, ty: ValueType) -> Type {
    match ty {
        ValueType::Integer(bits) => types.int(bits),
        ValueType::Float(16) => types.half(),
        ValueType::Float(32) => types.float(),
        ValueType::Float(64) => types.double(),
        ValueType::V4i32 => types.int(32).vector(4),
        _ => panic!("{ty:?} is not one type"),
    }
}

pub fn call(builder: &Builder, callee: &Callee, result: Type, arguments: &[Value]) -> Value {
    if callee.is_intrinsic() {
        return builder.intrinsic(callee.name, result, arguments);
    }
    let parameters: Vec<Type> = arguments.iter().map(|argument| argument.ty()).collect();
    let signature = [result].into_iter().chain(parameters.iter().copied()).filter_map(described);
    let space = parameters.iter().find_map(|ty| ty.space()).map_or(0, |space| space.0);
    let symbol = callee.symbol(&signature.collect::<Vec<_>>(), space);
    let function = declare(builder.module(), &symbol, result.function(&parameters));
    if callee.convergent {
        function.attributes(Slot::Function).add("convergent");
    }
    builder.call(function, arguments).value()
}

/// A field of a struct, without a detour through it if it was just put together.
pub fn field(builder: &Builder, whole: Value, index: u32) -> Value {
    let mut rest = whole;
    while let Some(insert) = rest.as_instruction().filter(|it| it.opcode() == Opcode::InsertValue) {
        match insert.indices()[..] {
            [only] if only == index => return insert.operand(1),
            [_] => rest = insert.operand(0),
            _ => break,
        }
    }
    builder.extract_value(rest, index)
}

/// Applies `scalar` to each lane of the vectors among `operands`; the others go to every lane. The
/// result is a vector, or a struct of vectors.
pub fn lane_by_lane(
    builder: &Builder,
    result: Type,
    operands: &[Value],
    scalar: impl Fn(&[Value]) -> Value,
) -> Value {
    let Some(lanes) = operands.iter().find_map(|operand| operand.ty().lanes()) else {
        return scalar(operands);
    };
    let in_lane = |lane| {
        let part = |&operand: &Value| match operand.ty().lanes() {
            Some(_) => builder.extract_element(operand, builder.context().i32(lane)),
            None => operand,
        };
        scalar(&operands.iter().map(part).collect::<Vec<_>>())
    };
    let results: Vec<Value> = (0..lanes).map(in_lane).collect();
    if !result.is_aggregate() {
        return from_lanes(builder, result, &results);
    }
    let vector = |(index, ty)| {
        let lanes: Vec<Value> = results.iter().map(|&lane| field(builder, lane, index)).collect();
        from_lanes(builder, ty, &lanes)
    };
    from_members(builder, result, &(0..).zip(result.fields()).map(vector).collect::<Vec<_>>())
}

/// One lane of a vector, or of a struct of vectors.
pub fn lane_type(ty: Type) -> Type {
    let fields: Vec<Type> = ty.fields().into_iter().map(Type::scalar).collect();
    if fields.is_empty() { ty.scalar() } else { ty.context().structure(&fields, false) }
}

/// Like `replace_with`, but a struct that is only taken apart again is never made.
pub fn replace(old: Instruction, new: Value) {
    if old.ty().is_aggregate() {
        for user in old.users().into_iter().filter_map(Value::as_instruction) {
            if user.opcode() == Opcode::ExtractValue
                && let [index] = user.indices()[..]
            {
                user.replace_with(field(&Builder::before(user), new, index));
            }
        }
    }
    old.replace_with(new);
}
