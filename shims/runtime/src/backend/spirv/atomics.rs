//! Narrows scopes to those that a device has, and turns the atomics on floating-point numbers that it
//! lacks into loops around compare-and-swap.

use super::abilities::Abilities;
use super::part::{Part, Writer};
use super::source::used_ids;
use crate::binary::instructions::Id;
use crate::error::Result;
use hipspv_target::Feature;
use rspirv::dr::{Block, Function, Instruction, Operand};
use spirv::{FunctionControl, Op, OpenclStd100Op, Scope};
use std::collections::HashMap;

/// The feature that an instruction on numbers of so many bits needs, if it is such an atomic.
pub fn feature_of(op: Op, bits: u32) -> Option<Feature> {
    Some(match (op, bits) {
        (Op::AtomicFAddEXT, 32) => Feature::AtomicF32Add,
        (Op::AtomicFAddEXT, 64) => Feature::AtomicF64Add,
        (Op::AtomicFMinEXT | Op::AtomicFMaxEXT, 32) => Feature::AtomicF32MinMax,
        (Op::AtomicFMinEXT | Op::AtomicFMaxEXT, 64) => Feature::AtomicF64MinMax,
        _ => return None,
    })
}

pub fn run(part: &mut Part, device: &Abilities) -> Result {
    let mut loops = HashMap::new();
    part.rewrite(|writer, instruction| {
        if !device.has(Feature::AtomicAllDevices) {
            narrow_scopes(writer.part, instruction);
        }
        let op = instruction.class.opcode;
        let number = instruction.result_type.and_then(|ty| writer.part.number(ty));
        let Some((kind, bits)) = number else { return Ok(()) };
        if feature_of(op, bits).is_none_or(|it| device.has(it) && kind == Op::TypeFloat) {
            return Ok(());
        }
        if let [ty, pointer, scope, semantics, value] =
            used_ids(instruction).collect::<Vec<_>>()[..]
        {
            let update = Update {
                op,
                ty,
                bits,
                pointer_type: writer.part.type_of(pointer),
                scope,
                semantics,
            };
            let function = *loops.entry(update).or_insert_with(|| update.build(writer.part));
            writer.compute(Op::FunctionCall, ty, &[function, pointer, value]);
        }
        Ok(())
    })
}

fn narrow_scopes(part: &mut Part, instruction: &mut Instruction) {
    for operand in &mut instruction.operands {
        if let Operand::IdScope(scope) = operand
            && part.constant_word(*scope).is_none_or(|it| it == Scope::CrossDevice as u32)
        {
            *scope = part.word(Scope::Device as u32);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Update {
    op: Op,
    ty: Id,
    bits: u32,
    pointer_type: Id,
    scope: Id,
    semantics: Id,
}

impl Update {
    /// A function of the pointer and the operand, which returns the old value.
    fn build(self, part: &mut Part) -> Id {
        let Self { op, ty, bits, pointer_type, scope, semantics } = self;
        let (int, relaxed) = (part.integer(bits), part.word(0));
        let boolean = part.new_type(Op::TypeBool, Vec::new());
        let signature =
            part.new_type(Op::TypeFunction, [ty, pointer_type, ty].map(Operand::IdRef).into());
        let set =
            part.new_type(Op::ExtInstImport, vec![Operand::LiteralString("OpenCL.std".into())]);
        let [entry, again, exit, seen] = [(); 4].map(|()| part.new_id());

        let mut it = Writer { part, code: Vec::new() };
        let id = it.add(
            Op::Function,
            ty,
            [Operand::FunctionControl(FunctionControl::NONE), Operand::IdRef(signature)],
        );
        let [pointer, operand] =
            [pointer_type, ty].map(|ty| it.compute(Op::FunctionParameter, ty, &[]));
        let parameters = it.code.split_off(1);
        let def = it.code.pop();
        let mut blocks = Vec::new();
        let mut end_block = |it: &mut Writer, label, op, operands: &[Id]| {
            it.effect(op, operands);
            let label = Some(Instruction::new(Op::Label, None, Some(label), Vec::new()));
            blocks.push(Block { label, instructions: std::mem::take(&mut it.code) });
        };

        let cell = as_pointer_to(&mut it, pointer, int);
        let first = it.compute(Op::AtomicLoad, int, &[cell, scope, relaxed]);
        end_block(&mut it, entry, Op::Branch, &[again]);
        let expected = it.compute(Op::Phi, int, &[first, entry, seen, again]);
        let old = it.compute(Op::Bitcast, ty, &[expected]);
        let function =
            if op == Op::AtomicFMinEXT { OpenclStd100Op::fmin } else { OpenclStd100Op::fmax };
        let new = match op {
            Op::AtomicFAddEXT => it.compute(Op::FAdd, ty, &[old, operand]),
            _ => it.add(
                Op::ExtInst,
                ty,
                [
                    Operand::IdRef(set),
                    Operand::LiteralExtInstInteger(function as u32),
                    Operand::IdRef(old),
                    Operand::IdRef(operand),
                ],
            ),
        };
        let new = it.compute(Op::Bitcast, int, &[new]);
        it.compute(
            Op::AtomicCompareExchange,
            int,
            &[cell, scope, semantics, relaxed, new, expected],
        );
        it.code.last_mut().expect("it was just added").result_id = Some(seen);
        let is_done = it.compute(Op::IEqual, boolean, &[seen, expected]);
        end_block(&mut it, again, Op::BranchConditional, &[is_done, exit, again]);
        end_block(&mut it, exit, Op::ReturnValue, &[old]);

        let end = Some(Instruction::new(Op::FunctionEnd, None, None, Vec::new()));
        part.module.functions.push(Function { def, end, parameters, blocks });
        id
    }
}

/// In the same storage class.
pub fn as_pointer_to(writer: &mut Writer, pointer: Id, pointee: Id) -> Id {
    let definition = writer.part.global(writer.part.type_of(pointer));
    let class = definition.and_then(|it| it.operands.first().cloned());
    let ty = writer
        .part
        .new_type(Op::TypePointer, class.into_iter().chain([Operand::IdRef(pointee)]).collect());
    writer.compute(Op::Bitcast, ty, &[pointer])
}
