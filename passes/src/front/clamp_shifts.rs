//! Gives a shift by its operand's width or more the result it has under nvcc.
//!
//! C++ leaves that result undefined, and a CPU takes the amount modulo the width. On NVIDIA's
//! hardware every bit is shifted out, which `(1u << lanes) - 1` counts on for a full warp.

use hipspv_llvm::{Builder, Instruction, IntPredicate, Opcode, Value};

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
    if shift.opcode() == Opcode::Shl && shift.operand(0).as_u64().is_some_and(|bits| bits & 1 == 1)
    {
        shift.users().into_iter().filter_map(Value::as_instruction).for_each(deny_zero);
    }
    let is_in_range = builder.ult(amount, bits);
    if shift.opcode() == Opcode::AShr {
        shift.set_operand(1, builder.select(is_in_range, amount, bits - 1));
    } else {
        shift.replace_with(builder.select(is_in_range, builder.duplicate(shift).value(), 0));
    }
}

/// nvcc takes `1 << n` to differ from zero, whatever it then computes for the value itself.
fn deny_zero(user: Instruction) {
    if user.opcode() == Opcode::ICmp && user.operand(1).is_zero() {
        match user.int_predicate() {
            IntPredicate::EQ => user.replace_with(user.ty().zero()),
            IntPredicate::NE => user.replace_with(user.ty().const_int(1)),
            _ => {}
        }
    }
}
