//! Turns fills and copies into loads and stores, as wide as their alignment allows.
//!
//! SPIR-V has only a copy without overlap, which is what a plain `memcpy` stays. For `memset` the
//! producers would make a constant as large as the fill, and for `memmove` a buffer as large as
//! the copy; at a length known only at run time, they go byte by byte.

use hipspv_llvm::{Builder, Call, Module, Opcode, Slot, Space, Type, Value};

use crate::lowering::Lowering;

/// A constant length of up to this many words needs no loop.
const MAX_UNROLLED_WORDS: u64 = 16;
const VECTOR_BYTES: u32 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Fill,
    Copy,
    Move,
}

pub fn run(lowering: &Lowering) {
    align_local_arrays(lowering.module);
    for function in lowering.module.declarations() {
        let (kind, is_inline) = match function.intrinsic_name() {
            Some("llvm.memset" | "llvm.memset.inline") => (Kind::Fill, true),
            Some("llvm.memcpy") => (Kind::Copy, false),
            Some("llvm.memcpy.inline") => (Kind::Copy, true),
            Some("llvm.memmove") => (Kind::Move, true),
            _ => continue,
        };
        for call in function.call_sites() {
            let (length, volatile) = (call.operand(2), !call.operand(3).is_zero());
            // SPIR-V forbids a copy of no bytes.
            if length.is_zero() || length.is_undefined() {
                call.erase();
            } else if is_inline || volatile {
                Transfer::of(call, kind, volatile).build(length);
                call.erase();
            } else if is_one_vector(call) {
                let (builder, ty) = (Builder::before(*call), lowering.types.int(32).vector(4));
                let vector =
                    builder.load(ty, call.operand(1), alignment(call, 1).min(VECTOR_BYTES));
                builder.store(vector, call.operand(0), alignment(call, 0).min(VECTOR_BYTES));
                call.erase();
            }
        }
    }
}

/// Lets drivers read and write several elements at once, as nvcc does.
fn align_local_arrays(module: Module) {
    for variable in module.find(Opcode::Alloca) {
        if module.size_of(variable.allocated_type()) >= VECTOR_BYTES.into() {
            variable.set_alignment(variable.alignment().max(VECTOR_BYTES));
        }
    }
}

fn alignment(call: Call, pointer: usize) -> u32 {
    let stated = call.attributes(Slot::Parameter(pointer)).alignment().unwrap_or(1);
    let variable =
        call.operand(pointer).as_instruction().filter(|it| it.opcode() == Opcode::Alloca);
    variable.map_or(stated, |it| it.alignment().max(stated))
}

/// Assigning a `float4` is such a copy. GPU drivers would split what can be one access each way. A local
/// array is of no account, since it often ends up in registers.
fn is_one_vector(copy: Call) -> bool {
    let is_aligned = |index| alignment(copy, index) >= VECTOR_BYTES;
    let suits =
        |index| is_aligned(index) || copy.operand(index).ty().space() == Some(Space::PRIVATE);
    copy.operand(2).as_u64() == Some(VECTOR_BYTES.into())
        && [0, 1].into_iter().all(suits)
        && [0, 1].into_iter().any(is_aligned)
}

struct Transfer {
    builder: Builder,
    kind: Kind,
    to: Value,
    /// The source, or the byte to fill with.
    from: Value,
    /// In bytes. Both pointers are aligned to it.
    word: u32,
    volatile: bool,
}

impl Transfer {
    fn of(call: Call, kind: Kind, volatile: bool) -> Self {
        let pointers = if kind == Kind::Fill { 0..1 } else { 0..2 };
        let word = pointers.map(|index| alignment(call, index)).fold(8, u32::min);
        let (to, from) = (call.operand(0), call.operand(1));
        Self { builder: Builder::before(*call), kind, to, from, word, volatile }
    }

    fn build(&self, length: Value) {
        let builder = &self.builder;
        let length = builder.resize(length, builder.context().int(64));
        match length.as_u64() {
            Some(bytes) if bytes <= MAX_UNROLLED_WORDS * u64::from(self.word) => {
                self.unrolled(bytes)
            }
            _ => match self.must_go_backwards() {
                Some(backwards) => {
                    let go = |backwards| {
                        self.in_loops(length, backwards);
                        []
                    };
                    builder.if_else(backwards, || go(true), || go(false));
                }
                None => self.in_loops(length, false),
            },
        }
    }

    /// Reads everything before it writes anything, so overlap does no harm.
    fn unrolled(&self, bytes: u64) {
        let (mut pieces, mut offset) = (Vec::new(), 0);
        while offset < bytes {
            let size = self.word.min(1 << (bytes - offset).ilog2());
            let index = self.builder.context().i64(offset / u64::from(size));
            pieces.push((self.read(size, index), size, index));
            offset += u64::from(size);
        }
        pieces.into_iter().for_each(|(value, size, index)| self.write(value, size, index));
    }

    /// `None` if source and destination cannot overlap.
    fn must_go_backwards(&self) -> Option<Value> {
        let (to, from) = (self.to.ty().space()?, self.from.ty().space()?);
        let common = match (self.kind, to, from) {
            (Kind::Copy, ..) | (_, _, Space::CONSTANT) => return None,
            _ if to == from => to,
            (_, Space::GENERIC, _) | (_, _, Space::GENERIC) => Space::GENERIC,
            _ => return None,
        };
        let address = |pointer| self.builder.address_of(self.builder.to_space(pointer, common));
        Some(self.builder.ult(address(self.from), address(self.to)))
    }

    /// Whole words, and the bytes that are left over.
    fn in_loops(&self, length: Value, backwards: bool) {
        let builder = &self.builder;
        let words = builder.lshr(length, self.word.ilog2());
        let mut runs = vec![(self.word, length.ty().zero(), words)];
        if self.word > 1 {
            runs.push((1, builder.and(length, -i64::from(self.word)), length));
        }
        if backwards {
            runs.reverse();
        }
        for (size, start, end) in runs.into_iter().filter(|(_, start, end)| start != end) {
            let last = backwards.then(|| builder.sub(builder.add(start, end), 1));
            builder.for_range(start, end, |step| {
                let index = last.map_or(step, |last| builder.sub(last, step));
                self.write(self.read(size, index), size, index);
            });
        }
    }

    fn element(&self, pointer: Value, size: u32, index: Value) -> (Type, Value) {
        let ty = self.builder.context().int(size * 8);
        (ty, if index.is_zero() { pointer } else { self.builder.gep(ty, pointer, &[index]) })
    }

    /// The source's element `index`, when it is seen as an array of `size`-byte integers.
    fn read(&self, size: u32, index: Value) -> Value {
        let builder = &self.builder;
        if self.kind == Kind::Fill {
            let byte = builder.resize(self.from, builder.context().int(size * 8));
            return if size == 1 { byte } else { builder.mul(byte, 0x0101_0101_0101_0101_u64) };
        }
        let (ty, pointer) = self.element(self.from, size, index);
        let value = builder.load(ty, pointer, size);
        value.as_instruction().expect("a load").set_volatile(self.volatile);
        value
    }

    fn write(&self, value: Value, size: u32, index: Value) {
        let (_, pointer) = self.element(self.to, size, index);
        self.builder.store(value, pointer, size).set_volatile(self.volatile);
    }
}
