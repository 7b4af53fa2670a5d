//! Does without generic pointers. Each becomes a global pointer, whose top three bits say if it
//! really points to private or shared memory; an access through one switches on those bits.
//!
//! A device that has generic pointers keeps them if any access needs them, since it will do better
//! than a switch. Otherwise they go there too: the module then runs on more drivers. They also go if
//! the code asks where one points, since to both CPU drivers a pointer is in every space at once.

use hipspv_llvm::{Builder, Call, Function, Instruction, Opcode, Space, Type, Value};
use hipspv_target::Feature;

use super::infer_address_spaces::accesses::{
    generic_accesses, holds_generic, is_generic, is_overloaded, match_callee,
};
use crate::Set;
use crate::lowering::Lowering;
use crate::rewrite::aggregates::from_members;
use crate::spirv::constant_expressions;

const TAG_BITS: u32 = 3;
const TAG_SHIFT: u32 = 64 - TAG_BITS;

/// Real addresses repeat one bit in all three.
fn tag(space: Space) -> Option<u64> {
    match space {
        Space::PRIVATE => Some(1),
        Space::LOCAL => Some(2),
        _ => None,
    }
}

pub fn run(lowering: &Lowering) {
    let module = lowering.module;
    if !holds_generic(module.mentions().types()) {
        return;
    }
    let has_generic_pointers = lowering.options.device.has(Feature::GenericPointers);
    let mut accesses = module
        .find(Opcode::Load | Opcode::Store | Opcode::CmpXchg | Opcode::AtomicRmw | Opcode::Call);
    accesses.retain(|&access| !generic_accesses(access).is_empty());
    let calls_of = |test: fn(Function) -> bool| -> Vec<Call> {
        let callees = module.declarations().into_iter().filter(|&callee| test(callee));
        callees.flat_map(Function::call_sites).collect()
    };
    let foreign_calls = calls_of(insists_on_generic);
    let space_tests = calls_of(is_space_test);
    let needs_none = accesses.is_empty() && foreign_calls.is_empty();
    if has_generic_pointers && !needs_none && space_tests.is_empty() {
        return;
    }
    if has_generic_pointers && !foreign_calls.is_empty() {
        let problem = "the space of a pointer cannot be told in a module that gives generic pointers to the driver's functions";
        return lowering.error(space_tests[0], problem, "move this test to another source file");
    }
    if !foreign_calls.is_empty() {
        return foreign_calls.iter().for_each(|&it| lowering.lacks(it, Feature::GenericPointers));
    }

    constant_expressions::run(lowering);
    let casts = || module.find(Opcode::AddrSpaceCast);
    let sources: Set<_> = casts().iter().filter_map(|cast| cast.operand(0).ty().space()).collect();
    let mut spaces = vec![Space::PRIVATE, Space::LOCAL];
    spaces.retain(|space| sources.contains(space));
    spaces.push(Space::GLOBAL);
    for access in accesses {
        let (builder, indices) = (Builder::before(access), generic_accesses(access));
        let result = dispatch(&builder, access, &indices, &spaces, access.operands().to_vec());
        let whole = |result| match access.opcode() {
            Opcode::CmpXchg => from_members(
                &builder,
                access.ty(),
                &[result, builder.eq(result, access.operand(1))],
            ),
            _ => result,
        };
        result.into_iter().for_each(|result| access.replace_uses_with(whole(result)));
        access.erase();
    }
    calls_of(is_space_test).into_iter().for_each(test_tag);
    casts().into_iter().for_each(change_tag);
    let unused = |callee: &Function| !callee.has_uses() && mentions_generic(callee.value_type());
    module.declarations().into_iter().filter(unused).for_each(|callee| callee.erase());
    module.replace_address_space(Space::GENERIC, Space::GLOBAL);
}

fn mentions_generic(function: Type) -> bool {
    is_generic(function.return_type()) || function.parameter_types().into_iter().any(is_generic)
}

fn is_space_test(callee: Function) -> bool {
    let names: [&[u8]; 3] = [b"__to_global", b"__to_local", b"__to_private"];
    callee.with_name(|name| names.contains(&name))
}

fn insists_on_generic(callee: Function) -> bool {
    mentions_generic(callee.value_type())
        && !callee.is_intrinsic()
        && !is_space_test(callee)
        && !is_overloaded(callee)
}

fn tag_of(builder: &Builder, pointer: Value) -> Value {
    builder.resize(builder.lshr(builder.address_of(pointer), TAG_SHIFT), builder.context().int(32))
}

/// Builds a copy of `access` for each choice of `spaces` for the operands at `indices`.
fn dispatch(
    builder: &Builder,
    access: Instruction,
    indices: &[usize],
    spaces: &[Space],
    operands: Vec<Value>,
) -> Option<Value> {
    let Some((&index, rest)) = indices.split_first() else {
        let copy = builder.duplicate(access);
        operands.into_iter().enumerate().for_each(|(index, it)| copy.set_operand(index, it));
        if access.opcode() == Opcode::CmpXchg {
            // LLVM 22's back end fails on a phi of the pair. SPIR-V's exchange is never weak.
            return Some(builder.extract_value(copy.value(), 0));
        }
        return Some(match_callee(copy)).filter(|result| !result.ty().is_void());
    };
    let cases: Vec<u64> = spaces.iter().map(|&space| tag(space).unwrap_or(0)).collect();
    builder.choose(tag_of(builder, operands[index]), &cases, |arm| {
        let mut operands = operands.clone();
        operands[index] = builder.to_space(operands[index], spaces[arm]);
        dispatch(builder, access, rest, spaces, operands)
    })
}

fn test_tag(call: Call) {
    let (builder, pointer) = (Builder::before(*call), call.operand(0));
    let space = call.ty().space().expect("a cast");
    let has_tag = |tag: u64| builder.eq(tag_of(&builder, pointer), tag);
    let is_there = match tag(space) {
        Some(tag) => has_tag(tag),
        None => builder.not(builder.or(has_tag(1), has_tag(2))),
    };
    call.replace_with(builder.select(is_there, builder.to_space(pointer, space), call.ty().zero()));
}

/// Leaves the casts to and from global memory, which keep every bit.
fn change_tag(cast: Instruction) {
    let (builder, source) = (Builder::before(cast), cast.operand(0));
    let (Some(from), Some(to)) = (source.ty().space(), cast.ty().space()) else { return };
    let address = match (tag(from), tag(to)) {
        (None, Some(_)) if from == Space::GENERIC => {
            builder.ashr(builder.shl(builder.address_of(source), TAG_BITS), TAG_BITS)
        }
        (Some(tag), None) if to == Space::GENERIC => {
            let address = builder.address_of(source);
            let tagged = builder.or(builder.and(address, u64::MAX >> TAG_BITS), tag << TAG_SHIFT);
            // Shared memory may start at 0, but a private null must stay null.
            match from == Space::LOCAL || source.operator() == Some(Opcode::Alloca) {
                true => tagged,
                false => builder.select(builder.eq(address, 0), address, tagged),
            }
        }
        _ => return,
    };
    cast.replace_with(builder.pointer_to(address, to));
}
