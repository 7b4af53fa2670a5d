//! What a kernel's parameters take, and whether it writes them.

use hipspv_llvm::{Call, Function, Opcode, Slot, Space, TypeKind, Value};

pub const POINTER_SIZE: u64 = 8;

/// The bytes that the host passes for a parameter.
#[derive(Clone, Copy)]
pub struct Extent {
    pub size: u64,
    pub alignment: u32,
}

impl Extent {
    pub fn of(kernel: Function, index: usize) -> Self {
        let (module, attributes) = (kernel.module(), kernel.attributes(Slot::Parameter(index)));
        let pointee = attributes.ty("byval");
        let ty = pointee.unwrap_or(kernel.parameter(index).ty());
        if ty.kind() == TypeKind::Target {
            return Self { size: POINTER_SIZE, alignment: POINTER_SIZE as u32 };
        }
        let stated = pointee.and(attributes.alignment());
        Self { size: module.size_of(ty), alignment: stated.unwrap_or(module.alignment_of(ty)) }
    }
}

fn is_copy_from(call: Call, pointer: Value) -> bool {
    call.intrinsic_name() == Some("llvm.memcpy") && call.operand(0) != pointer
}

/// Whether every use of the private pointer `aggregate` is a read that could go to a copy instead.
pub fn is_only_read(aggregate: Value) -> bool {
    let mut pointers = vec![aggregate];
    while let Some(pointer) = pointers.pop() {
        let is_generic = pointer.ty().space() == Some(Space::GENERIC);
        for user in pointer.users() {
            match (user.operator(), user.as_call()) {
                (Some(Opcode::Load), _) => {}
                (Some(Opcode::GetElementPtr), _) if user.ty() == pointer.ty() => {
                    pointers.push(user)
                }
                (Some(Opcode::AddrSpaceCast), _) if !is_generic => pointers.push(user),
                (_, Some(call))
                    if is_copy_from(call, pointer) || (is_generic && call.only_reads(pointer)) => {}
                _ => return false,
            }
        }
    }
    true
}
