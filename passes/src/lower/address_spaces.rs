//! Replaces generic pointers by specific ones wherever their origin shows within a function. Some
//! drivers run generic accesses slowly, and some not at all.

use hipspv_llvm::{Instruction, Opcode, Space};

use crate::lowering::Lowering;

pub fn run(lowering: &Lowering) {
    for function in lowering.module.definitions() {
        lowering.stock.infer_address_spaces(function, Space::GENERIC);
        function.instructions().filter(|access| access.is_volatile()).for_each(skip_cast);
    }
}

/// The stock pass gives a volatile access its specific pointer cast back to generic, in case the
/// target has no volatile access in that space. SPIR-V has them in all.
fn skip_cast(access: Instruction) {
    let index = usize::from(access.opcode() == Opcode::Store);
    let pointer = access.operand(index);
    if pointer.operator() == Some(Opcode::AddrSpaceCast)
        && pointer.ty().space() == Some(Space::GENERIC)
    {
        access.set_operand(index, pointer.operand(0));
    }
}
