//! Turns `threadIdx` and its kin into operations.
//!
//! In CUDA they are variables of the types `uint3` and `dim3`, so our headers declare variables.
//!
//! ```text
//! %y = load i32, ptr (@__hipspv_threadIdx + 4)   =>   %wide = call i64 @hipspv.thread_index(i32 1)
//!                                                     %y = trunc i64 %wide to i32
//! ```
//!
//! A function that needs the address of one gets a copy on its stack, as under nvcc.

use hipspv_llvm::{Block, Builder, Function, Instruction, Module, Opcode, Space, Value, Variable};

use crate::Set;
use crate::analysis::call_graph;
use crate::analysis::uses::instruction_users;
use crate::analysis::worklist::closure;
use crate::lowering::Lowering;
use crate::rewrite::globals::replace_in_functions;
use crate::rewrite::threads::read_axis;
use crate::vocabulary::Index;

/// As the source names them.
pub const INDICES: [(&str, Index); 4] = [
    ("threadIdx", Index::Thread),
    ("blockIdx", Index::Block),
    ("blockDim", Index::BlockSize),
    ("gridDim", Index::GridSize),
];
const MEMBER_BYTES: u32 = 4;

pub fn run(lowering: &Lowering) {
    let module = lowering.module;
    for (name, which) in INDICES {
        let declared = module.variable(&format!("__hipspv_{name}"));
        let Some(index) = declared.filter(|it| it.is_declaration()) else { continue };
        for user in instruction_users([index.value()]) {
            if let Some(axis) = axis_read_by(module, user, index) {
                user.replace_with(read_axis(&Builder::before(user), which, axis));
            }
        }
        inline_where_address_escapes(module, index);
        copy_to_stack(lowering, index, which);
    }
}

fn axis_read_by(module: Module, load: Instruction, index: Variable) -> Option<u32> {
    let reads_member = load.opcode() == Opcode::Load && load.ty().int_width() == Some(32);
    let (base, offset) = module.base_and_offset(load.accessed_pointer().filter(|_| reads_member)?);
    (0..3).find(|axis| base == index.value() && offset == i64::from(axis * MEMBER_BYTES))
}

/// A copy would not outlive a function that returns a reference to it, or stores one.
fn inline_where_address_escapes(module: Module, index: Variable) {
    let leaking = || -> Set<Function> {
        let may_leak = |user: &Instruction| {
            user.opcode() == Opcode::Store || user.function().return_type().space().is_some()
        };
        let users = instruction_users([index.value()]).into_iter();
        users.filter(may_leak).map(Instruction::function).filter(|it| !it.is_kernel()).collect()
    };
    let mut functions = leaking();
    if functions.is_empty() {
        return;
    }
    for function in call_graph::callees_first(module).into_iter().flatten() {
        if functions.contains(&function) {
            let calls = function.call_sites().into_iter();
            calls.filter(|call| call.function() != function).for_each(|call| _ = call.inline());
            functions = leaking();
        }
    }
}

fn copy_to_stack(lowering: &Lowering, index: Variable, which: Index) {
    let mut addresses = Vec::new();
    replace_in_functions([index.value()], |builder, _| {
        let copy = builder.alloca(lowering.types.int(32).array(3), MEMBER_BYTES);
        for axis in 0..3 {
            let place = builder.offset(copy, axis * MEMBER_BYTES);
            builder.store(read_axis(builder, which, axis), place, MEMBER_BYTES);
        }
        let address = builder.to_space(copy, index.space());
        addresses.extend(address.as_instruction());
        address
    });
    addresses.into_iter().for_each(make_generic);
    // An initial value that holds the address is refused later, as that of an undefined variable.
    index.remove_dead_constant_users();
    if !index.has_uses() {
        index.erase();
    }
}

/// Clang's optimiser may have used the address as that of global memory, which a copy is not in.
fn make_generic(address: Instruction) {
    let (global, generic) = (address.ty(), address.context().pointer(Space::GENERIC));
    let users = |of: Instruction| of.users().into_iter().filter_map(Value::as_instruction);
    let derives = |it: &Instruction| it.ty() == global && it.opcode() != Opcode::Load;
    let derived = closure([address], |pointer| users(pointer).filter(derives));
    let affected: Set<Instruction> = derived.iter().flat_map(|&pointer| users(pointer)).collect();
    derived.iter().for_each(|pointer| pointer.set_pointer_type(generic));

    for user in affected {
        let builder = Builder::before(user);
        if user.opcode() == Opcode::AddrSpaceCast {
            user.replace_with(user.operand(0));
        } else if user.intrinsic_name().is_some_and(|name| name.starts_with("llvm.mem")) {
            builder.memcpy(user.operand(0), user.operand(1), user.operand(2), 1);
            user.erase();
        } else {
            // Such as a choice between this variable and another.
            for at in (0..user.operand_count()).filter(|&at| user.operand(at).ty() == global) {
                let from = user.as_phi().map(|phi| phi.incoming()[at].1);
                let builder = Builder::before(from.and_then(Block::terminator).unwrap_or(user));
                user.set_operand(at, builder.to_space(user.operand(at), Space::GENERIC));
            }
        }
    }
}
