//! Fills.

use super::transfer::{Async, Extent3D, PitchedPointer, pitched, timing};
use super::{Status, entry};
use crate::error::{Code, Result};
use crate::geometry::{Side, Volume};
use crate::handles::Handle;
use crate::runtime::stream;
use crate::transfer;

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
extern "C" fn hipMemset3D(to: PitchedPointer, value: i32, extent: Extent3D) -> Status {
    entry(|| fill_bytes(to.side(), extent.volume(1)?, value, None))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemset3DAsync(
    to: PitchedPointer,
    value: i32,
    extent: Extent3D,
    stream: Handle,
) -> Status {
    entry(|| fill_bytes(to.side(), extent.volume(1)?, value, Some(stream)))
}
