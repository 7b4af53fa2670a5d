//! Counts the rounds of a loop that the whole block runs, and tells when every thread has returned.

use hipspv_llvm::{Builder, Value};

use super::machine::Cell;
use super::shared::Array;
use crate::rewrite::threads::barrier;

pub struct Rounds {
    current: Cell,
    /// For each parity of round, the last one in which a thread had not returned. One barrier is
    /// then enough: a round's word is not written again until all have passed the next.
    alive: Array,
}

impl Rounds {
    /// `builder` is before the loop, as it is for [`Self::prepare`].
    pub fn new(builder: &Builder) -> Self {
        let int = builder.context().int(32);
        let current = Cell::new(builder, int);
        current.set(builder, 1);
        Self { current, alive: Array::new("hipspv.alive", int, 2) }
    }

    pub fn current(&self, builder: &Builder) -> Value {
        self.current.get(builder)
    }

    pub fn advance(&self, builder: &Builder) {
        self.current.set(builder, builder.add(self.current(builder), 1));
    }

    /// The next two need this.
    pub fn prepare(&self, builder: &Builder) {
        (0..2).for_each(|parity| self.alive.set(builder, parity, 0));
        barrier(builder);
    }

    pub fn mark_alive(&self, builder: &Builder) {
        let round = self.current(builder);
        self.alive.set(builder, builder.and(round, 1), round);
    }

    /// A barrier must come between the marks and this.
    pub fn any_alive(&self, builder: &Builder) -> Value {
        let round = self.current(builder);
        builder.eq(self.alive.get(builder, builder.and(round, 1)), round)
    }
}
