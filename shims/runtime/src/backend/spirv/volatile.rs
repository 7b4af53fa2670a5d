//! Makes `volatile` accesses to global memory meet those of other blocks, on a GPU whose cores would
//! serve them from caches of their own. A whole word becomes an atomic, and all else gets a fence.

use super::atomics::as_pointer_to;
use super::part::{Part, Writer};
use crate::binary::instructions::Id;
use crate::error::Result;
use rspirv::dr::{Instruction, Operand};
use spirv::{MemoryAccess, MemorySemantics, Op, Scope, StorageClass};

pub fn run(part: &mut Part) -> Result {
    part.rewrite(|writer, instruction| {
        replace(writer, instruction);
        Ok(())
    })
}

fn replace(writer: &mut Writer, access: &Instruction) {
    use Operand::{IdRef, MemoryAccess as Flags};
    let (pointer, stored, flags, rest) = match (access.class.opcode, &access.operands[..]) {
        (Op::Load, &[IdRef(pointer), Flags(flags), ref rest @ ..]) => (pointer, None, flags, rest),
        (Op::Store, &[IdRef(pointer), IdRef(value), Flags(flags), ref rest @ ..]) => {
            (pointer, Some(value), flags, rest)
        }
        _ => return,
    };
    let Some(ty) =
        global_pointee(writer.part, pointer).filter(|_| flags.contains(MemoryAccess::VOLATILE))
    else {
        return;
    };
    let is_aligned = !matches!(rest, [Operand::LiteralBit32(0..4)]);
    let scope = writer.part.word(Scope::Device as u32);
    // Not every device has atomics of 64 bits.
    if is_aligned && matches!(writer.part.number(ty), Some((_, 32))) {
        let (int, relaxed) = (writer.part.integer(32), writer.part.word(0));
        let cell = as_pointer_to(writer, pointer, int);
        if let Some(value) = stored {
            let word = writer.compute(Op::Bitcast, int, &[value]);
            writer.effect(Op::AtomicStore, &[cell, scope, relaxed, word]);
        } else {
            let word = writer.compute(Op::AtomicLoad, int, &[cell, scope, relaxed]);
            writer.compute(Op::Bitcast, ty, &[word]);
        }
        return;
    }
    let order = if stored.is_some() { MemorySemantics::RELEASE } else { MemorySemantics::ACQUIRE };
    let semantics = writer.part.word((order | MemorySemantics::CROSS_WORKGROUP_MEMORY).bits());
    writer.effect(Op::MemoryBarrier, &[scope, semantics]);
    writer.code.insert(stored.is_none().into(), access.clone());
}

fn global_pointee(part: &Part, pointer: Id) -> Option<Id> {
    use StorageClass::{CrossWorkgroup, Generic};
    match part.global(part.type_of(pointer))?.operands[..] {
        [Operand::StorageClass(CrossWorkgroup | Generic), Operand::IdRef(pointee)] => Some(pointee),
        _ => None,
    }
}
