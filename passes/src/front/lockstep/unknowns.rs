//! The unknowns in terms of which addresses are written, and what is known of each.

use hipspv_llvm::{Opcode, Type, Value};

use super::polynomial::{Polynomial, Unknown};
use crate::Map;
use crate::analysis::loops::Loop;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Meaning {
    /// `threadIdx`, `blockDim`, `blockIdx` and `gridDim`, along an axis.
    Thread(usize),
    Width(usize),
    Block(usize),
    Blocks(usize),
    /// How often a loop has gone round.
    Trips(Loop),
    Quotient(Polynomial, Polynomial),
    /// What lies at an address that the kernel does not write.
    Constant(Polynomial, Type),
    Operation(Opcode, Option<&'static str>, Vec<Polynomial>),
    DynamicShared,
    Value(Value),
    /// What a value was when its loop was left.
    Final(Value),
}

/// The least predictable thing that an unknown depends on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    /// Indices, the launch's shape and constants.
    Indices,
    /// A variable of a loop, which is the same in all lanes.
    Counter,
    /// Arguments and memory.
    Input,
}

#[derive(Clone)]
pub struct Traits {
    pub source: Source,
    pub varies_by_lane: bool,
    pub varies_by_block: bool,
    /// The innermost loop whose trips may see different values.
    pub changes_in: Option<Loop>,
    pub is_power_of_two: bool,
    /// Polynomials that are never negative.
    pub facts: Vec<Polynomial>,
}

impl Traits {
    pub fn new(source: Source) -> Self {
        Self {
            source,
            varies_by_lane: false,
            varies_by_block: false,
            changes_in: None,
            is_power_of_two: false,
            facts: Vec::new(),
        }
    }
}

#[derive(Default)]
pub struct Unknowns(Map<Meaning, Traits>);

impl Unknowns {
    /// `facts` is given the new unknown, and adds to `traits`.
    pub fn add(
        &mut self,
        meaning: Meaning,
        mut traits: Traits,
        facts: impl FnOnce(&Polynomial) -> Vec<Polynomial>,
    ) -> Polynomial {
        let entry = self.0.entry(meaning);
        let unknown = Polynomial::unknown(entry.index() as Unknown);
        entry.or_insert_with(|| {
            traits.facts = facts(&unknown);
            traits
        });
        unknown
    }

    pub fn meaning(&self, unknown: Unknown) -> &Meaning {
        self.0.get_index(unknown as usize).expect("it was added").0
    }

    pub fn traits(&self, unknown: Unknown) -> &Traits {
        &self.0[unknown as usize]
    }

    /// The traits of a function of `operands`.
    pub fn combined<'a>(&self, operands: impl IntoIterator<Item = &'a Polynomial>) -> Traits {
        let mut all = Traits::new(Source::Indices);
        for one in operands.into_iter().flat_map(Polynomial::unknowns).map(|it| self.traits(it)) {
            all.source = all.source.max(one.source);
            all.varies_by_lane |= one.varies_by_lane;
            all.varies_by_block |= one.varies_by_block;
            all.changes_in = all.changes_in.max(one.changes_in);
        }
        all
    }

    pub fn is_power_of_two(&self, number: &Polynomial) -> bool {
        let mut terms = number.terms();
        terms.next().filter(|_| terms.next().is_none()).is_some_and(|(monomial, coefficient)| {
            u64::try_from(*coefficient).is_ok_and(u64::is_power_of_two)
                && monomial.iter().all(|&unknown| self.traits(unknown).is_power_of_two)
        })
    }

    /// An index or a size of the launch. `size` bounds an index.
    fn of_launch(&mut self, meaning: Meaning, size: Option<Polynomial>) -> Polynomial {
        let varies_by_lane = matches!(meaning, Meaning::Thread(_));
        let varies_by_block = matches!(meaning, Meaning::Block(_));
        let traits = Traits { varies_by_lane, varies_by_block, ..Traits::new(Source::Indices) };
        self.add(meaning, traits, |it| match size {
            Some(size) => vec![it.clone(), size.minus(it).offset(-1)],
            None => vec![it.offset(-1)],
        })
    }

    pub fn width(&mut self, axis: usize) -> Polynomial {
        self.of_launch(Meaning::Width(axis), None)
    }

    pub fn thread(&mut self, axis: usize) -> Polynomial {
        let width = self.width(axis);
        self.of_launch(Meaning::Thread(axis), Some(width))
    }

    pub fn blocks(&mut self, axis: usize) -> Polynomial {
        self.of_launch(Meaning::Blocks(axis), None)
    }

    pub fn block(&mut self, axis: usize) -> Polynomial {
        let blocks = self.blocks(axis);
        self.of_launch(Meaning::Block(axis), Some(blocks))
    }

    /// A thread's place in a block that extends along the first `axes`.
    pub fn linear_thread(&mut self, axes: usize) -> Polynomial {
        let step =
            |outer: Polynomial, axis| self.width(axis).times(&outer).plus(&self.thread(axis));
        (0..axes).rev().fold(Polynomial::default(), step)
    }

    /// `divisor` is taken to be positive. With `rounds_up_negatives`, as C does, less is known.
    pub fn quotient(
        &mut self,
        dividend: &Polynomial,
        divisor: &Polynomial,
        rounds_up_negatives: bool,
    ) -> Polynomial {
        match (dividend.as_constant(), divisor.as_constant()) {
            (_, Some(1)) => return dividend.clone(),
            (Some(a @ 0..), Some(b @ 1..)) => return Polynomial::constant(a / b),
            _ => {}
        }
        let mut traits = self.combined([dividend, divisor]);
        traits.is_power_of_two = self.is_power_of_two(dividend) && self.is_power_of_two(divisor);
        self.add(Meaning::Quotient(dividend.clone(), divisor.clone()), traits, |quotient| {
            let (rest, most) = (dividend.minus(&quotient.times(divisor)), divisor.offset(-1));
            let may_be_negative = rounds_up_negatives && !dividend.only_adds();
            vec![most.minus(&rest), if may_be_negative { most.plus(&rest) } else { rest }]
        })
    }

    pub fn remainder(
        &mut self,
        dividend: &Polynomial,
        divisor: &Polynomial,
        is_signed: bool,
    ) -> Polynomial {
        dividend.minus(&self.quotient(dividend, divisor, is_signed).times(divisor))
    }
}
