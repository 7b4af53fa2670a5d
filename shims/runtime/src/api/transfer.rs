//! Copies of bytes and of rows.

use super::{Status, entry};
use crate::core::geometry::{Side, Volume};
use crate::core::handles::Handle;
use crate::core::memory::MAX_PITCH;
use crate::core::runtime::stream;
use crate::core::transfer::{self, Direction, Timing};
use crate::error::{Code, Result};
use hipspv_c_types::*;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct CopyKind(pub hipMemcpyKind);

impl CopyKind {
    const HOST_TO_HOST: Self = Self(hipMemcpyHostToHost);
    pub const HOST_TO_DEVICE: Self = Self(hipMemcpyHostToDevice);
    pub const DEVICE_TO_HOST: Self = Self(hipMemcpyDeviceToHost);
    pub const DEVICE_TO_DEVICE: Self = Self(hipMemcpyDeviceToDevice);
    const DEFAULT: Self = Self(hipMemcpyDefault);
    /// Asks AMD's devices to use a copy engine.
    const DEVICE_TO_DEVICE_NO_CU: Self = Self(hipMemcpyDeviceToDeviceNoCU);

    pub fn between(from_device: bool, to_device: bool) -> Self {
        Self(2 * u32::from(from_device) + u32::from(to_device))
    }

    fn direction(self) -> Result<Direction> {
        let (from_device, to_device) = match self {
            Self::HOST_TO_HOST | Self::DEFAULT => (false, false),
            Self::HOST_TO_DEVICE => (false, true),
            Self::DEVICE_TO_HOST => (true, false),
            Self::DEVICE_TO_DEVICE | Self::DEVICE_TO_DEVICE_NO_CU => (true, true),
            _ => return Err(Code::InvalidMemcpyDirection.into()),
        };
        Ok(Direction { to_device, from_device })
    }

    /// For a copy whose target can only be on the device.
    pub fn towards_device(self) -> Result<Self> {
        Code::InvalidMemcpyDirection
            .unless(self == Self::DEFAULT || self.direction()?.to_device)
            .map(|()| self)
    }

    /// For a copy whose source can only be on the device.
    pub fn out_of_device(self) -> Result<Self> {
        Code::InvalidMemcpyDirection
            .unless(self == Self::DEFAULT || self.direction()?.from_device)
            .map(|()| self)
    }
}

/// The stream of an asynchronous call. A synchronous one has none, and uses the null stream.
pub type Async = Option<Handle>;

pub fn timing(on: Async) -> Timing {
    on.map_or(Timing::Synchronous, |_| Timing::Asynchronous)
}

pub fn volume_of(extent: hipExtent, element_size: usize) -> Result<Volume> {
    let width = extent.width.checked_mul(element_size).ok_or(Code::InvalidValue)?;
    Ok(Volume { width, height: extent.height, depth: extent.depth })
}

pub fn side_of(pointer: hipPitchedPtr) -> Side {
    Side { slice_rows: pointer.ysize, ..Side::flat(pointer.ptr as usize, pointer.pitch) }
}

/// Rows of the program's, whose pitch is limited.
pub fn pitched(address: usize, pitch: usize) -> Result<Side> {
    Code::InvalidValue.unless(pitch <= MAX_PITCH).map(|()| Side::flat(address, pitch))
}

pub fn copy_volume(to: Side, from: Side, volume: Volume, kind: CopyKind, on: Async) -> Result {
    let stream = stream(on.unwrap_or(0))?;
    // SAFETY: host memory is valid under the API's contract.
    unsafe { transfer::copy(&stream, [to, from], volume, kind.direction()?, timing(on)) }
}

pub fn copy(to: usize, from: usize, size: usize, kind: CopyKind, on: Async) -> Result {
    copy_volume(Side::flat(to, size), Side::flat(from, size), Volume::line(size), kind, on)
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpy(to: usize, from: usize, size: usize, kind: CopyKind) -> Status {
    entry(|| copy(to, from, size, kind, None))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyAsync(
    to: usize,
    from: usize,
    size: usize,
    kind: CopyKind,
    stream: Handle,
) -> Status {
    entry(|| copy(to, from, size, kind, Some(stream)))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyHtoD(to: usize, from: usize, size: usize) -> Status {
    hipMemcpy(to, from, size, CopyKind::HOST_TO_DEVICE)
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyDtoH(to: usize, from: usize, size: usize) -> Status {
    hipMemcpy(to, from, size, CopyKind::DEVICE_TO_HOST)
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyDtoD(to: usize, from: usize, size: usize) -> Status {
    hipMemcpy(to, from, size, CopyKind::DEVICE_TO_DEVICE)
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyHtoDAsync(to: usize, from: usize, size: usize, stream: Handle) -> Status {
    hipMemcpyAsync(to, from, size, CopyKind::HOST_TO_DEVICE, stream)
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyDtoHAsync(to: usize, from: usize, size: usize, stream: Handle) -> Status {
    hipMemcpyAsync(to, from, size, CopyKind::DEVICE_TO_HOST, stream)
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyDtoDAsync(to: usize, from: usize, size: usize, stream: Handle) -> Status {
    hipMemcpyAsync(to, from, size, CopyKind::DEVICE_TO_DEVICE, stream)
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyWithStream(
    to: usize,
    from: usize,
    size: usize,
    kind: CopyKind,
    on: Handle,
) -> Status {
    entry(|| {
        let stream = stream(on)?;
        stream.capture.forbid(Code::StreamCaptureUnsupported)?;
        copy(to, from, size, kind, Some(on))?;
        stream.synchronize()
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpy2D(
    to: usize,
    to_pitch: usize,
    from: usize,
    from_pitch: usize,
    width: usize,
    height: usize,
    kind: CopyKind,
) -> Status {
    let area = Volume::area(width, height);
    entry(|| copy_volume(pitched(to, to_pitch)?, pitched(from, from_pitch)?, area, kind, None))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpy2DAsync(
    to: usize,
    to_pitch: usize,
    from: usize,
    from_pitch: usize,
    width: usize,
    height: usize,
    kind: CopyKind,
    stream: Handle,
) -> Status {
    let area = Volume::area(width, height);
    entry(|| {
        copy_volume(pitched(to, to_pitch)?, pitched(from, from_pitch)?, area, kind, Some(stream))
    })
}
