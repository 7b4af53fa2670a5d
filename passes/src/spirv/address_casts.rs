//! SPIR-V casts pointers only to and from the generic address space, so a cast from one specific
//! space to another becomes two. A device without that space goes through an integer.

use hipspv_llvm::{Builder, Opcode, Space, Type};
use hipspv_target::Feature;

use crate::lowering::Lowering;

pub fn run(lowering: &Lowering) {
    for cast in lowering.module.find(Opcode::AddrSpaceCast) {
        let pointer = cast.operand(0);
        if can_be_generic(pointer.ty()) && can_be_generic(cast.ty()) {
            let builder = Builder::before(cast);
            let has_generic_pointers = lowering.options.device.has(Feature::GenericPointers);
            if let Some(space) = cast.ty().space().filter(|_| !has_generic_pointers) {
                cast.replace_uses_with(builder.pointer_to(builder.address_of(pointer), space));
                cast.erase();
                continue;
            }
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
