//! Runs instructions of the kernel as they are, in a loop over the active lanes.

use hipspv_llvm::{Builder, Instruction, Opcode, Type, Value};

use super::Widener;
use super::values::{leaf_types, put_together, take_apart};
use crate::Map;

/// Enough for the widest integer.
const CELL_BYTES_PER_LANE: u64 = 16;

struct Trip<'a> {
    w: &'a Widener<'a>,
    /// Writes before the loop.
    before: Builder,
    lane: Value,
    known: Map<Value, Value>,
    cells_in_use: usize,
}

impl Widener<'_> {
    /// Returns the parts of the `results`, one after another, and the copies that it made.
    pub fn lane_by_lane(
        &self,
        instructions: &[Instruction],
        results: &[Instruction],
    ) -> (Vec<Value>, Vec<Instruction>) {
        let (b, int) = (self.b, self.types.int(32));
        let is_overwritten = |it: &Instruction| {
            it.opcode() == Opcode::Store && self.shapes.is_uniform(it.operand(1))
        };
        let only_last = results.is_empty() && instructions.iter().all(is_overwritten);
        let (all_run, active) = (self.is_full() && !only_last, b.resize(self.mask.get(), int));
        let start = match (all_run, only_last) {
            (true, _) => int.zero(),
            (_, true) => {
                let above = b.intrinsic("llvm.ctlz", int, &[active, self.types.bool(true)]);
                b.lshr(self.types.i32(1 << 31), above)
            }
            _ => active,
        };

        let exit = b.cut();
        let body = b.block().new_block_after("");
        let entry = b.branch(body);
        b.move_to_end(body);
        let state = b.phi(int);
        state.add_incoming(start, entry.block());
        let lane = match all_run {
            true => state.value(),
            false => b.intrinsic("llvm.cttz", int, &[state.value(), self.types.bool(true)]),
        };
        let mut trip = Trip {
            w: self,
            before: Builder::before(entry),
            lane,
            known: Map::default(),
            cells_in_use: 0,
        };
        let copies: Vec<Instruction> = instructions.iter().map(|&it| trip.copy(it)).collect();
        let outputs: Vec<(Value, Type)> =
            results.iter().flat_map(|it| trip.keep(it.value())).collect();
        let (next, end) = match all_run {
            true => (b.add(state.value(), 1), self.lanes),
            false => (b.and(state.value(), b.sub(state.value(), 1)), 0),
        };
        state.add_incoming(next, b.branch_if(b.eq(next, end), exit, body).block());
        b.resume(exit);
        let read = |(place, ty): (Value, Type)| {
            let is_scalar = place.as_instruction().is_some_and(|it| it.allocated_type() == ty);
            if is_scalar {
                b.load(ty, place, 1)
            } else {
                b.cast(Opcode::Trunc, b.load(stored_type(ty), place, 64), ty)
            }
        };
        (outputs.into_iter().map(read).collect(), copies)
    }

    /// Whether it is a step of an address, which an access does for nothing and vectors do dearly.
    fn is_cheap_to_redo(&self, value: Value) -> bool {
        const MAX_STEPS: usize = 6;
        let is_step = |it: &Value| {
            matches!(it.operator(), Some(Opcode::GetElementPtr | Opcode::SExt | Opcode::ZExt))
        };
        let mut steps = std::iter::successors(Some(value), |it| it.operands().first().copied())
            .take_while(is_step);
        is_step(&value)
            && value.operands().iter().all(|&it| self.is_available(it))
            && steps.nth(MAX_STEPS).is_none()
    }

    /// Holds a vector until the next loop over lanes, or the next match.
    pub fn cell(&self, number: usize) -> Value {
        let mut cells = self.cells.borrow_mut();
        if number == cells.len() {
            let ty = self.types.int(8).array(CELL_BYTES_PER_LANE * u64::from(self.lanes));
            cells.push(self.b.alloca(ty, 64));
        }
        cells[number]
    }
}

/// LLVM packs the lanes of a vector bit by bit, so they are first widened to whole bytes.
fn stored_type(ty: Type) -> Type {
    let widened =
        ty.scalar().int_width().map(|bits| ty.context().int(bits.next_power_of_two().max(8)));
    widened.map_or(ty, |it| ty.with_scalar(it))
}

impl Trip<'_> {
    fn new_cell(&mut self) -> Value {
        self.cells_in_use += 1;
        self.w.cell(self.cells_in_use - 1)
    }

    fn place_in(&self, cell: Value, ty: Type) -> Value {
        self.w.b.gep(stored_type(ty), cell, &[self.lane])
    }

    fn element(&mut self, vector: Value) -> Value {
        if let Some(&known) = self.known.get(&vector) {
            return known;
        }
        let (b, cell, ty) = (self.w.b, self.new_cell(), vector.ty().scalar());
        self.before.store(
            self.before.cast(Opcode::ZExt, vector, stored_type(vector.ty())),
            cell,
            64,
        );
        let element =
            b.cast(Opcode::Trunc, b.load(stored_type(ty), self.place_in(cell, ty), 1), ty);
        self.known.insert(vector, element);
        element
    }

    /// Returns where each part of the value will be after the loop, with its type.
    fn keep(&mut self, value: Value) -> Vec<(Value, Type)> {
        let (b, own) = (self.w.b, self.known[&value]);
        if self.w.shapes.is_uniform(value) {
            let variable = b.alloca(own.ty(), 1);
            b.store(own, variable, 1);
            return vec![(variable, own.ty())];
        }
        let numbers = take_apart(b, own).into_iter().zip(leaf_types(own.ty()));
        let store = |(number, ty): (Value, Type)| {
            let cell = self.new_cell();
            b.store(b.cast(Opcode::ZExt, number, stored_type(ty)), self.place_in(cell, ty), 1);
            (cell, ty.vector(self.w.lanes))
        };
        numbers.map(store).collect()
    }

    fn copy(&mut self, instruction: Instruction) -> Instruction {
        let operands: Vec<Value> =
            instruction.operands().into_iter().map(|it| self.value(it)).collect();
        self.w.b.locate_like(instruction);
        let copy = self.w.b.duplicate(instruction);
        operands.into_iter().enumerate().for_each(|(at, operand)| copy.set_operand(at, operand));
        self.known.insert(instruction.value(), copy.value());
        copy
    }

    /// What the current lane has for a value of the kernel.
    fn value(&mut self, value: Value) -> Value {
        if let Some(&known) = self.known.get(&value) {
            return known;
        }
        let (w, b) = (self.w, self.w.b);
        let again =
            |trip: &mut Self| trip.copy(value.as_instruction().expect("it is computed")).value();
        let own = match (w.shapes.line(value), w.guess(value)) {
            (Some(line), _) if line.is_uniform() => w.first(value),
            (Some(line), None) => {
                let distance = match line.offsets.stride(w.lanes) {
                    Some(stride) => b.mul(b.resize(self.lane, w.distance_type(value.ty())), stride),
                    None => self.element(w.steps(value)),
                };
                w.displace(w.first(value), distance)
            }
            (_, Some(guess)) => match guess.distances {
                Some(distances) => w.displace(w.first(value), self.element(distances)),
                None if guess.origin == value => again(self),
                None => {
                    let number = |it: Value| b.cast(Opcode::PtrToInt, it, w.distance_type(it.ty()));
                    let distance =
                        b.sub(number(self.value(guess.origin)), number(w.first(guess.origin)));
                    w.displace(w.first(value), distance)
                }
            },
            (None, _) if w.shapes.is_index_test(value) || w.is_cheap_to_redo(value) => again(self),
            (None, _) => {
                let numbers: Vec<Value> =
                    w.vectors(value).into_iter().map(|it| self.element(it)).collect();
                put_together(b, value.ty(), &numbers)
            }
        };
        self.known.insert(value, own);
        own
    }
}
