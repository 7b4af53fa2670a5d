//! Says what makes a vector form slow.

use hipspv_llvm::{Function, Instruction, Opcode, Space};

use super::rules::is_elementwise;
use super::shapes::Shapes;
use crate::cpu::forms::collective;
use crate::cpu::order::Order;
use crate::diagnostic::quoted;
use crate::front::check::calls::is_marker;
use crate::lowering::Lowering;

/// Lanes that lie further apart each take a cache line of their own.
const FAR_APART: u64 = 64;

pub fn explain(lowering: &Lowering, function: Function, order: &Order, shapes: &Shapes) {
    for instruction in function.instructions() {
        let cost = scattered(instruction, shapes)
            .or_else(|| parting_loop(instruction, order, shapes))
            .or_else(|| serial_call(instruction, shapes));
        cost.into_iter().for_each(|text| lowering.remark(instruction, || text));
    }
}

fn scattered(access: Instruction, shapes: &Shapes) -> Option<String> {
    let pointer = access.accessed_pointer()?;
    let is_near = shapes.line(pointer).is_some_and(|it| {
        it.offsets.span() < FAR_APART * u64::from(shapes.lanes - 1)
            || pointer.ty().space() == Some(Space::PRIVATE)
    });
    let does = match access.opcode() {
        _ if is_near => return None,
        Opcode::Load => "gathers these values",
        Opcode::Store => "scatters these values",
        _ => return None,
    };
    Some(format!("a CPU {does} one by one, since neighbouring threads' addresses may lie apart"))
}

fn parting_loop(branch: Instruction, order: &Order, shapes: &Shapes) -> Option<String> {
    branch.condition().filter(|&it| !shapes.is_uniform(it))?;
    let own = order.loops.innermost(branch.block())?;
    let leaves = branch.successors().into_iter().any(|it| !order.loops.contains(own, it));
    leaves.then(|| "threads may leave this loop at different times, and on a CPU each waits for the last of its vector".into())
}

fn serial_call(instruction: Instruction, shapes: &Shapes) -> Option<String> {
    let call =
        instruction.as_call().filter(|&it| !is_elementwise(it) && collective(it).is_none())?;
    let callee =
        call.called_function().filter(|&it| !is_marker(it) && !shapes.is_uniform(call.value()))?;
    let name = match (call.intrinsic_name(), crate::vocabulary::math_name(callee)) {
        (Some(name), _) => format!("'{}'", name.trim_start_matches("llvm.")),
        (_, Some((name, _))) => format!("'{name}'"),
        _ => quoted(callee),
    };
    Some(format!("a CPU calls {name} for one thread at a time"))
}
