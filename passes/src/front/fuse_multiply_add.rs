//! Fuses a product into the sum that uses it, as nvcc does.
//!
//! ```llvm
//! %p = fmul contract float %a, %b
//! %s = fsub contract float %p, %c   ; becomes llvm.fma(%a, %b, -%c)
//! ```
//!
//! Clang leaves this to the back end, but `contract` is lost in SPIR-V, and neither CPU driver
//! fuses by itself. Both instructions must have the flag, which `-ffp-contract=off` and
//! `__fmul_rn` withhold. Like LLVM's back ends, we look within one block, and try the left first.

use hipspv_llvm::{Builder, Instruction, Opcode, Value};

use crate::lowering::Lowering;

pub fn run(lowering: &Lowering) {
    let sums = lowering.module.find(Opcode::FAdd | Opcode::FSub);
    sums.into_iter().filter(|sum| sum.allows_contraction()).for_each(fuse);
}

fn fuse(sum: Instruction) {
    let found = (0..2).find_map(|side| Some((side, product_for(sum, sum.operand(side))?)));
    let Some((side, product)) = found else { return };

    let builder = Builder::before(sum);
    let (mut factor, mut addend) = (product.operand(0), sum.operand(1 - side));
    if sum.opcode() == Opcode::FSub {
        let subtracted = if side == 0 { &mut addend } else { &mut factor };
        *subtracted = builder.fneg(*subtracted);
    }
    let fused = builder.intrinsic("llvm.fma", sum.ty(), &[factor, product.operand(1), addend]);
    fused.as_instruction().into_iter().for_each(|call| call.copy_flags(sum));
    sum.replace_with(fused);
    if !product.has_uses() {
        product.erase();
    }
}

fn product_for(sum: Instruction, operand: Value) -> Option<Instruction> {
    operand.as_instruction().filter(|product| {
        product.opcode() == Opcode::FMul
            && product.allows_contraction()
            && product.block() == sum.block()
    })
}
