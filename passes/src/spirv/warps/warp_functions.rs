//! Turns our headers' warp primitives into sub-group built-ins. `hip-synchronization` has taken
//! the calls for which that would be wrong, so a mask here has no lane to wait for.

use hipspv_llvm::{Builder, Call, Value};

use crate::lowering::Lowering;
use crate::rewrite::threads::{Place, call_collective, sync_active_lanes};
use crate::vocabulary::{Collective, Operation};

/// The width of our headers' masks.
const WARP_SIZE: u32 = 32;

pub fn run(lowering: &Lowering) {
    use Collective::{Ballot, Shuffle, SyncLanes};
    for function in lowering.module.declarations() {
        if let Some(Operation::Collective(
            kind @ (Shuffle { .. } | Ballot { .. } | SyncLanes { masked: true }),
        )) = Operation::in_own_spelling(function)
        {
            function.call_sites().into_iter().for_each(|call| lower(call, kind));
            function.erase();
        }
    }
}

fn lower(call: Call, kind: Collective) {
    let builder = &Builder::before(*call);
    let result = match (kind, &call.arguments()[..]) {
        (Collective::Shuffle { .. }, &[.., word, source]) => {
            call_collective(builder, "_Z17sub_group_shufflejj", word.ty(), &[word, source])
        }
        (Collective::Ballot { .. }, &[predicate]) => ballot(builder, predicate),
        (Collective::Ballot { .. }, &[members, predicate]) => {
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
