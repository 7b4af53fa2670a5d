//! Builds the code of a statement that has been resolved.

use hipspv_llvm::{Block, Builder, Call, Space, Type, Value};
use hipspv_target::ptx::{PASSED_ADDRESSES, PASSED_WORDS};

use super::across_calls::{read_carry, write_carry};
use super::resolve::{Action, Place, Register, Resolved, Source};
use crate::Map;
use crate::rewrite::aggregates::from_members;
use crate::rewrite::library::PTX;

pub fn statement(call: Call, resolved: &Resolved) {
    let builder = &Builder::before(*call);
    // Programs write an empty statement to keep the compiler from moving accesses across it.
    if resolved.clobbers_memory && resolved.actions.is_empty() {
        builder.signal_fence();
    }
    for (register, value) in &resolved.inputs {
        builder.store(*value, register.slot, 8);
    }
    let mut labels: Map<usize, Block> = Map::default();
    let mut label = |number: usize| {
        *labels.entry(number).or_insert_with(|| call.function().append_block("label"))
    };
    for (guard, action) in &resolved.actions {
        let guard = guard.as_ref().map(|it| builder.ne(bits(builder, it), 0));
        match *action {
            Action::Label(number) => {
                let (rest, label) = (builder.cut(), label(number));
                label.move_after(builder.branch(label).block());
                builder.move_to_end(label);
                builder.branch(rest);
                builder.resume(rest);
            }
            Action::Branch(number) => {
                let rest = builder.cut();
                builder.branch_if(
                    guard.unwrap_or(builder.context().bool(true)),
                    label(number),
                    rest,
                );
                builder.resume(rest);
            }
            Action::Call { ref function, ref words, ref slots, ref addresses } => {
                let run = || {
                    let addresses: Vec<Value> =
                        addresses.iter().map(|it| address(builder, it)).collect();
                    call_form(builder, function, words, slots, &addresses);
                };
                match guard {
                    Some(guard) => builder.if_then(guard, run),
                    None => run(),
                }
            }
        }
    }
    let results: Vec<Value> = resolved.results.iter().map(|&it| read(builder, it)).collect();
    match results[..] {
        [] => call.erase(),
        [only] if only.ty() == call.ty() => call.replace_with(only),
        _ => call.replace_with(from_members(builder, call.ty(), &results)),
    }
}

fn read(builder: &Builder, register: Register) -> Value {
    builder.load(register.ty, register.slot, 8)
}

fn integer_like(builder: &Builder, ty: Type) -> Type {
    builder.context().int(builder.module().bit_size_of(ty) as u32)
}

/// As an `i64`. Only a constant operand can be narrower than its instruction, and it has a sign.
fn bits(builder: &Builder, source: &Source) -> Value {
    let long = builder.context().int(64);
    match source {
        Source::Constant(bits) => long.const_int(*bits),
        Source::Carry => builder.resize(read_carry(builder), long),
        Source::Not(inner) => builder.resize(builder.eq(bits(builder, inner), 0), long),
        Source::Special(form) => {
            let slots = call_form(builder, &form.function, &[], &[Place::Write(None)], &[]);
            builder.load(long, slots, 8)
        }
        Source::Register(register) if register.ty.space().is_some() => {
            builder.address_of(read(builder, *register))
        }
        Source::Register(register) => builder.resize_signed(
            builder.bitcast(read(builder, *register), integer_like(builder, register.ty)),
            long,
        ),
    }
}

/// A pointer stays one, so that later passes can tell what it points to.
fn address(builder: &Builder, terms: &[(Source, bool)]) -> Value {
    let base = match &terms[0].0 {
        Source::Register(register) if register.ty.space().is_some() => {
            builder.to_space(read(builder, *register), Space::GENERIC)
        }
        number => builder.pointer_to(bits(builder, number), Space::GENERIC),
    };
    terms[1..].iter().fold(base, |sum, (term, is_negative)| {
        let bytes = bits(builder, term);
        builder.offset(sum, if *is_negative { builder.neg(bytes) } else { bytes })
    })
}

/// Gives the slots.
fn call_form(
    builder: &Builder,
    function: &str,
    words: &[u32],
    places: &[Place],
    addresses: &[Value],
) -> Value {
    let types = builder.context();
    let slots = builder.alloca(types.int(64).array(places.len().max(1) as u64), 8);
    let slot = |index: usize| builder.offset(slots, 8 * index as u64);
    for (index, place) in places.iter().enumerate() {
        if let Place::Read(source) = place {
            builder.store(bits(builder, source), slot(index), 8);
        }
    }
    let null = types.pointer(Space::GENERIC).zero();
    let mut arguments = vec![builder.to_space(slots, Space::GENERIC)];
    arguments.extend((0..PASSED_ADDRESSES).map(|at| addresses.get(at).copied().unwrap_or(null)));
    arguments.extend((0..PASSED_WORDS).map(|at| types.i32(words.get(at).copied().unwrap_or(0))));
    PTX.call(builder, function, types.void(), &arguments);

    for (index, place) in places.iter().enumerate() {
        let result = |ty: Type| {
            builder.resize(builder.load(types.int(64), slot(index), 8), integer_like(builder, ty))
        };
        match *place {
            Place::WriteCarry => write_carry(builder, result(types.int(1))),
            Place::Write(Some(Register { slot, ty })) => {
                let value = ty.space().map_or_else(
                    || builder.bitcast(result(ty), ty),
                    |space| builder.pointer_to(result(ty), space),
                );
                builder.store(value, slot, 8);
            }
            _ => {}
        }
    }
    slots
}
