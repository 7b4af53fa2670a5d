//! Writes the function that runs a kernel for several lanes at once.
//!
//! A value with a [`Line`](super::line::Line) is held as its first lane's. Any other is one vector
//! for each number in it. The active lanes are the bits of an integer, and no code runs for none.

mod accesses;
mod arithmetic;
mod atomics;
mod checks;
mod control;
mod gathers;
mod groups;
mod lanes;
mod lines;
mod masks;
mod runs;
mod values;
mod warps;

use std::cell::{Cell, RefCell};

use hipspv_abi::native::{Fit, Form};
use hipspv_llvm::{Builder, Context, Function, Instruction, Linkage, Opcode, Slot, Value};

pub use self::accesses::concatenate;
use self::lines::Guess;
use super::shapes::Shapes;
use crate::cpu::forms;
use crate::cpu::order::Order;
use crate::{Map, Set};

struct Widener<'a> {
    b: &'a Builder,
    types: Context,
    lanes: u32,
    shapes: &'a Shapes,
    /// The accesses to local arrays in which the lanes' elements alternate.
    interleaved: &'a Set<Instruction>,
    /// What stands for each value of the kernel.
    parts: RefCell<Map<Value, Vec<Value>>>,
    guesses: RefCell<Map<Value, Guess>>,
    /// The costly vectors of guesses that have been computed on the way to here.
    remembered: RefCell<Map<Value, Value>>,
    /// Room for one vector each, through which single lanes are read and written.
    cells: RefCell<Vec<Value>>,
    /// The kernel has so few scattered stores that each lane can have its own instruction.
    unrolls_stores: bool,
    mask: Cell<Value>,
    prefetches_left: Cell<u32>,
}

/// A kernel with more accesses has those that matter first, or keeps the processor busy anyway.
const MAX_PREFETCHES: u32 = 16;
const MAX_UNROLLED_STORES: usize = 8;

/// How often the first of two paths is taken.
#[derive(Clone, Copy)]
enum Odds {
    Rarely,
    Mostly,
}

pub fn function(
    kernel: Function,
    form: Form,
    order: &Order,
    shapes: &Shapes,
    interleaved: &Set<Instruction>,
) -> Function {
    let function = kernel.module().add_function("", kernel.value_type());
    function.set_linkage(Linkage::External);
    function.attributes(Slot::Function).add("nounwind");
    function.take_debug_info(kernel);
    let b = &Builder::at_end(function.append_block("entry"));
    let parameters = kernel.parameters().into_iter().zip(function.parameters());
    let mut widener = Widener {
        b,
        types: kernel.context(),
        lanes: form.lanes,
        shapes,
        interleaved,
        parts: RefCell::new(parameters.map(|(old, new)| (old, vec![new])).collect()),
        guesses: RefCell::default(),
        remembered: RefCell::default(),
        cells: RefCell::default(),
        unrolls_stores: false,
        mask: Cell::new(present_lanes(b, form)),
        prefetches_left: Cell::new(MAX_PREFETCHES),
    };
    let scattered = kernel.find(Opcode::Store).into_iter().filter(|&it| widener.is_scattered(it));
    widener.unrolls_stores = scattered.count() <= MAX_UNROLLED_STORES;
    control::write(&widener, order);
    function.remove_unreachable_blocks();
    function
}

/// The end of a row or of the block may leave some without a thread.
fn present_lanes(b: &Builder, form: Form) -> Value {
    let (function, ty) = (b.function(), b.context().int(form.lanes));
    let end = match form.fit {
        Fit::WholeRows => return ty.const_int(-1),
        Fit::Linear => forms::threads_in_block(b),
        Fit::AnyRows | Fit::OneRowOrWhole => function.parameter(forms::WIDTH),
    };
    let left = b.sub(end, function.parameter(forms::INDICES[0]));
    let count = b.intrinsic("llvm.umin", left.ty(), &[left, left.ty().const_int(form.lanes)]);
    let long = b.context().int(64);
    b.resize(b.not(b.shl(long.const_int(-1), b.resize(count, long))), ty)
}

impl Widener<'_> {
    /// Returns the values of the path that was taken.
    fn either(
        &self,
        condition: Value,
        odds: Odds,
        then: impl FnOnce() -> Vec<Value>,
        otherwise: impl FnOnce() -> Vec<Value>,
    ) -> Vec<Value> {
        let b = self.b;
        match condition.as_u64() {
            Some(0) => return otherwise(),
            Some(_) => return then(),
            None => {}
        }
        let join = b.cut();
        let second = b.block().new_block_after("");
        let first = b.block().new_block_after("");
        let weights = match odds {
            Odds::Rarely => [1, 200],
            Odds::Mostly => [20, 1],
        };
        b.branch_if(condition, first, second).set_branch_weights(weights);
        let known = self.remembered.borrow().len();
        let finish = |values: Vec<Value>| {
            self.remembered.borrow_mut().truncate(known);
            (values, b.branch(join).block())
        };
        b.move_to_end(first);
        let (these, from_first) = finish(then());
        b.move_to_end(second);
        let (those, from_second) = finish(otherwise());
        b.resume(join);
        let merge = |(x, y)| if x == y { x } else { b.merge(&[(x, from_first), (y, from_second)]) };
        these.into_iter().zip(those).map(merge).collect()
    }

    fn with_mask<T>(&self, mask: Value, work: impl FnOnce() -> T) -> T {
        let outer = self.mask.replace(mask);
        let result = work();
        self.mask.set(outer);
        result
    }

    fn all_lanes(&self) -> Value {
        self.types.int(self.lanes).const_int(-1)
    }

    fn is_full(&self) -> bool {
        self.mask.get() == self.all_lanes()
    }
}
