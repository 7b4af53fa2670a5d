//! Shuffles, votes and barriers. The lanes that they need are the active ones, or have ended.

use hipspv_llvm::{Call, Opcode, Value};

use super::Widener;
use crate::cpu::vectorize::shuffles;
use crate::vocabulary::Collective;

/// A vote costs about as much as four comparisons.
const MAX_VOTES: u32 = 8;

impl Widener<'_> {
    pub fn collective(&self, call: Call, kind: Collective) {
        let result = match (kind, &call.arguments()[..]) {
            (Collective::Barrier, _) => return self.scalar(*call),
            (Collective::LaneId, _) => call.ty().zero(),
            (Collective::Shuffle { .. }, &[.., word, source]) => self.shuffle(word, source),
            (Collective::Ballot { .. }, &[predicate]) => self.ballot(predicate),
            (Collective::Ballot { .. }, &[members, predicate])
                if self.shapes.is_uniform(members) =>
            {
                self.b.and(self.ballot(predicate), self.first(members))
            }
            (Collective::Ballot { .. }, &[members, predicate]) => {
                self.b.and(self.b.splat(self.ballot(predicate), self.lanes), self.vector(members))
            }
            (Collective::Match, &[members, word]) => {
                self.b.and(self.matches(word), self.vector(members))
            }
            _ => return,
        };
        self.set(call, vec![result]);
    }

    fn ballot(&self, predicate: Value) -> Value {
        let b = self.b;
        let widened = (predicate.operator() == Some(Opcode::ZExt)).then(|| predicate.operand(0));
        let votes =
            match widened.filter(|&it| it.ty().int_width() == Some(1) && self.is_available(it)) {
                Some(condition) => self.bits(condition),
                None => b.bitcast(b.freeze(b.ne(self.vector(predicate), 0)), self.all_lanes().ty()),
            };
        b.and(votes, self.mask.get())
    }

    /// A vote on each bit of a narrow word, or else a comparison with each lane.
    fn matches(&self, word: Value) -> Value {
        let (b, words, mask) = (self.b, self.b.freeze(self.vector(word)), self.mask.get());
        let (bits, present) =
            (u64::BITS - b.module().largest_value(word).leading_zeros(), b.splat(mask, self.lanes));
        if bits <= MAX_VOTES {
            return (0..bits).fold(present, |alike, bit| {
                let is_clear = b.eq(b.and(words, 1_u32 << bit), 0);
                let clear = b.splat(b.bitcast(is_clear, mask.ty()), self.lanes);
                b.and(alike, b.xor(clear, b.resize_signed(b.not(is_clear), words.ty())))
            });
        }
        b.store(words, self.cell(0), 64);
        let last = self.types.i32(self.lanes);
        let step = |[after, alike]: [Value; 2]| {
            let lane = b.sub(after, 1);
            let other =
                b.splat(b.load(word.ty(), b.gep(word.ty(), self.cell(0), &[lane]), 4), self.lanes);
            [lane, b.sub(b.add(alike, alike), b.resize_signed(b.eq(words, other), words.ty()))]
        };
        b.and(
            b.while_loop([last, words.ty().zero()], |[after, _]| b.ne(after, 0), step)[1],
            present,
        )
    }

    /// A lane that takes no part gives zero.
    fn shuffle(&self, word: Value, source: Value) -> Value {
        let (b, last) = (self.b, self.lanes - 1);
        let words = self.vector(word);
        let words = self.blend(self.mask.get(), words, words.ty().zero());
        if self.shapes.is_uniform(source) {
            return b.extract_element(words, b.and(self.first(source), last));
        }
        shuffles::insert(b, words, b.and(self.vector(source), last))
    }
}
