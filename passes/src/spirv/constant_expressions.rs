//! Computes constant expressions by instructions, once at the start of each function that uses
//! them. The producers would make `OpSpecConstantOp`s, which allow fewer operations and types.

use hipspv_llvm::{Builder, Function, Kinds, Value};

use crate::Map;
use crate::lowering::Lowering;
use crate::rewrite::globals::rebuild_constant;

pub fn run(lowering: &Lowering) {
    lowering.module.functions_with(Kinds::COMPOSITE_CONSTANT).into_iter().for_each(expand_in);
}

pub fn expand_in(function: Function) {
    let (builder, mut computed) = (Builder::at_entry(function), Map::default());
    for user in function.find(Kinds::COMPOSITE_CONSTANT) {
        for (index, operand) in user.operands().into_iter().enumerate() {
            if operand.is_composite() {
                user.set_operand(index, expand(&builder, &mut computed, operand));
            }
        }
    }
}

/// An aggregate of plain numbers comes back as it is.
fn expand(builder: &Builder, computed: &mut Map<Value, Value>, root: Value) -> Value {
    let mut pending = vec![(root, false)];
    while let Some((constant, is_ready)) = pending.pop() {
        if computed.contains_key(&constant) {
            continue;
        }
        let operands = constant.operands();
        if !is_ready {
            pending.push((constant, true));
            pending.extend(operands.iter().filter(|it| it.is_composite()).map(|&it| (it, false)));
            continue;
        }
        let new: Vec<Value> = operands.iter().map(|it| *computed.get(it).unwrap_or(it)).collect();
        let stays = !constant.is_constant_expression() && new[..] == operands[..];
        computed.insert(
            constant,
            if stays { constant } else { rebuild_constant(builder, constant, &new) },
        );
    }
    computed[&root]
}
