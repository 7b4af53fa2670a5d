//! Gives a shift by its operand's width or more the result it has under nvcc.
//!
//! C++ leaves that result undefined, and a CPU takes the amount modulo the width. On NVIDIA's
//! hardware every bit is shifted out, which `(1u << lanes) - 1` counts on for a full warp.

use hipspv_llvm::{Builder, Instruction, Opcode};

use crate::lowering::Lowering;

pub fn run(lowering: &Lowering) {
    lowering.module.find(Opcode::Shl | Opcode::LShr | Opcode::AShr).into_iter().for_each(clamp);
}

fn clamp(shift: Instruction) {
    let Some(bits @ (8 | 16 | 32 | 64)) = shift.ty().scalar().int_width() else { return };
    let (builder, amount) = (Builder::before(shift), shift.operand(1));
    if builder.module().largest_value(amount) < bits.into() {
        return;
    }
    let is_in_range = builder.ult(amount, bits);
    if shift.opcode() == Opcode::AShr {
        shift.set_operand(1, builder.select(is_in_range, amount, bits - 1));
    } else {
        shift.replace_with(builder.select(is_in_range, builder.duplicate(shift).value(), 0));
    }
}
