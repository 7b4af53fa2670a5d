//! Avoids code that SPIR-V could express, but that a producer translates wrongly or refuses.

use hipspv_llvm::{Builder, Instruction, Opcode, Type, Variable};

use crate::analysis::worklist::closure;
use crate::lowering::Lowering;
use crate::rewrite::symbols::helper;

pub fn run(lowering: &Lowering) {
    if hipspv_llvm::major_version() < 22 {
        return lowering.module.variables().into_iter().for_each(hide_undefined_pointers);
    }
    let resizes = Opcode::Trunc | Opcode::ZExt | Opcode::SExt;
    for instruction in lowering.module.find(resizes | Opcode::Load | Opcode::Alloca) {
        match instruction.opcode() {
            _ if instruction.is_erased() => {}
            Opcode::Load => load_pointer_as_integer(instruction),
            Opcode::Alloca if is_overaligned(instruction) => align_by_hand(instruction),
            Opcode::Alloca => {}
            _ => shorten_cast_chain(instruction),
        }
    }
    end_with_empty_function(lowering);
}

/// The translator gives an undefined array of pointers another type than the field that holds it.
fn hide_undefined_pointers(variable: Variable) {
    let has_pointers =
        || closure([variable.value_type()], Type::members).iter().any(|ty| ty.space().is_some());
    let is_undefined = variable.initializer().is_some_and(|value| value.is_undefined());
    if is_undefined && variable.value_type().is_aggregate() && has_pointers() {
        let (ty, alignment) =
            (variable.context().int(8).array(variable.size()), variable.alignment());
        let bytes = variable.retyped(ty);
        bytes.set_initializer(ty.poison());
        bytes.set_alignment(alignment);
        variable.replace_uses_with(bytes);
        variable.erase();
    }
}

/// The back end keeps an `alloca`'s alignment in a signed byte.
const MAX_SLOT_ALIGNMENT: u32 = 64;

fn is_overaligned(slot: Instruction) -> bool {
    slot.is_static_alloca() && slot.alignment() > MAX_SLOT_ALIGNMENT
}

fn align_by_hand(slot: Instruction) {
    let (builder, alignment) = (Builder::at_entry(slot.function()), u64::from(slot.alignment()));
    let count = slot.operand(0).as_u64().expect("a static alloca");
    let size = builder.module().size_of(slot.allocated_type()) * count;
    let room = builder.alloca(builder.context().int(8).array(size + alignment), MAX_SLOT_ALIGNMENT);
    let gap = builder.and(builder.neg(builder.address_of(room)), alignment - 1);
    slot.replace_with(builder.offset(room, gap));
}

/// The back end guesses what a loaded pointer points to, and then changes the type of what it was
/// loaded from to match. A struct on the stack can so shrink to the size of its first field.
fn load_pointer_as_integer(load: Instruction) {
    let Some(space) = load.ty().space() else { return };
    let builder = Builder::before(load);
    let address = builder.load(builder.context().int(64), load.operand(0), load.alignment());
    address.as_instruction().expect("a load").set_volatile(load.is_volatile());
    load.replace_with(builder.pointer_to(address, space));
}

fn is_resize(instruction: Instruction) -> bool {
    matches!(instruction.opcode(), Opcode::Trunc | Opcode::ZExt | Opcode::SExt)
}

/// The back end merges two casts itself, and loses track of the widths. Blocks follow their
/// dominators by now, so the inner cast's operand is no cast.
fn shorten_cast_chain(outer: Instruction) {
    let inner = outer.operand(0).as_instruction().filter(|&inner| is_resize(inner));
    let Some(inner) = inner else { return };
    let (builder, ty) = (Builder::before(outer), outer.ty());
    let direct = match inner.opcode() {
        Opcode::SExt => builder.resize_signed(inner.operand(0), ty),
        _ => builder.resize(inner.operand(0), ty),
    };
    let [kept, width] = [inner.ty(), ty].map(|ty| ty.scalar().int_width().expect("an integer"));
    outer.replace_with(match (inner.opcode(), outer.opcode()) {
        (Opcode::Trunc | Opcode::SExt, Opcode::ZExt) => builder.and(direct, (1_u64 << kept) - 1),
        (Opcode::Trunc, Opcode::SExt) => {
            builder.ashr(builder.shl(direct, width - kept), width - kept)
        }
        _ => direct,
    });
    inner.erase_if_dead();
}

/// To check the address space of a `printf` format, the back end looks its register up in the last
/// function that it compiled, and refuses the module if some other value has that number there.
/// It moves functions with a struct in their signature to the end, so this one has one too.
fn end_with_empty_function(lowering: &Lowering) {
    if lowering.module.function("printf").is_some() {
        let types = lowering.types;
        let ty = types.void().function(&[types.structure(&[types.int(32)], false)]);
        helper(lowering.module, "hipspv.last", ty, |builder, _| {
            builder.ret(None);
        });
    }
}
