//! Computes `long double` in `double`, as nvcc does, and keeps the host's format in memory.
//!
//! `hipcc` gives the device the host's `x86_fp80` or `fp128`, so that structs have one layout. A value becomes
//! three parts: the nearest `double`, and the two words that memory holds. An operation gives the
//! first and a load the others; the rest is derived, and mostly dead. So a copy loses no digits.

use hipspv_llvm::{Builder, Call, Instruction, Module, Opcode, Type, Value};
use hipspv_target::Host;

use crate::front::float_to_integer;
use crate::lowering::Lowering;
use crate::rewrite::aggregates::members;
use crate::rewrite::bits::{Access, Piece, piece_of, regroup, shape_of};
use crate::rewrite::split;
use crate::rewrite::split::{Rules, Values};

/// In the word that holds the sign and the exponent.
const EXPONENT_MASK: u32 = 0x7fff;
const BIAS: i32 = 16383;
const DOUBLE_EXPONENT_MASK: u32 = 0x7ff;
const DOUBLE_BIAS: i32 = 1023;
const DOUBLE_FRACTION_BITS: u32 = 52;
const TOP_BIT: u64 = 1 << 63;

pub fn run(lowering: &Lowering) {
    let rules =
        LongDoubles { module: lowering.module, is_quad: lowering.options.host != Host::X86_64 };
    let casts = lowering.module.find(Opcode::FPToSI | Opcode::FPToUI).into_iter();
    let casts: Vec<_> = casts.filter(|cast| rules.is_illegal(cast.operand(0).ty())).collect();
    for &cast in &casts {
        let double = lowering.types.double();
        cast.set_operand(0, Builder::before(cast).cast(Opcode::FPTrunc, cast.operand(0), double));
    }
    if !casts.is_empty() {
        float_to_integer::run(lowering);
    }
    split::run(lowering, &rules);
}

struct LongDoubles {
    module: Module,
    is_quad: bool,
}

impl Rules for LongDoubles {
    fn is_illegal(&self, leaf: Type) -> bool {
        leaf.is_long_double() && self.module.bit_size_of(leaf) == 64 + u64::from(self.top_bits())
    }

    fn part_types(&self, leaf: Type) -> Vec<Type> {
        let types = leaf.context();
        vec![types.double(), types.int(64), types.int(self.top_bits())]
    }

    fn constant_parts(&self, constant: Value) -> Vec<Value> {
        let (types, bytes) = (constant.context(), constant.constant_bytes().expect("a number"));
        let word = |bytes: &[u8]| bytes.iter().rev().fold(0, |word, &it| word << 8 | u64::from(it));
        vec![
            types.double().const_float(constant.as_f64().expect("a number")),
            types.int(64).const_int(word(&bytes[..8])),
            types.int(self.top_bits()).const_int(word(&bytes[8..][..self.top_bits() as usize / 8])),
        ]
    }

    fn rewrites_intrinsic(&self, call: Call) -> bool {
        // Only `printf` is left to take one as an extra argument.
        let ty = call.function_type();
        let mut fixed = ty.parameter_types().into_iter().chain([ty.return_type()]);
        call.intrinsic_name().is_some() || !fixed.any(|it| it.contains(&|it| self.is_illegal(it)))
    }

    fn rewrite(&self, values: &Values, builder: &Builder, instruction: Instruction) -> Vec<Value> {
        let (types, ty, opcode) = (builder.context(), instruction.ty(), instruction.opcode());
        let operands = instruction.operands().into_iter();
        let doubles: Vec<Value> = operands.map(|operand| values.parts(operand)[0]).collect();
        let narrowed = |ty| if self.is_illegal(ty) { types.double() } else { ty };
        let words = || values.parts(instruction.operand(0))[1..].to_vec();
        let word_shapes =
            [types.int(64), types.int(self.top_bits())].map(|word| shape_of(builder, word));

        let result = match (opcode, instruction.intrinsic_name()) {
            (Opcode::Load, _) => {
                let access = Access::like(builder, instruction);
                let significand = access.load(0, types.int(64));
                let top = access.load(8, types.int(self.top_bits()));
                return self.of_words(builder, significand, top);
            }
            (Opcode::Store, _) => {
                let access = Access::like(builder, instruction);
                [0, 8].into_iter().zip(words()).for_each(|(at, word)| access.store(at, word));
                return Vec::new();
            }
            (Opcode::BitCast, _) if self.is_illegal(ty) => {
                let words = regroup(builder, &[piece_of(builder, doubles[0])], 0, &word_shapes);
                return self.of_words(builder, words[0], words[1]);
            }
            (Opcode::BitCast, _) => {
                let pieces: Vec<Piece> = words().iter().map(|&it| piece_of(builder, it)).collect();
                builder.bitcast(regroup(builder, &pieces, 0, &[shape_of(builder, ty)])[0], ty)
            }
            (Opcode::FPExt | Opcode::FPTrunc, _) if doubles[0].ty() == narrowed(ty) => doubles[0],
            (Opcode::FPExt | Opcode::FPTrunc | Opcode::SIToFP | Opcode::UIToFP, _) => {
                builder.cast(opcode, doubles[0], narrowed(ty))
            }
            (Opcode::FCmp, _) => {
                builder.fcmp(instruction.float_predicate(), doubles[0], doubles[1])
            }
            (Opcode::FNeg, _) => builder.fneg(doubles[0]),
            (Opcode::Call, Some(name)) if ty.is_aggregate() => {
                let fields: Vec<Type> = ty.fields().into_iter().map(narrowed).collect();
                let arguments = &doubles[..doubles.len() - 1];
                let results = builder.intrinsic(name, types.structure(&fields, false), arguments);
                let results = members(builder, results).into_iter().zip(ty.fields());
                return results.flat_map(|(it, ty)| self.parts_of(builder, it, ty)).collect();
            }
            (Opcode::Call, Some(name)) => {
                builder.intrinsic(name, narrowed(ty), &doubles[..doubles.len() - 1])
            }
            (Opcode::Call, None) => {
                let (callee, arguments) = doubles.split_last().expect("a call has a callee");
                builder.call(callee.as_function().expect("a declaration"), arguments).value()
            }
            _ => builder.binary(opcode, doubles[0], doubles[1]),
        };
        self.parts_of(builder, result, ty)
    }
}

impl LongDoubles {
    /// The parts of a `result` that stands for a value of type `ty`.
    fn parts_of(&self, builder: &Builder, result: Value, ty: Type) -> Vec<Value> {
        if !self.is_illegal(ty) {
            return vec![result];
        }
        let [significand, top] = extended_words(builder, result);
        if !self.is_quad {
            return vec![result, significand, top];
        }
        let high = builder.shl(builder.resize(top, significand.ty()), 48);
        let high = builder.or(high, builder.lshr(builder.shl(significand, 1), 16));
        vec![result, builder.shl(significand, 49), high]
    }

    /// Of the second word in memory.
    fn top_bits(&self) -> u32 {
        if self.is_quad { 64 } else { 16 }
    }

    fn of_words(&self, builder: &Builder, low: Value, high: Value) -> Vec<Value> {
        if !self.is_quad {
            return vec![nearest_double(builder, low, high), low, high];
        }
        let is_inexact = builder.resize(builder.ne(builder.shl(low, 15), 0), low.ty());
        let digits = builder.or(builder.shl(high, 15), builder.lshr(low, 49));
        let significand = builder.or(builder.or(digits, is_inexact), TOP_BIT);
        let top = builder.resize(builder.lshr(high, 48), builder.context().int(16));
        vec![nearest_double(builder, significand, top), low, high]
    }
}

/// To the number that `x86_fp80` holds in these words.
fn nearest_double(builder: &Builder, significand: Value, top: Value) -> Value {
    let (double, wide) = (builder.context().double(), builder.resize(top, significand.ty()));
    let exponent = builder.and(wide, EXPONENT_MASK);
    // Past these, the result is zero or infinite anyway. Half of either is a double's exponent.
    let (least, greatest) = (-1200, 1100);
    let scale = builder.sub(exponent, BIAS + 63);
    let scale = builder.select(builder.slt(scale, least), wide.ty().const_int(least), scale);
    let scale = builder.select(builder.slt(scale, greatest), scale, greatest);
    let half = builder.binary(Opcode::AShr, scale, 1);
    let times_two_to = |number, power| {
        let bits = builder.shl(builder.add(power, DOUBLE_BIAS), DOUBLE_FRACTION_BITS);
        builder.fmul(number, builder.bitcast(bits, double))
    };
    let size = builder.cast(Opcode::UIToFP, significand, double);
    let size = times_two_to(times_two_to(size, half), builder.sub(scale, half));
    let is_nan = builder.and(builder.eq(exponent, EXPONENT_MASK), builder.ne(significand, TOP_BIT));
    let size = builder.select(is_nan, double.const_float(f64::NAN), size);
    builder.select(builder.slt(top, 0), builder.fneg(size), size)
}

/// Those of `x86_fp80`.
fn extended_words(builder: &Builder, number: Value) -> [Value; 2] {
    let bits_of = |number| piece_of(builder, number).value;
    let exponent_of =
        |bits| builder.and(builder.lshr(bits, DOUBLE_FRACTION_BITS), DOUBLE_EXPONENT_MASK);
    // A denormal number is a normal one in the wider format.
    let is_tiny = builder.eq(exponent_of(bits_of(number)), 0);
    let scaled = builder.fmul(number, number.ty().const_float(2_f64.powi(64)));
    let bits = bits_of(builder.select(is_tiny, scaled, number));
    let (old, zero) = (exponent_of(bits), bits.ty().zero());
    let bias = builder.select(is_tiny, bits.ty().const_int(BIAS - 64), BIAS);
    let exponent = builder.add(builder.sub(old, DOUBLE_BIAS), bias);
    let exponent = builder.select(builder.ne(old, DOUBLE_EXPONENT_MASK), exponent, EXPONENT_MASK);
    let significand = builder.or(builder.shl(bits, 63 - DOUBLE_FRACTION_BITS), TOP_BIT);
    let [exponent, significand] =
        [exponent, significand].map(|word| builder.select(builder.eq(old, 0), zero, word));
    let top = builder.or(exponent, builder.shl(builder.lshr(bits, 63), 15));
    [significand, builder.resize(top, builder.context().int(16))]
}
