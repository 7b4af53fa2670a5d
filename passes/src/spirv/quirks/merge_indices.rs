//! Reads each of `threadIdx.x` and its kin once in a function.
//!
//! Clang takes these calls for convergent, and so keeps every one that is in a block of its own.
//! Intel's CPU driver crashes on a second read after `if (threadIdx.x != n) return;`.

use hipspv_llvm::{Builder, Call, Function};

use crate::Map;
use crate::analysis::call_graph::calls_to_operations;
use crate::lowering::Lowering;
use crate::vocabulary::Operation;

pub fn run(lowering: &Lowering) {
    let mut equal_reads: Map<(Function, Option<Function>, u64), Vec<Call>> = Map::default();
    for call in calls_to_operations(lowering.module, |it| matches!(it, Operation::Index(_))) {
        if let Some(axis) = call.arguments().first().and_then(|axis| axis.as_u64()) {
            let read = (call.function(), call.called_function(), axis);
            equal_reads.entry(read).or_default().push(call);
        }
    }
    equal_reads.retain(|_, calls| calls.len() > 1);
    // The order of use lists differs between bitcode and text.
    equal_reads.sort_by_cached_key(|(_, query, axis), _| (query.map(|it| it.name()), *axis));
    for ((function, ..), calls) in equal_reads {
        let merged = Builder::at_entry(function).duplicate(*calls[0]);
        calls.into_iter().for_each(|call| call.replace_with(merged));
    }
}
