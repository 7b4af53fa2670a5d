//! Asks whether two addresses can be equal in two lanes.
//!
//! The addresses, the conditions that lead to them and "two lanes of one warp" become inequalities.
//! They are linear once the strides in them have a value, so each of several is tried.

use super::forms::Forms;
use super::polynomial::{Monomial, Polynomial, Unknown};
use super::solver::is_contradictory;
use super::unknowns::{Meaning, Source};
use crate::analysis::loops::{Loop, Loops};
use crate::analysis::worklist::closure;
use crate::{Map, Set};

const STRIDES: &[i64] = &[1, 2, 3, 4, 8, 16, 32, 64];
const WIDTHS: &[i64] = &[1, 2, 4, 8, 16, 32, 64];
/// Where only evidence counts: a stride that an argument gives, and the most that a loop counts to.
const FAR: i64 = 1 << 20;
const NEAR: i64 = 1 << 8;
/// Data that is known to lie below this picks a place within a warp's own part.
const SMALL: i64 = 64;
const MAX_TRIALS: usize = 128;
const MAX_UNKNOWNS: usize = 48;

/// Whose copy of an unknown. A copy's number is three times the unknown's, plus this.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Earlier,
    Later,
    Both,
}

fn original(copy: Unknown) -> Unknown {
    copy / 3
}

/// A common copy counts as the earlier side's.
fn owner(copy: Unknown) -> Owner {
    if copy % 3 == Owner::Later as Unknown { Owner::Later } else { Owner::Earlier }
}

fn is_common(copy: Unknown) -> bool {
    copy % 3 == Owner::Both as Unknown
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Site {
    pub address: Polynomial,
    pub length: Polynomial,
    pub conditions: Vec<Polynomial>,
}

/// The earlier access may be on an earlier trip of `carried_by`, or else on the same.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Question {
    pub earlier: Site,
    pub later: Site,
    pub carried_by: Option<Loop>,
    pub needs_evidence: bool,
    /// Whether the two are one store, which no wait could order.
    pub is_one_store: bool,
    pub threads: Threads,
}

/// The two that make the accesses.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Threads {
    OfOneWarp,
    OfTwoWarps,
    /// Of a block, at any time. They may also be one and the same.
    Any,
}

impl Question {
    /// `None` if the question is too large.
    pub fn decide(
        &self,
        forms: &mut Forms,
        loops: &Loops,
        trials_left: &mut usize,
    ) -> Option<bool> {
        let axes = self.axes(forms);
        let thread = forms.unknowns.linear_thread(axes);
        let trips =
            self.carried_by.filter(|_| self.threads != Threads::Any).map(|it| forms.trips(it));
        let pair = Pair::new(forms, loops, self, axes);
        let [first, second] = pair.copies(|site| &site.address);
        let distance = first.minus(&second);
        if self.needs_evidence && pair.hangs_on_input(&distance) {
            return Some(false);
        }
        let [first_length, second_length] = pair.copies(|site| &site.length);
        let mut facts = vec![
            distance.plus(&first_length).offset(-1),
            second_length.minus(&distance).offset(-1),
        ];
        if let Some([earlier, later]) = trips.as_ref().map(|trips| pair.copies(|_| trips)) {
            facts.push(later.minus(&earlier).offset(-1));
        }
        let [one, other] = pair.copies(|_| &thread);
        let first_lane = Polynomial::unknown(WARP).scaled(forms.warp_size);
        let [own, others] = [&one, &other].map(|thread| {
            let lane = thread.minus(&first_lane);
            [lane.clone(), lane.scaled(-1).offset(forms.warp_size - 1)]
        });
        let orders = match self.threads {
            Threads::Any => vec![Polynomial::default()],
            Threads::OfOneWarp => {
                facts.extend(own.into_iter().chain(others));
                vec![one.minus(&other).offset(-1), other.minus(&one).offset(-1)]
            }
            Threads::OfTwoWarps => {
                facts.extend(own);
                others.map(|bound| bound.scaled(-1).offset(-1)).into()
            }
        };
        pair.add_relevant(&mut facts)?;

        let Some(mut trials) = pair.trials(&facts) else {
            // A small remainder in the distance is evidence by itself: it folds lanes together.
            return (pair.without_small_data(&distance) != distance).then_some(true);
        };
        // The values are only samples, so a test such as `n > 100` must not rule them all out.
        let only_tests_samples = |fact: &Polynomial| {
            fact.as_constant().is_none() && fact.unknowns().all(|it| trials[0].contains_key(&it))
        };
        let tests: Vec<_> =
            facts.iter().skip(2).filter(|it| only_tests_samples(it)).cloned().collect();
        let passes = |trial: &Map<Unknown, i64>| {
            tests
                .iter()
                .all(|test| test.given(|it| trial.get(&it).copied()).as_constant() >= Some(0))
        };
        if trials.iter().any(passes) {
            trials.retain(passes);
        }
        facts.retain(|fact| !tests.contains(fact));
        for trial in trials {
            let given = |fact: &Polynomial| fact.given(|copy| trial.get(&copy).copied());
            let mut linear: Vec<_> = facts.iter().map(given).collect();
            linear.extend(
                [&first, &second].into_iter().flat_map(|address| pair.row_bounds(&given(address))),
            );
            for order in &orders {
                *trials_left = trials_left.checked_sub(1)?;
                linear.push(given(order));
                if !is_contradictory(&linear) {
                    return Some(true);
                }
                linear.pop();
            }
        }
        Some(false)
    }

    /// How many axes the block is taken to have. Accesses that ignore the row would be repeated by
    /// every row, so they are not meant for blocks with several, whatever else asks for a lane.
    fn axes(&self, forms: &Forms) -> usize {
        let unknowns = &forms.unknowns;
        let axis = |unknown| match unknowns.meaning(unknown) {
            Meaning::Thread(axis) => *axis,
            _ => 0,
        };
        let is_of_lane = |monomial: &Monomial| {
            monomial.iter().any(|&it| *unknowns.meaning(it) == Meaning::Width(0))
        };
        let sites = [&self.earlier, &self.later];
        let addresses = sites.iter().flat_map(|site| site.address.unknowns());
        let in_addresses = closure(addresses, |it| {
            unknowns.traits(it).facts.iter().flat_map(Polynomial::unknowns)
        });
        let conditions = sites.iter().flat_map(|site| &site.conditions).flat_map(Polynomial::terms);
        let in_conditions =
            conditions.filter(|term| !is_of_lane(&term.0)).flat_map(|term| term.0.clone());
        1 + in_addresses.into_iter().chain(in_conditions).map(axis).max().unwrap_or(0)
    }
}

/// The number of the warp, as a copy that both own.
const WARP: Unknown = Unknown::MAX - 1;

/// A question, in terms of each side's own copies of the unknowns.
struct Pair<'a> {
    forms: &'a Forms<'a>,
    loops: &'a Loops,
    question: &'a Question,
    axes: usize,
    /// Data that is taken to be the same for both lanes, as a warp's offset into an array is.
    common_data: Set<Unknown>,
}

impl<'a> Pair<'a> {
    fn new(forms: &'a Forms<'a>, loops: &'a Loops, question: &'a Question, axes: usize) -> Self {
        let (one, other) = (&question.earlier.address, &question.later.address);
        let traits = |unknown| forms.unknowns.traits(unknown);
        let has_lane = one
            .unknowns()
            .chain(other.unknowns())
            .any(|it| traits(it).varies_by_lane && traits(it).source == Source::Indices);
        let mut common_data = Set::default();
        if question.needs_evidence && has_lane && one != other && question.carried_by.is_none() {
            let is_data = |it: &Unknown| {
                traits(*it).source == Source::Input
                    && !matches!(forms.unknowns.meaning(*it), Meaning::Quotient(..))
            };
            common_data.extend(
                one.unknowns()
                    .filter(is_data)
                    .filter(|&it| other.unknowns().any(|also| also == it)),
            );
        }
        Self { forms, loops, question, axes, common_data }
    }

    fn copy(&self, polynomial: &Polynomial, owner: Owner) -> Polynomial {
        let unknowns = &self.forms.unknowns;
        let flat = polynomial.given(|unknown| match *unknowns.meaning(unknown) {
            Meaning::Thread(axis) if axis >= self.axes => Some(0),
            Meaning::Width(axis) if axis >= self.axes => Some(1),
            _ => None,
        });
        flat.renamed(|unknown| {
            let traits = unknowns.traits(unknown);
            let loops = self.question.carried_by.zip(traits.changes_in);
            let has_changed = loops.is_some_and(|(carrier, own)| {
                self.question.threads == Threads::Any
                    || self.loops.contains(carrier, self.loops.header(own))
            });
            let differs =
                has_changed || (traits.varies_by_lane && !self.common_data.contains(&unknown));
            3 * unknown + if differs { owner } else { Owner::Both } as Unknown
        })
    }

    fn copies<'b>(&'b self, of: impl Fn(&'b Site) -> &'b Polynomial) -> [Polynomial; 2] {
        [
            self.copy(of(&self.question.earlier), Owner::Earlier),
            self.copy(of(&self.question.later), Owner::Later),
        ]
    }

    fn meaning(&self, copy: Unknown) -> Option<&Meaning> {
        (copy != WARP).then(|| self.forms.unknowns.meaning(original(copy)))
    }

    /// Whether the distance has a term that is not a multiple of an index or a counter.
    fn hangs_on_input(&self, distance: &Polynomial) -> bool {
        let unknowns = &self.forms.unknowns;
        let is_input = |copy: &Unknown| unknowns.traits(original(*copy)).source == Source::Input;
        // A function of the lane that both sides apply, and that is taken to keep lanes apart.
        let is_mapping = |copy: &Unknown| {
            unknowns.traits(original(*copy)).varies_by_lane
                && matches!(self.meaning(*copy), Some(Meaning::Operation(..) | Meaning::Value(_)))
                && distance
                    .unknowns()
                    .any(|other| other != *copy && original(other) == original(*copy))
        };
        let distance = match self.question.is_one_store {
            true => distance.clone(),
            false => self.without_small_data(distance),
        };
        distance.terms().any(|(monomial, _)| {
            let is_argument = !monomial.is_empty() && monomial.iter().all(is_input);
            is_argument
                || monomial.iter().any(|it| (is_input(it) && !is_common(*it)) || is_mapping(it))
        })
    }

    /// Leaves out remainders such as `k % 32`, and other numbers with a small bound.
    fn without_small_data(&self, distance: &Polynomial) -> Polynomial {
        let (mut rest, mut last) = (distance.clone(), Unknown::MAX);
        // A remainder's dividend has only earlier unknowns.
        while let Some(copy) = rest.unknowns().filter(|&it| it < last).max() {
            (rest, last) = (rest.minus(&self.small_part(copy, rest.coefficient(&[copy]))), copy);
        }
        rest
    }

    /// The small number to which the term `factor * copy` belongs, or zero.
    fn small_part(&self, copy: Unknown, factor: i64) -> Polynomial {
        let term = Polynomial::unknown(copy).scaled(factor);
        let traits = self.forms.unknowns.traits(original(copy));
        let is_bound = |fact: &Polynomial| {
            let most = fact.plus(&Polynomial::unknown(original(copy))).as_constant();
            most.is_some_and(|most| most < SMALL)
        };
        match self.meaning(copy) {
            Some(Meaning::Quotient(dividend, divisor)) => match divisor.as_constant() {
                Some(divisor @ 1..=SMALL) if factor % divisor == 0 => {
                    term.minus(&self.copy(dividend, owner(copy)).scaled(factor / divisor))
                }
                _ => Polynomial::default(),
            },
            _ if traits.source == Source::Input && traits.facts.iter().any(is_bound) => term,
            _ => Polynomial::default(),
        }
    }

    /// Adds what is known of the unknowns in `facts`, and so on. `None` if they are too many.
    fn add_relevant(&self, facts: &mut Vec<Polynomial>) -> Option<()> {
        let sites =
            [(&self.question.earlier, Owner::Earlier), (&self.question.later, Owner::Later)];
        let conditions = sites
            .into_iter()
            .flat_map(|(site, owner)| site.conditions.iter().map(move |it| (it, owner)));
        let mut conditions: Vec<_> = conditions.map(|(it, owner)| self.copy(it, owner)).collect();
        let mut seen: Set<Unknown> =
            facts.iter().flat_map(Polynomial::unknowns).filter(|&it| it != WARP).collect();
        let mut next = 0;
        while let Some(&copy) = seen.get_index(next) {
            (next < MAX_UNKNOWNS).then_some(())?;
            let (start, traits) = (facts.len(), self.forms.unknowns.traits(original(copy)));
            facts.extend(
                traits.facts.iter().filter(|it| it.is_small()).map(|it| self.copy(it, owner(copy))),
            );
            facts.extend(conditions.extract_if(.., |it| it.unknowns().any(|other| other == copy)));
            if self.question.needs_evidence
                && traits.source == Source::Counter
                && !traits.varies_by_lane
            {
                facts.extend(
                    [1, -1].map(|sign| Polynomial::unknown(copy).scaled(sign).offset(NEAR)),
                );
            }
            seen.extend(facts[start..].iter().flat_map(Polynomial::unknowns));
            next += 1;
        }
        Some(())
    }

    /// Each way to give values to the strides: the common factors of what the lanes do not share.
    fn trials(&self, facts: &[Polynomial]) -> Option<Vec<Map<Unknown, i64>>> {
        let is_counter = |copy: &Unknown| matches!(self.meaning(*copy), Some(Meaning::Trips(_)));
        let mut strides = Set::default();
        for (index, fact) in facts.iter().enumerate() {
            for (monomial, _) in fact.terms() {
                // The first two facts hold the distance.
                let is_scaled =
                    monomial.iter().any(|it| !is_common(*it) || (index < 2 && is_counter(it)));
                strides.extend(
                    monomial.iter().filter(|&it| is_scaled && is_common(*it) && !is_counter(it)),
                );
            }
        }
        let mut trials = vec![Map::default()];
        for stride in strides {
            let with = |trial: &Map<Unknown, i64>, value| {
                trial.clone().into_iter().chain([(stride, value)]).collect()
            };
            let values = self.values(stride);
            trials = trials
                .iter()
                .flat_map(|trial| values.iter().map(|&value| with(trial, value)))
                .collect();
            (trials.len() <= MAX_TRIALS).then_some(())?;
        }
        Some(trials)
    }

    fn values(&self, stride: Unknown) -> &'static [i64] {
        let traits = self.forms.unknowns.traits(original(stride));
        match self.meaning(stride) {
            Some(Meaning::Width(0)) if self.question.needs_evidence && self.axes > 1 => &[8, 32],
            Some(Meaning::Width(0)) if self.axes == 1 && self.question.needs_evidence => &[64],
            Some(Meaning::Width(0)) => WIDTHS,
            Some(Meaning::Width(_)) => &[2, 4],
            Some(Meaning::Blocks(_)) => &[1],
            _ if self.question.needs_evidence && traits.source == Source::Input => &[FAR],
            _ if traits.is_power_of_two => WIDTHS,
            _ => STRIDES,
        }
    }

    /// In `16 * threadIdx.y + threadIdx.x`, the block is taken to be no wider than the rows.
    fn row_bounds(&self, address: &Polynomial) -> Vec<Polynomial> {
        let is_index = |monomial: &Monomial| matches!(monomial[..], [only] if matches!(self.meaning(only), Some(Meaning::Thread(_))));
        let mut indices: Vec<_> = address
            .terms()
            .filter(|term| is_index(&term.0))
            .map(|term| (term.1.abs(), term.0[0]))
            .collect();
        indices.sort_unstable();
        let nested = indices.windows(2).filter(|pair| 2 * pair[0].0 < pair[1].0);
        nested
            .map(|pair| Polynomial::unknown(pair[0].1).scaled(-pair[0].0).offset(pair[1].0 - 1))
            .collect()
    }
}
