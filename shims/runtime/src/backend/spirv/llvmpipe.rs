//! Works round the faults of llvmpipe, Mesa's software renderer.

use super::part::Part;
use super::source::used_ids;
use crate::binary::instructions::Id;
use crate::error::Result;
use rspirv::dr::{Instruction, Operand};
use spirv::{BuiltIn, Decoration, FunctionControl, Op, StorageClass};
use std::collections::HashSet;

/// It crashes as it compiles a barrier in a function that it has not inlined.
pub fn inline_barriers(part: &mut Part) {
    let mut waiting = HashSet::new();
    let waits = |it: &Instruction, waiting: &HashSet<Id>| match it.class.opcode {
        Op::FunctionCall => used_ids(it).any(|id| waiting.contains(&id)),
        op => op == Op::ControlBarrier,
    };
    loop {
        let known = waiting.len();
        for function in &mut part.module.functions {
            let has_barrier = function.all_inst_iter().any(|it| waits(it, &waiting));
            if let Some(header) = function.def.as_mut().filter(|_| has_barrier) {
                header.operands[0] = Operand::FunctionControl(FunctionControl::INLINE);
                waiting.extend(header.result_id);
            }
        }
        if waiting.len() == known {
            return;
        }
    }
}

/// It runs a short branch even if no thread takes it, and masks a load only if threads may differ in
/// its address. So `if (p) x = *p` crashes on null. Here each address seems to differ.
pub fn mask_loads(part: &mut Part) -> Result {
    const GLOBAL: Operand = Operand::StorageClass(StorageClass::CrossWorkgroup);
    let (word, long) = (part.integer(32), part.integer(64));
    // Mesa folds a thread's index to zero in a block that is one thread wide, but never its lane.
    let lane = built_in(part, word, BuiltIn::SubgroupLocalInvocationId);
    let top_bit = part.constant(long, 63);
    part.rewrite(|writer, load| {
        let (Op::Load, Some(pointer)) = (load.class.opcode, used_ids(load).nth(1)) else {
            return Ok(());
        };
        let ty = writer.part.type_of(pointer);
        if writer.part.global(ty).is_some_and(|it| it.operands.first() == Some(&GLOBAL)) {
            let lane = writer.compute(Op::Load, word, &[lane]);
            let lane = writer.compute(Op::UConvert, long, &[lane]);
            let address = writer.compute(Op::ConvertPtrToU, long, &[pointer]);
            let is_kernel_space = writer.compute(Op::ShiftRightLogical, long, &[address, top_bit]);
            let zero = writer.compute(Op::BitwiseAnd, long, &[lane, is_kernel_space]);
            let address = writer.compute(Op::IAdd, long, &[address, zero]);
            load.operands[0] = Operand::IdRef(writer.compute(Op::ConvertUToPtr, ty, &[address]));
            writer.code.push(load.clone());
        }
        Ok(())
    })
}

fn built_in(part: &mut Part, ty: Id, name: BuiltIn) -> Id {
    const INPUT: Operand = Operand::StorageClass(StorageClass::Input);
    let mark = [Operand::Decoration(Decoration::BuiltIn), Operand::BuiltIn(name)];
    let known = part.module.annotations.iter().find(|it| it.operands[1..] == mark);
    let variable = known.and_then(|it| used_ids(it).next()).unwrap_or_else(|| {
        let pointer = part.new_type(Op::TypePointer, vec![INPUT, Operand::IdRef(ty)]);
        let variable =
            part.add_global(Instruction::new(Op::Variable, Some(pointer), None, vec![INPUT]));
        let operands = [&[Operand::IdRef(variable)], &mark[..]].concat();
        part.module.annotations.push(Instruction::new(Op::Decorate, None, None, operands));
        variable
    });
    let lacking =
        part.module.entry_points.iter_mut().filter(|it| !used_ids(it).any(|id| id == variable));
    lacking.for_each(|entry| entry.operands.push(Operand::IdRef(variable)));
    variable
}
