//! Fills.

use super::transfer::{Async, pitched, side_of, timing, volume_of};
use super::{Status, entry};
use crate::core::geometry::{Side, Volume};
use crate::core::handles::Handle;
use crate::core::runtime::stream;
use crate::core::transfer;
use crate::error::{Code, Result};
use hipspv_c_types::*;

fn fill_bytes(to: Side, volume: Volume, value: i32, on: Async) -> Result {
    transfer::fill(&stream(on.unwrap_or(0))?, to, volume, [value as u8], timing(on))
}

fn fill<const N: usize>(address: usize, pattern: [u8; N], count: usize, on: Async) -> Result {
    let size = count.checked_mul(N).ok_or(Code::InvalidValue)?;
    let to = Side::flat(address, size);
    transfer::fill(&stream(on.unwrap_or(0))?, to, Volume::line(size), pattern, timing(on))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemset(to: usize, value: i32, size: usize) -> Status {
    entry(|| fill(to, [value as u8], size, None))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemsetAsync(to: usize, value: i32, size: usize, stream: Handle) -> Status {
    entry(|| fill(to, [value as u8], size, Some(stream)))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemsetD8(to: usize, value: u8, count: usize) -> Status {
    entry(|| fill(to, [value], count, None))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemsetD8Async(to: usize, value: u8, count: usize, stream: Handle) -> Status {
    entry(|| fill(to, [value], count, Some(stream)))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemsetD16(to: usize, value: u16, count: usize) -> Status {
    entry(|| fill(to, value.to_ne_bytes(), count, None))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemsetD16Async(to: usize, value: u16, count: usize, stream: Handle) -> Status {
    entry(|| fill(to, value.to_ne_bytes(), count, Some(stream)))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemsetD32(to: usize, value: i32, count: usize) -> Status {
    entry(|| fill(to, value.to_ne_bytes(), count, None))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemsetD32Async(to: usize, value: i32, count: usize, stream: Handle) -> Status {
    entry(|| fill(to, value.to_ne_bytes(), count, Some(stream)))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemset2D(
    to: usize,
    pitch: usize,
    value: i32,
    width: usize,
    height: usize,
) -> Status {
    entry(|| fill_bytes(pitched(to, pitch)?, Volume::area(width, height), value, None))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemset2DAsync(
    to: usize,
    pitch: usize,
    value: i32,
    width: usize,
    height: usize,
    stream: Handle,
) -> Status {
    entry(|| fill_bytes(pitched(to, pitch)?, Volume::area(width, height), value, Some(stream)))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemset3D(to: hipPitchedPtr, value: i32, extent: hipExtent) -> Status {
    entry(|| fill_bytes(side_of(to), volume_of(extent, 1)?, value, None))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemset3DAsync(
    to: hipPitchedPtr,
    value: i32,
    extent: hipExtent,
    stream: Handle,
) -> Status {
    entry(|| fill_bytes(side_of(to), volume_of(extent, 1)?, value, Some(stream)))
}
