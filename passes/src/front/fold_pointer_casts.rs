//! Folds the round trip through an integer by which a kernel's pointers become generic.
//!
//! ```llvm
//! %n = ptrtoint ptr addrspace(1) %p to i64
//! %g = inttoptr i64 %n to ptr addrspace(4)   ; becomes an addrspacecast of %p
//! ```
//!
//! The pair hides the pointer's origin from address-space inference and from the texture pass.
//! Only global pointers keep their bits when they become generic, so no other pair is folded.

use hipspv_llvm::{Builder, Function, Instruction, Opcode, Space, Value};

use crate::lowering::Lowering;

pub fn run(lowering: &Lowering) {
    lowering.module.functions_with(Opcode::IntToPtr).into_iter().for_each(fold_in);
}

pub fn fold_in(function: Function) {
    for cast in function.find(Opcode::IntToPtr) {
        if let Some((pointer, space)) = round_trip(cast) {
            let integer = cast.operand(0).as_instruction();
            cast.replace_with(Builder::before(cast).to_space(pointer, space));
            integer.into_iter().for_each(Instruction::erase_if_dead);
        }
    }
}

fn round_trip(cast: Instruction) -> Option<(Value, Space)> {
    let integer = cast.operand(0);
    if integer.operator() != Some(Opcode::PtrToInt) || integer.ty().int_width() != Some(64) {
        return None;
    }
    let pointer = integer.operand(0);
    let (from, to) = (pointer.ty().space()?, cast.ty().space()?);
    (from == to || (from, to) == (Space::GLOBAL, Space::GENERIC)).then_some((pointer, to))
}
