//! Reads a texture without an image, through the [`Record`] that its handle points to. The handle
//! is then plain data, and can be kept and chosen in any way. A null one reads zeros.
//!
//! Addressing and filtering follow "Texture Fetching" in the CUDA C++ Programming Guide.

use hipspv_abi::texture::offsets;
use hipspv_llvm::{Builder, Call, FloatPredicate, Opcode, Space, Value};

use super::record::Record;
use crate::rewrite::symbols::helper;

/// CUDA's interpolation weights have eight fractional bits.
const WEIGHT_STEPS: f64 = 256.0;
/// Far outside any texture, and well inside `i32`.
const FARTHEST: f64 = (1 << 30) as f64;

pub fn sample_in_software(call: Call) {
    let builder = Builder::before(*call);
    let (types, position) = (builder.context(), call.operand(1));
    let (bits, is_index) = (types.int(32).vector(4), position.ty().int_width().is_some());
    let name = match position.ty().lanes().unwrap_or(1) {
        _ if is_index => "hipspv.texture.texel".to_owned(),
        dimensions => format!("hipspv.texture.sample{dimensions}d"),
    };
    let ty = bits.function(&[types.pointer(Space::GLOBAL), position.ty()]);
    let function = helper(builder.module(), &name, ty, |b, parameters| {
        let (record, position) = (Record { builder: b, address: parameters[0] }, parameters[1]);
        let read = || {
            if is_index { record.texel(position, types.i32(0)) } else { sample(record, position) }
        };
        let channels = b.if_else(b.ne(b.address_of(record.address), 0), read, || [types.i32(0); 4]);
        let insert = |all, (lane, channel)| b.insert_element(all, channel, types.i32(lane));
        b.ret(Some((0u32..).zip(channels).fold(bits.zero(), insert)));
    });
    let record = builder.to_space(call.operand(0), Space::GLOBAL);
    let texel = builder.call(function, &[record, position]).value();
    call.replace_with(builder.bitcast(texel, call.ty()));
}

/// Where a position lies along one axis.
#[derive(Clone, Copy)]
struct Location {
    first_texel: Value,
    /// That of the next texel, as a `float`.
    weight: Value,
}

/// Uses no built-ins, which a CPU driver calls rather than inlines.
fn locate(record: Record, axis: u32, at: Value, interpolates: Value) -> Location {
    let (b, float, i32) = (record.builder, at.ty(), record.builder.context().int(32));
    let (constant, less) = (|n| float.const_float(n), |x, y| b.fcmp(FloatPredicate::OLT, x, y));
    let (to_int, to_float) =
        (|x| b.cast(Opcode::FPToSI, x, i32), |n| b.cast(Opcode::SIToFP, n, float));
    let is_normalized = b.ne(record.word(offsets::NORMALIZED), 0);
    let at = b.select(is_normalized, b.fmul(at, to_float(record.size(axis))), at);
    let at = b.select(b.fcmp(FloatPredicate::ORD, at, at), at, float.zero());
    let at = b.select(less(at, constant(-FARTHEST)), constant(-FARTHEST), at);
    let at = b.select(less(constant(FARTHEST), at), constant(FARTHEST), at);
    let at = b.select(interpolates, b.fsub(at, constant(0.5)), at);
    let first_texel = b.sub(to_int(at), b.resize(less(at, to_float(to_int(at))), i32));
    let steps = b.fmul(b.fsub(at, to_float(first_texel)), constant(WEIGHT_STEPS));
    let steps = to_int(b.fadd(steps, constant(0.5)));
    Location { first_texel, weight: b.fmul(to_float(steps), constant(1.0 / WEIGHT_STEPS)) }
}

/// `position` is a `float` or two. The texels are read in a loop, to keep the code small.
fn sample(record: Record, position: Value) -> [Value; 4] {
    let (b, types) = (record.builder, record.builder.context());
    let (i32, float) = (types.int(32), types.float());
    let interpolates = b.ne(record.word(offsets::INTERPOLATE), 0);
    let coordinates: Vec<Value> = match position.ty().lanes() {
        Some(lanes) => {
            (0..lanes).map(|axis| b.extract_element(position, types.i32(axis))).collect()
        }
        None => vec![position],
    };
    let locations: Vec<Location> =
        (0..).zip(coordinates).map(|(axis, at)| locate(record, axis, at, interpolates)).collect();
    let corners = b.select(interpolates, i32.const_int(1 << locations.len()), 1);
    let [_, sums @ ..] = b.while_loop(
        [i32.zero(); 5],
        |[corner, ..]| b.ult(corner, corners),
        |[corner, sums @ ..]| {
            let (mut place, mut weight) = ([i32.zero(); 2], float.const_float(1.0));
            for (axis, location) in (0..).zip(&locations) {
                let step = b.and(b.lshr(corner, axis), 1);
                place[axis as usize] = record.bring_inside(axis, b.add(location.first_texel, step));
                let rest = b.fsub(float.const_float(1.0), location.weight);
                weight = b.fmul(weight, b.select(b.eq(step, 0), rest, location.weight));
            }
            let texel = record.texel(place[0], place[1]);
            let [x, y, z, w] = [0, 1, 2, 3].map(|channel| {
                let [sum, value] = [sums, texel].map(|all| b.bitcast(all[channel], float));
                let sum = b.bitcast(b.fadd(sum, b.fmul(value, weight)), i32);
                b.select(interpolates, sum, texel[channel])
            });
            [b.add(corner, 1), x, y, z, w]
        },
    );
    sums
}
