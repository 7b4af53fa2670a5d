//! Answers the calls by which the headers and the libraries ask for something of the launch's.

use hipspv_abi::descriptor::Hidden;
use hipspv_llvm::{Builder, Space};

use crate::analysis::call_graph::with_callers;
use crate::lowering::Lowering;
use crate::rewrite::hidden::HiddenValue;

pub const DYNAMIC_SHARED_SIZE: &str = "__hipspv_dynamic_shared_size";
/// Each with its role, and what the program does that needs it.
const FROM_RUNTIME: [(&str, Hidden, &str); 3] = [
    ("__hipspv_grid_barrier", Hidden::GridBarrier, "synchronise a grid"),
    ("__hipspv_launch_queue", Hidden::Launches, "launch from the device"),
    (DYNAMIC_SHARED_SIZE, Hidden::DynamicSharedSize, "tell the size of dynamic shared memory"),
];

/// `State` in `library/launch.cl`.
const THREAD_STATE: &str = "__hipspv_launch_state";
const STATE_WORDS: u64 = 9;

pub fn is_request(symbol: &str) -> bool {
    symbol == THREAD_STATE || FROM_RUNTIME.iter().any(|it| it.0 == symbol)
}

pub fn run(lowering: &Lowering) {
    let Lowering { module, types, .. } = *lowering;
    for (symbol, role, purpose) in FROM_RUNTIME {
        let value = HiddenValue::from_runtime(types, role);
        if !lowering.contract.describes_launches() {
            for call in module.function(symbol).iter().flat_map(|it| it.call_sites()) {
                lowering.error(
                    call,
                    format!("chipStar's runtime cannot {purpose}"),
                    "run the program with hipspv's runtime",
                );
            }
        }
        answer(lowering, symbol, &value);
    }

    let state = HiddenValue::new("launch_state", types.pointer(Space::PRIVATE));
    for kernel in
        with_callers(module.function(THREAD_STATE)).into_iter().filter(|it| it.is_kernel())
    {
        let builder = Builder::at_entry(kernel);
        let own = builder.alloca(types.int(32).array(STATE_WORDS), 4);
        builder.store(types.i32(0), builder.offset(own, 4 * (STATE_WORDS - 1)), 4);
        state.provide(&builder, own);
    }
    answer(lowering, THREAD_STATE, &state);
}

fn answer(lowering: &Lowering, symbol: &str, value: &HiddenValue) {
    for call in lowering.module.function(symbol).iter().flat_map(|it| it.call_sites()) {
        let builder = Builder::before(*call);
        let given = value.get(&builder);
        let converted = call
            .ty()
            .space()
            .filter(|_| given.ty().space().is_some())
            .map_or(given, |space| builder.to_space(given, space));
        if converted.ty() == call.ty() {
            call.replace_with(converted);
        } else {
            lowering.error(
                call,
                format!("'{symbol}' is declared with another type"),
                super::input_checks::RESERVED_NAME_REMEDY,
            );
        }
    }
}
