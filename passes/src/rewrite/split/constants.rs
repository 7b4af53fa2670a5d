//! Illegal types inside constant expressions and initialisers.

use hipspv_llvm::{Builder, Function, Kinds, Type, TypeKind, Value, Variable};

use super::types::{Types, is_leaf};
use crate::Map;
use crate::diagnostic::quoted;
use crate::lowering::Lowering;
use crate::rewrite::aggregates::{constant_members, member_types};
use crate::rewrite::globals::rebuild_constant;

/// Finds the constants that hold an expression on illegal types.
struct Expressions<'a> {
    types: &'a Types<'a>,
    known: Map<Value, bool>,
}

impl Expressions<'_> {
    fn holds_illegal(&mut self, value: Value) -> bool {
        if !value.is_composite() {
            return false;
        }
        if let Some(&answer) = self.known.get(&value) {
            return answer;
        }
        let operands = value.operands();
        let own_types = operands.iter().chain([&value]).map(|value| value.ty());
        let mut own_types = own_types.chain(value.expression_indexed_type());
        let answer = value.is_constant_expression()
            && own_types.any(|ty| self.types.is_illegal_in_memory(ty))
            || operands.iter().any(|&operand| self.holds_illegal(operand));
        self.known.insert(value, answer);
        answer
    }

    fn expand(&mut self, builder: &Builder, done: &mut Map<Value, Value>, value: Value) -> Value {
        if !self.holds_illegal(value) {
            return value;
        }
        if let Some(&expanded) = done.get(&value) {
            return expanded;
        }
        let expand = |operand| self.expand(builder, done, operand);
        let operands: Vec<Value> = value.operands().into_iter().map(expand).collect();
        let expanded = rebuild_constant(builder, value, &operands);
        done.insert(value, expanded);
        expanded
    }

    /// The same bytes as a constant of the storage type, unless only the loader knows them.
    fn stored(&mut self, constant: Value) -> Option<Value> {
        let (types, ty) = (self.types, constant.ty());
        if !types.is_illegal_in_memory(ty) && !self.holds_illegal(constant) {
            return Some(constant);
        }
        let storage = types.storage(ty);
        if constant.is_undefined() {
            return Some(storage.ty.poison());
        }
        if constant.is_zero() || types.module.size_of(ty) == 0 {
            return Some(storage.ty.zero());
        }
        if ty.space().is_some() {
            let (base, offset) = types.module.base_and_offset(constant);
            return (!self.holds_illegal(base)).then(|| base.const_offset(offset, ty));
        }
        if is_leaf(ty) && ty.scalar().space().is_none() {
            let TypeKind::Array(word, _) = storage.ty.kind() else { return None };
            return Some(ty.context().const_int_array(word.int_width()?, &bytes(types, constant)?));
        }
        if constant.is_constant_expression() {
            return None;
        }
        let old = constant_members(constant);
        let new_types = match storage.ty.kind() {
            TypeKind::Vector(lane, lanes) => vec![lane; lanes as usize],
            _ => member_types(storage.ty),
        };
        let member = |(index, ty): (usize, Type)| {
            let origin = storage.origins.get(index).map_or(Some(index), |at| Some((*at)? as usize));
            origin.and_then(|at| old.get(at)).map_or(Some(ty.zero()), |&old| self.stored(old))
        };
        let members: Option<Vec<Value>> = new_types.into_iter().enumerate().map(member).collect();
        Some(storage.ty.const_aggregate(&members?))
    }
}

/// The memory image of a number or a vector of numbers. Lanes are packed bit by bit.
fn bytes(types: &Types, constant: Value) -> Option<Vec<u8>> {
    if constant.is_constant_expression() {
        return None;
    }
    let ty = constant.ty();
    let lanes = if ty.lanes().is_some() { constant_members(constant) } else { vec![constant] };
    let lane_bits = types.module.bit_size_of(ty.scalar()) as usize;
    let mut image = vec![0; types.module.size_of(ty) as usize];
    for (index, lane) in lanes.into_iter().enumerate().filter(|(_, lane)| !lane.is_undefined()) {
        let lane = lane.constant_bytes()?;
        for (from, to) in (0..lane_bits).zip(index * lane_bits..) {
            image[to / 8] |= (lane[from / 8] >> (from % 8) & 1) << (to % 8);
        }
    }
    Some(image)
}

/// Computes such expressions by instructions, once, at the entry.
pub fn expand_expressions(types: &Types, function: Function) {
    let mut expressions = Expressions { types, known: Map::default() };
    let (builder, mut done) = (Builder::at_entry(function), Map::default());
    for user in function.find(Kinds::COMPOSITE_CONSTANT) {
        for (index, operand) in user.operands().into_iter().enumerate() {
            if expressions.holds_illegal(operand) {
                user.set_operand(index, expressions.expand(&builder, &mut done, operand));
            }
        }
    }
}

/// False if it was refused.
pub fn retype_variable(lowering: &Lowering, types: &Types, old: Variable) -> bool {
    let mut expressions = Expressions { types, known: Map::default() };
    let initializer = match old.initializer().map(|value| expressions.stored(value)) {
        Some(None) => {
            let problem = format!(
                "the initialiser of {} computes with an address in a type that SPIR-V lacks",
                quoted(old)
            );
            lowering.error(old, problem, "store the address as a pointer or a 64-bit integer");
            return false;
        }
        stored => stored.flatten(),
    };
    let new = old.retyped(types.storage(old.value_type()).ty);
    new.set_alignment(old.alignment());
    if let Some(initializer) = initializer {
        new.set_initializer(initializer);
    }
    old.replace_uses_with(new);
    old.erase();
    true
}
