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
    let Some(bits @ (8 | 16 | 32 | 64)) = division.ty().scalar().int_width() else { return };
    let (dividend, divisor, ty) = (division.operand(0), division.operand(1), division.ty());
    let is_signed = matches!(division.opcode(), Opcode::SDiv | Opcode::SRem);
    if divisor.as_i64().is_some_and(|known| known != 0 && (known != -1 || !is_signed)) {
        return;
    }
    let builder = Builder::before(division);
    let by_zero = builder.eq(divisor, 0);
    let mut would_trap = by_zero;
    if is_signed {
        let is_least = builder.eq(dividend, 1_u64 << (bits - 1));
        would_trap = builder.or(by_zero, builder.and(is_least, builder.eq(divisor, -1)));
    }
    let safe_divisor = builder.select(would_trap, ty.const_int(1), divisor);
    let result = builder.duplicate_as(division, ty, &[dividend, safe_divisor]);
    division.replace_with(builder.select(by_zero, ty.const_int(-1), result));
}
