//! Replaces each illegal value by its parts.

use std::ops::Range;

use hipspv_llvm::{Builder, Call, Function, Instruction, Opcode, Phi, Type, TypeKind, Value};

use super::signatures::{self, SlotLayout, is_passed_in_slot, is_returned_in_slot};
use super::types::{Types, is_leaf};
use crate::Map;
use crate::analysis::control_flow::reverse_post_order;
use crate::rewrite::aggregates::{constant_members, from_leaves, leaves, members};
use crate::rewrite::lanes::{from_lanes, lanes};
use crate::rewrite::signature::SignatureChange;

pub fn rewrite(types: &Types, functions: Vec<Function>) {
    let retype = |function: Function| match function.is_kernel() {
        true => signatures::retype_kernel(types, function),
        false => function,
    };
    let functions: Vec<Function> = functions.into_iter().map(retype).collect();
    let begin = |&function: &Function| Some((function, signatures::begin(types, function)?));
    let changes: Map<Function, SignatureChange> = functions.iter().filter_map(begin).collect();
    for function in functions {
        let mut values = Values { types, changes: &changes, split: Map::default() };
        let change = changes.get(&function);
        if let Some(change) = change {
            values.receive_parameters(change);
        }
        values.rewrite_body(change.map_or(function, |change| change.new));
    }
    for change in changes.into_values() {
        change.finish();
    }
    for declaration in types.module.declarations() {
        if !declaration.has_uses() && types.are_among(&declaration.mentions()) {
            declaration.erase();
        }
    }
}

/// The parts of one function's values.
pub struct Values<'a> {
    types: &'a Types<'a>,
    changes: &'a Map<Function, SignatureChange>,
    split: Map<Value, Vec<Value>>,
}

impl Values<'_> {
    /// A legal value is its own only part. The parts of an undefined value are zero.
    pub fn parts(&self, value: Value) -> Vec<Value> {
        let ty = value.ty();
        if !self.types.is_illegal(ty) {
            vec![value]
        } else if !value.is_constant() {
            self.split[&value].clone()
        } else if value.is_undefined() {
            let defined = |part: &Type| match part.contains(&|ty| ty.kind() == TypeKind::Target) {
                true => part.poison(),
                false => part.zero(),
            };
            self.types.parts(ty).iter().map(defined).collect()
        } else if is_leaf(ty) {
            self.types.rules.constant_parts(value)
        } else {
            self.flat_constant_parts(value)
        }
    }

    fn flat_constant_parts(&self, constant: Value) -> Vec<Value> {
        if is_leaf(constant.ty()) {
            return self.parts(constant);
        }
        let members = constant_members(constant).into_iter();
        members.flat_map(|member| self.flat_constant_parts(member)).collect()
    }

    fn receive_parameters(&mut self, change: &SignatureChange) {
        let (builder, new) = (Builder::at_entry(change.new), change.new.parameters());
        let mut next = 0;
        for old in change.old.parameters() {
            let count = signatures::argument_types(self.types, old.ty()).len();
            let passed = &new[next..next + count];
            let parts = match is_passed_in_slot(self.types, old.ty()) {
                true => SlotLayout::new(self.types, &builder, old.ty()).read(passed[0]),
                false => passed.to_vec(),
            };
            self.split.insert(old, parts);
            next += count;
        }
    }

    fn rewrite_body(&mut self, function: Function) {
        let in_order = reverse_post_order(function).into_iter().flat_map(|b| b.instructions());
        let illegal: Vec<Instruction> = in_order.filter(|&i| self.types.must_rewrite(i)).collect();
        for &instruction in &illegal {
            let parts = self.rewrite(&Builder::before(instruction), instruction);
            if self.types.is_illegal(instruction.ty()) {
                self.split.insert(instruction.value(), parts);
            } else if instruction.ty().is_void() {
                instruction.erase();
            } else {
                instruction.replace_with(parts[0]);
            }
        }
        for phi in illegal.iter().filter_map(|instruction| instruction.as_phi()) {
            self.fill(phi);
        }
        illegal.into_iter().rev().for_each(Instruction::erase);
    }

    fn rewrite(&self, builder: &Builder, instruction: Instruction) -> Vec<Value> {
        let (types, ty) = (self.types, instruction.ty());
        let parts = |index| self.parts(instruction.operand(index));
        let callee = instruction.as_call().and_then(Call::called_function);
        if let Some((call, change)) =
            instruction.as_call().zip(callee.and_then(|f| self.changes.get(&f)))
        {
            return self.call(builder, call, change);
        }
        match instruction.opcode() {
            _ if types.gives_legal_members(instruction) => {
                members(builder, builder.duplicate(instruction).value())
            }
            Opcode::Phi => types.parts(ty).iter().map(|&part| builder.phi(part).value()).collect(),
            Opcode::Select
                if instruction.operand(0).ty().lanes().is_none() && types.is_illegal(ty) =>
            {
                // Before SPIR-V 1.4, one condition cannot choose between vectors.
                let choose = |(yes, no): (Value, Value)| {
                    let pairs = lanes(builder, yes).into_iter().zip(lanes(builder, no));
                    let chosen =
                        pairs.map(|(yes, no)| builder.select(instruction.operand(0), yes, no));
                    from_lanes(builder, yes.ty(), &Vec::from_iter(chosen))
                };
                parts(1).into_iter().zip(parts(2)).map(choose).collect()
            }
            Opcode::Ret => {
                let returned = instruction.operand(0).ty();
                if is_returned_in_slot(types, returned) {
                    let function = builder.function();
                    let slot = function.parameter(function.parameter_count() - 1);
                    SlotLayout::new(types, builder, returned).write(slot, parts(0));
                    builder.ret(None);
                } else {
                    builder.ret(parts(0).pop());
                }
                Vec::new()
            }
            Opcode::ExtractValue => {
                let range = self.locate(instruction.operand(0).ty(), &instruction.indices());
                let mut member = parts(0).into_iter().take(range.end).skip(range.start);
                if types.is_illegal(ty) {
                    return member.collect();
                }
                vec![from_leaves(builder, ty, &mut |_| {
                    member.next().expect("a part for each leaf")
                })]
            }
            Opcode::InsertValue => {
                let (mut whole, range) = (parts(0), self.locate(ty, &instruction.indices()));
                whole.splice(range, parts(1).into_iter().flat_map(|part| leaves(builder, part)));
                whole
            }
            _ => types.rules.rewrite(self, builder, instruction),
        }
    }

    /// Which of an illegal aggregate's parts hold a member.
    fn locate(&self, mut ty: Type, indices: &[u32]) -> Range<usize> {
        let count = |ty| self.types.flat_parts(ty).len();
        let mut start = 0;
        for index in indices.iter().map(|&index| index as usize) {
            if let TypeKind::Array(element, _) = ty.kind() {
                (start, ty) = (start + index * count(element), element);
            } else {
                let fields = ty.fields();
                start += fields[..index].iter().map(|&field| count(field)).sum::<usize>();
                ty = fields[index];
            }
        }
        start..start + count(ty)
    }

    fn call(&self, builder: &Builder, call: Call, change: &SignatureChange) -> Vec<Value> {
        let (types, mut added) = (self.types, Vec::new());
        for old in call.arguments().into_iter().filter(|old| types.is_illegal(old.ty())) {
            if is_passed_in_slot(types, old.ty()) {
                let layout = SlotLayout::new(types, builder, old.ty());
                let slot = layout.allocate();
                layout.write(slot, self.parts(old));
                added.push(slot);
            } else {
                added.extend(self.parts(old));
            }
        }
        if !is_returned_in_slot(types, call.ty()) {
            let result = change.call_instead(call, added).value();
            return if result.ty().is_void() { Vec::new() } else { vec![result] };
        }
        let layout = SlotLayout::new(types, builder, call.ty());
        let slot = layout.allocate();
        change.call_instead(call, added.into_iter().chain([slot]));
        layout.read(slot)
    }

    fn fill(&self, old: Phi) {
        for (value, block) in old.incoming() {
            for (new, part) in self.split[&old.value()].iter().zip(self.parts(value)) {
                new.as_phi().expect("a phi's parts are phis").add_incoming(part, block);
            }
        }
    }
}
