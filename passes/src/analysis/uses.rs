//! Finds the uses of constants, also inside constant expressions.

use hipspv_llvm::{Instruction, Value};

use crate::Set;
use crate::analysis::worklist::closure;

/// `constants`, and the constants built from them. It stops at other globals.
pub fn with_enclosing(constants: impl IntoIterator<Item = Value>) -> Set<Value> {
    closure(constants, |constant| constant.users().into_iter().rev().filter(|it| it.is_composite()))
}

pub fn users(constants: &Set<Value>) -> impl Iterator<Item = Value> {
    constants.iter().flat_map(|constant| constant.users().into_iter().rev())
}

/// The instructions that use one of `constants`, directly or inside another constant.
pub fn instruction_users(constants: impl IntoIterator<Item = Value>) -> Set<Instruction> {
    users(&with_enclosing(constants)).filter_map(Value::as_instruction).collect()
}
