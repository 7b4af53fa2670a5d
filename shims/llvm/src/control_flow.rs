//! Structured control flow, built anywhere in a block.
//!
//! These methods split the current block, and either part may keep its handle: afterwards, ask an
//! instruction for its block again. Each leaves the builder where the paths have joined.

use crate::{Block, Builder, Operand, Value};

impl Builder {
    /// Cuts the block at the builder, which is left at the end of the unterminated first part, and
    /// returns the block where the code goes on. [`Self::resume`] moves there.
    pub fn cut(&self) -> Block {
        let Some(first) = self.position.get() else {
            return self.block().new_block_after("");
        };
        let head = Block::split_before(first);
        head.terminator().expect("the split adds a branch").erase();
        self.move_to_end(head);
        first.block()
    }

    /// Moves to the start of `block`, after its phis.
    pub fn resume(&self, block: Block) {
        self.place(block, block.first_non_phi());
    }

    pub fn if_then(&self, condition: Value, then: impl FnOnce()) {
        let join = self.cut();
        let body = self.block().new_block_after("then");
        self.branch_if(condition, body, join);
        self.move_to_end(body);
        then();
        self.branch(join);
        self.resume(join);
    }

    /// Returns the values of the branch that was taken.
    pub fn if_else<const N: usize>(
        &self,
        condition: Value,
        then: impl FnOnce() -> [Value; N],
        otherwise: impl FnOnce() -> [Value; N],
    ) -> [Value; N] {
        let join = self.cut();
        let else_block = self.block().new_block_after("else");
        let then_block = self.block().new_block_after("then");
        self.branch_if(condition, then_block, else_block);
        self.move_to_end(then_block);
        let from_then = (then(), self.branch(join).block());
        self.move_to_end(else_block);
        let from_else = (otherwise(), self.branch(join).block());
        self.resume(join);
        std::array::from_fn(|i| {
            self.merge(&[(from_then.0[i], from_then.1), (from_else.0[i], from_else.1)])
        })
    }

    /// Runs the arm whose index has `tested` in `cases`, or the last arm if none has. Returns the
    /// arms' value, if they give one.
    pub fn choose(
        &self,
        tested: Value,
        cases: &[u64],
        mut arm: impl FnMut(usize) -> Option<Value>,
    ) -> Option<Value> {
        let last = cases.len().checked_sub(1).expect("a choice needs an arm");
        if last == 0 {
            return arm(0);
        }
        let join = self.cut();
        let mut previous = self.block();
        let blocks: Vec<Block> = (0..=last)
            .map(|_| {
                previous = previous.new_block_after("case");
                previous
            })
            .collect();
        let label = |index: usize| (tested.ty().const_int(cases[index]), blocks[index]);
        self.switch(tested, blocks[last], &(0..last).map(label).collect::<Vec<_>>());
        let mut results = Vec::new();
        for (index, &block) in blocks.iter().enumerate() {
            self.move_to_end(block);
            let result = arm(index);
            let end = self.branch(join).block();
            results.extend(result.map(|value| (value, end)));
        }
        self.resume(join);
        (!results.is_empty()).then(|| self.merge(&results))
    }

    /// Carries `state` through `step` for as long as `condition` holds, and returns it.
    pub fn while_loop<const N: usize>(
        &self,
        state: [Value; N],
        condition: impl FnOnce([Value; N]) -> Value,
        step: impl FnOnce([Value; N]) -> [Value; N],
    ) -> [Value; N] {
        let exit = self.cut();
        let header = self.block().new_block_after("loop");
        let entry = self.branch(header).block();
        self.move_to_end(header);
        let phis = state.map(|initial| {
            let phi = self.phi(initial.ty());
            phi.add_incoming(initial, entry);
            phi
        });
        let current = phis.map(Value::from);
        let going_on = condition(current);
        let body = self.block().new_block_after("body");
        self.branch_if(going_on, body, exit);
        self.move_to_end(body);
        let next = step(current);
        let latch = self.branch(header).block();
        for (phi, value) in phis.into_iter().zip(next) {
            phi.add_incoming(value, latch);
        }
        self.resume(exit);
        current
    }

    /// Runs `body` for each index from `start` up to `end`, as unsigned numbers.
    pub fn for_range(&self, start: impl Operand, end: Value, body: impl FnOnce(Value)) {
        self.while_loop(
            [start.of_type(end.ty())],
            |[index]| self.ult(index, end),
            |[index]| {
                body(index);
                [self.add(index, 1)]
            },
        );
    }

    /// A phi of `incoming`, which is not empty.
    pub fn merge(&self, incoming: &[(Value, Block)]) -> Value {
        let phi = self.phi(incoming[0].0.ty());
        for &(value, block) in incoming {
            phi.add_incoming(value, block);
        }
        phi.value()
    }
}
