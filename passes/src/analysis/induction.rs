//! What changes from one trip of a loop to the next.

use hipspv_llvm::{Block, Instruction, Opcode, Phi, Value};

use crate::Set;
use crate::analysis::loops::{Loop, Loops};
use crate::analysis::worklist::closure;

pub fn blocks_of(loops: &Loops, of: Loop) -> Set<Block> {
    closure([loops.header(of)], |block| {
        block.successors().into_iter().filter(|&it| loops.contains(of, it))
    })
}

/// The blocks of the loop that have a way out of it.
pub fn exiting_blocks(loops: &Loops, of: Loop) -> Vec<Block> {
    let leaves = |block: &Block| block.successors().into_iter().any(|it| !loops.contains(of, it));
    blocks_of(loops, of).into_iter().filter(leaves).collect()
}

/// The instructions of the loop from which `values` are computed on the same trip.
pub fn inputs(
    loops: &Loops,
    of: Loop,
    values: impl IntoIterator<Item = Value>,
) -> Set<Instruction> {
    let inside = |value: Value| value.as_instruction().filter(|it| loops.contains(of, it.block()));
    closure(values.into_iter().filter_map(inside), |instruction| {
        let is_carried = instruction.as_phi().is_some() && instruction.block() == loops.header(of);
        instruction.operands().into_iter().filter(move |_| !is_carried).filter_map(inside)
    })
}

/// Whether every trip computes a new value for this phi of the loop's header.
pub fn always_changes(loops: &Loops, of: Loop, variable: Phi) -> bool {
    let carried = variable.incoming().into_iter().filter(|&(_, from)| loops.contains(of, from));
    let choices = closure(carried.map(|(value, _)| value), |value| match value.as_instruction() {
        Some(it) if it.block() == loops.header(of) && it.as_phi().is_some() => Vec::new(),
        Some(it) if loops.contains(of, it.block()) && it.opcode() == Opcode::Phi => {
            it.operands().to_vec()
        }
        Some(it) if loops.contains(of, it.block()) && it.opcode() == Opcode::Select => {
            // A constant here stands for a division by zero, or starts a ring again.
            it.operands()[1..].iter().copied().filter(|arm| !arm.is_constant()).collect()
        }
        _ => Vec::new(),
    });
    let is_computed =
        |value: &Value| value.as_instruction().is_some_and(|it| loops.contains(of, it.block()));
    !choices.contains(&variable.value()) && choices.iter().all(is_computed)
}

/// The conditions that can each end the loop, such as both sides of `i < n && !*stop`.
fn exit_conditions(loops: &Loops, of: Loop) -> Vec<Value> {
    let exits = exiting_blocks(loops, of).into_iter().filter_map(Block::terminator);
    let short_circuits = |exit: Instruction| {
        let merged = exit.condition().and_then(Value::as_phi);
        let merged = merged.filter(|it| exit.opcode() == Opcode::Br && it.block() == exit.block());
        let ends = move |&(value, _): &(Value, Block)| {
            value.is_constant() && !loops.contains(of, exit.successors()[value.is_zero() as usize])
        };
        merged.into_iter().flat_map(Phi::incoming).filter(ends).filter_map(|it| it.1.terminator())
    };
    let branches = exits.flat_map(|exit| std::iter::once(exit).chain(short_circuits(exit)));
    branches.filter_map(Instruction::condition).collect()
}

/// The variables of the loop to which each trip adds what `is_step` accepts, and that a way out depends on.
pub fn counters(loops: &Loops, of: Loop, is_step: impl Fn(Value) -> bool) -> Vec<Phi> {
    let steps = |variable: &Phi| {
        let is_next = |next: Value| {
            matches!(next.operator(), Some(Opcode::Add | Opcode::Sub | Opcode::GetElementPtr))
                && next.operands().contains(variable)
                && next.operands().into_iter().all(|it| it == variable.value() || is_step(it))
        };
        variable
            .incoming()
            .into_iter()
            .all(|(value, from)| !loops.contains(of, from) || is_next(value))
    };
    let deciding = inputs(loops, of, exit_conditions(loops, of));
    let mut variables = loops.header(of).phis();
    variables.retain(|variable| deciding.contains(&**variable) && steps(variable));
    variables
}

/// The instructions of the loop that have a say in when it ends, on that trip or an earlier one.
pub fn deciding_exit(loops: &Loops, of: Loop) -> Set<Instruction> {
    let (blocks, latches) = (blocks_of(loops, of), loops.latches(of));
    let ends =
        |blocks: Vec<Block>| blocks.into_iter().filter_map(Block::terminator).collect::<Vec<_>>();
    closure(ends(exiting_blocks(loops, of)), |instruction| {
        let block = instruction.block();
        let mut causes: Vec<_> =
            instruction.operands().into_iter().filter_map(Value::as_instruction).collect();
        let chooses =
            instruction.as_phi().is_some() && (block != loops.header(of) || latches.len() > 1);
        let is_skipped = || latches.iter().any(|&latch| !loops.dominates(block, latch));
        if chooses || (block.terminator() == Some(instruction) && is_skipped()) {
            causes.extend(ends(block.predecessors()));
        }
        causes.retain(|cause| blocks.contains(&cause.block()));
        causes
    })
}
