//! Gives a cast from floating point to an integer that cannot hold it the result it has under nvcc.
//!
//! C++ leaves that result undefined, and the drivers' differ. Programs count on NVIDIA's all the
//! same: the number saturates in 32 or 64 bits, and a narrower type takes the low bits of that.

use hipspv_llvm::{Builder, FloatPredicate, Instruction, Opcode, TypeKind};

use crate::lowering::Lowering;
use crate::rewrite::integer_intrinsics::saturating_cast;

pub fn run(lowering: &Lowering) {
    lowering.module.find(Opcode::FPToSI | Opcode::FPToUI).into_iter().for_each(saturate);
}

fn saturate(cast: Instruction) {
    let number = cast.operand(0);
    let source = number.ty().scalar().kind();
    let bits = match cast.ty().scalar().int_width() {
        _ if !matches!(source, TypeKind::Half | TypeKind::Float | TypeKind::Double) => return,
        Some(..=32) => 32,
        Some(..=64) => 64,
        _ => return,
    };
    let builder = Builder::before(cast);
    let word = cast.ty().with_scalar(builder.context().int(bits));
    let mut result = saturating_cast(cast, word);
    // NaN gives zero, unless either type has 64 bits.
    if bits == 64 || source == TypeKind::Double {
        let is_nan = builder.fcmp(FloatPredicate::UNO, number, number);
        result = builder.select(is_nan, word.const_int(1_u64 << (bits - 1)), result);
    }
    cast.replace_with(builder.resize(result, cast.ty()));
}
