//! Removes `freeze`, which SPIR-V lacks.

use hipspv_llvm::Opcode;

use crate::lowering::Lowering;
use crate::rewrite::freezes;

pub fn run(lowering: &Lowering) {
    freezes::remove(lowering.module.find(Opcode::Freeze));
}
