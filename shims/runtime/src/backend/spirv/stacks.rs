//! Enlarges a kernel's own stack, on a device that cannot borrow one from the host.

use super::part::Part;
use super::source::used_ids;
use crate::binary::instructions::Id;
use hipspv_abi::symbols::STACK_SIZE_SPECIALIZATION;
use rspirv::dr::{Instruction, Operand};
use spirv::{Decoration, Op, StorageClass};

const PRIVATE: Operand = Operand::StorageClass(StorageClass::Function);
const LONGEST: usize = u32::MAX as usize;

/// A constant states the stack's size. Nothing else tells it from other arrays of so many bytes, so
/// those grow too.
pub fn enlarge(part: &mut Part, bytes: usize) -> Option<()> {
    let mark =
        [Operand::Decoration(Decoration::SpecId), Operand::LiteralBit32(STACK_SIZE_SPECIALIZATION)];
    let constant =
        used_ids(part.module.annotations.iter().find(|it| it.operands[1..] == mark)?).next();
    let constant =
        part.module.types_global_values.iter_mut().find(|it| it.result_id == constant)?;
    let (old, new) = (constant.operands[0].unwrap_literal_bit32(), bytes.min(LONGEST) as u32);
    constant.operands[0] = Operand::LiteralBit32(old.max(new));
    let (byte, length) = (part.integer(8), part.word(old.max(new)));
    let array = part.new_type(Op::TypeArray, [byte, length].map(Operand::IdRef).into());
    let larger = part.new_type(Op::TypePointer, vec![PRIVATE, Operand::IdRef(array)]);

    part.add_prologues(|writer, function| {
        for variable in &mut function.blocks[0].instructions {
            let Some(ty) = variable.result_type.filter(|_| variable.class.opcode == Op::Variable)
            else {
                continue;
            };
            if is_array_of(writer.part, ty, byte, old) == Some(true) {
                let (name, own) = (variable.result_id, writer.part.new_id());
                (variable.result_type, variable.result_id) = (Some(larger), Some(own));
                writer.code.push(Instruction::new(
                    Op::Bitcast,
                    Some(ty),
                    name,
                    vec![Operand::IdRef(own)],
                ));
                let subjects =
                    writer.part.module.annotations.iter_mut().map(|it| &mut it.operands[0]);
                subjects
                    .filter(|it| it.id_ref_any() == name)
                    .for_each(|it| *it = Operand::IdRef(own));
            }
        }
    });
    Some(())
}

fn is_array_of(part: &Part, pointer_type: Id, element: Id, length: u32) -> Option<bool> {
    let array = part.global(used_ids(part.global(pointer_type)?).next()?)?;
    let [own_element, own_length] = Vec::from_iter(used_ids(array))[..] else { return None };
    let lengths = [Operand::LiteralBit32(length), Operand::LiteralBit64(length.into())];
    Some(
        array.class.opcode == Op::TypeArray
            && own_element == element
            && lengths.contains(part.global(own_length)?.operands.first()?),
    )
}
