//! Reads a texture without an image, through the [record](hipspv_abi::texture) that its handle
//! points to. The handle is then plain data, and can be kept and chosen in any way.
//!
//! Addressing and filtering follow "Texture Fetching" in the CUDA C++ Programming Guide.

use hipspv_abi::texture::{Addressing, ChannelKind, offsets};
use hipspv_llvm::{Builder, Call, FloatPredicate, Function, Module, Opcode, Space, Type, Value};

use crate::rewrite::symbols::helper;

/// CUDA's interpolation weights have eight fractional bits.
const WEIGHT_STEPS: f64 = 256.0;
/// Far outside any texture, and well inside `i32`.
const FARTHEST: f64 = (1 << 30) as f64;

pub fn sample_in_software(call: Call) {
    let builder = Builder::before(*call);
    let (module, types) = (builder.module(), builder.context());
    let record = builder.to_space(call.operand(0), Space::GLOBAL);
    let position = call.operand(1);
    let bits = if position.ty().int_width().is_some() {
        builder.call(texel_function(module), &[record, position, types.i32(0)])
    } else {
        builder.call(sample_function(module, position.ty()), &[record, position])
    };
    call.replace_with(builder.bitcast(bits.value(), call.ty()));
}

struct Record<'a>(&'a Builder, Value);

impl Record<'_> {
    fn word(&self, offset: u64) -> Value {
        self.0.load(self.0.context().int(32), self.0.offset(self.1, offset), 4)
    }

    fn double_word(&self, offset: u64) -> Value {
        self.0.load(self.0.context().int(64), self.0.offset(self.1, offset), 8)
    }

    /// Applies the addressing mode of axis 0 or 1. The result is outside only for a border.
    fn address(&self, axis: u64, index: Value) -> Value {
        let (b, size) = (self.0, self.word(offsets::SIZES + 4 * axis));
        let modulo = |period| b.urem(b.add(b.binary(Opcode::SRem, index, period), period), period);
        let modes = [Addressing::Wrap, Addressing::Mirror, Addressing::Clamp, Addressing::Border];
        let mode = self.word(offsets::ADDRESSING + 4 * axis);
        let addressed = b.choose(mode, &modes.map(|mode| mode as u64), |arm| {
            Some(match modes[arm] {
                Addressing::Wrap => modulo(size),
                Addressing::Mirror => {
                    let period = b.add(size, size);
                    let phase = modulo(period);
                    b.select(b.ult(phase, size), phase, b.sub(b.sub(period, 1), phase))
                }
                Addressing::Clamp => {
                    let below_end = b.select(b.slt(index, size), index, b.sub(size, 1));
                    b.select(b.slt(index, 0), index.ty().zero(), below_end)
                }
                Addressing::Border => index,
            })
        });
        addressed.expect("every mode gives an index")
    }

    /// The bits of one channel, widened to an `i32` or a `float`.
    fn channel(&self, at: Value) -> Value {
        let (b, bytes) = (self.0, self.word(offsets::CHANNEL_BYTES));
        let (i32, float) = (bytes.ty(), b.context().float());
        let raw = b.choose(bytes, &[1, 2, 4], |arm| {
            Some(b.resize(b.load(b.context().int(8 << arm), at, 1 << arm), i32))
        });
        let raw = raw.expect("every size gives a value");
        let spare_bits = b.sub(i32.const_int(32), b.shl(bytes, 3));
        let signed = b.ashr(b.shl(raw, spare_bits), spare_bits);
        let fraction = |number, largest: i64| {
            let largest = b.cast(Opcode::UIToFP, b.lshr(i32.const_int(largest), spare_bits), float);
            let ratio = b.binary(Opcode::FDiv, b.cast(Opcode::SIToFP, number, float), largest);
            b.bitcast(b.intrinsic("llvm.maxnum", float, &[ratio, float.const_float(-1.0)]), i32)
        };
        let kinds = ChannelKind::ALL;
        let value = b.choose(self.word(offsets::CHANNEL_KIND), &kinds.map(|k| k as u64), |arm| {
            Some(match kinds[arm] {
                ChannelKind::Signed => signed,
                ChannelKind::Unsigned => raw,
                ChannelKind::Float => b.select(b.eq(bytes, 2), widen_half(b, raw), raw),
                ChannelKind::NormalizedSigned => fraction(signed, 0x7FFF_FFFF),
                ChannelKind::NormalizedUnsigned => fraction(raw, 0xFFFF_FFFF),
            })
        });
        value.expect("every kind gives a value")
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

/// `<4 x i32> (record, i32 x, i32 y)`
fn texel_function(module: Module) -> Function {
    let types = module.context();
    let (i32, i64) = (types.int(32), types.int(64));
    let ty = i32.vector(4).function(&[types.pointer(Space::GLOBAL), i32, i32]);
    helper(module, "hipspv.texture.texel", ty, |b, parameters| {
        let record = Record(b, parameters[0]);
        let (x, y) = (record.address(0, parameters[1]), record.address(1, parameters[2]));
        let (width, height) = (record.word(offsets::SIZES), record.word(offsets::SIZES + 4));
        let channels = record.word(offsets::CHANNELS);
        let inside = b.select(b.and(b.ult(x, width), b.ult(y, height)), channels, 0);
        let [_, texel] = b.while_loop(
            [i32.zero(), ty.return_type().zero()],
            |[channel, _]| b.ult(channel, inside),
            |[channel, texel]| {
                let wide = |value| b.resize(value, i64);
                let column = b.add(b.mul(wide(x), wide(channels)), wide(channel));
                let row = b.mul(wide(y), record.double_word(offsets::PITCH));
                let offset = b.add(row, b.mul(column, wide(record.word(offsets::CHANNEL_BYTES))));
                let data = b.pointer_to(record.double_word(offsets::ADDRESS), Space::GLOBAL);
                let value = record.channel(b.offset(data, offset));
                [b.add(channel, 1), b.insert_element(texel, value, channel)]
            },
        );
        b.ret(Some(texel));
    })
}

/// `<4 x i32> (record, float or <2 x float> position)`
fn sample_function(module: Module, position: Type) -> Function {
    let (types, dimensions) = (module.context(), position.lanes().unwrap_or(1));
    let (i32, float) = (types.int(32), types.float());
    let ty = i32.vector(4).function(&[types.pointer(Space::GLOBAL), position]);
    helper(module, &format!("hipspv.texture.sample{dimensions}d"), ty, |b, parameters| {
        let (record, position) = (Record(b, parameters[0]), parameters[1]);
        let (constant, floor) =
            (|n| float.const_float(n), |x| b.intrinsic("llvm.floor", float, &[x]));
        let interpolates = b.ne(record.word(offsets::INTERPOLATE), 0);
        // The index of the first texel on an axis, and the weight of the second.
        let locate = |axis: u32| {
            let at = if dimensions == 1 {
                position
            } else {
                b.extract_element(position, types.i32(axis))
            };
            let size =
                b.cast(Opcode::UIToFP, record.word(offsets::SIZES + 4 * u64::from(axis)), float);
            let at = b.select(b.ne(record.word(offsets::NORMALIZED), 0), b.fmul(at, size), at);
            let at = b.select(b.fcmp(FloatPredicate::ORD, at, at), at, float.zero());
            let at = b.intrinsic("llvm.maxnum", float, &[at, constant(-FARTHEST)]);
            let at = b.intrinsic("llvm.minnum", float, &[at, constant(FARTHEST)]);
            let at = b.select(interpolates, b.fsub(at, constant(0.5)), at);
            let steps =
                floor(b.fadd(b.fmul(b.fsub(at, floor(at)), constant(WEIGHT_STEPS)), constant(0.5)));
            (b.cast(Opcode::FPToSI, floor(at), i32), b.fmul(steps, constant(1.0 / WEIGHT_STEPS)))
        };
        let ((x, across), down) = (locate(0), (dimensions == 2).then(|| locate(1)));
        let y = down.map_or(i32.zero(), |(y, _)| y);
        let texel = |x, y| b.call(texel_function(module), &[record.1, x, y]).value();
        let mix = |first, second, weight| {
            let channels = float.vector(4);
            let spread = |weight| {
                (0..4).fold(channels.zero(), |all, lane| {
                    b.insert_element(all, weight, types.i32(lane))
                })
            };
            let first = b.fmul(b.bitcast(first, channels), spread(b.fsub(constant(1.0), weight)));
            b.bitcast(
                b.fadd(first, b.fmul(b.bitcast(second, channels), spread(weight))),
                ty.return_type(),
            )
        };
        let row = |y| mix(texel(x, y), texel(b.add(x, 1), y), across);
        let filtered =
            || [down.map_or_else(|| row(y), |(_, weight)| mix(row(y), row(b.add(y, 1)), weight))];
        let [result] = b.if_else(interpolates, filtered, || [texel(x, y)]);
        b.ret(Some(result));
    })
}
