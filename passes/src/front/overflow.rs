//! Makes signed arithmetic wrap, as hashes and random-number generators expect.
//!
//! nvcc's optimiser draws conclusions from overflow too, though not the same ones as this LLVM. Where
//! its levels agree, the result is the wrapped one. Indices and loop counters keep their `nsw`:
//! without it a CPU's compiler cannot widen or vectorise them, and one that overflowed would be a
//! fault under nvcc as well.

use hipspv_llvm::{Function, Instruction, Opcode, Value};

use crate::Set;
use crate::analysis::worklist::closure;
use crate::front::deferred_optimization::is_as_written;
use crate::lowering::Lowering;

pub fn run(lowering: &Lowering) {
    for function in lowering.module.definitions().into_iter().filter(|&it| is_as_written(it)) {
        let indices = index_arithmetic(function);
        for operation in function.find(Opcode::Add | Opcode::Sub | Opcode::Mul | Opcode::Shl) {
            if !indices.contains(&operation) && !steps_counter(operation) {
                operation.drop_wrap_flags();
            }
        }
    }
}

/// What an address depends on linearly.
fn index_arithmetic(function: Function) -> Set<Instruction> {
    use Opcode::{Add, GetElementPtr, Mul, Phi, SExt, Select, Shl, Sub, ZExt};
    closure(function.find(GetElementPtr), |instruction| {
        let operands = instruction.operands().into_iter().filter_map(Value::as_instruction);
        operands
            .filter(|it| matches!(it.opcode(), Add | Sub | Mul | Shl | SExt | ZExt | Phi | Select))
    })
}

/// Whether `step` adds to a variable of a loop that is compared as soon as the trip starts.
fn steps_counter(step: Instruction) -> bool {
    let is_counter = |variable: Value| {
        variable.as_phi().is_some_and(|phi| {
            let test = phi.block().terminator().and_then(Instruction::condition);
            phi.operands().contains(&step)
                && test.is_some_and(|test| test.operands().contains(&phi))
        })
    };
    matches!(step.opcode(), Opcode::Add | Opcode::Sub) && is_counter(step.operand(0))
}
