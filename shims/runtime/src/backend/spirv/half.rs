//! Gives the fused multiply-add of `half` to a device that has the instruction. The module's own
//! function computes it in `double`.

use super::part::Part;
use crate::binary::instructions::Id;
use crate::error::Result;
use rspirv::dr::Operand;
use spirv::{Capability, Op, OpenclStd100Op};

pub fn use_instruction(part: &mut Part, function: Id) -> Result {
    let set = part.new_type(Op::ExtInstImport, vec![Operand::LiteralString("OpenCL.std".into())]);
    let fma = [Operand::IdRef(set), Operand::LiteralExtInstInteger(OpenclStd100Op::fma as u32)];
    super::capabilities::declare(part, Capability::Float16);
    part.rewrite(|writer, call| {
        if let (Op::FunctionCall, Some(ty)) = (call.class.opcode, call.result_type)
            && call.operands[0] == Operand::IdRef(function)
        {
            writer.add(Op::ExtInst, ty, [&fma, &call.operands[1..]].concat());
        }
        Ok(())
    })?;
    part.remove_function(function);
    Ok(())
}
