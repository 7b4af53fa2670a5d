//! A `select` or a phi of structs or arrays becomes one for each value inside them. SPIR-V selects
//! only scalars and vectors before version 1.4, and LLVM's back end mistypes such phis.

use hipspv_llvm::{Block, Builder, Instruction, Opcode, Phi, Value};

use crate::Map;
use crate::rewrite::aggregates::{from_leaves, leaves};

pub fn split(instruction: Instruction) {
    if let Some(phi) = instruction.as_phi() {
        split_phi(phi);
    } else if instruction.opcode() == Opcode::Select {
        let builder = Builder::before(instruction);
        let [then, otherwise] = [1, 2].map(|index| leaves(&builder, instruction.operand(index)));
        let mut pairs = then.into_iter().zip(otherwise);
        instruction.replace_with(from_leaves(&builder, instruction.ty(), &mut |_| {
            let (then, otherwise) = pairs.next().expect("both have the result's leaves");
            builder.select(instruction.operand(0), then, otherwise)
        }));
    }
}

fn split_phi(old: Phi) {
    let (among_phis, mut phis) = (Builder::before(*old), Vec::new());
    let whole = from_leaves(&Builder::after(*old), old.ty(), &mut |ty| {
        phis.push(among_phis.phi(ty));
        phis[phis.len() - 1].value()
    });
    // A block that is listed twice must give the same values twice.
    let mut by_block: Map<Block, Vec<Value>> = Map::default();
    for (value, block) in old.incoming() {
        let at_end = || Builder::before(block.terminator().expect("a predecessor branches"));
        let incoming = by_block.entry(block).or_insert_with(|| leaves(&at_end(), value));
        phis.iter().zip(incoming).for_each(|(phi, leaf)| phi.add_incoming(*leaf, block));
    }
    old.replace_with(whole);
}
