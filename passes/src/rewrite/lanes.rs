//! Takes vectors apart, and puts them together. A scalar counts as its own only lane.

use hipspv_llvm::{Builder, Instruction, Type, Value};

pub fn lanes(builder: &Builder, value: Value) -> Vec<Value> {
    let Some(count) = value.ty().lanes() else { return vec![value] };
    (0..count).map(|lane| builder.extract_element(value, builder.context().i32(lane))).collect()
}

pub fn from_lanes(builder: &Builder, ty: Type, lanes: &[Value]) -> Value {
    if ty.lanes().is_none() {
        return lanes[0];
    }
    let insert = |vector, (lane, &value): (u32, _)| {
        builder.insert_element(vector, value, builder.context().i32(lane))
    };
    (0..).zip(lanes).fold(ty.poison(), insert)
}

pub fn zero_if_undefined(value: Value) -> Value {
    if value.is_undefined() { value.ty().zero() } else { value }
}

/// Brings the index of an `extractelement` or an `insertelement` into range.
pub fn limit_lane(access: Instruction) {
    let Some(lanes) = access.operand(0).ty().lanes() else { return };
    let last = access.operand_count() - 1;
    let index = zero_if_undefined(access.operand(last));
    let is_inside = index.as_u64().is_some_and(|lane| lane < lanes.into());
    let limited = match index.ty().int_width() {
        // An index too narrow to hold the count is always in range.
        Some(bits) if is_inside || bits <= lanes.ilog2() => index,
        _ if lanes.is_power_of_two() => Builder::before(access).and(index, lanes - 1),
        _ => Builder::before(access).urem(index, lanes),
    };
    access.set_operand(last, limited);
}
