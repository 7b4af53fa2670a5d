//! The shared memory through which a rewritten kernel's threads talk.

use std::cell::OnceCell;

use hipspv_llvm::{Builder, Linkage, Operand, Space, Type, Value, Variable};

use crate::lowering::Lowering;
use crate::rewrite::threads::Place;

/// CUDA's limit for a block.
const MAX_THREADS: u64 = 1024;

/// An array that is made when it is first used.
pub struct Array {
    name: &'static str,
    element: Type,
    length: u64,
    variable: OnceCell<Variable>,
}

impl Array {
    pub fn new(name: &'static str, element: Type, length: u64) -> Self {
        Self { name, element, length, variable: OnceCell::new() }
    }

    pub fn address(&self, builder: &Builder, index: impl Operand) -> Value {
        let (types, ty) = (builder.context(), self.element.array(self.length));
        let variable = self.variable.get_or_init(|| {
            let variable = builder.module().add_variable(self.name, ty, Space::LOCAL);
            variable.set_initializer(ty.poison());
            variable.set_linkage(Linkage::Internal);
            variable.set_alignment(self.alignment(builder));
            variable
        });
        let index = builder.resize_signed(index.of_type(types.int(32)), types.int(64));
        builder.gep(ty, variable.value(), &[types.i64(0), index])
    }

    pub fn get(&self, builder: &Builder, index: impl Operand) -> Value {
        builder.load(self.element, self.address(builder, index), self.alignment(builder))
    }

    pub fn set(&self, builder: &Builder, index: impl Operand, value: impl Operand) {
        let address = self.address(builder, index);
        builder.store(value.of_type(self.element), address, self.alignment(builder));
    }

    fn alignment(&self, builder: &Builder) -> u32 {
        builder.module().alignment_of(self.element)
    }
}

pub struct Memory<'a> {
    pub lowering: &'a Lowering<'a>,
    pub place: Place,
    /// An integer with a bit for each lane, and at least 32.
    pub mask_type: Type,
    /// What each thread waits for.
    pub requests: Array,
    /// The word that each thread offers.
    pub words: Array,
    /// The lanes that each thread waits for, and then its answer.
    pub masks: Array,
    /// The sum of a vote of the whole block.
    pub tally: Array,
}

impl<'a> Memory<'a> {
    pub fn new(lowering: &'a Lowering<'a>, place: Place) -> Self {
        let int = lowering.types.int(32);
        let mask_type = lowering.types.int(lowering.options.warp_size.max(32));
        Self {
            lowering,
            place,
            mask_type,
            requests: Array::new("hipspv.requests", int, MAX_THREADS),
            words: Array::new("hipspv.words", int, MAX_THREADS),
            masks: Array::new("hipspv.masks", mask_type, MAX_THREADS),
            tally: Array::new("hipspv.tally", int, 1),
        }
    }

    /// The mask of the lanes in this warp whose thread passes `test`.
    pub fn lanes_where(&self, builder: &Builder, test: impl FnOnce(Value) -> Value) -> Value {
        let start = [builder.context().i32(0), self.mask_type.zero()];
        let is_lane = |[lane, _]: [Value; 2]| builder.ult(lane, self.place.lanes);
        let [_, mask] = builder.while_loop(start, is_lane, |[lane, mask]| {
            let passes = test(builder.add(self.place.first_thread, lane));
            let [passes, shift] = [passes, lane].map(|v| builder.resize(v, self.mask_type));
            [builder.add(lane, 1), builder.or(mask, builder.shl(passes, shift))]
        });
        mask
    }
}
