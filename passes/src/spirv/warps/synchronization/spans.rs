//! The cells that carry values from one step of a convoy to a later one.
//!
//! `mem2reg` takes time for each cell at every branch, so cells that are never in use together
//! become one.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use hipspv_llvm::{Block, Builder, Type};

use super::machine::Cell;
use crate::Map;

/// A cell, and the steps from the first that sets it to the last that reads it.
pub struct Span {
    pub cell: Cell,
    pub first: usize,
    pub last: usize,
    /// Whether all threads set it before the first step.
    pub is_set: bool,
}

/// Clears each cell where its span starts: with no value at all, a driver may take it to be the same
/// in all threads. `loops` has the innermost loop around each step, and `starts` its first block.
pub fn clear_and_merge(
    mut spans: Vec<Span>,
    loops: &[Option<RangeInclusive<usize>>],
    starts: &[Block],
) {
    spans.iter_mut().for_each(|span| span.cover_whole_loops(loops));
    spans.sort_by_key(|span| span.first);
    // For each type, the last step and the index of the spans whose cells remain.
    let mut taken: Map<Type, BTreeSet<(usize, usize)>> = Map::default();
    for (index, span) in spans.iter().enumerate() {
        if !span.is_set {
            span.cell.clear(&Builder::before(starts[span.first].terminator().expect("a switch")));
        }
        let taken = taken.entry(span.cell.ty()).or_default();
        let is_one_free = taken.first().is_some_and(|&(last, _)| last < span.first);
        let owner = is_one_free.then(|| taken.pop_first()).flatten().map(|(_, owner)| owner);
        owner.inspect(|&owner| span.cell.merge_into(spans[owner].cell));
        taken.insert((span.last, owner.unwrap_or(index)));
    }
}

impl Span {
    /// A value that leaves or enters a loop must last through all of its trips.
    fn cover_whole_loops(&mut self, loops: &[Option<RangeInclusive<usize>>]) {
        let around = |step: usize| loops.get(step).cloned().flatten();
        while let Some(left) = around(self.first).filter(|it| !it.contains(&self.last)) {
            self.first = left.start() - 1;
        }
        while let Some(entered) = around(self.last).filter(|it| !it.contains(&self.first)) {
            self.last = entered.end() + 1;
        }
    }
}
