//! The reasons for which a kernel gets no vector form. Each completes "since ...".

use hipspv_llvm::{Call, Function, Kinds, Opcode, Type, TypeKind};

use super::shapes::Shapes;
use crate::analysis::worklist::closure;
use crate::cpu::forms::collective;
use crate::cpu::order::{Node, Order};
use crate::front::check::calls::Operands;
use crate::vocabulary::Collective;

/// Past this, the code generator takes minutes over the vector forms.
const MAX_INSTRUCTIONS: usize = 40_000;
/// The numbers in a struct or an array that is held as a value.
const MAX_LEAVES: u64 = 64;

pub fn check_kernel(kernel: Function) -> Result<(), &'static str> {
    if kernel.calls().any(|call| collective(call) == Some(Collective::Yield)) {
        return Err("a loop may wait for another thread");
    }
    // The runtime could not tell which lane it is.
    let callees = closure([kernel], |it| it.calls().filter_map(Call::called_function));
    if callees.iter().skip(1).any(|it| it.calls().any(|call| Operands::of(call).is_some())) {
        return Err("it calls a function that checks its accesses");
    }
    if kernel.instructions().nth(MAX_INSTRUCTIONS).is_some() {
        return Err("the kernel is too large");
    }
    check_types(kernel)
}

pub fn check_types(function: Function) -> Result<(), &'static str> {
    let fits = |ty: Type| !ty.is_sized() || leaves(ty).is_some_and(|count| count <= MAX_LEAVES);
    let is_odd = !function.find(Kinds::DYNAMIC_ALLOCA | Opcode::VAArg | Opcode::Other).is_empty();
    match !is_odd && function.mentions().of_values.into_iter().all(fits) {
        true => Ok(()),
        false => Err("a value has no vector form"),
    }
}

fn leaves(ty: Type) -> Option<u64> {
    match ty.kind() {
        TypeKind::Array(element, count) => leaves(element)?.max(1).checked_mul(count),
        TypeKind::Vector(element, count) => leaves(element)?.checked_mul(count.into()),
        TypeKind::Struct => {
            ty.fields().into_iter().try_fold(0, |sum, it| leaves(it)?.checked_add(sum))
        }
        TypeKind::Integer(129..) | TypeKind::Target | TypeKind::Other => None,
        _ => Some(1),
    }
}

/// A wait is right if the lanes that are elsewhere have ended, or cannot be the ones that it needs.
pub fn check_waits(order: &Order, shapes: &Shapes) -> Result<(), &'static str> {
    let waits = |place: usize| {
        let block = order.node(place).and_then(|node| match node {
            Node::Block(block) => Some(block),
            Node::Again(_) => None,
        });
        let calls =
            block.into_iter().flat_map(|it| it.instructions()).filter_map(|it| it.as_call());
        calls.filter_map(|call| Some((call, collective(call)?)))
    };
    let first_wait =
        |place| waits(place).map(|it| it.1).find(|&it| it.is_masked() || it == Collective::Barrier);
    // From these, a lane can come to a masked function with no barrier on the way.
    let mut earlier = vec![Vec::new(); order.end() + 1];
    for (place, _) in order.nodes().filter(|&(place, _)| first_wait(place).is_none()) {
        shapes.flow.successors(order, place).into_iter().for_each(|it| earlier[it].push(place));
    }
    let masked = (0..order.end()).filter(|&it| first_wait(it).is_some_and(Collective::is_masked));
    let may_meet = closure(masked, |place| earlier[place].clone());

    for (place, _) in order.nodes() {
        let mut others = shapes.flow.waiting(place).iter().filter(|&&it| it != order.end());
        let (has_others, may_come) =
            (others.clone().next().is_some(), others.any(|it| may_meet.contains(it)));
        for (call, kind) in waits(place) {
            if kind == Collective::Barrier && has_others {
                return Err("only some lanes of a warp may reach a barrier");
            }
            if kind.is_masked() && may_come && !names_only_active_lanes(order, shapes, call) {
                return Err("the lanes in a mask may be at different calls");
            }
        }
    }
    Ok(())
}

/// Whether the mask comes from a vote among the lanes that are still together at `call`.
fn names_only_active_lanes(order: &Order, shapes: &Shapes, call: Call) -> bool {
    let waiting = |call: Call| shapes.flow.waiting(order.place(Node::Block(call.block())));
    let parts = closure([call.operand(0)], |mask| match mask.operator() {
        Some(Opcode::And | Opcode::Freeze) => mask.operands().to_vec(),
        _ => Vec::new(),
    });
    parts.into_iter().filter_map(|it| it.as_call()).any(|vote| {
        matches!(collective(vote), Some(Collective::Ballot { .. }))
            && (vote.block() == call.block()
                || shapes.flow.stays_together(order, vote.block(), call.block()))
            && waiting(vote) == waiting(call)
    })
}
