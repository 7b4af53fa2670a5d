//! Shows that inequalities have no solution in integers, by Fourier-Motzkin elimination.
//!
//! LLVM's `ConstraintSystem` works in rationals. Strided accesses need each inequality rounded to
//! integers, as in Pugh's Omega test: `2p = 2q + 1` has no solution only there.

use super::polynomial::{Monomial, Polynomial};
use crate::{Map, Set};

const MAX_ROWS: usize = 256;

/// Maps coefficients to the least constant `c` for which their sum, plus `c`, is not negative.
type Rows = Map<Vec<i64>, i64>;

/// Whether it is certain that the polynomials cannot all be zero or more. Each product of unknowns
/// counts as an unknown of its own.
pub fn is_contradictory(facts: &[Polynomial]) -> bool {
    let monomials = facts.iter().flat_map(Polynomial::terms).map(|(monomial, _)| monomial);
    let columns: Set<&Monomial> = monomials.filter(|monomial| !monomial.is_empty()).collect();
    let mut rows = Rows::default();
    for fact in facts.iter().filter(|fact| fact.terms().all(|term| term.1.unsigned_abs() < 1 << 62))
    {
        let coefficients = columns.iter().map(|column| fact.coefficient(column)).collect();
        if !insert(&mut rows, coefficients, fact.coefficient(&[])) {
            return true;
        }
    }
    while let Some(column) = best_column(&rows, columns.len()).filter(|_| rows.len() <= MAX_ROWS) {
        let (bounds, rest): (Vec<_>, Vec<_>) = rows.into_iter().partition(|row| row.0[column] != 0);
        rows = rest.into_iter().collect();
        for lower in bounds.iter().filter(|row| row.0[column] > 0) {
            for upper in bounds.iter().filter(|row| row.0[column] < 0) {
                // To leave out a row that overflows loses only a proof.
                let sum = cancel(lower, upper, column);
                if sum.is_some_and(|(row, constant)| !insert(&mut rows, row, constant)) {
                    return true;
                }
            }
        }
    }
    false
}

/// False if the row can never hold.
fn insert(rows: &mut Rows, mut coefficients: Vec<i64>, constant: i64) -> bool {
    let divisor = coefficients.iter().copied().fold(0, num_integer::gcd);
    if divisor == 0 {
        return constant >= 0;
    }
    coefficients.iter_mut().for_each(|coefficient| *coefficient /= divisor);
    let least = rows.entry(coefficients).or_insert(i64::MAX);
    *least = constant.div_euclid(divisor).min(*least);
    true
}

/// A column whose coefficients on one side are all 1 goes without loss. Of those, or else of all,
/// this is the one that adds the fewest rows.
fn best_column(rows: &Rows, count: usize) -> Option<usize> {
    let cost = |column: usize| {
        let side = |sign| rows.keys().map(move |row| row[column] * sign).filter(|&it| it > 0);
        let (lower, upper) = (side(1).count(), side(-1).count());
        let loss = side(1).max().min(side(-1).max()).unwrap_or(0).max(1);
        (lower + upper > 0).then_some((loss, lower * upper, column))
    };
    (0..count).filter_map(cost).min().map(|(_, _, column)| column)
}

fn cancel(
    lower: &(Vec<i64>, i64),
    upper: &(Vec<i64>, i64),
    column: usize,
) -> Option<(Vec<i64>, i64)> {
    let sum = |a: i64, b: i64| {
        let sum = a.checked_mul(-upper.0[column])?.checked_add(b.checked_mul(lower.0[column])?);
        sum.filter(|&sum| sum != i64::MIN)
    };
    let row = lower.0.iter().zip(&upper.0).map(|(&a, &b)| sum(a, b)).collect::<Option<_>>()?;
    Some((row, sum(lower.1, upper.1)?))
}
