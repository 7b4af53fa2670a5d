//! Conditions that the runtime decides as it loads a module, so that one module serves every driver.

use hipspv_llvm::{Builder, Slot, Type, Value};

use crate::rewrite::symbols::declare;
use crate::rewrite::threads::read_axis;
use crate::vocabulary::Index;

/// Followed by the mangled type of the constant.
pub const SPECIALIZATION: &str = "_Z20__spirv_SpecConstanti";

/// The Boolean constant of this number. It is `by_default` under a runtime that does not set it.
pub fn constant(builder: &Builder, number: u32, by_default: bool) -> Value {
    of_value(builder, number, builder.context().bool(by_default))
}

/// The same for an `i1` or an `i32`.
pub fn of_value(builder: &Builder, number: u32, by_default: Value) -> Value {
    let (types, ty) = (builder.context(), by_default.ty());
    let symbol = format!("{SPECIALIZATION}{}", if ty == types.int(1) { 'b' } else { 'i' });
    let constant = declare(builder.module(), &symbol, ty.function(&[types.int(32), ty]));
    constant.attributes(Slot::Function).add_no_memory_access();
    builder.call(constant, &[types.i32(number), by_default]).value()
}

/// A zero that no compiler can know to be one, if `condition` holds.
pub fn unknown_zero(builder: &Builder, condition: Value, ty: Type) -> Value {
    let zero = builder.resize(builder.lshr(read_axis(builder, Index::Block, 2), 31), ty);
    builder.select(condition, zero, 0)
}
