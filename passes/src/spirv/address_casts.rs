//! SPIR-V casts pointers only to and from the generic address space, so a cast from one specific
//! space to another becomes two.

use hipspv_llvm::{Builder, Opcode, Space, Type};

use crate::lowering::Lowering;

pub fn run(lowering: &Lowering) {
    for cast in lowering.module.find(Opcode::AddrSpaceCast) {
        let pointer = cast.operand(0);
        if can_be_generic(pointer.ty()) && can_be_generic(cast.ty()) {
            let builder = Builder::before(cast);
            let mut generic = builder.to_space(pointer, Space::GENERIC);
            if generic.is_constant_expression() {
                generic = builder.as_instruction(generic).value();
            }
            cast.set_operand(0, generic);
        }
    }
}

pub fn can_be_generic(pointer: Type) -> bool {
    matches!(pointer.space(), Some(Space::PRIVATE | Space::GLOBAL | Space::LOCAL))
}
