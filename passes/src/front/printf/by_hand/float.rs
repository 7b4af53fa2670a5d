//! `%f`, `%e` and `%g`, from the exact decimal expansion of a `double`.
//!
//! The number is `m * 2^e`. Multiplying the digits of `m` by two `e` times, or by five `-e` times,
//! gives an integer that differs from it only in where the point stands.

use hipspv_llvm::{Builder, Value};

use super::Writer;
use crate::front::printf::{byte_address, byte_at, shared_helper};

/// `2^53 * 5^1074` has 767 digits, and rounding may add one.
const MAX_DIGITS: u64 = 768;
const FRACTION_BITS: u64 = 52;
const EXPONENT_MASK: u32 = 0x7ff;
/// The biased exponent at which the fraction's last bit is worth one.
const INTEGER_EXPONENT: u32 = 1075;
const DEFAULT_PRECISION: u32 = 6;

/// Digits, least first, of which the first `scale` stand after the point. Zero has none.
#[derive(Clone, Copy)]
struct Decimal {
    digits: Value,
    count: Value,
    scale: Value,
}

pub(super) fn print(writer: &Writer, number: Value) {
    let builder = writer.builder;
    let types = builder.context();
    let bits = builder.bitcast(number, types.int(64));
    let exponent = builder.resize(builder.lshr(bits, FRACTION_BITS), types.int(32));
    let exponent = builder.and(exponent, EXPONENT_MASK);
    let fraction = builder.and(bits, (1u64 << FRACTION_BITS) - 1);
    let sign = writer.sign(builder.slt(bits, 0));
    writer.either(
        builder.eq(exponent, EXPONENT_MASK),
        || print_non_finite(writer, sign, builder.eq(fraction, 0)),
        || print_finite(writer, sign, Decimal::expand(writer, fraction, exponent)),
    );
}

fn print_non_finite(writer: &Writer, (sign, sign_length): (Value, Value), is_infinite: Value) {
    let is_upper = writer.conversion.letter.is_ascii_uppercase();
    let (infinity, nan) = if is_upper { (b"INF", b"NAN") } else { (b"inf", b"nan") };
    writer.padded(writer.builder.add(sign_length, 3), || {
        writer.repeat(sign, sign_length);
        let word = |word| move || writer.printer.call(writer.builder, word, &[]);
        writer.either(is_infinite, word(infinity), word(nan));
    });
}

fn print_finite(writer: &Writer, (sign, sign_length): (Value, Value), exact: Decimal) {
    let Writer { builder, conversion, precision, .. } = *writer;
    let (types, style) = (builder.context(), conversion.letter.to_ascii_lowercase());
    let precision =
        builder.select(builder.slt(precision, 0), writer.int(DEFAULT_PRECISION), precision);
    let mut decimals =
        if style == b'g' { writer.max(builder.sub(precision, 1), 0) } else { precision };
    let point = if style == b'f' { writer.int(0) } else { exact.power(builder) };
    let number = exact.round(writer, builder.sub(point, decimals));
    let power = number.power(builder);
    let is_scientific = match style {
        b'g' => builder.or(builder.slt(power, -4), builder.slt(decimals, power)),
        _ => types.bool(style == b'e'),
    };
    // The power of ten of the digit before the point.
    let unit = builder.select(is_scientific, power, 0);
    if style == b'g' {
        decimals = builder.sub(decimals, builder.sub(power, unit));

        let ends_in_zero = |[decimals]: [Value; 1]| {
            let last = number.digit(builder, builder.sub(unit, decimals));
            builder.and(
                builder.not(writer.alternate),
                builder.and(builder.ne(decimals, 0), builder.eq(last, 0)),
            )
        };
        [decimals] = builder.while_loop([decimals], ends_in_zero, |[n]| [builder.sub(n, 1)]);
    }
    let whole = builder.add(writer.max(builder.sub(power, unit), 0), 1);
    let has_point = builder.or(builder.ne(decimals, 0), writer.alternate);
    let is_power_long = builder.ult(writer.int(2 * 99), builder.add(power, 99));
    let suffix = builder.select(is_scientific, builder.add(writer.count_of(is_power_long), 4), 0);
    let parts = [whole, writer.count_of(has_point), decimals, suffix];
    let length = parts.into_iter().fold(sign_length, |sum, part| builder.add(sum, part));
    let zeros = writer.zero_padding(length);
    writer.padded(builder.add(length, zeros), || {
        writer.repeat(sign, sign_length);
        writer.repeat(writer.code(b'0'), zeros);
        let first = builder.add(unit, builder.sub(whole, 1));
        builder.for_range(0, builder.add(whole, decimals), |index| {
            let place = builder.sub(first, index);
            writer.put(builder.add(number.digit(builder, place), writer.code(b'0')));
            let is_at_point = builder.and(has_point, builder.eq(place, unit));
            writer.repeat(writer.code(b'.'), writer.count_of(is_at_point));
        });
        let suffix = if conversion.letter.is_ascii_uppercase() { b"E%+03d" } else { b"e%+03d" };
        builder.if_then(is_scientific, || writer.printer.call(builder, suffix, &[power]));
    });
}

impl Decimal {
    fn expand(writer: &Writer, fraction: Value, exponent: Value) -> Self {
        let builder = writer.builder;
        let types = builder.context();
        let digits = builder.alloca(types.int(8).array(MAX_DIGITS), 1);
        let is_normal = builder.ne(exponent, 0);
        let mantissa =
            builder.select(is_normal, builder.or(fraction, 1u64 << FRACTION_BITS), fraction);
        let power = builder.sub(writer.max(exponent, 1), INTEGER_EXPONENT);
        let scale = writer.max(builder.neg(power), 0);
        let factor = builder.select(builder.slt(power, 0), types.i64(5), 2);
        let count = multiply_add(builder, [digits, writer.int(0), writer.int(0), factor, mantissa]);
        let [_, count] = builder.while_loop(
            [writer.max(power, scale), count],
            |[remaining, _]| builder.ne(remaining, 0),
            |[remaining, count]| {
                let arguments = [digits, writer.int(0), count, factor, types.i64(0)];
                [builder.sub(remaining, 1), multiply_add(builder, arguments)]
            },
        );
        Self { digits, count, scale }
    }

    /// The power of ten of the first digit; zero for zero.
    fn power(&self, builder: &Builder) -> Value {
        let power = builder.sub(builder.sub(self.count, self.scale), 1);
        builder.select(builder.ne(self.count, 0), power, 0)
    }

    /// The digit that is worth `10^place`.
    fn digit(&self, builder: &Builder, place: Value) -> Value {
        let (types, index) = (builder.context(), builder.add(place, self.scale));
        let read = || [builder.resize(byte_at(builder, self.digits, index), types.int(32))];
        builder.if_else(builder.ult(index, self.count), read, || [types.i32(0)])[0]
    }

    /// Rounds to the nearest multiple of `10^place`, ties to even. Lower digits become meaningless.
    fn round(self, writer: &Writer, place: Value) -> Self {
        let builder = writer.builder;
        let types = builder.context();
        let kept = builder.add(place, self.scale);
        let below_next = writer.max(builder.sub(kept, 1), 0);
        let [_, tie_breaker] = builder.while_loop(
            [writer.int(0), builder.and(self.digit(builder, place), 1)],
            |[index, _]| builder.ult(index, below_next),
            |[index, bits]| {
                let digit = self.digit(builder, builder.sub(index, self.scale));
                [builder.add(index, 1), builder.or(bits, digit)]
            },
        );
        let next = self.digit(builder, builder.sub(place, 1));
        let weight = builder.add(next, writer.count_of(builder.ne(tie_breaker, 0)));
        let add_one =
            || [multiply_add(builder, [self.digits, kept, self.count, types.i64(1), types.i64(1)])];
        let [count] = builder.if_else(builder.ult(writer.int(5), weight), add_one, || [self.count]);
        Self { count, ..self }
    }
}

/// Takes `[digits, start, count, factor, addend]`. Multiplies the number that the digits from
/// `start` on make by `factor`, adds `addend`, and returns the new count.
fn multiply_add(builder: &Builder, arguments: [Value; 5]) -> Value {
    let types = builder.context();
    let ty = types.int(32).function(&arguments.map(Value::ty));
    let function =
        shared_helper(builder.module(), "hipspv.printf.multiply_add", ty, |builder, given| {
            let &[digits, start, count, factor, addend] = given else { unreachable!() };
            let [end, _] = builder.while_loop(
                [start, addend],
                |[index, carry]| builder.or(builder.ult(index, count), builder.ne(carry, 0)),
                |[index, carry]| {
                    let read = || [builder.resize(byte_at(builder, digits, index), types.int(64))];
                    let [digit] =
                        builder.if_else(builder.ult(index, count), read, || [types.i64(0)]);
                    let sum = builder.add(builder.mul(digit, factor), carry);
                    let digit = builder.resize(builder.urem(sum, 10), types.int(8));
                    builder.store(digit, byte_address(builder, digits, index), 1);
                    [builder.add(index, 1), builder.udiv(sum, 10)]
                },
            );
            builder.ret(Some(end));
        });
    builder.call(function, &arguments).value()
}
