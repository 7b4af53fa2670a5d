//! Illegal types where instructions and attributes describe memory.

use hipspv_llvm::{Attributes, Builder, Instruction, Opcode, Slot, Type, TypeKind, Value};

use super::types::{Types, accessed_type};
use crate::rewrite::aggregates::{from_members, member_offsets, members};
use crate::rewrite::bits::Access;

pub fn retype(types: &Types, instruction: Instruction) {
    let illegal = |ty| types.is_illegal_in_memory(ty);
    if let Some(call) = instruction.as_call() {
        retype_attributes(types, call.arguments().len(), |slot| call.attributes(slot));
    } else if accessed_type(instruction)
        .is_some_and(|ty| ty.is_aggregate() && (illegal(ty) || types.is_illegal(ty)))
    {
        access_members(types, instruction);
    } else if instruction.opcode() == Opcode::Alloca && illegal(instruction.allocated_type()) {
        let storage = types.storage(instruction.allocated_type()).ty;
        let slot = Builder::before(instruction).alloca(storage, instruction.alignment());
        let slot = slot.as_instruction().expect("an alloca never folds");
        slot.move_before(instruction);
        slot.set_operand(0, instruction.operand(0));
        instruction.replace_with(slot);
    } else if instruction.opcode() == Opcode::GetElementPtr && illegal(instruction.indexed_type()) {
        instruction.replace_with(index_by_bytes(types, instruction));
    }
}

pub fn retype_attributes(types: &Types, parameters: usize, at: impl Fn(Slot) -> Attributes) {
    for attributes in (0..parameters).map(Slot::Parameter).map(at) {
        for name in ["byval", "sret", "byref"] {
            if let Some(ty) = attributes.ty(name).filter(|&ty| types.is_illegal_in_memory(ty)) {
                let alignment = attributes.alignment().unwrap_or(types.module.alignment_of(ty));
                attributes.set_type(name, parameter_storage(types, ty, alignment));
                attributes.set_alignment(alignment);
            }
        }
    }
}

/// Has no packing and no padding, which runtimes that measure a parameter by its type get wrong.
pub fn parameter_storage(types: &Types, ty: Type, alignment: u32) -> Type {
    ty.context().structure(&[types.words(types.module.size_of(ty), alignment)], false)
}

fn index_by_bytes(types: &Types, gep: Instruction) -> Value {
    let (builder, module, context) = (Builder::before(gep), types.module, gep.context());
    let (mut pointer, mut ty, mut constant) = (gep.operand(0), gep.indexed_type().array(0), 0i64);
    for &index in &gep.operands()[1..] {
        let offset_type = index.ty().with_scalar(context.int(64));
        let scaled = |stride: u64| builder.mul(builder.resize_signed(index, offset_type), stride);
        let offset;
        (offset, ty) = match ty.kind() {
            TypeKind::Array(element, _) => (scaled(module.size_of(element)), element),
            TypeKind::Vector(lane, _) => (scaled(module.store_size_of(lane)), lane),
            _ => {
                let field = index.constant_element(0).unwrap_or(index).as_u64();
                let (offset, field) = module.field_offset(ty, field.expect("a constant") as u32);
                (offset_type.const_int(offset), field)
            }
        };
        match offset.as_i64() {
            Some(bytes) => constant = constant.wrapping_add(bytes),
            None => pointer = builder.gep(context.int(8), pointer, &[offset]),
        }
    }
    builder.offset(pointer, constant)
}

fn access_members(types: &Types, original: Instruction) {
    let builder = Builder::before(original);
    let access = Members { types, builder: &builder, access: Access::like(&builder, original) };
    if original.opcode() == Opcode::Load {
        original.replace_with(access.load(0, original.ty()));
    } else {
        access.store(0, original.operand(0));
        original.erase();
    }
}

struct Members<'a> {
    types: &'a Types<'a>,
    builder: &'a Builder,
    access: Access<'a>,
}

impl Members<'_> {
    fn load(&self, offset: u64, ty: Type) -> Value {
        if !ty.is_aggregate() {
            return self.access.load(offset, ty);
        }
        let members = member_offsets(self.types.module, ty).into_iter();
        let members: Vec<Value> = members.map(|(at, ty)| self.load(offset + at, ty)).collect();
        from_members(self.builder, ty, &members)
    }

    fn store(&self, offset: u64, value: Value) {
        if !value.ty().is_aggregate() {
            return self.access.store(offset, value);
        }
        let offsets = member_offsets(self.types.module, value.ty());
        for ((at, _), member) in offsets.into_iter().zip(members(self.builder, value)) {
            self.store(offset + at, member);
        }
    }
}
