//! Masked accesses: each lane touches memory only under a branch on its bit of the mask.

use hipspv_llvm::{Call, Slot, Value};

use super::operation::Operation;
use crate::rewrite::bits::Access;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Addressing {
    /// Lane `i` is element `i`.
    Contiguous,
    /// The active lanes are consecutive elements.
    Compressed,
    /// Each lane has its own pointer.
    Scattered,
}

pub struct Masked {
    loads: bool,
    addressing: Addressing,
    alignment: u32,
    /// The bytes of one lane.
    stride: u64,
    /// Operands. The data is what is stored, or what a load gives for inactive lanes.
    pointer: usize,
    mask: usize,
    data: usize,
}

impl Masked {
    /// `None` for other calls, and for lanes that share their bytes.
    pub fn of(call: Call) -> Option<Self> {
        let (loads, addressing) = match call.intrinsic_name()?.strip_prefix("llvm.masked.")? {
            "load" => (true, Addressing::Contiguous),
            "store" => (false, Addressing::Contiguous),
            "expandload" => (true, Addressing::Compressed),
            "compressstore" => (false, Addressing::Compressed),
            "gather" => (true, Addressing::Scattered),
            "scatter" => (false, Addressing::Scattered),
            _ => return None,
        };
        let (module, last) = (call.function().module(), call.arguments().len() - 1);
        let (pointer, mask, data) = if loads { (0, last - 1, last) } else { (1, last, 0) };
        // Before LLVM 22 the alignment is an argument, where zero means the lane's own.
        let lane = call.operand(data).ty().scalar();
        let alignment = match call.operand(pointer + 1).as_u64() {
            Some(0) => module.alignment_of(lane),
            Some(stated) => stated as u32,
            None => call.attributes(Slot::Parameter(pointer)).alignment().unwrap_or(1),
        };
        let bits = module.bit_size_of(lane);
        (bits.is_multiple_of(8) || addressing == Addressing::Scattered).then_some(Self {
            loads,
            addressing,
            alignment,
            stride: bits / 8,
            pointer,
            mask,
            data,
        })
    }

    /// The lanes of the result, if there is one.
    pub fn split(&self, operation: &Operation) -> Vec<Value> {
        let builder = operation.builder;
        let [mut pointers, mask, data] =
            [self.pointer, self.mask, self.data].map(|index| operation.operand(index));
        let mut loaded = Vec::new();
        for (lane, (active, value)) in mask.into_iter().zip(data).enumerate() {
            let (pointer, alignment, offset) = match self.addressing {
                Addressing::Contiguous => (pointers[0], self.alignment, lane as u64 * self.stride),
                Addressing::Scattered => (pointers[lane], self.alignment, 0),
                Addressing::Compressed => {
                    (pointers[0], self.alignment.min(1 << self.stride.trailing_zeros()), 0)
                }
            };
            let access = Access::new(builder, pointer, alignment);
            if self.loads {
                loaded.extend(builder.if_else(
                    active,
                    || [access.load(offset, value.ty())],
                    || [value],
                ));
            } else {
                builder.if_then(active, || access.store(offset, value));
            }
            if self.addressing == Addressing::Compressed {
                let step = builder.select(active, builder.context().i64(self.stride), 0);
                pointers[0] = builder.offset(pointer, step);
            }
        }
        loaded
    }
}
