//! Reads a texture's [record](hipspv_abi::texture), and the texels that it describes.

use hipspv_abi::texture::{Addressing, ChannelKind, offsets};
use hipspv_llvm::{Builder, FloatPredicate, Opcode, Space, Value};

#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub builder: &'a Builder,
    pub address: Value,
}

impl Record<'_> {
    pub fn word(self, offset: u64) -> Value {
        let b = self.builder;
        b.load(b.context().int(32), b.offset(self.address, offset), 4)
    }

    fn double_word(self, offset: u64) -> Value {
        let b = self.builder;
        b.load(b.context().int(64), b.offset(self.address, offset), 8)
    }

    /// In texels, along axis 0 or 1.
    pub fn size(self, axis: u32) -> Value {
        self.word(offsets::SIZES + 4 * u64::from(axis))
    }

    /// Applies an axis's addressing mode. The result is outside only for a border.
    pub fn bring_inside(self, axis: u32, index: Value) -> Value {
        let (b, size) = (self.builder, self.size(axis));
        let modulo = |period| b.urem(b.add(b.binary(Opcode::SRem, index, period), period), period);
        let modes = [Addressing::Wrap, Addressing::Mirror, Addressing::Clamp, Addressing::Border];
        let from_outside = || {
            let mode = self.word(offsets::ADDRESSING + 4 * u64::from(axis));
            let addressed = b.choose(mode, &modes.map(|mode| mode as u64), |arm| {
                Some(match modes[arm] {
                    Addressing::Wrap => modulo(size),
                    Addressing::Mirror => {
                        let period = b.add(size, size);
                        let phase = modulo(period);
                        b.select(b.ult(phase, size), phase, b.sub(b.sub(period, 1), phase))
                    }
                    Addressing::Clamp => {
                        b.select(b.slt(index, 0), size.ty().zero(), b.sub(size, 1))
                    }
                    Addressing::Border => index,
                })
            });
            [addressed.expect("every mode gives an index")]
        };
        b.if_else(b.ult(index, size), || [index], from_outside)[0]
    }

    /// The bits of four channels, each widened to an `i32` or a `float`. All are zero outside.
    pub fn texel(self, x: Value, y: Value) -> [Value; 4] {
        let b = self.builder;
        let (i32, i64) = (b.context().int(32), b.context().int(64));
        let read = || {
            let (channels, bytes) =
                (self.word(offsets::CHANNELS), self.word(offsets::CHANNEL_BYTES));
            let row = b.mul(b.resize(y, i64), self.double_word(offsets::PITCH));
            let column = b.mul(b.resize(x, i64), b.resize(b.mul(channels, bytes), i64));
            let data = b.pointer_to(self.double_word(offsets::ADDRESS), Space::GLOBAL);
            let start = b.offset(data, b.add(row, column));
            // A missing channel reads another again, which spares a branch.
            let load = |bytes: u32| {
                [0, 1, 2, 3].map(|channel| {
                    let offset = b.mul(b.and(b.sub(channels, 1), channel), bytes);
                    let at = b.offset(start, b.resize(offset, i64));
                    b.resize(b.load(b.context().int(8 * bytes), at, bytes), i32)
                })
            };
            let narrow = || self.widen(b.if_else(b.eq(bytes, 1), || load(1), || load(2)), bytes);
            let all = b.if_else(b.eq(bytes, 4), || load(4), narrow);
            [0, 1, 2, 3].map(|channel| {
                b.select(b.ult(i32.const_int(channel), channels), all[channel as usize], 0)
            })
        };
        let is_inside = b.and(b.ult(x, self.size(0)), b.ult(y, self.size(1)));
        b.if_else(is_inside, read, || [i32.zero(); 4])
    }

    /// For channels of one or two bytes.
    fn widen(self, raw: [Value; 4], bytes: Value) -> [Value; 4] {
        let (b, kind) = (self.builder, self.word(offsets::CHANNEL_KIND));
        let (i32, float) = (bytes.ty(), b.context().float());
        let is = |wanted: ChannelKind| b.eq(kind, wanted as u32);
        let integers = || {
            let is_signed = b.or(is(ChannelKind::Signed), is(ChannelKind::NormalizedSigned));
            let spare_bits = b.sub(i32.const_int(32), b.shl(bytes, 3));
            let sign_bits = b.select(is_signed, spare_bits, 0);
            let numbers = raw.map(|raw| b.ashr(b.shl(raw, sign_bits), sign_bits));
            let fractions = || {
                let largest =
                    b.lshr(i32.const_int(-1), b.add(spare_bits, b.resize(is_signed, i32)));
                let largest = b.cast(Opcode::SIToFP, largest, float);
                numbers.map(|number| {
                    let ratio =
                        b.binary(Opcode::FDiv, b.cast(Opcode::SIToFP, number, float), largest);
                    let least = float.const_float(-1.0);
                    let is_less = b.fcmp(FloatPredicate::OLT, ratio, least);
                    b.bitcast(b.select(is_less, least, ratio), i32)
                })
            };
            let is_normalized =
                b.or(is(ChannelKind::NormalizedSigned), is(ChannelKind::NormalizedUnsigned));
            b.if_else(is_normalized, fractions, || numbers)
        };
        b.if_else(is(ChannelKind::Float), || raw.map(|half| widen_half(b, half)), integers)
    }
}

/// Works on bits, since the device may have no `half`.
fn widen_half(b: &Builder, half: Value) -> Value {
    let (i32, float, magnitude) = (half.ty(), b.context().float(), b.and(half, 0x7FFF));
    let subnormal =
        b.fmul(b.cast(Opcode::UIToFP, magnitude, float), float.const_float(2f64.powi(-24)));
    let rebias = b.select(b.ult(magnitude, 0x7C00), i32.const_int(127 - 15), 255 - 31);
    let normal = b.add(b.shl(magnitude, 13), b.shl(rebias, 23));
    let unsigned = b.select(b.ult(magnitude, 0x400), b.bitcast(subnormal, i32), normal);
    b.or(unsigned, b.shl(b.and(half, 0x8000), 16))
}
