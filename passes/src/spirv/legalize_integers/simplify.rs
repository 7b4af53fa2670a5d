//! Writes intrinsics on illegal widths, and the hard operations above 64 bits, in simpler ones.

use hipspv_llvm::{Builder, Call, Instruction, IntPredicate, Opcode, Type, TypeKind, Value};

use super::is_boolean;
use crate::rewrite::bits::width;
use crate::rewrite::integer_intrinsics::{self, is_native_width, leading_zeros, magnitude};

/// Whether a call is of an intrinsic that takes `i1` as a number, not as a condition or a flag.
pub fn computes_on_booleans(call: Instruction) -> bool {
    (is_boolean(call.operand(0)) || is_boolean(call.value()))
        && call.intrinsic_name().is_some_and(integer_intrinsics::is_expanded)
}

pub fn run(instruction: Instruction) {
    use Opcode::*;
    let (builder, opcode, ty) =
        (&Builder::before(instruction), instruction.opcode(), instruction.ty());
    let is_wide = |ty: Type| ty.int_width().is_some_and(|bits| bits > 64);
    let operand = |index| instruction.operand(index);
    if let Some(call) = instruction.as_call() {
        let expanded = integer_intrinsics::expand(builder, call);
        if let Some(value) = expanded.or_else(|| other_intrinsic(builder, call)) {
            call.replace_with(value);
        }
        return;
    }
    instruction.replace_with(match opcode {
        UDiv | URem | SDiv | SRem if is_wide(ty) => divide(builder, opcode, operand(0), operand(1)),
        UIToFP if is_wide(operand(0).ty()) && ty.is_floating() => to_float(builder, operand(0), ty),
        SIToFP if is_wide(operand(0).ty()) && ty.is_floating() => {
            let size = to_float(builder, magnitude(builder, operand(0)), ty);
            builder.select(builder.slt(operand(0), 0), builder.fneg(size), size)
        }
        FPToUI | FPToSI if is_wide(ty) && operand(0).ty().is_floating() => {
            from_float(builder, operand(0), ty)
        }
        Switch if is_wide(operand(0).ty()) => number_cases(builder, instruction),
        _ => return,
    });
}

/// Intrinsics that are only hints, or whose integer is a length or an exponent.
fn other_intrinsic(builder: &Builder, call: Call) -> Option<Value> {
    let (name, context) = (call.intrinsic_name()?, builder.context());
    let mut arguments = call.arguments();
    let changed = match name.strip_prefix("llvm.")? {
        "expect" | "expect.with.probability" | "annotation" | "ssa.copy" => {
            return Some(arguments[0]);
        }
        "is.constant" => return Some(context.bool(false)),
        "memcpy" | "memcpy.inline" | "memmove" | "memset" | "memset.inline" => {
            arguments[2] = builder.resize(arguments[2], context.int(64));
            2
        }
        "powi" | "ldexp" if arguments[1].ty().int_width()? < 32 => {
            arguments[1] = builder.resize_signed(arguments[1], context.int(32));
            1
        }
        "ldexp" if !is_native_width(width(arguments[1])) => {
            let exponent = arguments[1];
            let narrow = builder.resize(exponent, context.int(32));
            let fits = builder.eq(builder.resize_signed(narrow, exponent.ty()), exponent);
            let limit = builder.select(builder.slt(exponent, 0), context.i32(i32::MIN), i32::MAX);
            arguments[1] = builder.select(fits, narrow, limit);
            1
        }
        _ => return None,
    };
    let new = builder.intrinsic(name, call.ty(), &arguments);
    let origins: Vec<_> = (0..arguments.len()).map(|at| (at != changed).then_some(at)).collect();
    new.as_call()?.copy_attributes(call, &origins);
    Some(new)
}

fn divide(builder: &Builder, opcode: Opcode, dividend: Value, divisor: Value) -> Value {
    let signed = matches!(opcode, Opcode::SDiv | Opcode::SRem);
    let size = |value| if signed { magnitude(builder, value) } else { value };
    let [quotient, remainder] = divide_unsigned(builder, size(dividend), size(divisor));
    let with_sign_of = |sign, size| builder.select(builder.slt(sign, 0), builder.neg(size), size);
    match opcode {
        Opcode::UDiv => quotient,
        Opcode::URem => remainder,
        Opcode::SDiv => with_sign_of(builder.xor(dividend, divisor), quotient),
        _ => with_sign_of(dividend, remainder),
    }
}

/// One native division if both fit it, and otherwise one step for each bit of the quotient.
fn divide_unsigned(builder: &Builder, dividend: Value, divisor: Value) -> [Value; 2] {
    let (ty, context) = (dividend.ty(), builder.context());
    let native = || {
        let [dividend, divisor] = [dividend, divisor].map(|v| builder.resize(v, context.int(64)));
        [builder.udiv(dividend, divisor), builder.urem(dividend, divisor)]
            .map(|result| builder.resize(result, ty))
    };
    let long = || {
        let zeros = |value| builder.resize(leading_zeros(builder, value), context.int(32));
        let gap = builder.sub(zeros(divisor), zeros(dividend));
        let gap = builder.select(builder.slt(gap, 0), context.i32(0), gap);
        let aligned = builder.shl(divisor, builder.resize(gap, ty));
        let [quotient, remainder, ..] = builder.while_loop(
            [ty.zero(), dividend, aligned, gap],
            |[.., left]| builder.icmp(IntPredicate::SGE, left, 0),
            |[quotient, remainder, aligned, left]| {
                let fits = builder.icmp(IntPredicate::UGE, remainder, aligned);
                [
                    builder.or(builder.shl(quotient, 1), builder.resize(fits, ty)),
                    builder.select(fits, builder.sub(remainder, aligned), remainder),
                    builder.lshr(aligned, 1),
                    builder.sub(left, 1),
                ]
            },
        );
        [quotient, remainder]
    };
    builder.if_else(builder.eq(builder.lshr(builder.or(dividend, divisor), 64), 0), native, long)
}

/// The bits of the fraction and of the exponent.
fn format(ty: Type) -> (u32, u32) {
    match ty.kind() {
        TypeKind::Half => (10, 5),
        TypeKind::BFloat => (7, 8),
        TypeKind::Float => (23, 8),
        _ => (52, 11),
    }
}

/// Converts the leading 64 bits, rounded to odd so that the native conversion rounds as if it saw
/// them all, and scales the result.
fn to_float(builder: &Builder, value: Value, to: Type) -> Value {
    let (context, (fraction_bits, exponent_bits)) = (builder.context(), format(to));
    let (leading, dropped) = integer_intrinsics::round_to_odd(builder, value, 64);
    let rounded = builder.cast(Opcode::UIToFP, builder.resize(leading, context.int(64)), to);
    // The largest power of two is enough to overflow.
    let (dropped, bias) =
        (builder.resize(dropped, context.int(64)), (1 << (exponent_bits - 1)) - 1);
    let exponent = builder.select(builder.ult(dropped, bias), dropped, bias);
    let scale = builder.shl(builder.add(exponent, bias), fraction_bits);
    let scale = builder.resize(scale, context.int(1 + exponent_bits + fraction_bits));
    builder.fmul(rounded, builder.bitcast(scale, to))
}

/// Truncates towards zero. A number out of range gives some value, never poison.
fn from_float(builder: &Builder, value: Value, to: Type) -> Value {
    let (context, (fraction_bits, exponent_bits)) = (builder.context(), format(value.ty()));
    let bits = builder.bitcast(value, context.int(1 + exponent_bits + fraction_bits));
    let (word, one) = (builder.resize(bits, context.int(64)), 1u64 << fraction_bits);
    let significand = builder.or(builder.and(word, one - 1), one);
    let biased = builder.and(builder.lshr(word, fraction_bits), (1 << exponent_bits) - 1);
    let exponent = builder.sub(biased, (1 << (exponent_bits - 1)) - 1 + fraction_bits);
    let clamp = |amount: Value, most: u32| {
        let positive = builder.select(builder.slt(amount, 0), amount.ty().zero(), amount);
        builder.select(builder.ult(positive, most), positive, most)
    };
    let whole = builder.resize(builder.lshr(significand, clamp(builder.neg(exponent), 63)), to);
    let up = clamp(exponent, to.int_width().expect("an integer type") - 1);
    let size = builder.shl(whole, builder.resize(up, to));
    builder.select(builder.slt(bits, 0), builder.neg(size), size)
}

/// Switches on the number of the matching case instead, which keeps every edge.
fn number_cases(builder: &Builder, switch: Instruction) -> Value {
    let (mut chosen, mut cases) = (builder.context().i32(0), Vec::new());
    for (number, (value, block)) in (1u32..).zip(switch.cases()) {
        let number = builder.context().i32(number);
        chosen = builder.select(builder.eq(switch.operand(0), value), number, chosen);
        cases.push((number, block));
    }
    builder.switch(chosen, switch.successors()[0], &cases).value()
}
