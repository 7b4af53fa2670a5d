//! Takes structs and arrays apart, and puts them together.

use hipspv_llvm::{Builder, Module, Type, TypeKind, Value};

/// The types of a struct's fields or of an array's elements, one for each.
pub fn member_types(ty: Type) -> Vec<Type> {
    match ty.kind() {
        TypeKind::Array(element, length) => vec![element; length as usize],
        _ => ty.fields(),
    }
}

/// The same, each with its offset.
pub fn member_offsets(module: Module, ty: Type) -> Vec<(u64, Type)> {
    match ty.kind() {
        TypeKind::Array(element, length) => {
            (0..length).map(|index| (index * module.size_of(element), element)).collect()
        }
        _ => module.field_offsets(ty),
    }
}

/// The members, or the lanes of a vector, of a constant that is not an expression.
pub fn constant_members(constant: Value) -> Vec<Value> {
    (0..).map_while(|index| constant.constant_element(index)).collect()
}

pub fn members(builder: &Builder, aggregate: Value) -> Vec<Value> {
    let count = member_types(aggregate.ty()).len() as u32;
    (0..count).map(|index| builder.extract_value(aggregate, index)).collect()
}

pub fn from_members(builder: &Builder, ty: Type, members: &[Value]) -> Value {
    let insert = |whole, (index, &member)| builder.insert_value(whole, member, index);
    (0..).zip(members).fold(ty.poison(), insert)
}

/// What `value` holds at any depth that is no aggregate, in order.
pub fn leaves(builder: &Builder, value: Value) -> Vec<Value> {
    if !value.ty().is_aggregate() {
        return vec![value];
    }
    members(builder, value).into_iter().flat_map(|member| leaves(builder, member)).collect()
}

/// A value of `ty`, from a call of `leaf` for each of its leaves.
pub fn from_leaves(builder: &Builder, ty: Type, leaf: &mut impl FnMut(Type) -> Value) -> Value {
    if !ty.is_aggregate() {
        return leaf(ty);
    }
    let member = |ty| from_leaves(builder, ty, leaf);
    from_members(builder, ty, &member_types(ty).into_iter().map(member).collect::<Vec<_>>())
}
