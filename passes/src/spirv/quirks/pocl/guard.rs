//! The conditions that PoCL's first optimiser cannot decide.

use hipspv_llvm::{Builder, Function, Instruction, Opcode, Value};

use super::is_pocl;
use crate::lowering::Lowering;
use crate::rewrite::threads::read_axis;
use crate::vocabulary::Index;

pub struct Guard {
    pub function: Function,
    pub is_pocl: Value,
    /// An `i32` that PoCL knows to be zero only after it has cut the kernel into regions.
    pub zero: Value,
    /// The first of the function's own instructions, after its variables.
    pub first: Instruction,
}

impl Guard {
    pub fn new(lowering: &Lowering, function: Function) -> Self {
        let is_variable = |it: &Instruction| it.opcode() == Opcode::Alloca;
        let mut rest = function.entry().instructions().skip_while(is_variable);
        let first = rest.next().expect("a block has a terminator");
        // The entry block is about to end before `first`.
        rest.filter(is_variable).collect::<Vec<_>>().iter().for_each(|it| it.move_before(first));
        let builder = Builder::before(first);
        let is_pocl = is_pocl(lowering, &builder);
        let zero = hidden_zero(&builder, is_pocl, 0);
        Self { function, is_pocl, zero, first }
    }

    /// Inserts after the conditions, and before all that uses them.
    pub fn at_start(&self) -> Builder {
        Builder::after(self.zero.as_instruction().expect("a select"))
    }

    /// Runs an instruction that has no result on PoCL only.
    pub fn confine(&self, instruction: Instruction) {
        let builder = Builder::before(instruction);
        builder.if_then(self.is_pocl, || _ = builder.duplicate(instruction));
        instruction.erase();
    }
}

pub fn hidden_zero(builder: &Builder, is_pocl: Value, axis: u32) -> Value {
    builder.select(is_pocl, builder.lshr(read_axis(builder, Index::BlockSize, axis), 16), 0)
}
