//! Arithmetic on limbs, without branches.

use std::iter;

use hipspv_llvm::{Builder, IntPredicate, Opcode, Type, Value};

use crate::rewrite::bits::{Piece, Shape, keep_low, merge, regroup, width};

/// The limbs of an integer type.
pub fn shapes(ty: Type) -> Vec<Shape> {
    let bits = ty.int_width().expect("an integer type");
    let limb = ty.context().int(if bits <= 32 { 32 } else { 64 });
    (0..bits).step_by(64).map(|start| (limb, (bits - start).min(64))).collect()
}

pub struct Number {
    pub limbs: Vec<Value>,
    /// The type that the limbs stand for.
    pub ty: Type,
}

impl Number {
    pub fn pieces(&self) -> Vec<Piece> {
        let piece = |(&value, (_, bits))| Piece { value, bits };
        self.limbs.iter().zip(shapes(self.ty)).map(piece).collect()
    }

    fn bits(&self) -> u32 {
        self.ty.int_width().expect("an integer type")
    }

    fn top(&self) -> Value {
        self.limbs[self.limbs.len() - 1]
    }

    fn top_bits(&self) -> u32 {
        (self.bits() - 1) % 64 + 1
    }
}

pub struct Limbs<'a>(pub &'a Builder);

impl Limbs<'_> {
    /// A number from limbs whose last may have bits set above the width.
    pub fn masked(&self, limbs: Vec<Value>, ty: Type) -> Number {
        let mut number = Number { limbs, ty };
        let top = keep_low(self.0, number.top(), number.top_bits());
        number.limbs.pop();
        number.limbs.push(top);
        number
    }

    /// A number from the first bits of `pieces`, continued by zeros.
    pub fn gather(&self, pieces: &[Piece], ty: Type) -> Number {
        Number { limbs: regroup(self.0, pieces, 0, &shapes(ty)), ty }
    }

    /// The last limb, with the sign copied into its unused bits.
    pub fn signed_top(&self, number: &Number) -> Value {
        match width(number.top()) - number.top_bits() {
            0 => number.top(),
            unused => self.0.ashr(self.0.shl(number.top(), unused), unused),
        }
    }

    pub fn resize(&self, number: &Number, to: Type, signed: bool) -> Number {
        if !signed || to.int_width() <= number.ty.int_width() {
            return self.gather(&number.pieces(), to);
        }
        let (shapes, mut limbs) = (shapes(to), number.limbs.clone());
        let top = self.0.resize_signed(self.signed_top(number), shapes[0].0);
        limbs.pop();
        limbs.push(top);
        if limbs.len() < shapes.len() {
            limbs.resize(shapes.len(), self.0.ashr(top, 63));
        }
        self.masked(limbs, to)
    }

    /// Division takes only numbers of one limb.
    pub fn binary(&self, opcode: Opcode, left: &Number, right: &Number) -> Number {
        use Opcode::*;
        let (builder, ty) = (self.0, left.ty);
        let pairs = || left.limbs.iter().copied().zip(right.limbs.iter().copied());
        let each = || pairs().map(|(left, right)| builder.binary(opcode, left, right)).collect();
        let signed =
            |right| self.masked(vec![builder.binary(opcode, self.signed_top(left), right)], ty);
        match (opcode, left.limbs.len()) {
            (Or, _) => Number { limbs: pairs().map(|(a, b)| merge(builder, a, b)).collect(), ty },
            (And | Xor, _) | (UDiv | URem | LShr, 1) => Number { limbs: each(), ty },
            (Add | Sub | Mul | Shl, 1) => self.masked(each(), ty),
            (SDiv | SRem, 1) => signed(self.signed_top(right)),
            (AShr, 1) => signed(right.top()),
            (Add | Sub, _) => self.masked(self.carry_through(opcode, pairs().collect()), ty),
            (Mul, _) => self.masked(self.multiply(left, right), ty),
            (Shl | LShr, _) => self.shift(opcode, left, right.limbs[0]),
            (AShr, _) => {
                // Inverting a negative number before and after shifts ones in.
                let sign = builder.ashr(self.signed_top(left), 63);
                let invert = |number: &Number| {
                    self.masked(number.limbs.iter().map(|&l| builder.xor(l, sign)).collect(), ty)
                };
                invert(&self.shift(LShr, &invert(left), right.limbs[0]))
            }
            _ => unreachable!("{opcode:?} on {ty} was not simplified"),
        }
    }

    /// Adds or subtracts.
    fn carry_through(&self, opcode: Opcode, pairs: Vec<(Value, Value)>) -> Vec<Value> {
        let (builder, last) = (self.0, pairs.len() - 1);
        let mut carry = builder.context().bool(false);
        let limb = |(index, (left, right)): (usize, (Value, Value))| {
            let carried = builder.resize(carry, left.ty());
            carry = builder.context().bool(false);
            [right, carried].into_iter().filter(|term| !term.is_zero()).fold(left, |old, term| {
                let new = builder.binary(opcode, old, term);
                if index < last {
                    let smaller = if opcode == Opcode::Add { new } else { old };
                    carry = merge(builder, carry, builder.ult(smaller, term));
                }
                new
            })
        };
        pairs.into_iter().enumerate().map(limb).collect()
    }

    /// Long multiplication on digits of 32 bits, where a product and two carries fit a limb.
    fn multiply(&self, left: &Number, right: &Number) -> Vec<Value> {
        let (builder, limb) = (self.0, left.top().ty());
        let count = left.bits().div_ceil(32) as usize;
        let digits =
            |number: &Number| regroup(builder, &number.pieces(), 0, &vec![(limb, 32); count]);
        let (right, mut total) = (digits(right), vec![limb.zero(); count + 1]);
        for (row, factor) in digits(left).into_iter().enumerate().filter(|(_, d)| !d.is_zero()) {
            let mut carry = limb.zero();
            for (digit, &other) in total[row..count].iter_mut().zip(&right) {
                if other.is_zero() && carry.is_zero() {
                    continue;
                }
                let product = if other.is_zero() { other } else { builder.mul(factor, other) };
                let terms = [product, *digit, carry].into_iter().filter(|term| !term.is_zero());
                let sum = terms.reduce(|sum, term| builder.add(sum, term)).unwrap_or(limb.zero());
                (*digit, carry) = (keep_low(builder, sum, 32), builder.lshr(sum, 32));
            }
        }
        let join = |&[low, high]: &[Value; 2]| merge(builder, low, builder.shl(high, 32));
        total.as_chunks().0.iter().map(join).collect()
    }

    /// `shl` or `lshr` of several limbs.
    fn shift(&self, opcode: Opcode, number: &Number, amount: Value) -> Number {
        let (builder, ty, zero) = (self.0, number.ty, amount.ty().zero());
        let up = opcode == Opcode::Shl;
        if let Some(amount) = amount.as_u64() {
            let amount = amount.min(number.bits().into()) as u32;
            let zeros = Piece { value: zero, bits: if up { amount } else { 0 } };
            let pieces: Vec<Piece> = iter::once(zeros).chain(number.pieces()).collect();
            return Number {
                limbs: regroup(builder, &pieces, amount - zeros.bits, &shapes(ty)),
                ty,
            };
        }
        // In this order, bits move towards the front.
        let mut limbs = number.limbs.clone();
        if up {
            limbs.reverse();
        }
        let count = limbs.len();
        let at = |limbs: &[Value], index: usize| limbs.get(index).copied().unwrap_or(zero);
        for step in (0..count.next_power_of_two().ilog2()).map(|bit| 1 << bit) {
            let moves = builder.ne(builder.and(amount, 64 * step as u64), 0);
            limbs =
                (0..count).map(|i| builder.select(moves, at(&limbs, i + step), limbs[i])).collect();
        }
        let (within, back) = (builder.and(amount, 63), if up { Opcode::LShr } else { Opcode::Shl });
        let rest = builder.xor(within, 63);
        let funnel = |index: usize| {
            let kept = builder.binary(opcode, limbs[index], within);
            // Two steps, because one would shift by 64 when `within` is zero.
            let entering = |&next| builder.binary(back, builder.binary(back, next, 1), rest);
            merge(builder, kept, limbs.get(index + 1).map_or(zero, entering))
        };
        let mut limbs: Vec<Value> = (0..count).map(funnel).collect();
        if up {
            limbs.reverse();
        }
        self.masked(limbs, ty)
    }

    pub fn compare(&self, predicate: IntPredicate, left: &Number, right: &Number) -> Value {
        use IntPredicate::*;
        let builder = self.0;
        let unsigned = match predicate {
            SLT => ULT,
            SLE => ULE,
            SGT => UGT,
            SGE => UGE,
            other => other,
        };
        let top = |number: &Number| match unsigned == predicate {
            true => number.top(),
            false => self.signed_top(number),
        };
        let lower = left.limbs.iter().zip(&right.limbs).take(left.limbs.len() - 1);
        let steps = lower.map(|(&left, &right)| (unsigned, left, right));
        let decide = |below: Option<Value>, (step, left, right)| {
            let here = builder.icmp(step, left, right);
            Some(below.map_or(here, |below| match predicate {
                EQ => builder.and(below, here),
                NE => builder.or(below, here),
                _ => builder.select(builder.eq(left, right), below, here),
            }))
        };
        steps.chain([(predicate, top(left), top(right))]).fold(None, decide).expect("a limb")
    }
}
