//! Writes integers and addresses as polynomials, and the conditions on a block as inequalities.
//!
//! Arithmetic is taken not to wrap, and an index to stay within its array.

use hipspv_llvm::{Block, Call, Instruction, IntPredicate, Module, Opcode, Phi, TypeKind, Value};

use super::polynomial::Polynomial;
use super::unknowns::{Meaning, Source, Traits, Unknowns};
use crate::analysis::loops::{Loop, Loops};
use crate::front::dyn_mem::is_dynamic_array;
use crate::vocabulary::{Index, LANE, Operation};
use crate::{Map, Set};

/// What lies deeper in an expression is an unknown.
const MAX_DEPTH: usize = 48;
/// How many of a block's dominators are asked for their condition.
const MAX_DOMINATORS: usize = 32;

pub struct Forms<'a> {
    pub unknowns: Unknowns,
    pub warp_size: i64,
    module: Module,
    loops: &'a Loops,
    varying: &'a Set<Value>,
    constant_loads: &'a Set<Instruction>,
    known: Map<Value, Polynomial>,
    depth: usize,
}

impl<'a> Forms<'a> {
    pub fn new(
        loops: &'a Loops,
        varying: &'a Set<Value>,
        constant_loads: &'a Set<Instruction>,
        warp_size: u32,
    ) -> Self {
        let (module, warp_size) = (loops.blocks[0].function().module(), warp_size.into());
        let (unknowns, known) = Default::default();
        Self { unknowns, warp_size, module, loops, varying, constant_loads, known, depth: 0 }
    }

    /// `value`, as `block` sees it.
    pub fn of(&mut self, value: Value, block: Block) -> Polynomial {
        let home = value.as_instruction().map_or(block, Instruction::block);
        let form = self.at_home(value, home);
        let changes_in = self.unknowns.combined([&form]).changes_in;
        match changes_in.filter(|&it| !self.loops.contains(it, block)) {
            Some(_) => {
                let changes_in = self.loops.around(home).find(|&it| self.loops.contains(it, block));
                let traits =
                    Traits { varies_by_lane: true, changes_in, ..Traits::new(Source::Input) };
                self.unknowns.add(Meaning::Final(value), traits, |_| Vec::new())
            }
            None => form,
        }
    }

    fn at_home(&mut self, value: Value, home: Block) -> Polynomial {
        if let Some(form) = self.known.get(&value) {
            return form.clone();
        }
        self.depth += 1;
        let form = (self.depth < MAX_DEPTH).then(|| self.compute(value, home)).flatten();
        self.depth -= 1;
        let form =
            form.filter(Polynomial::is_small).unwrap_or_else(|| self.opaque(value, Source::Input));
        self.known.insert(value, form.clone());
        form
    }

    fn opaque(&mut self, value: Value, source: Source) -> Polynomial {
        let traits = Traits {
            varies_by_lane: self.varying.contains(&value),
            changes_in: value.as_instruction().and_then(|it| self.loops.innermost(it.block())),
            is_power_of_two: is_power_of_two(value),
            ..Traits::new(source)
        };
        self.add(Meaning::Value(value), traits, value)
    }

    fn add(&mut self, meaning: Meaning, traits: Traits, value: Value) -> Polynomial {
        let largest = value.ty().int_width().filter(|&bits| bits <= 64).and_then(|bits| {
            let most = self.module.largest_value(value);
            (most < 1 << 31 && (bits == 1 || most < 1 << (bits - 1))).then_some(most as i64)
        });
        let is_counter = traits.is_power_of_two;
        self.unknowns.add(meaning, traits, |it| match largest {
            Some(largest) => vec![it.clone(), it.scaled(-1).offset(largest)],
            None => Vec::from_iter(is_counter.then(|| it.clone())),
        })
    }

    fn compute(&mut self, value: Value, home: Block) -> Option<Polynomial> {
        use Opcode::*;
        if value.ty().int_width().is_none() && value.ty().space().is_none() {
            return None;
        }
        if value.as_variable().is_some_and(is_dynamic_array) {
            return Some(self.unknowns.add(
                Meaning::DynamicShared,
                Traits::new(Source::Input),
                |_| Vec::new(),
            ));
        }
        let Some(operator) = value.operator() else {
            return value.as_i64().or(value.is_zero().then_some(0)).map(Polynomial::constant);
        };
        match operator {
            Phi => return self.phi(value.as_phi()?),
            Call => return self.call(value.as_call()?),
            GetElementPtr => return self.address(value, home, &mut Vec::new()),
            Select if behind_guard(value).is_some() => {
                return Some(self.of(behind_guard(value)?, home));
            }
            Load if self.constant_loads.contains(&value.as_instruction()?) => {
                let address = self.of(value.operand(0), home);
                let traits = Traits { source: Source::Input, ..self.unknowns.combined([&address]) };
                return Some(self.add(Meaning::Constant(address, value.ty()), traits, value));
            }
            Load | Alloca | AtomicRmw | ExtractValue | ExtractElement => return None,
            _ => {}
        }
        let operands: Vec<_> = value.operands().into_iter().map(|it| self.of(it, home)).collect();
        self.arithmetic(value, operator, &operands).or_else(|| {
            let traits = self.unknowns.combined(&operands);
            Some(match operator {
                // The predicate or the type tells two of these apart.
                _ if matches!(operator, ICmp | FCmp) || operator.is_cast() => {
                    self.opaque(value, traits.source)
                }
                _ => self.operation(value, operands),
            })
        })
    }

    /// Two values that apply one operation to equal operands are one unknown.
    fn operation(&mut self, value: Value, operands: Vec<Polynomial>) -> Polynomial {
        let traits =
            Traits { is_power_of_two: is_power_of_two(value), ..self.unknowns.combined(&operands) };
        let operator = value.operator().expect("it has operands");
        self.add(Meaning::Operation(operator, value.intrinsic_name(), operands), traits, value)
    }

    fn arithmetic(
        &mut self,
        value: Value,
        operator: Opcode,
        operands: &[Polynomial],
    ) -> Option<Polynomial> {
        use Opcode::*;
        let is_word = |it: Value| it.ty().space().is_some() || it.ty().int_width() >= Some(32);
        if let [only] = operands {
            let keeps_value = matches!(
                operator,
                Trunc | ZExt | SExt | AddrSpaceCast | IntToPtr | PtrToInt | Freeze
            );
            return (keeps_value && is_word(value) && is_word(value.operand(0)))
                .then(|| only.clone());
        }
        let [left, right] = operands else { return None };
        is_word(value).then_some(())?;
        let is_divisor = right.as_constant().is_none_or(|known| known > 0);
        Some(match operator {
            Add => left.plus(right),
            Or if self.fits_below(value.operand(1), left)
                || self.fits_below(value.operand(0), right) =>
            {
                left.plus(right)
            }
            Sub => left.minus(right),
            Mul => left.times(right),
            Shl => left.times(&self.two_to_the(right)?),
            LShr | AShr => {
                let divisor = self.two_to_the(right)?;
                self.unknowns.quotient(left, &divisor, false)
            }
            UDiv | SDiv if is_divisor => self.unknowns.quotient(left, right, operator == SDiv),
            URem | SRem if is_divisor => self.unknowns.remainder(left, right, operator == SRem),
            And => self.masked(left, right).or_else(|| self.masked(right, left))?,
            _ => return None,
        })
    }

    /// Whether `low` has only bits below the lowest that `high` can have.
    fn fits_below(&self, low: Value, high: &Polynomial) -> bool {
        let zeros = high.terms().map(|(_, coefficient)| coefficient.trailing_zeros()).min();
        zeros.is_none_or(|zeros| self.module.largest_value(low) < 1 << zeros)
    }

    fn two_to_the(&mut self, exponent: &Polynomial) -> Option<Polynomial> {
        if let Some(known) = exponent.as_constant() {
            return (0..40).contains(&known).then(|| Polynomial::constant(1 << known));
        }
        let traits = Traits { is_power_of_two: true, ..self.unknowns.combined([exponent]) };
        let meaning = Meaning::Operation(Opcode::Shl, None, vec![exponent.clone()]);
        Some(self.unknowns.add(meaning, traits, |it| vec![it.offset(-1)]))
    }

    /// A mask of one run of bits is a difference of two remainders.
    fn masked(&mut self, number: &Polynomial, mask: &Polynomial) -> Option<Polynomial> {
        let lowest = match mask.as_constant() {
            Some(bits) => Polynomial::constant(bits & bits.checked_neg()?),
            None if self.unknowns.is_power_of_two(mask) => mask.clone(),
            None => Polynomial::constant(1),
        };
        let above = mask.plus(&lowest);
        let kept = match above.as_constant() {
            _ if !self.unknowns.is_power_of_two(&lowest) => return None,
            Some(0) => number.clone(),
            _ if self.unknowns.is_power_of_two(&above) => {
                self.unknowns.remainder(number, &above, false)
            }
            _ => return None,
        };
        Some(kept.minus(&self.unknowns.remainder(number, &lowest, false)))
    }

    fn call(&mut self, call: Call) -> Option<Polynomial> {
        if let Some("llvm.smin" | "llvm.smax" | "llvm.umin" | "llvm.umax") = call.intrinsic_name() {
            let operands =
                call.arguments().into_iter().map(|it| self.of(it, call.block())).collect();
            return Some(self.operation(call.value(), operands));
        }
        let unknowns = &mut self.unknowns;
        let axis = || {
            call.arguments().first()?.as_u64().filter(|&axis| axis < 3).map(|axis| axis as usize)
        };
        Some(match Operation::called_by(call)? {
            Operation::Index(Index::Thread) => unknowns.thread(axis()?),
            Operation::Index(Index::BlockSize) => unknowns.width(axis()?),
            Operation::Index(Index::Block) => unknowns.block(axis()?),
            Operation::Index(Index::GridSize) => unknowns.blocks(axis()?),
            Operation::Index(Index::Global) => unknowns
                .block(axis()?)
                .times(&unknowns.width(axis()?))
                .plus(&unknowns.thread(axis()?)),
            LANE => {
                let thread = unknowns.linear_thread(3);
                unknowns.remainder(&thread, &Polynomial::constant(self.warp_size), false)
            }
            _ => return None,
        })
    }

    /// Adds to `bounds` that each index lies within its array.
    fn address(
        &mut self,
        element: Value,
        home: Block,
        bounds: &mut Vec<Polynomial>,
    ) -> Option<Polynomial> {
        let base = self.of(element.operand(0), home);
        Some(base.plus(&self.offset(element, home, bounds)?))
    }

    fn offset(
        &mut self,
        element: Value,
        home: Block,
        bounds: &mut Vec<Polynomial>,
    ) -> Option<Polynomial> {
        let indexed = element.as_instruction().map(Instruction::indexed_type);
        let mut ty = indexed.or(element.expression_indexed_type())?.array(0);
        let mut offset = Polynomial::default();
        for &operand in &element.operands()[1..] {
            let index = self.of(operand, home);
            let (bytes, inner) = match ty.kind() {
                TypeKind::Struct => {
                    let (bytes, field) = self.module.field_offset(ty, operand.as_u64()? as u32);
                    (Polynomial::constant(bytes as i64), field)
                }
                TypeKind::Array(inner, length) => {
                    if length > 1 && index.as_constant().is_none() {
                        bounds.extend([index.clone(), index.scaled(-1).offset(length as i64 - 1)]);
                    }
                    (index.scaled(self.module.size_of(inner) as i64), inner)
                }
                _ => return None,
            };
            (offset, ty) = (offset.plus(&bytes), inner);
        }
        Some(offset)
    }

    fn phi(&mut self, phi: Phi) -> Option<Polynomial> {
        let (value, incoming) = (phi.value(), phi.incoming());
        if !self.loops.is_header(phi.block()) {
            let forms: Vec<_> = incoming.iter().map(|&(it, _)| self.of(it, phi.block())).collect();
            if forms.iter().all(|form| *form == forms[0]) {
                return forms.into_iter().next();
            }
            return Some(self.opaque(value, self.unknowns.combined(&forms).source));
        }
        // Whatever the step computes from the variable itself sees it as an unknown.
        let source = if self.varying.contains(&value) { Source::Input } else { Source::Counter };
        let itself = self.opaque(value, source);
        self.known.insert(value, itself.clone());
        self.induction(phi).or(Some(itself))
    }

    /// A variable to which each trip adds the same.
    fn induction(&mut self, phi: Phi) -> Option<Polynomial> {
        let own = self.loops.innermost(phi.block())?;
        let (inside, outside): (Vec<_>, Vec<_>) =
            phi.incoming().into_iter().partition(|&(_, from)| self.loops.contains(own, from));
        let ([(next, latch)], [(start, _)]) = (&inside[..], &outside[..]) else { return None };
        let step = self.step(*next, phi.value(), *latch, 4)?;
        (self.unknowns.combined([&step]).changes_in < Some(own)).then_some(())?;
        let trips = self.trips(own);
        Some(self.of(*start, phi.block()).plus(&step.times(&trips)))
    }

    fn step(
        &mut self,
        next: Value,
        variable: Value,
        latch: Block,
        depth: usize,
    ) -> Option<Polynomial> {
        if next == variable {
            return Some(Polynomial::default());
        }
        let operator = next.operator().filter(|_| depth > 0 && next.operand_count() > 0)?;
        let side = usize::from(operator == Opcode::Add && next.operand(1) == variable);
        let earlier = self.step(next.operand(side), variable, latch, depth - 1)?;
        Some(match operator {
            Opcode::Add => earlier.plus(&self.of(next.operand(1 - side), latch)),
            Opcode::Sub => earlier.minus(&self.of(next.operand(1), latch)),
            Opcode::GetElementPtr => earlier.plus(&self.offset(next, latch, &mut Vec::new())?),
            Opcode::SExt | Opcode::ZExt => earlier,
            Opcode::Trunc if next.ty().int_width() >= Some(32) => earlier,
            _ => return None,
        })
    }

    pub fn trips(&mut self, of: Loop) -> Polynomial {
        let traits = Traits { changes_in: Some(of), ..Traits::new(Source::Counter) };
        self.unknowns.add(Meaning::Trips(of), traits, |trips| vec![trips.clone()])
    }

    /// What holds of the indices in `pointer`, and of the branches that lead to `block`.
    pub fn conditions(&mut self, mut pointer: Value, block: Block) -> Vec<Polynomial> {
        let mut facts = Vec::new();
        for _ in 0..MAX_DEPTH {
            match pointer.operator() {
                Some(Opcode::GetElementPtr) => _ = self.offset(pointer, block, &mut facts),
                Some(Opcode::AddrSpaceCast) => {}
                _ => break,
            }
            pointer = pointer.operand(0);
        }
        self.add_path(block, block, MAX_DOMINATORS, &mut facts);
        facts.retain(Polynomial::is_small);
        facts
    }

    fn add_path(
        &mut self,
        to: Block,
        seen_from: Block,
        length: usize,
        facts: &mut Vec<Polynomial>,
    ) {
        let loops = self.loops;
        for block in std::iter::successors(Some(to), |&it| loops.dominator(it)).take(length) {
            let [from] = block.predecessors()[..] else { continue };
            let branch = from.terminator().filter(|end| end.opcode() == Opcode::Br);
            if let Some(condition) = branch.and_then(Instruction::condition) {
                self.add_condition(condition, from.successors()[0] == block, seen_from, 4, facts);
            }
        }
    }

    fn add_condition(
        &mut self,
        condition: Value,
        holds: bool,
        block: Block,
        depth: usize,
        facts: &mut Vec<Polynomial>,
    ) {
        let Some(test) = condition.as_instruction().filter(|_| depth > 0) else { return };
        let is_opposite = |it: &Value| it.as_u64() == Some((!holds).into());
        let parts = match test.opcode() {
            Opcode::ICmp => return self.add_comparison(test, holds, block, facts),
            Opcode::And if holds => test.operands().to_vec(),
            Opcode::Or if !holds => test.operands().to_vec(),
            Opcode::Select if is_opposite(&test.operand(1 + usize::from(holds))) => {
                test.operands().to_vec()
            }
            // `a && b`, where only the edge from `b` can bring the right answer.
            Opcode::Phi if !self.loops.is_header(test.block()) => {
                let mut open = test.as_phi().expect("it is one").incoming();
                open.retain(|(value, _)| !is_opposite(value));
                let [(last, from)] = open[..] else { return };
                self.add_path(from, block, depth - 1, facts);
                vec![last]
            }
            _ => return,
        };
        parts.into_iter().for_each(|part| self.add_condition(part, holds, block, depth - 1, facts));
    }

    fn add_comparison(
        &mut self,
        test: Instruction,
        holds: bool,
        block: Block,
        facts: &mut Vec<Polynomial>,
    ) {
        use IntPredicate::*;
        if test.operand(0).ty().int_width() < Some(32) {
            return;
        }
        let [mut low, mut high] = [0, 1].map(|index| self.of(test.operand(index), block));
        let predicate = test.int_predicate();
        if matches!(predicate, EQ | NE) {
            if holds == (predicate == EQ) {
                facts.extend([low.minus(&high), high.minus(&low)]);
            } else if test.operand(1).is_zero()
                && self.module.largest_value(test.operand(0)) < 1 << 31
            {
                facts.push(low.offset(-1));
            }
            return;
        }
        if matches!(predicate, UGT | UGE | SGT | SGE) == holds {
            (low, high) = (high, low);
        }
        let is_strict = matches!(predicate, UGT | ULT | SGT | SLT) == holds;
        // Without a sign, a difference that has wrapped is greater than any index.
        let is_plain = |it: &Polynomial| it.only_adds();
        if matches!(predicate, SGT | SGE | SLT | SLE) || is_plain(&high) {
            facts.push(high.minus(&low).offset(-i64::from(is_strict)));
        }
    }
}

/// The operation that `hip-clamp-shifts` or `hip-division` has put behind this `select`.
fn behind_guard(select: Value) -> Option<Value> {
    use Opcode::*;
    let [test, then, otherwise] = select.operands()[..] else { return None };
    let compares = |value: Value| test.operator() == Some(ICmp) && test.operand(0) == value;
    let is_division = |it: &Value| matches!(it.operator(), Some(UDiv | SDiv | URem | SRem));
    let is_shift = matches!(then.operator(), Some(Shl | LShr)) && compares(then.operand(1));
    let width = select.ty().int_width().map(u64::from);
    if is_shift && otherwise.is_zero() && test.operand(1).as_u64() == width {
        return Some(then);
    }
    let is_safe_divisor =
        |it: Value| it.operator() == Some(Select) && it.operand(1).as_i64() == Some(1);
    let is_result = then.as_i64() == Some(-1)
        && is_division(&otherwise)
        && is_safe_divisor(otherwise.operand(1));
    let is_divisor = is_safe_divisor(select) && select.users().iter().all(is_division);
    (is_result || is_divisor).then_some(otherwise)
}

/// Whether `value` is a power of two or zero, as the stride of a tree or a network is.
fn is_power_of_two(value: Value) -> bool {
    use Opcode::*;
    let (mut pending, mut seen) = (vec![value], Set::default());
    while let Some(value) = pending.pop() {
        if !seen.insert(value) {
            continue;
        }
        let is_plain =
            |it: Value| it.as_u64().is_some_and(|known| known == 0 || known.is_power_of_two());
        match value.operator() {
            _ if seen.len() > MAX_DEPTH => return false,
            None if is_plain(value) => {}
            Some(Phi | Mul | UDiv | SDiv) => pending.extend(value.operands()),
            Some(Shl | LShr | AShr | ZExt | SExt) => pending.push(value.operand(0)),
            Some(Select) => pending.extend(&value.operands()[1..]),
            _ => return false,
        }
    }
    true
}
