//! Turns our headers' warp primitives into sub-group built-ins. `hip-synchronization` has taken
//! the calls for which that would be wrong, so a mask here has no lane to wait for.

use hipspv_abi::symbols::{
    BALLOT_FUNCTION, BALLOT_SYNC_FUNCTION, SHUFFLE_FUNCTION, SHUFFLE_SYNC_FUNCTION,
};
use hipspv_llvm::{Builder, Call, Value};

use crate::analysis::primitives::{PRIMITIVES, is_warp_function};
use crate::lowering::Lowering;
use crate::rewrite::threads::{Place, call_collective, sync_active_lanes};

/// The width of our headers' masks.
const WARP_SIZE: u32 = 32;

pub fn run(lowering: &Lowering) {
    let functions = PRIMITIVES.iter().filter_map(|(name, _)| lowering.module.function(name));
    for function in functions.filter(|&f| f.is_declaration() && is_warp_function(f)) {
        function.call_sites().into_iter().for_each(lower);
        function.erase();
    }
}

fn lower(call: Call) {
    let builder = &Builder::before(*call);
    let result = match (call.callee().name().as_str(), &call.arguments()[..]) {
        (SHUFFLE_FUNCTION | SHUFFLE_SYNC_FUNCTION, &[.., word, source]) => {
            call_collective(builder, "_Z17sub_group_shufflejj", word.ty(), &[word, source])
        }
        (BALLOT_FUNCTION, &[predicate]) => ballot(builder, predicate),
        (BALLOT_SYNC_FUNCTION, &[members, predicate]) => {
            builder.and(ballot(builder, predicate), members)
        }
        _ => {
            sync_active_lanes(builder);
            return call.erase();
        }
    };
    call.replace_with(result);
}

fn ballot(builder: &Builder, predicate: Value) -> Value {
    let types = builder.context();
    let words = types.int(32).vector(4);
    let votes = call_collective(builder, "_Z16sub_group_balloti", words, &[predicate]);
    // PoCL gives arbitrary bits for the lanes that a short warp lacks.
    let lacking = builder.sub(types.i32(WARP_SIZE), Place::compute(builder, WARP_SIZE).lanes);
    builder.and(builder.extract_element(votes, types.i32(0)), builder.lshr(types.i32(-1), lacking))
}
