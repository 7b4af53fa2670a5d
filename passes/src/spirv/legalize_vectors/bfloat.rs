//! A `bfloat` is held as its 16 bits, which are the upper half of a `float`.
//!
//! Operations compute in `float` and round. For `+ - * /` and square roots that equals rounding
//! once, because `float` has more than twice the precision. Where it would not, the intermediate is
//! rounded to odd.

use hipspv_llvm::FloatPredicate::{OGT, OLT, ONE, UNO};
use hipspv_llvm::{Builder, Call, Instruction, Opcode, Type, TypeKind, Value};

use super::intrinsics;
use crate::rewrite::aggregates::members;
use crate::rewrite::bits::{piece_of, width};
use crate::rewrite::integer_intrinsics::{magnitude, round_to_odd};
use crate::rewrite::split::{Rules, Values};

const SIGN: u32 = 0x8000;
const QUIET: u32 = 0x40;
const FLOAT_PRECISION: u32 = 24;

pub struct BFloats;

impl Rules for BFloats {
    fn is_illegal(&self, leaf: Type) -> bool {
        leaf.kind() == TypeKind::BFloat
    }

    fn part_types(&self, leaf: Type) -> Vec<Type> {
        vec![leaf.context().int(16)]
    }

    fn constant_parts(&self, constant: Value) -> Vec<Value> {
        let bytes = constant.constant_bytes().expect("a floating-point constant");
        vec![constant.context().int(16).const_int(u16::from_le_bytes([bytes[0], bytes[1]]))]
    }

    fn rewrites_intrinsic(&self, call: Call) -> bool {
        call.intrinsic_name().is_some_and(intrinsics::is_elementwise)
    }

    fn rewrite(&self, values: &Values, builder: &Builder, instruction: Instruction) -> Vec<Value> {
        let (context, opcode, ty) = (builder.context(), instruction.opcode(), instruction.ty());
        let bits = |index| values.parts(instruction.operand(index))[0];
        let float = |index| match self.is_illegal(instruction.operand(index).ty()) {
            true => to_float(builder, bits(index)),
            false => instruction.operand(index),
        };
        let as_bits = |ty| if self.is_illegal(ty) { context.int(16) } else { ty };
        vec![match (opcode, instruction.intrinsic_name()) {
            (Opcode::Load, _) => builder.duplicate_as(instruction, as_bits(ty), &[bits(0)]),
            (Opcode::Store, _) => builder.duplicate_as(instruction, ty, &[bits(0), bits(1)]),
            (Opcode::BitCast, _) => builder.bitcast(bits(0), as_bits(ty)),
            (Opcode::FNeg, _) => builder.xor(bits(0), SIGN),
            (Opcode::FCmp, _) => builder.fcmp(instruction.float_predicate(), float(0), float(1)),
            (Opcode::FPExt | Opcode::FPToSI | Opcode::FPToUI, _) => {
                builder.cast(opcode, float(0), ty)
            }
            (Opcode::FPTrunc, _) => round(builder, bits(0)),
            (Opcode::UIToFP, _) => round(builder, from_unsigned(builder, bits(0))),
            (Opcode::SIToFP, _) => {
                let size = round(builder, from_unsigned(builder, magnitude(builder, bits(0))));
                builder.select(builder.slt(bits(0), 0), builder.or(size, SIGN), size)
            }
            (_, Some("llvm.fabs")) => builder.and(bits(0), SIGN - 1),
            (_, Some("llvm.copysign")) => {
                builder.or(builder.and(bits(0), SIGN - 1), builder.and(bits(1), SIGN))
            }
            (_, Some("llvm.fma")) => round(builder, fused(builder, [0, 1, 2].map(float))),
            (_, Some("llvm.fmuladd")) => {
                let product = round(builder, builder.fmul(float(0), float(1)));
                round(builder, builder.fadd(to_float(builder, product), float(2)))
            }
            (_, Some(name)) => {
                let arguments: Vec<Value> =
                    (0..instruction.operand_count() - 1).map(float).collect();
                return self.call_on_floats(builder, name, ty, &arguments);
            }
            _ => round(builder, builder.binary(opcode, float(0), float(1))),
        }]
    }
}

impl BFloats {
    fn call_on_floats(
        &self,
        builder: &Builder,
        name: &str,
        ty: Type,
        arguments: &[Value],
    ) -> Vec<Value> {
        let widen = |ty| if self.is_illegal(ty) { builder.context().float() } else { ty };
        let narrow = |(value, ty)| if self.is_illegal(ty) { round(builder, value) } else { value };
        if !ty.is_aggregate() {
            return vec![narrow((builder.intrinsic(name, widen(ty), arguments), ty))];
        }
        let fields: Vec<Type> = ty.fields().into_iter().map(widen).collect();
        let results =
            builder.intrinsic(name, builder.context().structure(&fields, false), arguments);
        members(builder, results).into_iter().zip(ty.fields()).map(narrow).collect()
    }
}

fn to_float(builder: &Builder, bits: Value) -> Value {
    let context = builder.context();
    builder.bitcast(builder.shl(builder.resize(bits, context.int(32)), 16), context.float())
}

/// The bits of the nearest `bfloat` to a `float` or a `double`; ties go to even.
fn round(builder: &Builder, mut value: Value) -> Value {
    let context = builder.context();
    if value.ty() != context.float() {
        let nearest = builder.cast(Opcode::FPTrunc, value, context.float());
        let error = builder.fsub(value, builder.cast(Opcode::FPExt, nearest, value.ty()));
        value = make_odd(builder, nearest, error);
    }
    let bits = piece_of(builder, value).value;
    let upper = builder.lshr(bits, 16);
    let rounded = builder.lshr(builder.add(bits, builder.add(builder.and(upper, 1), 0x7fff)), 16);
    let result = builder.select(builder.fcmp(UNO, value, value), builder.or(upper, QUIET), rounded);
    builder.resize(result, context.int(16))
}

/// Given the `nearest` number to a true result, and the `error` that it lacks, rounds that result
/// to odd. The error of an infinity or a NaN is a NaN, and changes nothing.
fn make_odd(builder: &Builder, nearest: Value, error: Value) -> Value {
    let bits = piece_of(builder, nearest).value;
    let has = |predicate| builder.fcmp(predicate, error, error.ty().zero());
    let too_far = builder.select(builder.slt(bits, 0), has(OGT), has(OLT));
    let truncated = builder.sub(bits, builder.resize(too_far, bits.ty()));
    builder.bitcast(builder.or(truncated, builder.resize(has(ONE), bits.ty())), nearest.ty())
}

/// An integer as a `float`, rounded to odd.
fn from_unsigned(builder: &Builder, mut value: Value) -> Value {
    if width(value) > FLOAT_PRECISION {
        let (leading, dropped) = round_to_odd(builder, value, FLOAT_PRECISION);
        value = builder.shl(leading, dropped);
    }
    builder.cast(Opcode::UIToFP, value, builder.context().float())
}

/// `a * b + c` as a `double`, rounded to odd. The product is exact, and the sum's error is too.
fn fused(builder: &Builder, operands: [Value; 3]) -> Value {
    let [a, b, c] = operands.map(|v| builder.cast(Opcode::FPExt, v, builder.context().double()));
    let product = builder.fmul(a, b);
    let sum = builder.fadd(product, c);
    let added = builder.fsub(sum, product);
    let error =
        builder.fadd(builder.fsub(product, builder.fsub(sum, added)), builder.fsub(c, added));
    make_odd(builder, sum, error)
}
