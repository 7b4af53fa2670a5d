//! SPIR-V's arrays have at least one element, so `[0 x T]` goes, from memory and from values.
//!
//! Making it `[1 x T]` would move the fields after it and grow the struct. Instead, the types that
//! hold one give way to others of the same layout: see [`split`]. Dynamic shared memory, which this
//! length marks, must be gone.

use hipspv_llvm::{Builder, Instruction, Type, TypeKind, Value};

use crate::lowering::Lowering;
use crate::rewrite::split;
use crate::rewrite::split::{Rules, Values};

pub fn run(lowering: &Lowering) {
    split::run(lowering, &ZeroLengthArrays);
}

struct ZeroLengthArrays;

impl Rules for ZeroLengthArrays {
    fn is_illegal(&self, leaf: Type) -> bool {
        matches!(leaf.kind(), TypeKind::Array(_, 0))
    }

    fn part_types(&self, _: Type) -> Vec<Type> {
        Vec::new()
    }

    fn constant_parts(&self, _: Value) -> Vec<Value> {
        Vec::new()
    }

    fn rewrite(&self, _: &Values, _: &Builder, instruction: Instruction) -> Vec<Value> {
        unreachable!("{instruction:?} computes with an array")
    }
}
