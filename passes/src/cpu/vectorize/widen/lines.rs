//! Values that have a line: their first lane, the checks of guesses, and their vectors.

use hipspv_llvm::{Instruction, IntPredicate, Opcode, Type, Value};

use super::{Odds, Widener};
use crate::cpu::vectorize::line::{Line, Offsets};
use crate::cpu::vectorize::rules::{Check, displaced_operand, is_sum, keeps_only_zeros};

#[derive(Clone, Copy)]
pub struct Guess {
    /// True if some lane may be off the line.
    pub miss: Value,
    /// The value of the kernel whose lanes lie as far from its first one as this one's do.
    pub origin: Value,
    /// Those distances, if the origin is a phi and so cannot be computed again.
    pub distances: Option<Value>,
}

impl Widener<'_> {
    pub fn guess(&self, value: Value) -> Option<Guess> {
        self.guesses.borrow().get(&value).copied()
    }

    pub fn miss(&self, value: Value) -> Option<Value> {
        self.guess(value).map(|guess| guess.miss)
    }

    pub fn any(&self, flags: impl IntoIterator<Item = Value>) -> Value {
        flags.into_iter().reduce(|x, y| self.b.or(x, y)).unwrap_or(self.types.bool(false))
    }

    pub fn distance_type(&self, ty: Type) -> Type {
        if ty.space().is_some() { self.types.int(64) } else { ty }
    }

    pub fn offsets(&self, value: Value) -> Offsets {
        self.shapes.line(value).expect("it has a line").offsets
    }

    /// For numbers and pointers, and for vectors of them.
    pub fn displace(&self, start: Value, distance: Value) -> Value {
        match (start.ty().space(), distance.ty().lanes()) {
            (Some(_), _) => self.b.gep(self.types.int(8), start, &[distance]),
            (None, Some(lanes)) => self.b.add(self.b.splat(start, lanes), distance),
            (None, None) => self.b.add(start, distance),
        }
    }

    /// The least and the greatest lane, if all are on the line.
    pub fn ends(&self, value: Value) -> [Value; 2] {
        let (first, ty) = (self.first(value), self.distance_type(value.ty()));
        self.offsets(value)
            .ends()
            .map(|end| if end == 0 { first } else { self.displace(first, ty.const_int(end)) })
    }

    /// Whether an integer's line passes the end of its range.
    pub fn wraps(&self, value: Value, is_signed: bool) -> Value {
        let width = value.ty().int_width().expect("it is an integer");
        if self.shapes.line(value).is_some_and(|line| line.cannot_wrap(width)) {
            return self.types.bool(false);
        }
        let [low, high] = self.ends(value);
        if is_signed { self.b.slt(high, low) } else { self.b.ult(high, low) }
    }

    pub fn steps(&self, value: Value) -> Value {
        let offsets = self.offsets(value);
        self.constants(self.distance_type(value.ty()), |lane| offsets.at(lane))
    }

    /// Each lane's true value, less what [`Self::first`] gives.
    pub fn distances(&self, value: Value) -> Value {
        let Some(Guess { origin, distances, .. }) = self.guess(value) else {
            return self.steps(value);
        };
        distances.unwrap_or_else(|| {
            let (all, first) = (self.vector(origin), self.b.splat(self.first(origin), self.lanes));
            let ty = self.distance_type(value.ty()).vector(self.lanes);
            let number = |it: Value| self.b.cast(Opcode::PtrToInt, it, ty);
            self.b.sub(number(all), number(first))
        })
    }

    pub fn vector_of_line(&self, value: Value) -> Value {
        let own = |it: &Guess| it.origin == value && it.distances.is_none();
        let Some(guess) = self.guess(value).filter(own) else {
            return self.displace(self.first(value), self.distances(value));
        };
        if let Some(&known) = self.remembered.borrow().get(&value) {
            return known;
        }
        let instruction = value.as_instruction().expect("it is computed");
        let compute = || match self.has_vector_form(instruction) {
            true => self.arithmetic(instruction),
            false => self.lane_by_lane(&[instruction], &[instruction]).0,
        };
        let vector = match self.shapes.check(instruction) {
            Check::SameQuotient => {
                let on_line = || vec![self.displace(self.first(value), self.steps(value))];
                self.either(guess.miss, Odds::Rarely, compute, on_line)[0]
            }
            _ => compute()[0],
        };
        self.remembered.borrow_mut().insert(value, vector);
        vector
    }

    /// Computes an instruction's first lane, and whether the others follow it.
    pub fn line(&self, instruction: Instruction, line: Line) {
        let (first, failure) = self.first_and_failure(instruction);
        self.set(instruction, vec![first]);
        if !line.is_guess() {
            return;
        }
        let guess = displaced_operand(self.shapes, instruction).and_then(|it| self.guess(it));
        let guess = guess.unwrap_or_else(|| {
            let inherited = instruction.operands().into_iter().filter_map(|it| self.miss(it));
            let miss = self.any(inherited.chain(failure.map(|it| self.b.freeze(it))));
            Guess { miss, origin: instruction.value(), distances: None }
        });
        self.guesses.borrow_mut().insert(instruction.value(), guess);
    }

    fn first_and_failure(&self, instruction: Instruction) -> (Value, Option<Value>) {
        let b = self.b;
        let operand = |at| instruction.operand(at);
        let first = |at| self.first(operand(at));
        let failure = match self.shapes.check(instruction) {
            Check::None => None,
            Check::NoWrap { is_signed } => Some(self.wraps(operand(0), is_signed)),
            Check::SameAbove(bits) => {
                let [low, high] = self.ends(operand(0));
                Some(b.ne(b.lshr(b.xor(low, high), bits), 0))
            }
            Check::LowBits { operand, bits, are_set } => {
                let low = (1_u64 << bits) - 1;
                Some(b.ne(b.and(first(1 - operand), low), if are_set { low } else { 0 }))
            }
            Check::SameQuotient => return self.quotient(instruction),
            Check::Wins { operand: at, is_signed } => {
                let name = instruction.intrinsic_name().expect("it is a min or a max");
                let loses = |it: Value| b.ne(b.intrinsic(name, it.ty(), &[it, first(1 - at)]), it);
                let ends = self.ends(operand(at)).map(loses);
                return (
                    first(at),
                    Some(self.any(ends.into_iter().chain([self.wraps(operand(at), is_signed)]))),
                );
            }
            Check::Chosen(arm) => {
                let mask = self.mask.get();
                let taken = b.and(self.bits(operand(0)), mask);
                let (some, not_all) = (b.ne(taken, 0), b.ne(taken, mask));
                return match arm {
                    Some(at) => (first(at), Some(if at == 1 { not_all } else { some })),
                    None => (b.select(some, first(1), first(2)), Some(b.and(some, not_all))),
                };
            }
        };
        (self.on_first_lanes(instruction), failure)
    }

    /// The first lane may be inactive, so what the flags promise need not hold for it.
    pub fn on_first_lanes(&self, instruction: Instruction) -> Value {
        let (b, opcode) = (self.b, instruction.opcode());
        let first = |at| self.first(instruction.operand(at));
        match opcode {
            _ if is_sum(instruction) => b.add(first(0), first(1)),
            _ if keeps_only_zeros(self.shapes, instruction) => instruction.ty().zero(),
            Opcode::ICmp => b.icmp(instruction.int_predicate(), first(0), first(1)),
            Opcode::GetElementPtr => b.gep(instruction.indexed_type(), first(0), &[first(1)]),
            Opcode::Select => b.select(first(0), first(1), first(2)),
            Opcode::SExt | Opcode::ZExt
                if self.shapes.stays_in_range(instruction.operand(0), opcode == Opcode::SExt) =>
            {
                self.widened(instruction.operand(0), instruction.ty(), opcode == Opcode::SExt)
            }
            Opcode::Freeze => b.freeze(first(0)),
            _ if opcode.is_cast() => b.cast(opcode, first(0), instruction.ty()),
            _ => b.binary(opcode, first(0), first(1)),
        }
    }

    /// The first lane of a value that stays in range. It may be inactive, and have left the range.
    pub fn widened(&self, value: Value, to: Type, is_signed: bool) -> Value {
        let width = value.ty().int_width().expect("it is an integer");
        if self.shapes.line(value).is_some_and(|line| line.cannot_wrap(width)) {
            return self.b.cast(
                if is_signed { Opcode::SExt } else { Opcode::ZExt },
                self.first(value),
                to,
            );
        }
        let instruction = value.as_instruction().expect("it is computed");
        let [x, y] = [0, 1].map(|at| self.widened(value.operand(at), to, is_signed));
        self.b.binary(if is_sum(instruction) { Opcode::Add } else { instruction.opcode() }, x, y)
    }

    /// Negative numbers count as a miss, so the division is unsigned and cannot trap.
    fn quotient(&self, division: Instruction) -> (Value, Option<Value>) {
        let (b, opcode, dividend) = (self.b, division.opcode(), division.operand(0));
        let (first, divisor) = (self.first(dividend), self.first(division.operand(1)));
        let quotient = b.udiv(first, divisor);
        let start = b.mul(quotient, divisor);
        let (rest, [low, high]) = (b.sub(first, start), self.ends(dividend));
        let mut failures = vec![self.wraps(dividend, false), b.ult(low, start)];
        failures.push(b.icmp(IntPredicate::UGE, b.sub(high, start), divisor));
        if matches!(opcode, Opcode::SDiv | Opcode::SRem) {
            failures.push(b.slt(b.or(high, divisor), 0));
        }
        let is_rest = matches!(opcode, Opcode::URem | Opcode::SRem);
        (if is_rest { rest } else { quotient }, Some(self.any(failures)))
    }
}
