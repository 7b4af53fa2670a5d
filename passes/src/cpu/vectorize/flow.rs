//! Where a warp goes when its lanes part.
//!
//! It always runs the first node of the [`Order`] at which lanes may be waiting. So a branch on which
//! all lanes agree stays a branch, unless it would jump over such a node. This is Moll and Hack's
//! partial linearisation, with a test that skips any node for which no lane has come.

use std::collections::BTreeSet;

use hipspv_llvm::{Block, Opcode};

use crate::cpu::order::{Node, Order};

#[derive(Clone, Default)]
struct Facts {
    is_reached: bool,
    /// The other nodes at which lanes may be waiting.
    waiting: BTreeSet<usize>,
    may_be_empty: bool,
    /// Lanes may come by different edges, or at different times.
    is_join: bool,
    /// Its own branch may part the lanes.
    is_fork: bool,
}

pub struct Flow(Vec<Facts>);

impl Flow {
    pub fn new(order: &Order) -> Self {
        let mut facts = vec![Facts::default(); order.end() + 1];
        facts[0].is_reached = true;
        Self(facts)
    }

    pub fn is_reached(&self, place: usize) -> bool {
        self.0[place].is_reached
    }

    pub fn waiting(&self, place: usize) -> &BTreeSet<usize> {
        &self.0[place].waiting
    }

    pub fn is_join(&self, place: usize) -> bool {
        self.0[place].is_join
    }

    /// Where to go on if no lane has come, if that can be.
    pub fn skip_to(&self, place: usize) -> Option<usize> {
        self.waiting(place).first().copied().filter(|_| self.0[place].may_be_empty)
    }

    /// The node that runs after `place` has sent lanes to `targets`.
    pub fn next(&self, place: usize, targets: &[usize]) -> usize {
        *self.waiting(place).first().into_iter().chain(targets).min().expect("there is a target")
    }

    /// One for each edge. Lanes that have nothing left to do go straight to the end.
    pub fn successors(&self, order: &Order, place: usize) -> Vec<usize> {
        match order.node(place) {
            Some(Node::Block(block)) if !block.successors().is_empty() => {
                let target =
                    |to| if only_returns(to) { order.end() } else { order.target(block, to) };
                block.successors().into_iter().map(target).collect()
            }
            Some(Node::Again(header)) => vec![order.place(Node::Block(header))],
            _ => vec![order.end()],
        }
    }

    /// Whether no branch between a block and one that it dominates can part the lanes.
    pub fn stays_together(&self, order: &Order, first: Block, last: Block) -> bool {
        let [start, end] = [first, last].map(|it| order.place(Node::Block(it)));
        let is_in_same_loops = order.loops.around(last).all(|it| order.loops.contains(it, first));
        let end = if is_in_same_loops { end } else { order.end() };
        !self.0[start..end].iter().any(|it| it.is_fork)
    }

    /// Passes on what is known at a node, and says whether an earlier one must be looked at again.
    pub fn step(&mut self, order: &Order, place: usize, parts_lanes: bool) -> bool {
        let (waiting, targets) = (self.waiting(place).clone(), self.successors(order, place));
        if self.skip_to(place).is_some() {
            self.go_on(waiting.clone(), None);
        }
        if targets[0] <= place {
            let header = &mut self.0[targets[0]].waiting;
            let known = header.len();
            header.extend(waiting);
            return header.len() > known;
        }
        for &target in &targets {
            self.0[target].is_join |= waiting.contains(&target);
        }
        let with = |targets: &[usize]| waiting.iter().chain(targets).copied().collect();
        if parts_lanes && targets[0] != targets[1] {
            self.0[place].is_fork = true;
            self.go_on(with(&targets), None);
        } else {
            targets.iter().for_each(|&target| self.go_on(with(&[target]), Some(target)));
        }
        false
    }

    fn go_on(&mut self, mut waiting: BTreeSet<usize>, with_lanes: Option<usize>) {
        let next = waiting.pop_first().expect("lanes are somewhere");
        let facts = &mut self.0[next];
        facts.is_reached = true;
        facts.may_be_empty |= with_lanes != Some(next);
        facts.waiting.append(&mut waiting);
    }
}

fn only_returns(block: Block) -> bool {
    const MAX_JUMPS: usize = 8;
    let next = |it: &Block| match it.successors()[..] {
        [only] if it.first_non_phi() == it.terminator() => Some(only),
        _ => None,
    };
    let last = std::iter::successors(Some(block), next).take(MAX_JUMPS).last();
    let first = last.and_then(Block::first_non_phi);
    first.is_some_and(|it| matches!(it.opcode(), Opcode::Ret | Opcode::Unreachable))
}
