//! A value in memory, and the atomic operations on it.

use hipspv_llvm::{Builder, Instruction, Type, Value};
use hipspv_target::{Callee, Device};

use super::semantics::{self, Order};
use super::{arithmetic, is_unshared};
use crate::rewrite::calls;

pub struct Cell<'a> {
    builder: &'a Builder,
    device: Device,
    atomic: Instruction,
    ty: Type,
    /// The integer type as wide as `ty`.
    bits: Type,
    /// The integer that the device's instructions work on.
    word: Type,
    pointer: Value,
    /// Where the value starts, if it is only part of the word. Devices are little-endian.
    shift: Option<Value>,
}

impl<'a> Cell<'a> {
    pub fn new(builder: &'a Builder, device: Device, atomic: Instruction, ty: Type) -> Self {
        let (types, width) = (builder.context(), builder.module().bit_size_of(ty) as u32);
        let (bits, pointer) = (types.int(width), atomic.accessed_pointer().expect("an access"));
        let mut cell = Self { builder, device, atomic, ty, bits, word: bits, pointer, shift: None };
        if width < 32 && !is_unshared(atomic) {
            let offset = match atomic.alignment() {
                1 | 2 => builder.and(builder.address_of(pointer), 3),
                _ => types.i64(0),
            };
            cell.word = types.int(32);
            cell.pointer = builder.offset(pointer, builder.neg(offset));
            cell.shift = Some(builder.shl(builder.resize(offset, cell.word), 3));
        }
        cell
    }

    pub fn load(&self) -> Value {
        self.value_in(self.load_word(Order::of(self.atomic)))
    }

    pub fn store(&self, value: Value) {
        match self.instruction("store", self.bits) {
            Some(store) => {
                let void = self.builder.context().void();
                self.call(store, void, &[Order::of(self.atomic)], &[self.bits_of(value)])
            }
            None => self.update(|_| value),
        };
    }

    /// Returns the old value, as do the next two.
    pub fn compare_and_swap(&self, expected: Value, new: Value) -> Value {
        if self.instruction("cmpxchg", self.bits).is_some() {
            return self.value_in(self.swap_word(self.bits_of(expected), self.bits_of(new)));
        }
        self.update(|old| self.builder.select(self.builder.eq(old, expected), new, old))
    }

    pub fn modify(&self, operation: &str, operand: Value) -> Value {
        let order = [Order::of(self.atomic)];
        let (native, ty) = match operation {
            "xchg" => (operation, self.bits),
            "fsub" => ("fadd", self.ty),
            _ => (operation, self.ty),
        };
        let Some(instruction) = self.instruction(native, ty) else {
            return self.update(|old| arithmetic::apply(self.builder, operation, old, operand));
        };
        match operation {
            "xchg" => self.value_in(self.call(instruction, ty, &order, &[self.bits_of(operand)])),
            "fsub" => self.call(instruction, ty, &order, &[self.builder.fneg(operand)]),
            _ => self.call(instruction, ty, &order, &[operand]),
        }
    }

    /// Compares bits, so that NaN and signed zeros do not upset the loop.
    fn update(&self, change: impl Fn(Value) -> Value) -> Value {
        let builder = self.builder;
        let changed = |word| self.with_value(word, change(self.value_in(word)));
        let first = self.load_word(Order::default());
        if is_unshared(self.atomic) {
            let store = builder.store(changed(first), self.pointer, self.atomic.alignment());
            store.set_volatile(self.atomic.is_volatile());
            return self.value_in(first);
        }
        let attempt = |[word, _]: [Value; 2]| {
            let seen = self.swap_word(word, changed(word));
            [seen, builder.ne(seen, word)]
        };
        let start = [first, builder.context().bool(true)];
        let [old, _] = builder.while_loop(start, |[_, again]| again, attempt);
        self.value_in(old)
    }

    fn load_word(&self, order: Order) -> Value {
        if let Some(load) = self.instruction("load", self.word) {
            return self.call(load, self.word, &[order], &[]);
        }
        let word = self.builder.load(self.word, self.pointer, self.atomic.alignment());
        word.as_instruction().expect("a load").set_volatile(self.atomic.is_volatile());
        word
    }

    fn swap_word(&self, expected: Value, new: Value) -> Value {
        let swap = self.instruction("cmpxchg", self.word).expect("`is_possible` has checked");
        let order = Order::of(self.atomic);
        self.call(swap, self.word, &[order, order.on_failure()], &[new, expected])
    }

    fn instruction(&self, operation: &str, ty: Type) -> Option<&'static Callee> {
        let native = self.device.atomic(operation, calls::described(ty)?).ok();
        native.filter(|_| !is_unshared(self.atomic))
    }

    fn call(&self, callee: &Callee, result: Type, orders: &[Order], values: &[Value]) -> Value {
        let types = self.builder.context();
        let scope = types.i32(semantics::scope(self.device, self.atomic));
        let orders: Vec<Value> = orders.iter().map(|order| types.i32(order.bits())).collect();
        let arguments = [&[self.pointer, scope], &orders[..], values].concat();
        calls::call(self.builder, callee, result, &arguments)
    }

    fn bits_of(&self, value: Value) -> Value {
        match self.ty.space() {
            Some(_) => self.builder.address_of(value),
            None => self.builder.bitcast(value, self.bits),
        }
    }

    fn value_in(&self, word: Value) -> Value {
        let builder = self.builder;
        let bits = builder.resize(self.shift.map_or(word, |by| builder.lshr(word, by)), self.bits);
        match self.ty.space() {
            Some(space) => builder.pointer_to(bits, space),
            None => builder.bitcast(bits, self.ty),
        }
    }

    /// `word` with `value` in place of the old one.
    fn with_value(&self, word: Value, value: Value) -> Value {
        let (builder, bits) = (self.builder, self.bits_of(value));
        let Some(shift) = self.shift else { return bits };
        let placed = |part| builder.shl(builder.resize(part, self.word), shift);
        builder.or(builder.and(word, builder.not(placed(self.bits.const_int(-1)))), placed(bits))
    }
}
