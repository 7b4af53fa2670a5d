//! Makes a variable that was never set read as zero.
//!
//! LLVM takes a branch on such a value, or passing it to a built-in, to be unreachable, and removes
//! the conditions that lead there. Under nvcc it is just some number, and programs compute with it
//! in the lanes whose result they do not use. Most variables must be in registers by now.

use hipspv_llvm::{Builder, Function, Instruction, Opcode, TypeKind};

use crate::front::deferred_optimization::is_as_written;
use crate::lowering::Lowering;

/// Larger arrays seldom end up in registers, and clearing them would take time. In memory, what
/// was never set is some number here too.
const MAX_CLEARED_BYTES: u64 = 64;

pub fn run(lowering: &Lowering) {
    for function in lowering.module.definitions().into_iter().filter(|&it| is_as_written(it)) {
        replace_by_zeros(function);
        function.find(Opcode::Alloca).into_iter().for_each(clear_if_small);
    }
}

pub fn replace_by_zeros(function: Function) {
    // What these build starts as undefined, and is then filled in.
    use Opcode::{InsertElement, InsertValue, ShuffleVector};
    let builds =
        |it: &Instruction| matches!(it.opcode(), InsertValue | InsertElement | ShuffleVector);
    for instruction in function.instructions().filter(|instruction| !builds(instruction)) {
        for (index, operand) in instruction.operands().into_iter().enumerate() {
            let is_opaque = || operand.ty().contains(&|ty| ty.kind() == TypeKind::Target);
            if operand.is_undefined() && !is_opaque() {
                instruction.set_operand(index, operand.ty().zero());
            }
        }
    }
}

fn clear_if_small(variable: Instruction) {
    let (function, ty) = (variable.function(), variable.allocated_type());
    let is_one = variable.is_static_alloca() && variable.operand(0).as_u64() == Some(1);
    if !is_one || function.module().size_of(ty) > MAX_CLEARED_BYTES {
        return;
    }
    let users = variable.users().into_iter().filter_map(|user| user.as_instruction());
    // It stays in memory.
    if users.clone().any(Instruction::is_volatile) {
        return;
    }
    let starts = users.filter(|user| user.intrinsic_name() == Some("llvm.lifetime.start"));
    let mut builders: Vec<Builder> = starts.map(Builder::after).collect();
    if builders.is_empty() {
        builders.push(Builder::at_entry(function));
    }
    for builder in builders {
        builder.memset(variable.value(), 0, function.module().size_of(ty), variable.alignment());
    }
}
