//! Decides whether two lanes of a warp may touch one byte, in one access and a later one.
//!
//! The two addresses, the conditions that lead to them and "two lanes of one warp" become
//! inequalities. They are linear once the strides in them have a value, so each of several is tried.
//!
//! A warp can count on its own order only in memory that other warps keep out of. That is shared
//! memory, all memory if the kernel is meant for one block, and a part that `blockIdx` selects.
//! There, lanes wait unless they are shown to stay apart. Elsewhere an index that comes from
//! arguments or from data would collide with other warps as well, so only those count whose
//! distance follows from the threads' indices, give or take a number that is known to be small.

use hipspv_llvm::{Block, Opcode, Value};

use super::accesses::{Access, Effect, Length, Update};
use super::forms::Forms;
use super::polynomial::{Monomial, Polynomial, Unknown};
use super::solver::is_contradictory;
use super::unknowns::{Meaning, Source};
use crate::analysis::loops::{Loop, Loops};
use crate::analysis::worklist::closure;
use crate::options::Lockstep;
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
/// Keeps the time linear. What is left undecided counts as it does when nothing is known.
const TRIALS_FOR_EACH_ACCESS: usize = 64;
const TRIALS_FOR_EACH_FUNCTION: usize = 2048;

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
struct Site {
    address: Polynomial,
    length: Polynomial,
    conditions: Vec<Polynomial>,
}

/// The earlier access may be on an earlier trip of `carried_by`, or else on the same.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Question {
    earlier: Site,
    later: Site,
    carried_by: Option<Loop>,
    needs_evidence: bool,
    /// Whether the two are one store, which no wait could order.
    is_one_store: bool,
    /// Any two threads of a block count, and also one and the same.
    is_across_warps: bool,
}

pub struct Conflicts<'a> {
    forms: Forms<'a>,
    loops: &'a Loops,
    accesses: &'a [Access],
    is_for_one_block: bool,
    watched: Lockstep,
    sites: Map<usize, Site>,
    answers: Map<Question, bool>,
    trials_left: usize,
}

impl<'a> Conflicts<'a> {
    pub fn new(
        forms: Forms<'a>,
        loops: &'a Loops,
        accesses: &'a [Access],
        is_for_one_block: bool,
        watched: Lockstep,
    ) -> Self {
        let trials_left = TRIALS_FOR_EACH_FUNCTION + TRIALS_FOR_EACH_ACCESS * accesses.len();
        let (sites, answers) = Default::default();
        Self { forms, loops, accesses, is_for_one_block, watched, sites, answers, trials_left }
    }

    /// Whether only this block's threads are likely to be at work where the access goes.
    pub fn is_close(&self, access: usize) -> bool {
        self.is_for_one_block || self.accesses[access].may_be_shared()
    }

    pub fn is_in_own_part(&mut self, access: usize) -> bool {
        self.site(access)
            .is_some_and(|site| self.forms.unknowns.combined([&site.address]).varies_by_block)
    }

    /// Whether some thread's `write` may reach what `read` reads, at any time.
    pub fn may_overlap(&mut self, write: usize, read: usize) -> bool {
        let outermost = self.loops.around(self.block_of(read)).last();
        let Some((earlier, later)) = self.site(write).zip(self.site(read)) else { return true };
        self.answer(Question {
            earlier,
            later,
            carried_by: outermost,
            needs_evidence: false,
            is_one_store: false,
            is_across_warps: true,
        })
    }

    /// Whether lanes must wait between the two accesses.
    pub fn exist(&mut self, first: usize, second: usize, carried_by: Option<Loop>) -> bool {
        let (a, b) = (&self.accesses[first], &self.accesses[second]);
        let is_watched = |it: &Access| match self.watched {
            Lockstep::Volatile => it.instruction.is_volatile(),
            Lockstep::Shared => it.instruction.is_volatile() || it.may_be_shared(),
            Lockstep::All => true,
        };
        if !a.may_share_object_with(b) || !order_shows(a, b) || !(is_watched(a) || is_watched(b)) {
            return false;
        }
        let Some((mut earlier, mut later)) = self.site(first).zip(self.site(second)) else {
            return [a, b].iter().any(|it| it.may_be_shared() || it.instruction.is_volatile());
        };
        let is_same_place = earlier.address == later.address;
        if is_same_place && self.is_idiom(first, second, carried_by) {
            return false;
        }
        let only_write = a.effect == Effect::Write && b.effect == Effect::Write;
        if only_write && self.fill_one_array(a, b, carried_by.filter(|_| is_same_place), &later) {
            return false;
        }
        let [a_scatters, b_scatters] =
            [&earlier, &later].map(|site| self.depends_on_data(&site.address));
        // Two scatters that meet within a warp meet within one store too, where no order helps.
        let is_arbitrary = only_write && (first == second || (a_scatters && b_scatters));
        let is_close = self.is_close(first) || self.is_close(second);
        let is_exchange = !only_write
            && !is_same_place
            && self.scatter_in_own_part(&earlier.address, &later.address);
        let needs_evidence = is_arbitrary || !(is_close || is_exchange);
        // Unrolled code asks the same question at many offsets.
        let shift = -later.address.coefficient(&[]);
        (earlier.address, later.address) =
            (earlier.address.offset(shift), later.address.offset(shift));
        self.answer(Question {
            earlier,
            later,
            carried_by,
            needs_evidence,
            is_one_store: only_write && first == second,
            is_across_warps: false,
        })
    }

    fn block_of(&self, access: usize) -> Block {
        self.accesses[access].instruction.block()
    }

    fn site(&mut self, access: usize) -> Option<Site> {
        let (block, (pointer, length)) =
            (self.block_of(access), self.accesses[access].place.as_ref()?);
        let site = self.sites.entry(access).or_insert_with(|| Site {
            address: self.forms.of(*pointer, block),
            length: match *length {
                Length::Fixed(bytes) => Polynomial::constant(bytes as i64),
                Length::Computed(bytes) => self.forms.of(bytes, block),
            },
            conditions: self.forms.conditions(*pointer, block),
        });
        Some(site.clone())
    }

    /// Pairs at one address whose result is right in any order of the lanes.
    fn is_idiom(&self, first: usize, second: usize, carried_by: Option<Loop>) -> bool {
        let (a, b) = (&self.accesses[first], &self.accesses[second]);
        let comes_first = |one: usize, other: usize| {
            let (from, to) = (self.block_of(one), self.block_of(other));
            if from == to { one < other } else { self.loops.dominates(from, to) }
        };
        let is_plain = !a.is_volatile_or_atomic() && !b.is_volatile_or_atomic();
        match (a.effect, b.effect) {
            // A look before an atomic operation that will look again.
            (Effect::Read, _) => only_prepares(a, b),
            (Effect::Update(_), Effect::Read) => only_prepares(b, a) && comes_first(second, first),
            // Compilers hand a lane the value that it has just stored.
            (Effect::Write, Effect::Read) => {
                is_plain
                    && carried_by.is_none()
                    && comes_first(first, second)
                    && self.block_of(first) == self.block_of(second)
            }
            _ => false,
        }
    }

    /// Whether two plain stores are parts of one copy: trips of a loop that moves through an array,
    /// or a tile and its halo. They are kept apart by the block's shape, which is not known here.
    fn fill_one_array(
        &self,
        a: &Access,
        b: &Access,
        repeated_by: Option<Loop>,
        site: &Site,
    ) -> bool {
        let changes_in = self.forms.unknowns.combined([&site.address]).changes_in;
        let moves_on = repeated_by.is_some_and(|carrier| changes_in >= Some(carrier));
        let copies_alike = a.copies_from.is_some() && a.copies_from == b.copies_from;
        (moves_on || copies_alike) && !a.is_volatile_or_atomic() && !b.is_volatile_or_atomic()
    }

    fn depends_on_data(&self, address: &Polynomial) -> bool {
        let unknowns = &self.forms.unknowns;
        address
            .unknowns()
            .map(|it| unknowns.traits(it))
            .any(|it| it.varies_by_lane && it.source == Source::Input)
    }

    /// Whether both lie in the same block's part of an array, and data alone says where one does.
    fn scatter_in_own_part(&self, one: &Polynomial, other: &Polynomial) -> bool {
        let unknowns = &self.forms.unknowns;
        let is_index = |it: Unknown| matches!(unknowns.meaning(it), Meaning::Thread(_));
        let selects_part = |monomial: &Monomial| {
            monomial.iter().any(|&it| {
                unknowns.traits(it).varies_by_block && unknowns.traits(it).source == Source::Indices
            })
        };
        let scatters = |address: &Polynomial| {
            self.depends_on_data(address) && !address.unknowns().any(is_index)
        };
        let part = one.filtered(selects_part);
        part.terms().next().is_some()
            && part == other.filtered(selects_part)
            && scatters(one) != scatters(other)
    }

    fn answer(&mut self, question: Question) -> bool {
        if let Some(&known) = self.answers.get(&question) {
            return known;
        }
        let answer = self.decide(&question).unwrap_or(!question.needs_evidence);
        self.answers.insert(question, answer);
        answer
    }

    /// `None` if the question is too large.
    fn decide(&mut self, question: &Question) -> Option<bool> {
        let axes = self.axes(question);
        let thread = self.forms.unknowns.linear_thread(axes);
        let trips = question
            .carried_by
            .filter(|_| !question.is_across_warps)
            .map(|it| self.forms.trips(it));
        let pair = Pair::new(&self.forms, self.loops, question, axes);
        let [first, second] = pair.copies(|site| &site.address);
        let distance = first.minus(&second);
        if question.needs_evidence && pair.hangs_on_input(&distance) {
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
        let mut orders = vec![Polynomial::default()];
        if !question.is_across_warps {
            let first_lane = Polynomial::unknown(WARP).scaled(self.forms.warp_size);
            let lanes = [&one, &other].map(|thread| thread.minus(&first_lane));
            facts.extend(
                lanes.iter().flat_map(|lane| {
                    [lane.clone(), lane.scaled(-1).offset(self.forms.warp_size - 1)]
                }),
            );
            orders = vec![one.minus(&other).offset(-1), other.minus(&one).offset(-1)];
        }
        pair.add_relevant(&mut facts)?;

        let trials = pair.trials(&facts)?;
        for trial in trials {
            let given = |fact: &Polynomial| fact.given(|copy| trial.get(&copy).copied());
            let mut linear: Vec<_> = facts.iter().map(given).collect();
            linear.extend(
                [&first, &second].into_iter().flat_map(|address| pair.row_bounds(&given(address))),
            );
            for order in &orders {
                self.trials_left = self.trials_left.checked_sub(1)?;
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
    fn axes(&self, question: &Question) -> usize {
        let unknowns = &self.forms.unknowns;
        let axis = |unknown| match unknowns.meaning(unknown) {
            Meaning::Thread(axis) => *axis,
            _ => 0,
        };
        let is_of_lane = |monomial: &Monomial| {
            monomial.iter().any(|&it| *unknowns.meaning(it) == Meaning::Width(0))
        };
        let sites = [&question.earlier, &question.later];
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

/// Whether what `read` sees only decides if `update` is tried, or what it expects to find.
fn only_prepares(read: &Access, update: &Access) -> bool {
    let passes_on = |it: Value| {
        use Opcode::*;
        matches!(it.operator(), Some(Phi | Select | BitCast | Trunc | ZExt | SExt | FPExt))
    };
    let copies = closure([read.instruction.value()], |it| {
        it.users().into_iter().filter(|&it| passes_on(it))
    });
    let is_harmless = |user: Value| {
        copies.contains(&user) || matches!(user.operator(), Some(Opcode::ICmp | Opcode::FCmp))
    };
    let is_expected = || update.instruction.operands().iter().any(|it| copies.contains(it));
    match update.effect {
        Effect::Update(Update::CompareExchange) if is_expected() => true,
        Effect::Update(Update::CompareExchange | Update::Limit) => {
            copies.iter().flat_map(|it| it.users()).all(is_harmless)
        }
        _ => false,
    }
}

/// Whether a program could tell which of the two came first, if they met.
fn order_shows(a: &Access, b: &Access) -> bool {
    let stored =
        |it: &Access| (it.instruction.opcode() == Opcode::Store).then(|| it.instruction.operand(0));
    match (a.effect, b.effect) {
        (Effect::Read, Effect::Read) => false,
        // Each is whole, and no order among the lanes is promised even within one.
        (Effect::Update(one), Effect::Update(other)) => one != other,
        _ => !(stored(a).is_some_and(Value::is_constant) && stored(a) == stored(b)),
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
                self.question.is_across_warps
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
        let mut copies: Vec<Unknown> = distance.unknowns().collect();
        // The outermost remainder is the latest unknown.
        copies.sort_unstable();
        copies.into_iter().rev().fold(distance.clone(), |rest, copy| {
            let (alone, factor) = (Polynomial::unknown(copy), rest.coefficient(&[copy]));
            let traits = self.forms.unknowns.traits(original(copy));
            let is_bound = |fact: &Polynomial| {
                let most = fact.plus(&Polynomial::unknown(original(copy))).as_constant();
                most.is_some_and(|most| most < SMALL)
            };
            match self.meaning(copy) {
                _ if traits.source != Source::Input => rest,
                Some(Meaning::Quotient(dividend, divisor)) => match divisor.as_constant() {
                    Some(divisor @ 1..=SMALL) if factor % divisor == 0 => {
                        let remainder =
                            self.copy(dividend, owner(copy)).minus(&alone.scaled(divisor));
                        rest.plus(&remainder.scaled(factor / divisor))
                    }
                    _ => rest,
                },
                _ if traits.facts.iter().any(is_bound) => rest.minus(&alone.scaled(factor)),
                _ => rest,
            }
        })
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
