//! Turns atomic instructions and fences into SPIR-V's, called by their `__spirv_` names.
//!
//! The producers know only some operations and types, and give the rest no memory class, so that
//! they order nothing. Here an operation is the device's instruction if the description has one,
//! and otherwise a loop around compare-and-swap. A value of 8 or 16 bits is changed inside the
//! 32-bit word that holds it. Private memory, which no other thread sees, gets plain accesses.

mod arithmetic;
mod cell;
mod semantics;

use hipspv_llvm::{Builder, Instruction, Kinds, Opcode, Space, Type, Value};
use hipspv_target::{ValueType, callees};

use crate::lowering::Lowering;
use crate::rewrite::aggregates::from_members;
use crate::rewrite::calls;
use cell::Cell;
use semantics::Order;

pub fn run(lowering: &Lowering) {
    for atomic in lowering.module.find(Kinds::ATOMIC) {
        if atomic.opcode() == Opcode::Fence {
            lower_fence(lowering, atomic);
        } else if is_possible(lowering, atomic) {
            lower_access(lowering, atomic);
        }
    }
}

fn lower_fence(lowering: &Lowering, fence: Instruction) {
    // A device has no signal handlers, so such a fence has served once the optimiser is done.
    if fence.sync_scope() == "singlethread" {
        return fence.erase();
    }
    let scope = semantics::scope(lowering.options.device, fence);
    let arguments = [scope, Order::of(fence).bits()].map(|word| lowering.types.i32(word));
    let barrier = &callees::SPIRV_MEMORYBARRIER;
    calls::call(&Builder::before(fence), barrier, lowering.types.void(), &arguments);
    fence.erase();
}

fn accessed_type(atomic: Instruction) -> Type {
    match atomic.opcode() {
        Opcode::Store => atomic.operand(0).ty(),
        Opcode::CmpXchg => atomic.operand(1).ty(),
        _ => atomic.ty(),
    }
}

/// Reports an access that no device instruction covers.
fn is_possible(lowering: &Lowering, atomic: Instruction) -> bool {
    let bits = lowering.module.bit_size_of(accessed_type(atomic)) as u32;
    if ![8, 16, 32, 64].contains(&bits) || atomic.alignment() < bits / 8 {
        let alignment = atomic.alignment();
        let problem =
            format!("an atomic of {bits} bits with alignment {alignment} has no lowering");
        lowering.error(atomic, problem, "use 8, 16, 32 or 64 bits, aligned to their size");
        return false;
    }
    let exchange = lowering.options.device.atomic("cmpxchg", ValueType::Integer(bits));
    if let (Err(Some(feature)), false) = (exchange, is_unshared(atomic)) {
        lowering.lacks(atomic, feature);
        return false;
    }
    true
}

/// Whether no other thread can write what `atomic` accesses.
fn is_unshared(atomic: Instruction) -> bool {
    let space = atomic.accessed_pointer().and_then(|pointer| pointer.ty().space());
    matches!(space, Some(Space::PRIVATE | Space::CONSTANT))
}

fn lower_access(lowering: &Lowering, atomic: Instruction) {
    let builder = &Builder::before(atomic);
    let cell = Cell::new(builder, lowering.options.device, atomic, accessed_type(atomic));
    let result = match atomic.opcode() {
        Opcode::Load => cell.load(),
        Opcode::Store => {
            cell.store(atomic.operand(0));
            return atomic.erase();
        }
        Opcode::CmpXchg => {
            let expected = atomic.operand(1);
            let old: Value = cell.compare_and_swap(expected, atomic.operand(2));
            from_members(builder, atomic.ty(), &[old, builder.eq(old, expected)])
        }
        _ => cell.modify(atomic.atomic_operation(), atomic.operand(1)),
    };
    calls::replace(atomic, result);
}
