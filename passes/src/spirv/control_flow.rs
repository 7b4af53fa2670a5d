//! Meets SPIR-V's two rules on blocks that LLVM does not have.
//!
//! A phi lists each predecessor once, where LLVM lists each edge: several edges between two blocks
//! now share a block in between. A block comes after its dominators, and must have some.

use hipspv_llvm::{Block, Builder, Function, Opcode};

use crate::analysis::control_flow::reverse_post_order;
use crate::lowering::Lowering;
use crate::{Map, Set};

pub fn run(lowering: &Lowering) {
    for function in lowering.module.definitions() {
        if function.entry().next().is_none() {
            continue;
        }
        order_blocks(function);
        let mut shared_edges = Map::default();
        for block in function.blocks() {
            merge_edges(block, &mut shared_edges);
        }
        shared_edges.into_iter().for_each(|(target, between)| merge_entries(target, between));
    }
}

pub fn order_blocks(function: Function) {
    if !follows_dominators(function) {
        function.remove_unreachable_blocks();
        reverse_post_order(function).windows(2).for_each(|pair| pair[1].move_after(pair[0]));
    }
}

/// If each block follows a predecessor, earlier blocks make a path to it, which holds all its
/// dominators.
fn follows_dominators(function: Function) -> bool {
    let mut reached: Set<Block> = [function.entry()].into_iter().collect();
    function.blocks().into_iter().all(|block| {
        let is_reached = reached.contains(&block);
        reached.extend(block.successors());
        is_reached
    })
}

/// For each target, its predecessors with several edges to it, and the block that each now passes.
type SharedEdges = Map<Block, Map<Block, Block>>;

fn merge_edges(block: Block, shared: &mut SharedEdges) {
    let terminator = block.terminator().expect("valid IR");
    let successors = terminator.successors();
    if terminator.opcode() != Opcode::Switch
        && (successors.len() < 2 || successors[0] != successors[1])
    {
        return;
    }
    let mut edges: Map<Block, Vec<usize>> = Map::default();
    for (index, target) in successors.into_iter().enumerate() {
        edges.entry(target).or_default().push(index);
    }
    for (target, indices) in edges {
        let has_phi = target.instructions().next().is_some_and(|first| first.as_phi().is_some());
        if indices.len() > 1 && has_phi {
            let between = block.new_block_after("edge");
            Builder::at_end(between).branch(target);
            indices.into_iter().for_each(|index| terminator.set_successor(index, between));
            shared.entry(target).or_default().insert(block, between);
        }
    }
}

fn merge_entries(target: Block, between: Map<Block, Block>) {
    for phi in target.phis() {
        let mut entries = phi.incoming();
        let mut seen = Set::default();
        entries.retain(|&(_, from)| seen.insert(from));
        let merged = Builder::before(*phi).phi(phi.ty());
        for (value, from) in entries {
            merged.add_incoming(value, *between.get(&from).unwrap_or(&from));
        }
        phi.replace_with(merged);
    }
}
