//! Decides whether two lanes of a warp may touch one byte, in one access and a later one.
//!
//! A warp can count on its own order only in memory that other warps keep out of. That is shared
//! memory, all memory if the kernel is meant for one block, and a part that `blockIdx` selects.
//! There, lanes wait unless they are shown to stay apart. Elsewhere an index that comes from
//! arguments or from data would collide with other warps as well, so only those count whose
//! distance follows from the threads' indices, give or take a number that is known to be small.

use hipspv_llvm::{Block, Opcode, Value};

use super::accesses::{Access, Effect, Length, Update, commute};
use super::forms::Forms;
use super::polynomial::{Monomial, Polynomial, Unknown};
use super::question::{Question, Site, Threads};
use super::unknowns::{Meaning, Source};
use crate::Map;
use crate::analysis::loops::{Loop, Loops};
use crate::analysis::worklist::closure;
use crate::options::Lockstep;

/// Keeps the time linear. What is left undecided counts as it does when nothing is known.
const TRIALS_FOR_EACH_ACCESS: usize = 64;
const TRIALS_FOR_EACH_FUNCTION: usize = 2048;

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
            threads: Threads::Any,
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
            threads: Threads::OfOneWarp,
        })
    }

    /// Whether the indices show that a warp overwrites shared memory which another is still to read.
    pub fn overtakes(&mut self, read: usize, write: usize, carried_by: Option<Loop>) -> bool {
        let (a, b) = (&self.accesses[read], &self.accesses[write]);
        let is_suspect = (a.effect, b.effect) == (Effect::Read, Effect::Write)
            && a.is_only_shared()
            && a.may_share_object_with(b);
        let Some((earlier, later)) =
            is_suspect.then(|| self.site(read).zip(self.site(write))).flatten()
        else {
            return false;
        };
        // An update in place is no exchange. Only the block's shape keeps its trips apart.
        earlier.address != later.address
            && self.answer(Question {
                earlier,
                later,
                carried_by,
                needs_evidence: true,
                is_one_store: false,
                threads: Threads::OfTwoWarps,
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
        let answer = question
            .decide(&mut self.forms, self.loops, &mut self.trials_left)
            .unwrap_or(!question.needs_evidence);
        self.answers.insert(question, answer);
        answer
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
        (Effect::Update(_), Effect::Update(_)) => !commute(a.instruction, b.instruction),
        _ => !(stored(a).is_some_and(Value::is_constant) && stored(a) == stored(b)),
    }
}
