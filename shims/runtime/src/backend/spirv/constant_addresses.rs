//! Turns constants that are computed from addresses into instructions. LLVM's back end makes such
//! constants, and Mesa refuses them.

use super::part::{Part, Writer};
use super::source::used_ids;
use crate::binary::instructions::Id;
use rspirv::dr::{Instruction, Operand};
use spirv::Op;
use std::collections::HashMap;

pub fn run(part: &mut Part) {
    use Op::*;
    let mut constants = HashMap::new();
    for constant in &part.module.types_global_values {
        let Some(&Operand::LiteralSpecConstantOpInteger(op)) = constant.operands.first() else {
            continue;
        };
        if matches!(
            op,
            ConvertPtrToU
                | ConvertUToPtr
                | Bitcast
                | AccessChain
                | InBoundsAccessChain
                | PtrAccessChain
                | InBoundsPtrAccessChain
        ) || used_ids(constant).any(|id| constants.contains_key(&id))
        {
            let operands = constant.operands[1..].to_vec();
            let instruction = Instruction::new(op, constant.result_type, None, operands);
            constants.extend(constant.result_id.map(|id| (id, instruction)));
        }
    }
    part.add_prologues(|writer, function| {
        let mut made = HashMap::new();
        for instruction in function.all_inst_iter_mut() {
            replace_operands(writer, instruction, &constants, &mut made);
        }
    });
    part.remove_with_users(constants.into_keys().collect());
}

fn replace_operands(
    writer: &mut Writer,
    user: &mut Instruction,
    constants: &HashMap<Id, Instruction>,
    made: &mut HashMap<Id, Id>,
) {
    for id in user.operands.iter_mut().filter_map(Operand::id_ref_any_mut) {
        if let Some(constant) = constants.get(id).filter(|_| !made.contains_key(id)) {
            let mut copy = constant.clone();
            replace_operands(writer, &mut copy, constants, made);
            made.insert(
                *id,
                writer.add(copy.class.opcode, copy.result_type.unwrap_or(0), copy.operands),
            );
        }
        *id = made.get(id).copied().unwrap_or(*id);
    }
}
