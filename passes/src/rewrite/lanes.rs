//! Takes vectors apart, and puts them together. A scalar counts as its own only lane.

use hipspv_llvm::{Builder, Type, Value};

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
