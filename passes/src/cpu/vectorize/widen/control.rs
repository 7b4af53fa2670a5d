//! Writes the nodes in their order, with the jumps that [`Flow`] gives.
//!
//! The lanes that wait at a node, and the values of its phis, are kept in variables. Stock
//! promotion turns those into phis later.

use hipspv_llvm::{Block, Opcode, Phi, Value};

use super::{Odds, Widener};
use crate::Map;
use crate::cpu::order::{Node, Order};
use crate::cpu::vectorize::flow::Flow;

struct Control<'a> {
    w: &'a Widener<'a>,
    order: &'a Order,
    flow: &'a Flow,
    present: Value,
    starts: Vec<Block>,
    /// For the nodes at which some lanes may be absent.
    masks: Map<usize, Value>,
    phis: Map<Phi, Vec<Value>>,
    /// The nodes whose variables each block clears.
    children: Map<Block, Vec<usize>>,
}

pub fn write(w: &Widener, order: &Order) {
    let (b, flow, present) = (w.b, &w.shapes.flow, w.mask.get());
    let starts = (0..=order.end()).map(|_| b.function().append_block("")).collect();
    let (masks, phis, children) = Default::default();
    let mut control = Control { w, order, flow, present, starts, masks, phis, children };
    let reached = || order.nodes().filter(|&(place, _)| flow.is_reached(place));
    reached().for_each(|(place, node)| control.add_variables(place, node));
    b.branch(control.starts[0]);
    reached().for_each(|(place, node)| control.node(place, node));
    for &start in control.starts.iter().filter(|it| it.terminator().is_none()) {
        b.move_to_end(start);
        b.ret(None);
    }
}

impl Control<'_> {
    fn add_variables(&mut self, place: usize, node: Node) {
        let b = self.w.b;
        if !self.flow.waiting(place).is_empty() {
            self.masks.insert(place, b.alloca(self.present.ty(), 1));
        }
        for phi in phis_of(node) {
            let types = self.w.carried_types(phi.value());
            self.phis.insert(phi, types.into_iter().map(|ty| b.alloca(ty, 1)).collect());
        }
        self.order
            .parent(place)
            .inspect(|&parent| self.children.entry(parent).or_default().push(place));
    }

    fn read(&self, variable: Value) -> Value {
        let ty = variable.as_instruction().expect("it is an alloca").allocated_type();
        self.w.b.load(ty, variable, 1)
    }

    /// Ends the life of what the phis' variables hold, which would else take registers.
    fn clear_phis(&self, node: Node) {
        for &variable in phis_of(node).iter().flat_map(|phi| &self.phis[phi]) {
            let ty = variable.as_instruction().expect("it is an alloca").allocated_type();
            self.w.b.store(ty.poison(), variable, 1);
        }
    }

    fn node(&self, place: usize, node: Node) {
        let (w, b) = (self.w, self.w.b);
        b.move_to_end(self.starts[place]);
        let mask = self.masks.get(&place).map_or(self.present, |&it| self.read(it));
        w.mask.set(mask);
        w.remembered.borrow_mut().clear();
        if let Some(later) = self.flow.skip_to(place) {
            let body = b.block().new_block_after("");
            b.branch_if(b.ne(mask, 0), body, self.starts[later]);
            b.move_to_end(body);
        }
        let targets = self.flow.successors(self.order, place);
        let Node::Block(block) = node else {
            self.masks.get(&targets[0]).inspect(|&&header| _ = b.store(mask, header, 1));
            b.branch(self.starts[targets[0]]);
            return;
        };
        for phi in block.phis() {
            w.set_carried(phi.value(), self.phis[&phi].iter().map(|&it| self.read(it)).collect());
        }
        self.clear_phis(node);
        for &child in self.children.get(&block).into_iter().flatten() {
            self.masks.get(&child).inspect(|&&it| _ = b.store(mask.ty().zero(), it, 1));
            self.order.node(child).inspect(|&it| self.clear_phis(it));
        }
        w.block(block);
        self.branch(place, block, &targets);
    }

    fn branch(&self, place: usize, block: Block, targets: &[usize]) {
        let (w, b, mask) = (self.w, self.w.b, self.w.mask.get());
        let end = block.terminator().expect("the kernel is valid");
        b.locate_like(end);
        assert!(end.opcode() != Opcode::Switch);
        let go = |targets: &[usize]| _ = b.branch(self.starts[self.flow.next(place, targets)]);
        let Some(condition) = end.condition().filter(|_| targets[0] != targets[1]) else {
            self.send(place, block, 0, targets[0], mask);
            return go(&targets[..1]);
        };
        if w.shapes.is_uniform(condition) {
            let edges = [(); 2].map(|()| b.block().new_block_after(""));
            b.branch_if(w.first(condition), edges[0], edges[1]);
            for (edge, start) in edges.into_iter().enumerate() {
                w.remembered.borrow_mut().clear();
                b.move_to_end(start);
                self.send(place, block, edge, targets[edge], mask);
                go(&targets[edge..=edge]);
            }
            return;
        }
        let taken = b.and(w.bits(condition), mask);
        for (edge, lanes) in [taken, b.xor(taken, mask)].into_iter().enumerate() {
            self.send(place, block, edge, targets[edge], lanes);
        }
        go(targets);
    }

    /// Adds `lanes` to those at `target`, with their values for the phis.
    fn send(&self, place: usize, from: Block, edge: usize, target: usize, lanes: Value) {
        let (w, b) = (self.w, self.w.b);
        if target == self.order.end() {
            return;
        }
        if let Some(&waiting) = self.masks.get(&target) {
            b.store(b.or(self.read(waiting), lanes), waiting, 1);
        }
        let to = from.successors()[edge];
        let has_others = self.flow.waiting(place).contains(&target);
        let write_phis = || {
            for phi in to.phis() {
                let (value, _) =
                    phi.incoming().into_iter().find(|it| it.1 == from).expect("an edge");
                for (part, &variable) in
                    w.carried(phi.value(), value).into_iter().zip(&self.phis[&phi])
                {
                    let part =
                        if has_others { w.blend(lanes, part, self.read(variable)) } else { part };
                    b.store(part, variable, 1);
                }
            }
            Vec::new()
        };
        let loops = &self.order.loops;
        let leaves_loop = loops.innermost(from).is_some_and(|it| !loops.contains(it, to));
        if has_others && leaves_loop && lanes != w.mask.get() && !to.phis().is_empty() {
            w.either(b.ne(lanes, 0), Odds::Rarely, write_phis, Vec::new);
        } else {
            write_phis();
        }
    }
}

fn phis_of(node: Node) -> Vec<Phi> {
    match node {
        Node::Block(block) => block.phis(),
        Node::Again(_) => Vec::new(),
    }
}
