//! Replaces globals with values computed at run time, also inside constant expressions.

use hipspv_llvm::{Builder, Function, Instruction, Value, Variable};

use crate::analysis::uses::{users, with_enclosing};
use crate::analysis::worklist::closure;
use crate::{Map, Set};

/// The variables whose address is part of the initial value of one of `variables`.
pub fn pointed_to(variables: &[Variable]) -> Set<Variable> {
    let initializers = variables.iter().filter_map(|variable| variable.initializer());
    let parts = closure(initializers, |constant| {
        let operands =
            if constant.is_composite() { constant.operands() } else { Default::default() };
        operands.into_iter().filter(|operand| operand.operand_count() > 0)
    });
    parts.into_iter().filter_map(Value::as_variable).collect()
}

/// In each function that uses one of `globals`, calls `replacement` for it once, at the entry.
/// Uses in initialisers stay.
pub fn replace_in_functions(
    globals: impl IntoIterator<Item = Value>,
    mut replacement: impl FnMut(&Builder, Value) -> Value,
) {
    let affected = with_enclosing(globals);
    let mut by_function: Map<Function, Set<Instruction>> = Map::default();
    for instruction in users(&affected).filter_map(Value::as_instruction) {
        by_function.entry(instruction.function()).or_default().insert(instruction);
    }
    for (function, users) in by_function {
        let mut expansion = Expansion {
            builder: Builder::at_entry(function),
            affected: &affected,
            done: Map::default(),
            replacement: &mut replacement,
        };
        // Program order, because the order of use lists differs between bitcode and text.
        for user in function.instructions().filter(|user| users.contains(user)).collect::<Vec<_>>()
        {
            expansion.expand_operands(user);
        }
    }
}

struct Expansion<'a, F> {
    builder: Builder,
    affected: &'a Set<Value>,
    done: Map<Value, Value>,
    replacement: &'a mut F,
}

impl<F: FnMut(&Builder, Value) -> Value> Expansion<'_, F> {
    fn expand_operands(&mut self, user: Instruction) {
        for (index, operand) in user.operands().into_iter().enumerate() {
            if self.affected.contains(&operand) {
                user.set_operand(index, self.expand(operand));
            }
        }
    }

    fn expand(&mut self, constant: Value) -> Value {
        if !self.affected.contains(&constant) {
            return constant;
        }
        if let Some(&value) = self.done.get(&constant) {
            return value;
        }
        let value = if constant.as_global().is_some() {
            (self.replacement)(&self.builder, constant)
        } else {
            let operands: Vec<Value> =
                constant.operands().into_iter().map(|o| self.expand(o)).collect();
            rebuild_constant(&self.builder, constant, &operands)
        };
        self.done.insert(constant, value);
        value
    }
}

/// Computes a constant expression, aggregate or vector by instructions, from other operands.
pub fn rebuild_constant(builder: &Builder, constant: Value, operands: &[Value]) -> Value {
    if constant.is_constant_expression() {
        let instruction = builder.as_instruction(constant);
        for (index, &operand) in operands.iter().enumerate() {
            instruction.set_operand(index, operand);
        }
        return instruction.value();
    }
    let ty = constant.ty();
    (0..).zip(operands).fold(ty.poison(), |whole, (index, &element)| {
        if ty.is_aggregate() {
            builder.insert_value(whole, element, index)
        } else {
            builder.insert_element(whole, element, builder.context().i32(index))
        }
    })
}
