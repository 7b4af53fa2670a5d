//! Expands integer intrinsics into plain operations, at any width, on scalars and vectors.
//!
//! At 8, 16, 32 and 64 bits an expansion calls no intrinsic and uses no other widths. At any other
//! width, bit counts and reversals call the 32- or 64-bit intrinsic. No expansion makes poison.

use hipspv_llvm::IntPredicate::{SGT, SLT, UGT, ULT};
use hipspv_llvm::{Builder, Call, FloatPredicate, Instruction, IntPredicate, Opcode, Type, Value};

#[rustfmt::skip]
const EXPANDED: &[&str] = &[
    "sadd.with.overflow", "uadd.with.overflow", "ssub.with.overflow", "usub.with.overflow",
    "smul.with.overflow", "umul.with.overflow", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat",
    "sshl.sat", "ushl.sat", "smin", "smax", "umin", "umax", "abs", "scmp", "ucmp", "fshl", "fshr",
    "ctpop", "ctlz", "cttz", "bswap", "bitreverse", "fptosi.sat", "fptoui.sat",
];

/// Whether [`expand`] takes the intrinsic of this name, such as `llvm.abs`.
pub fn is_expanded(intrinsic: &str) -> bool {
    intrinsic.strip_prefix("llvm.").is_some_and(|name| EXPANDED.contains(&name))
}

/// The value of `call`, built without its intrinsic. `None`, with nothing built, for other calls.
pub fn expand(builder: &Builder, call: Call) -> Option<Value> {
    let name = call.intrinsic_name()?.strip_prefix("llvm.")?;
    let argument = |index| call.operand(index);
    let signed = name.starts_with('s');
    let checked = |opcode| {
        let (value, overflow) = with_overflow(builder, opcode, signed, argument(0), argument(1));
        let pair = builder.insert_value(call.ty().poison(), value, 0);
        builder.insert_value(pair, overflow, 1)
    };
    let saturated = |opcode| saturate(builder, opcode, signed, argument(0), argument(1));
    let extreme = |predicate| {
        builder.select(builder.icmp(predicate, argument(0), argument(1)), argument(0), argument(1))
    };
    Some(match name {
        "sadd.with.overflow" | "uadd.with.overflow" => checked(Opcode::Add),
        "ssub.with.overflow" | "usub.with.overflow" => checked(Opcode::Sub),
        "smul.with.overflow" | "umul.with.overflow" => checked(Opcode::Mul),
        "sadd.sat" | "uadd.sat" => saturated(Opcode::Add),
        "ssub.sat" | "usub.sat" => saturated(Opcode::Sub),
        "sshl.sat" | "ushl.sat" => saturated(Opcode::Shl),
        "smin" => extreme(SLT),
        "smax" => extreme(SGT),
        "umin" => extreme(ULT),
        "umax" => extreme(UGT),
        "abs" => magnitude(builder, argument(0)),
        "scmp" => three_way(builder, [SLT, SGT], argument(0), argument(1), call.ty()),
        "ucmp" => three_way(builder, [ULT, UGT], argument(0), argument(1), call.ty()),
        "fshl" => funnel_shift(builder, true, argument(0), argument(1), argument(2)),
        "fshr" => funnel_shift(builder, false, argument(0), argument(1), argument(2)),
        "ctpop" => count_ones(builder, argument(0)),
        "ctlz" => leading_zeros(builder, argument(0)),
        "cttz" => trailing_zeros(builder, argument(0)),
        "bswap" => reverse(builder, argument(0), 8),
        "bitreverse" => reverse(builder, argument(0), 1),
        "fptosi.sat" => saturate_float(builder, true, argument(0), call.ty()),
        "fptoui.sat" => saturate_float(builder, false, argument(0), call.ty()),
        _ => return None,
    })
}

fn width(ty: Type) -> u32 {
    ty.scalar().int_width().expect("an integer type")
}

fn with_width(ty: Type, bits: u32) -> Type {
    ty.with_scalar(ty.context().int(bits))
}

/// Whether SPIR-V has arithmetic of this width.
pub fn is_native_width(bits: u32) -> bool {
    matches!(bits, 8 | 16 | 32 | 64)
}

/// The least and the greatest value.
fn limits(builder: &Builder, ty: Type, signed: bool) -> (Value, Value) {
    let least = if signed { builder.shl(ty.const_int(1), width(ty) - 1) } else { ty.zero() };
    (least, builder.not(least))
}

/// The absolute value, to be read as unsigned.
pub fn magnitude(builder: &Builder, value: Value) -> Value {
    builder.select(builder.slt(value, 0), builder.neg(value), value)
}

/// The wrapped result, and whether it differs from the true one.
fn with_overflow(
    builder: &Builder,
    opcode: Opcode,
    signed: bool,
    left: Value,
    right: Value,
) -> (Value, Value) {
    if opcode == Opcode::Mul {
        return multiply_with_overflow(builder, signed, left, right);
    }
    if opcode == Opcode::Shl {
        let amount = reduce_shift_amount(builder, right);
        let shifted = builder.shl(left, amount);
        let back = if signed { Opcode::AShr } else { Opcode::LShr };
        return (shifted, builder.ne(builder.binary(back, shifted, amount), left));
    }
    let result = builder.binary(opcode, left, right);
    let overflow = match (opcode, signed) {
        (Opcode::Add, false) => builder.ult(result, left),
        (_, false) => builder.ult(left, right),
        (_, true) => {
            let other = if opcode == Opcode::Add { result } else { left };
            builder.slt(builder.and(builder.xor(result, left), builder.xor(other, right)), 0)
        }
    };
    (result, overflow)
}

fn multiply_with_overflow(
    builder: &Builder,
    signed: bool,
    left: Value,
    right: Value,
) -> (Value, Value) {
    let (ty, bits) = (left.ty(), width(left.ty()));
    let wide_bits = match bits {
        ..=16 => 32,
        17..=64 => 64,
        _ => 2 * bits,
    };
    let extend = |value| match signed {
        true => builder.resize_signed(value, with_width(ty, wide_bits)),
        false => builder.resize(value, with_width(ty, wide_bits)),
    };
    let (left, right) = (extend(left), extend(right));
    let product = builder.mul(left, right);
    let result = builder.resize(product, ty);
    let truncated = (bits < wide_bits).then(|| builder.ne(extend(result), product));
    let wrapped = (2 * bits > wide_bits).then(|| {
        let high = high_product(builder, left, right);
        if !signed {
            return builder.ne(high, 0);
        }
        let if_negative = |tested, value| builder.and(builder.ashr(tested, 63), value);
        let correction = builder.add(if_negative(left, right), if_negative(right, left));
        builder.ne(builder.sub(high, correction), builder.ashr(product, 63))
    });
    let overflow = truncated.into_iter().chain(wrapped).reduce(|a, b| builder.or(a, b));
    (result, overflow.expect("a product of 64 bits can wrap"))
}

/// The upper half of the unsigned product of two 64-bit numbers.
fn high_product(builder: &Builder, left: Value, right: Value) -> Value {
    let halves = |value| (builder.and(value, u32::MAX), builder.lshr(value, 32));
    let ((left_low, left_high), (right_low, right_high)) = (halves(left), halves(right));
    let lowest = builder.lshr(builder.mul(left_low, right_low), 32);
    let (middle, carry) = halves(builder.add(builder.mul(left_high, right_low), lowest));
    let middle = builder.lshr(builder.add(builder.mul(left_low, right_high), middle), 32);
    builder.add(builder.add(builder.mul(left_high, right_high), carry), middle)
}

fn saturate(builder: &Builder, opcode: Opcode, signed: bool, left: Value, right: Value) -> Value {
    let (result, overflow) = with_overflow(builder, opcode, signed, left, right);
    let (least, greatest) = limits(builder, left.ty(), signed);
    let limit = match (opcode, signed) {
        (_, true) => builder.select(builder.slt(left, 0), least, greatest),
        (Opcode::Sub, false) => least,
        (_, false) => greatest,
    };
    builder.select(overflow, limit, result)
}

fn three_way(
    builder: &Builder,
    [less, greater]: [IntPredicate; 2],
    left: Value,
    right: Value,
    ty: Type,
) -> Value {
    let not_less = builder.select(builder.icmp(greater, left, right), ty.const_int(1), 0);
    builder.select(builder.icmp(less, left, right), ty.const_int(-1), not_less)
}

fn funnel_shift(builder: &Builder, left: bool, high: Value, low: Value, amount: Value) -> Value {
    let bits = width(high.ty());
    if bits == 1 {
        return if left { high } else { low };
    }
    let amount = reduce_shift_amount(builder, amount);
    // Two steps, because one would shift by the whole width when the amount is zero.
    let rest = builder.sub(amount.ty().const_int(bits - 1), amount);
    if left {
        builder.or(builder.shl(high, amount), builder.lshr(builder.lshr(low, 1), rest))
    } else {
        builder.or(builder.shl(builder.shl(high, 1), rest), builder.lshr(low, amount))
    }
}

/// `amount` modulo its own width.
pub fn reduce_shift_amount(builder: &Builder, amount: Value) -> Value {
    let bits = width(amount.ty());
    if bits.is_power_of_two() { builder.and(amount, bits - 1) } else { builder.urem(amount, bits) }
}

/// The saturating form of an `fptosi` or `fptoui`, with a result of type `to`, put before it.
pub fn saturating_cast(cast: Instruction, to: Type) -> Value {
    let name = if cast.opcode() == Opcode::FPToSI { "llvm.fptosi.sat" } else { "llvm.fptoui.sat" };
    Builder::before(cast).intrinsic(name, to, &[cast.operand(0)])
}

/// The value as 32- or 64-bit words, least first, and the zeros that fill up the last.
fn words(builder: &Builder, value: Value) -> (Vec<Value>, u32) {
    let bits = width(value.ty());
    let word_bits = if bits <= 32 { 32 } else { 64 };
    let word = |start| {
        let shifted = if start == 0 { value } else { builder.lshr(value, start) };
        builder.resize(shifted, with_width(value.ty(), word_bits))
    };
    let words = (0..bits).step_by(word_bits as usize).map(word).collect();
    (words, bits.next_multiple_of(word_bits) - bits)
}

/// Ones in the lower half of each group of `2 * run` bits.
fn alternating_mask(run: u32) -> u64 {
    u64::MAX / ((1 << run) + 1)
}

fn count_ones(builder: &Builder, value: Value) -> Value {
    let bits = width(value.ty());
    if is_native_width(bits) {
        return (0..bits.ilog2()).map(|step| 1 << step).fold(value, |sums, run| {
            let mask = alternating_mask(run);
            builder.add(builder.and(sums, mask), builder.and(builder.lshr(sums, run), mask))
        });
    }
    let count = |word: Value| builder.intrinsic("llvm.ctpop", word.ty(), &[word]);
    let total = words(builder, value).0.into_iter().map(count).reduce(|a, b| builder.add(a, b));
    builder.resize(total.expect("an integer has a word"), value.ty())
}

/// The width, for zero.
pub fn leading_zeros(builder: &Builder, value: Value) -> Value {
    let bits = width(value.ty());
    if is_native_width(bits) {
        let smear = |ones, step: u32| builder.or(ones, builder.lshr(ones, 1 << step));
        return count_ones(builder, builder.not((0..bits.ilog2()).fold(value, smear)));
    }
    let (words, filling) = words(builder, value);
    let count = |word: Value| {
        builder.intrinsic("llvm.ctlz", word.ty(), &[word, builder.context().bool(false)])
    };
    let total = words[1..].iter().fold(count(words[0]), |below, &word| {
        builder.select(builder.eq(word, 0), builder.add(below, 64), count(word))
    });
    builder.resize(builder.sub(total, filling), value.ty())
}

/// The leading `kept` bits of an unsigned number that is wider than that, and how many bits are
/// dropped below them. The last is set if any of those was, so that rounding again is exact.
pub fn round_to_odd(builder: &Builder, value: Value, kept: u32) -> (Value, Value) {
    let ty = value.ty();
    let dropped =
        builder.sub(ty.const_int(width(ty)), leading_zeros(builder, builder.lshr(value, kept)));
    let leading = builder.lshr(value, dropped);
    let inexact = builder.ne(builder.shl(leading, dropped), value);
    (builder.or(leading, builder.resize(inexact, ty)), dropped)
}

fn trailing_zeros(builder: &Builder, value: Value) -> Value {
    count_ones(builder, builder.and(builder.not(value), builder.sub(value, 1)))
}

/// Reverses the order of the groups of `unit` bits.
fn reverse(builder: &Builder, value: Value, unit: u32) -> Value {
    let (ty, bits) = (value.ty(), width(value.ty()));
    if is_native_width(bits) {
        return (unit.ilog2()..bits.ilog2()).map(|step| 1 << step).fold(value, |value, run| {
            let mask = alternating_mask(run);
            let up = builder.shl(builder.and(value, mask), run);
            builder.or(up, builder.and(builder.lshr(value, run), mask))
        });
    }
    let name = if unit == 1 { "llvm.bitreverse" } else { "llvm.bswap" };
    let (words, filling) = words(builder, value);
    let whole = with_width(ty, bits + filling);
    let reversed =
        |&word: &Value| builder.resize(builder.intrinsic(name, word.ty(), &[word]), whole);
    let joined =
        words.iter().map(reversed).reduce(|high, low| builder.or(builder.shl(high, 64), low));
    builder.resize(builder.lshr(joined.expect("an integer has a word"), filling), ty)
}

fn saturate_float(builder: &Builder, signed: bool, value: Value, to: Type) -> Value {
    // A bound that the type cannot hold rounds to infinity, which compares as it should.
    let bound = 2f64.powi((width(to) - u32::from(signed)) as i32);
    let compare = |predicate, limit| builder.fcmp(predicate, value, value.ty().const_float(limit));
    let too_low = compare(FloatPredicate::OLE, if signed { -bound } else { 0.0 });
    let too_high = compare(FloatPredicate::OGE, bound);
    let outside = builder.or(too_low, compare(FloatPredicate::UGE, bound));
    let inside = builder.select(outside, value.ty().zero(), value);
    let converted = builder.cast(if signed { Opcode::FPToSI } else { Opcode::FPToUI }, inside, to);
    let (least, greatest) = limits(builder, to, signed);
    builder.select(too_low, least, builder.select(too_high, greatest, converted))
}
