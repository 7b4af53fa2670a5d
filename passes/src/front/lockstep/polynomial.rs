//! Polynomials with integer coefficients, over numbered unknowns.

use smallvec::{SmallVec, smallvec};

pub type Unknown = u32;
/// A product of unknowns, in order. The empty one is the number 1.
pub type Monomial = SmallVec<[Unknown; 4]>;

/// Past these a value is taken as an unknown of its own, which keeps every operation quick.
const MAX_TERMS: usize = 24;
const MAX_DEGREE: usize = 4;
const MAX_COEFFICIENT: i64 = 1 << 40;

/// The terms are in the order of their monomials, and none is zero.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Polynomial(Vec<(Monomial, i64)>);

impl Polynomial {
    pub fn constant(number: i64) -> Self {
        Self::from_terms([(Monomial::new(), number)])
    }

    pub fn unknown(unknown: Unknown) -> Self {
        Self(vec![(smallvec![unknown], 1)])
    }

    pub fn from_terms(terms: impl IntoIterator<Item = (Monomial, i64)>) -> Self {
        let mut terms: Vec<_> = terms.into_iter().collect();
        terms.iter_mut().for_each(|(monomial, _)| monomial.sort_unstable());
        terms.sort_unstable();
        terms.dedup_by(|later, kept| {
            let is_same = later.0 == kept.0;
            kept.1 = kept.1.saturating_add(if is_same { later.1 } else { 0 });
            is_same
        });
        terms.retain(|&(_, coefficient)| coefficient != 0);
        Self(terms)
    }

    pub fn terms(&self) -> impl Iterator<Item = &(Monomial, i64)> {
        self.0.iter()
    }

    pub fn unknowns(&self) -> impl Iterator<Item = Unknown> {
        self.terms().flat_map(|(monomial, _)| monomial).copied()
    }

    pub fn coefficient(&self, monomial: &[Unknown]) -> i64 {
        self.terms().find(|term| term.0[..] == *monomial).map_or(0, |term| term.1)
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.unknowns().next().is_none().then(|| self.coefficient(&[]))
    }

    pub fn is_small(&self) -> bool {
        let fits = |(monomial, coefficient): &(Monomial, i64)| {
            monomial.len() <= MAX_DEGREE && coefficient.unsigned_abs() <= MAX_COEFFICIENT as u64
        };
        self.0.len() <= MAX_TERMS && self.terms().all(fits)
    }

    /// Whether it cannot be negative while no unknown is.
    pub fn only_adds(&self) -> bool {
        self.terms().all(|&(_, coefficient)| coefficient > 0)
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self::from_terms(self.terms().chain(other.terms()).cloned())
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&other.scaled(-1))
    }

    pub fn offset(&self, number: i64) -> Self {
        self.plus(&Self::constant(number))
    }

    pub fn scaled(&self, factor: i64) -> Self {
        self.times(&Self::constant(factor))
    }

    pub fn times(&self, other: &Self) -> Self {
        Self::from_terms(self.terms().flat_map(|(left, a)| {
            other.terms().map(move |(right, b)| {
                (left.iter().chain(right).copied().collect(), a.saturating_mul(*b))
            })
        }))
    }

    pub fn filtered(&self, keep: impl Fn(&Monomial) -> bool) -> Self {
        Self(self.terms().filter(|(monomial, _)| keep(monomial)).cloned().collect())
    }

    pub fn renamed(&self, rename: impl Fn(Unknown) -> Unknown) -> Self {
        let term = |(monomial, coefficient): &(Monomial, i64)| {
            (monomial.iter().map(|&unknown| rename(unknown)).collect(), *coefficient)
        };
        Self::from_terms(self.terms().map(term))
    }

    /// With numbers for the unknowns that `value` knows.
    pub fn given(&self, value: impl Fn(Unknown) -> Option<i64>) -> Self {
        Self::from_terms(self.terms().map(|(monomial, coefficient)| {
            let rest = monomial.iter().copied().filter(|&unknown| value(unknown).is_none());
            let numbers = monomial.iter().filter_map(|&unknown| value(unknown));
            (rest.collect(), numbers.fold(*coefficient, i64::saturating_mul))
        }))
    }
}
