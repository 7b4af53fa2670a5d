//! Gives integer division the results that it has under nvcc where C++ defines none.
//!
//! By zero, quotient and remainder have all bits set. The most negative number over -1 is itself,
//! and leaves no remainder.

use hipspv_llvm::{Builder, Instruction, Opcode};

use crate::lowering::Lowering;

pub fn run(lowering: &Lowering) {
    use Opcode::{SDiv, SRem, UDiv, URem};
    lowering.module.find(UDiv | SDiv | URem | SRem).into_iter().for_each(define);
}

fn define(division: Instruction) {
    let Some(8 | 16 | 32 | 64) = division.ty().scalar().int_width() else { return };
    let (dividend, divisor, ty) = (division.operand(0), division.operand(1), division.ty());
    let is_signed = matches!(division.opcode(), Opcode::SDiv | Opcode::SRem);
    if divisor.as_i64().is_some_and(|known| known != 0 && (known != -1 || !is_signed)) {
        return;
    }
    let builder = Builder::before(division);
    let by_zero = builder.eq(divisor, 0);
    // The divisor does not come to depend on the dividend, so threads that shared it still do.
    let negates = if is_signed { builder.eq(divisor, -1) } else { by_zero.ty().zero() };
    let would_trap = if is_signed { builder.or(by_zero, negates) } else { by_zero };
    let safe_divisor = builder.select(would_trap, ty.const_int(1), divisor);
    let mut result = builder.duplicate_as(division, ty, &[dividend, safe_divisor]);
    if division.opcode() == Opcode::SDiv {
        result = builder.select(negates, builder.neg(dividend), result);
    }
    division.replace_with(builder.select(by_zero, ty.const_int(-1), result));
}
