//! Computes `__match_any_sync` by a vote on each bit of the word.
//!
//! The votes are a loop, since each copy of one can cost a driver a barrier and much time to build.

use hipspv_abi::symbols::BALLOT_SYNC_FUNCTION;
use hipspv_llvm::{Builder, Call, Value};

use crate::analysis::call_graph::calls_to_operations;
use crate::lowering::Lowering;
use crate::rewrite::threads::call_collective;
use crate::vocabulary::{Collective, Operation};

const MATCH: Operation = Operation::Collective(Collective::Match);

pub fn run(lowering: &Lowering) {
    calls_to_operations(lowering.module, |it| it == MATCH).into_iter().for_each(expand);
    lowering.module.function(MATCH.symbol()).filter(|it| !it.has_uses()).inspect(|it| it.erase());
}

fn expand(call: Call) {
    let (b, int) = (&Builder::before(*call), call.ty());
    let (members, word) = (call.operand(0), call.operand(1));
    let vote = |it: Value| call_collective(b, BALLOT_SYNC_FUNCTION, int, &[members, it]);
    let step = |[bit, alike]: [Value; 2]| {
        let own = b.and(b.lshr(word, bit), 1);
        [b.add(bit, 1), b.and(alike, b.xor(vote(own), b.sub(own, 1)))]
    };
    // Bits above those that the word can have are the same in all lanes.
    let bits = u64::BITS - b.module().largest_value(word).leading_zeros();
    let [_, alike] =
        b.while_loop([int.zero(), vote(int.const_int(1))], |[bit, _]| b.ult(bit, bits), step);
    call.replace_with(alike);
}
