//! Conditions as the bits of an integer, and back.

use hipspv_llvm::{Instruction, IntPredicate, Opcode, Value};

use super::{Odds, Widener};

/// How far to look into `and` and `or` for comparisons of indices.
const MAX_DEPTH: u32 = 6;

impl Widener<'_> {
    /// The lanes in which a condition holds. Inactive ones may have any bit.
    pub fn bits(&self, condition: Value) -> Value {
        self.bits_within(condition, MAX_DEPTH)
    }

    fn bits_within(&self, condition: Value, depth: u32) -> Value {
        let b = self.b;
        if self.shapes.is_uniform(condition) {
            return b.resize_signed(b.freeze(self.first(condition)), self.all_lanes().ty());
        }
        let instruction = condition.as_instruction().expect("it varies");
        if self.shapes.is_index_test(condition) {
            return self.index_test(instruction);
        }
        if !self.has_index_test(condition, depth) {
            return self.gathered_bits(condition);
        }
        let bits = |at| self.bits_within(instruction.operand(at), depth - 1);
        if instruction.opcode() != Opcode::Select {
            return b.binary(instruction.opcode(), bits(0), bits(1));
        }
        let chosen = bits(0);
        b.or(b.and(chosen, bits(1)), b.and(b.not(chosen), bits(2)))
    }

    fn has_index_test(&self, condition: Value, depth: u32) -> bool {
        use Opcode::{And, Or, Select, Xor};
        let operands = condition.operands();
        self.shapes.is_index_test(condition)
            || (depth > 0
                && matches!(condition.operator(), Some(And | Or | Xor | Select))
                && operands.iter().all(|&it| self.is_available(it))
                && operands.iter().any(|&it| self.has_index_test(it, depth - 1)))
    }

    fn gathered_bits(&self, condition: Value) -> Value {
        self.b.bitcast(self.b.freeze(self.vector(condition)), self.all_lanes().ty())
    }

    /// If a line is on one side of a bound at both its ends, it is so in all lanes.
    fn index_test(&self, test: Instruction) -> Value {
        use IntPredicate::{EQ, NE, SGE, SGT, SLE, SLT};
        let (b, predicate, ty) = (self.b, test.int_predicate(), self.all_lanes().ty());
        let sides = [test.operand(0), test.operand(1)];
        let lines = sides.map(|it| self.shapes.line(it).expect("it has a line"));
        let one_by_one = || vec![self.gathered_bits(test.value())];
        let Some(bits @ 8..=64) = sides[0].ty().int_width() else { return one_by_one()[0] };
        if self.shapes.is_fixed(test.value()) {
            return one_by_one()[0];
        }
        if matches!(predicate, EQ | NE) {
            let stride = lines[0].offsets.plus(lines[1].offsets.times(-1)).stride(self.lanes);
            if stride != Some(1) || lines.iter().any(|line| line.is_guess()) {
                return one_by_one()[0];
            }
            let lane = b.freeze(b.sub(self.first(sides[1]), self.first(sides[0])));
            let equal =
                b.select(b.ult(lane, self.lanes), b.shl(ty.const_int(1), b.resize(lane, ty)), 0);
            return if predicate == EQ { equal } else { b.not(equal) };
        }
        if !lines.iter().all(|line| line.shows_wrap(bits))
            || !lines.iter().any(|line| line.is_flat())
        {
            return one_by_one()[0];
        }
        let is_signed = matches!(predicate, SGE | SGT | SLE | SLT);
        if let Some(bits) = self.counted_lanes(test, is_signed) {
            return bits;
        }
        let [left, right] = sides.map(|side| self.ends(side));
        let [at_low, at_high] = [0, 1].map(|end| b.icmp(predicate, left[end], right[end]));
        let doubts = sides
            .into_iter()
            .flat_map(|side| self.miss(side).into_iter().chain([self.wraps(side, is_signed)]));
        let doubt = self.any(doubts.collect::<Vec<_>>());
        // One comparison shows that it holds in all lanes, which is the usual case.
        let is_below = matches!(predicate, SLT | SLE | IntPredicate::ULT | IntPredicate::ULE);
        let [hardest, easiest] =
            if is_below == lines[1].is_flat() { [at_high, at_low] } else { [at_low, at_high] };
        let surely = |it: Value| b.freeze(b.and(it, b.not(doubt)));
        let otherwise =
            || self.either(surely(b.not(easiest)), Odds::Mostly, || vec![ty.zero()], one_by_one);
        self.either(surely(hardest), Odds::Mostly, || vec![self.all_lanes()], otherwise)[0]
    }

    /// With no branch, where consecutive numbers that do not wrap meet a bound.
    fn counted_lanes(&self, test: Instruction, is_signed: bool) -> Option<Value> {
        use IntPredicate::{SGE, SLE, SLT, UGE, ULE, ULT};
        let (b, long, predicate) = (self.b, self.types.int(64), test.int_predicate());
        let is_left = self.shapes.is_uniform(test.operand(1));
        let (index, bound) =
            (test.operand(usize::from(!is_left)), test.operand(usize::from(is_left)));
        let suits = self.shapes.is_uniform(bound)
            && self.offsets(index).stride(self.lanes) == Some(1)
            && matches!(index.ty().int_width(), Some(..=32))
            && self.shapes.stays_in_range(index, is_signed);
        suits.then_some(())?;
        let is_below = matches!(predicate, SLT | SLE | ULT | ULE) == is_left;
        let counts_equal = matches!(predicate, SLE | ULE | SGE | UGE) == is_below;
        let room =
            b.sub(self.widened(bound, long, is_signed), self.widened(index, long, is_signed));
        let mut count = b.freeze(b.add(room, u32::from(counts_equal)));
        for (limit, value) in [("llvm.smax", 0), ("llvm.smin", self.lanes)] {
            count = b.intrinsic(limit, long, &[count, long.const_int(value)]);
        }
        let above = b.resize(b.shl(long.const_int(-1), count), self.all_lanes().ty());
        Some(if is_below { b.not(above) } else { above })
    }

    /// `bits` as a condition for vectors like `data`. It is made at their width, as AVX2 needs it.
    pub fn condition(&self, bits: Value, data: Value) -> Value {
        let width = self.b.module().bit_size_of(data.ty().scalar());
        let ty = self.types.int(if width > 32 { 64 } else { 32 });
        let all = self.b.splat(self.b.resize(bits, ty), self.lanes);
        let own = self.constants(ty, |lane| 1 << lane);
        self.b.eq(self.b.and(all, own), own)
    }

    pub fn blend(&self, bits: Value, chosen: Value, others: Value) -> Value {
        if bits == self.all_lanes() {
            chosen
        } else {
            self.b.select(self.condition(bits, chosen), chosen, others)
        }
    }
}
