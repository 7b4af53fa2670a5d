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
        let Some(bits @ 8..=64) = sides[0].ty().int_width() else {
            return self.gathered_bits(test.value());
        };
        if matches!(predicate, EQ | NE) {
            let ([true, true], 1) =
                (lines.map(|it| !it.is_guess()), lines[0].stride.wrapping_sub(lines[1].stride))
            else {
                return self.gathered_bits(test.value());
            };
            let lane = b.freeze(b.sub(self.first(sides[1]), self.first(sides[0])));
            let equal =
                b.select(b.ult(lane, self.lanes), b.shl(ty.const_int(1), b.resize(lane, ty)), 0);
            return if predicate == EQ { equal } else { b.not(equal) };
        }
        if lines.iter().any(|&line| self.shapes.span(line) >> (bits - 1) != 0) {
            return self.gathered_bits(test.value());
        }
        let is_signed = matches!(predicate, SGE | SGT | SLE | SLT);
        let at_first = b.freeze(b.icmp(predicate, self.first(sides[0]), self.first(sides[1])));
        let at_last = b.icmp(predicate, self.last(sides[0]), self.last(sides[1]));
        let moving = sides.into_iter().zip(lines).filter(|(_, line)| line.stride != 0);
        let wraps: Vec<Value> = moving.map(|(side, _)| self.wraps(side, is_signed)).collect();
        let misses = sides.into_iter().filter_map(|side| self.miss(side));
        let is_mixed = b.freeze(self.any(misses.chain(wraps).chain([b.xor(at_first, at_last)])));
        let one_by_one = || vec![self.gathered_bits(test.value())];
        self.either(is_mixed, Odds::Rarely, one_by_one, || vec![b.resize_signed(at_first, ty)])[0]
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
