//! Warp functions that the whole block calls together, made of shared memory and barriers.

use hipspv_llvm::Builder;

use super::shared::Memory;
use super::stop::{Kind, Stop};
use crate::rewrite::threads::barrier;

pub fn in_place(memory: &Memory, stop: Stop) {
    let (builder, place) = (&Builder::before(*stop.call), memory.place);
    if matches!(stop.kind, Kind::Shuffle | Kind::Ballot) {
        memory.words.set(builder, place.thread, stop.word());
    }
    barrier(builder);
    let answer = match stop.kind {
        Kind::Shuffle => {
            let word = memory.words.get(builder, builder.add(place.first_thread, stop.source()));
            let word = builder.select(builder.ult(stop.source(), place.lanes), word, 0);
            barrier(builder);
            builder.resize(word, memory.mask_type)
        }
        Kind::Ballot => {
            builder.if_then(builder.eq(place.lane, 0), || {
                let is_for = |thread| builder.ne(memory.words.get(builder, thread), 0);
                memory.masks.set(builder, place.thread, memory.lanes_where(builder, is_for));
            });
            barrier(builder);
            let votes = memory.masks.get(builder, place.first_thread);
            if stop.is_masked { builder.and(votes, stop.members()) } else { votes }
        }
        Kind::Barrier | Kind::SyncLanes | Kind::Yield => memory.mask_type.zero(),
    };
    stop.call.replace_with(answer);
}
