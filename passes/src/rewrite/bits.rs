//! Strings of bits held in several integers, least significant first: regrouping them, and moving
//! them to and from memory.

use hipspv_llvm::{Builder, Instruction, Type, Value};

/// The low `bits` of an integer whose other bits are zero.
#[derive(Clone, Copy)]
pub struct Piece {
    pub value: Value,
    pub bits: u32,
}

/// The type of a piece to make, and how many bits it takes.
pub type Shape = (Type, u32);

pub fn width(value: Value) -> u32 {
    value.ty().int_width().expect("an integer")
}

/// Clears all but the low `bits`, which are at most 64 unless they are all.
pub fn keep_low(builder: &Builder, value: Value, bits: u32) -> Value {
    if bits >= width(value) { value } else { builder.and(value, (1u64 << bits) - 1) }
}

/// `or`, left out when an operand is the constant zero.
pub fn merge(builder: &Builder, left: Value, right: Value) -> Value {
    match (left.is_zero(), right.is_zero()) {
        (true, _) => right,
        (_, true) => left,
        _ => builder.or(left, right),
    }
}

/// Cuts the bits of `pieces`, without the first `skip` and continued by zeros, into `shapes`. Each
/// result depends only on the pieces that it overlaps, so poison does not spread.
pub fn regroup(builder: &Builder, pieces: &[Piece], skip: u32, shapes: &[Shape]) -> Vec<Value> {
    let (mut rest, mut used) = (pieces, skip);
    let take = |&(ty, bits): &Shape| {
        let (mut result, mut filled) = (ty.zero(), 0);
        while let Some(piece) = rest.first().filter(|_| filled < bits) {
            if used >= piece.bits {
                (rest, used) = (&rest[1..], used - piece.bits);
                continue;
            }
            let count = (piece.bits - used).min(bits - filled);
            if !piece.value.is_zero() {
                let low = if used == 0 { piece.value } else { builder.lshr(piece.value, used) };
                let low = builder.resize(low, ty);
                let mut placed = if filled == 0 { low } else { builder.shl(low, filled) };
                if used + count < piece.bits {
                    placed = keep_low(builder, placed, bits);
                }
                result = merge(builder, result, placed);
            }
            (used, filled) = (used + count, filled + count);
        }
        result
    };
    shapes.iter().map(take).collect()
}

/// The shape of the integer that holds all the bits of a number of type `ty`.
pub fn shape_of(builder: &Builder, ty: Type) -> Shape {
    let bits = builder.module().bit_size_of(ty) as u32;
    (builder.context().int(bits), bits)
}

/// All the bits of an integer or a floating-point number.
pub fn piece_of(builder: &Builder, number: Value) -> Piece {
    let (ty, bits) = shape_of(builder, number.ty());
    Piece { value: builder.bitcast(number, ty), bits }
}

/// `pieces` as `count` numbers of type `ty`.
pub fn to_numbers(builder: &Builder, pieces: &[Piece], ty: Type, count: u32) -> Vec<Value> {
    let shapes = vec![shape_of(builder, ty); count as usize];
    regroup(builder, pieces, 0, &shapes).into_iter().map(|bits| builder.bitcast(bits, ty)).collect()
}

/// The memory that a load or a store accesses, to be accessed in parts.
pub struct Access<'a> {
    builder: &'a Builder,
    pointer: Value,
    alignment: u32,
    volatile: bool,
}

impl<'a> Access<'a> {
    pub fn new(builder: &'a Builder, pointer: Value, alignment: u32) -> Self {
        Self { builder, pointer, alignment, volatile: false }
    }

    pub fn like(builder: &'a Builder, original: Instruction) -> Self {
        let pointer = original.accessed_pointer().expect("a load or a store");
        Self { builder, pointer, alignment: original.alignment(), volatile: original.is_volatile() }
    }

    fn place(&self, offset: u64) -> (Value, u32) {
        let alignment = 1 << (offset | u64::from(self.alignment)).trailing_zeros();
        (self.builder.offset(self.pointer, offset), alignment)
    }

    pub fn load(&self, offset: u64, ty: Type) -> Value {
        let (pointer, alignment) = self.place(offset);
        let load = self.builder.load(ty, pointer, alignment);
        load.as_instruction().expect("a load never folds").set_volatile(self.volatile);
        load
    }

    pub fn store(&self, offset: u64, value: Value) {
        let (pointer, alignment) = self.place(offset);
        self.builder.store(value, pointer, alignment).set_volatile(self.volatile);
    }

    /// The fewest native integers that cover exactly the bytes that hold `bits`, with offsets.
    fn chunks(&self, bits: u32) -> Vec<(u64, Shape)> {
        let (mut chunks, mut offset, bytes) = (Vec::new(), 0, bits.div_ceil(8));
        while offset < bytes {
            let size = 1 << (bytes - offset).min(8).ilog2();
            chunks.push((offset.into(), (self.builder.context().int(8 * size), 8 * size)));
            offset += size;
        }
        chunks
    }

    /// Reads `bits`, and whatever else shares their last byte.
    pub fn load_bits(&self, bits: u32) -> Vec<Piece> {
        let load = |(offset, (ty, bits))| Piece { value: self.load(offset, ty), bits };
        self.chunks(bits).into_iter().map(load).collect()
    }

    pub fn store_bits(&self, pieces: &[Piece]) {
        let bits = pieces.iter().map(|piece| piece.bits).sum();
        let (offsets, shapes): (Vec<u64>, Vec<Shape>) = self.chunks(bits).into_iter().unzip();
        for (offset, chunk) in offsets.into_iter().zip(regroup(self.builder, pieces, 0, &shapes)) {
            self.store(offset, chunk);
        }
    }
}
