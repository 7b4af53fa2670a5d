//! Makes null, and nothing else, equal zero in private and shared memory. In Mesa the first variable has
//! address zero, and null has all bits set. Here an address gains an offset as it becomes a number or
//! goes into memory, and null is the address that then comes out as zero.

use super::part::{Part, Writer};
use super::source::used_ids;
use crate::binary::instructions::Id;
use crate::error::Result;
use rspirv::dr::{Instruction, Operand};
use spirv::{Op, StorageClass};
use std::collections::HashMap;

/// No variable is aligned to more.
const OFFSET: u64 = 1 << 20;

/// No constant may be computed from an address.
pub fn run(part: &mut Part) -> Result {
    part.rewrite(move_address)?;
    part.add_prologues(|writer, function| {
        let mut nulls = HashMap::new();
        let operands = function.all_inst_iter_mut().flat_map(|it| &mut it.operands);
        for id in operands.filter_map(Operand::id_ref_any_mut) {
            let is_null =
                writer.part.global(*id).is_some_and(|it| it.class.opcode == Op::ConstantNull);
            if is_null && is_offset(writer.part, *id) {
                *id = *nulls.entry(*id).or_insert_with(|| {
                    let long = writer.part.integer(64);
                    let (ty, zero) = (writer.part.type_of(*id), writer.part.constant(long, 0));
                    let number = shift(writer, Op::ISub, zero);
                    writer.compute(Op::ConvertUToPtr, ty, &[number])
                });
            }
        }
    });
    Ok(())
}

fn move_address(writer: &mut Writer, instruction: &mut Instruction) -> Result {
    let ids = Vec::from_iter(used_ids(instruction));
    let gives_offset = instruction.result_id.is_some_and(|id| is_offset(writer.part, id));
    match (instruction.class.opcode, &ids[..]) {
        (Op::ConvertPtrToU, &[ty, pointer]) if is_offset(writer.part, pointer) => {
            let number = writer.compute(Op::ConvertPtrToU, ty, &[pointer]);
            shift(writer, Op::IAdd, number);
        }
        (Op::ConvertUToPtr, &[ty, number]) if gives_offset => {
            let number = shift(writer, Op::ISub, number);
            writer.compute(Op::ConvertUToPtr, ty, &[number]);
        }
        (Op::Load, &[ty, ..]) if gives_offset => {
            let pointer = writer.add(Op::Load, ty, instruction.operands.clone());
            shift_pointer(writer, Op::ISub, pointer);
        }
        (Op::Store, &[_, pointer]) if is_offset(writer.part, pointer) => {
            instruction.operands[1] = Operand::IdRef(shift_pointer(writer, Op::IAdd, pointer));
            writer.code.push(instruction.clone());
        }
        _ => {}
    }
    Ok(())
}

fn is_offset(part: &Part, value: Id) -> bool {
    use StorageClass::{Function, Workgroup};
    part.global(part.type_of(value)).is_some_and(|ty| {
        matches!(ty.operands.first(), Some(Operand::StorageClass(Function | Workgroup)))
    })
}

fn shift(writer: &mut Writer, op: Op, number: Id) -> Id {
    let ty = writer.part.type_of(number);
    let is_narrow = writer.part.number(ty).is_some_and(|(_, bits)| bits < 32);
    let offset = writer.part.constant(ty, if is_narrow { 0 } else { OFFSET });
    writer.compute(op, ty, &[number, offset])
}

fn shift_pointer(writer: &mut Writer, op: Op, pointer: Id) -> Id {
    let (ty, long) = (writer.part.type_of(pointer), writer.part.integer(64));
    let number = writer.compute(Op::ConvertPtrToU, long, &[pointer]);
    let number = shift(writer, op, number);
    writer.compute(Op::ConvertUToPtr, ty, &[number])
}
