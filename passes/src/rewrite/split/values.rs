//! Replaces each illegal value by its parts.

use std::ops::Range;

use hipspv_llvm::{Builder, Call, Function, Instruction, Opcode, Phi, Type, TypeKind, Value};

use super::signatures;
use super::types::{Types, is_leaf};
use crate::Map;
use crate::analysis::control_flow::reverse_post_order;
use crate::rewrite::aggregates::constant_members;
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
        if !declaration.has_uses() && types.are_mentioned_by(*declaration) {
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
            constant_members(value).into_iter().flat_map(|member| self.parts(member)).collect()
        }
    }

    fn receive_parameters(&mut self, change: &SignatureChange) {
        let (builder, new) = (Builder::at_entry(change.new), change.new.parameters());
        let mut next = 0;
        for old in change.old.parameters() {
            let count = signatures::argument_types(self.types, old.ty()).len();
            let passed = &new[next..next + count];
            let parts = signatures::from_arguments(self.types, &builder, old.ty(), passed);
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
            Opcode::Phi => types.parts(ty).iter().map(|&part| builder.phi(part).value()).collect(),
            Opcode::Select
                if instruction.operand(0).ty().lanes().is_none() && types.is_illegal(ty) =>
            {
                let choose = |(yes, no)| builder.select(instruction.operand(0), yes, no);
                parts(1).into_iter().zip(parts(2)).map(choose).collect()
            }
            Opcode::Ret => {
                let returned = instruction.operand(0).ty();
                builder.ret(signatures::bundle(types, builder, returned, &parts(0)));
                Vec::new()
            }
            Opcode::ExtractValue => {
                let indices = instruction.indices();
                let (range, rest) = self.locate(instruction.operand(0).ty(), &indices);
                let inside = |&part| rest.iter().fold(part, |at, &i| builder.extract_value(at, i));
                parts(0)[range].iter().map(inside).collect()
            }
            Opcode::InsertValue => {
                let (mut whole, indices) = (parts(0), instruction.indices());
                let (range, rest) = self.locate(ty, &indices);
                if rest.is_empty() {
                    whole[range].copy_from_slice(&parts(1));
                } else {
                    whole[range.start] = insert_at(builder, whole[range.start], rest, parts(1)[0]);
                }
                whole
            }
            _ => types.rules.rewrite(self, builder, instruction),
        }
    }

    /// The parts that hold a member, and the indices that are left when it is inside a legal part.
    fn locate<'i>(&self, mut ty: Type, mut indices: &'i [u32]) -> (Range<usize>, &'i [u32]) {
        let count = |ty| self.types.parts(ty).len();
        let mut start = 0;
        while let Some(&index) = indices.first().filter(|_| self.types.is_illegal(ty)) {
            if let TypeKind::Array(element, _) = ty.kind() {
                (start, ty) = (start + index as usize * count(element), element);
            } else {
                let fields = ty.fields();
                start += fields[..index as usize].iter().map(|&field| count(field)).sum::<usize>();
                ty = fields[index as usize];
            }
            indices = &indices[1..];
        }
        (start..start + count(ty), indices)
    }

    fn call(&self, builder: &Builder, call: Call, change: &SignatureChange) -> Vec<Value> {
        let illegal = call.arguments().into_iter().filter(|old| self.types.is_illegal(old.ty()));
        let pass =
            |old: Value| signatures::to_arguments(self.types, builder, old.ty(), self.parts(old));
        let result = change.call_instead(call, illegal.flat_map(pass).collect::<Vec<_>>());
        signatures::unbundle(self.types, builder, call.ty(), result.value())
    }

    fn fill(&self, old: Phi) {
        for (value, block) in old.incoming() {
            for (new, part) in self.split[&old.value()].iter().zip(self.parts(value)) {
                new.as_phi().expect("a phi's parts are phis").add_incoming(part, block);
            }
        }
    }
}

fn insert_at(builder: &Builder, whole: Value, indices: &[u32], member: Value) -> Value {
    let Some((&index, rest)) = indices.split_first() else { return member };
    let inner = insert_at(builder, builder.extract_value(whole, index), rest, member);
    builder.insert_value(whole, inner, index)
}
