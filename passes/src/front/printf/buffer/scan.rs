//! Generates the device's walk over a format that is known only at run time.

use hipspv_abi::printf::format::{LETTERS, MODIFIERS};
use hipspv_llvm::{Builder, Value};

use crate::front::printf::{byte_at, shared_helper, space_number};

/// An `i64`: how many bytes argument `index` may print if it is a `%s` operand, and otherwise a
/// negative number. `previous` is the `i32` before it, which a `.*` would take.
pub fn string_limit(builder: &Builder, format: Value, index: i32, previous: Value) -> Value {
    let types = builder.context();
    let name = format!("hipspv.printf.scan.p{}", space_number(format));
    let ty = types.int(64).function(&[format.ty(), types.int(32), types.int(32)]);
    let scan = shared_helper(builder.module(), &name, ty, build_scan);
    builder.call(scan, &[format, types.i32(index), previous]).value()
}

/// How many arguments `format` takes, as an `i32`.
pub fn argument_count(builder: &Builder, format: Value) -> Value {
    let types = builder.context();
    builder.resize(builder.not(string_limit(builder, format, -1, types.i32(0))), types.int(32))
}

/// The negative result is the complement of the number of arguments.
fn build_scan(builder: &Builder, parameters: &[Value]) {
    let &[format, wanted, previous] = parameters else { unreachable!() };
    let types = builder.context();
    let (zero, none) = (types.i32(0), types.i32(-1));
    let [_, count, _, _, limit] = builder.while_loop(
        [zero, zero, types.bool(false), none, types.i64(-1)],
        |[position, ..]| builder.ne(byte_at(builder, format, position), 0),
        |[position, count, in_directive, precision, limit]| {
            let byte = builder.resize(byte_at(builder, format, position), types.int(32));
            let is = |character: u8| builder.eq(byte, u32::from(character));
            let is_wanted =
                builder.and(in_directive, builder.and(is(b's'), builder.eq(count, wanted)));
            let takes =
                builder.and(in_directive, builder.or(is(b'*'), is_among(builder, byte, LETTERS)));
            let digit = builder.sub(byte, u32::from(b'0'));
            let longer = builder.add(builder.mul(precision, 10), digit);
            let changes = [
                (builder.ult(digit, 10), longer),
                (is(b'*'), previous),
                (builder.slt(precision, 0), none),
                (is(b'.'), zero),
                (builder.not(in_directive), none),
            ];
            [
                builder.add(position, 1),
                builder.add(count, builder.resize(takes, types.int(32))),
                builder.select(in_directive, is_among(builder, byte, MODIFIERS), is(b'%')),
                changes
                    .into_iter()
                    .fold(precision, |weaker, (when, new)| builder.select(when, new, weaker)),
                builder.select(is_wanted, builder.resize(precision, types.int(64)), limit),
            ]
        },
    );
    let complement = builder.not(builder.resize(count, types.int(64)));
    builder.ret(Some(builder.select(builder.slt(limit, 0), complement, limit)));
}

/// `set` is ASCII.
fn is_among(builder: &Builder, byte: Value, set: &[u8]) -> Value {
    let types = builder.context();
    let mask = set.iter().fold(0u128, |mask, member| mask | 1 << member);
    let upper = builder.select(builder.ult(byte, 128), types.i64((mask >> 64) as u64), 0);
    let half = builder.select(builder.ult(byte, 64), types.i64(mask as u64), upper);
    let bit = builder.resize(builder.and(byte, 63), types.int(64));
    builder.ne(builder.and(builder.lshr(half, bit), 1), 0)
}
