//! Copies and fills.

use super::{Status, entry};
use crate::error::{Code, Result};
use crate::handles::Handle;
use crate::runtime::stream;
use crate::transfer::{self, Area, Direction, Rows, Timing};

/// `hipMemcpyKind`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct CopyKind(i32);

impl CopyKind {
    const HOST_TO_HOST: Self = Self(0);
    const HOST_TO_DEVICE: Self = Self(1);
    const DEVICE_TO_HOST: Self = Self(2);
    const DEVICE_TO_DEVICE: Self = Self(3);
    const DEFAULT: Self = Self(4);

    fn direction(self) -> Result<Direction> {
        let (from_device, to_device) = match self {
            Self::HOST_TO_HOST | Self::DEFAULT => (false, false),
            Self::HOST_TO_DEVICE => (false, true),
            Self::DEVICE_TO_HOST => (true, false),
            Self::DEVICE_TO_DEVICE => (true, true),
            _ => return Err(Code::InvalidMemcpyDirection.into()),
        };
        Ok(Direction { to_device, from_device })
    }

    /// For a copy whose target can only be on the device.
    pub fn towards_device(self) -> Result<Self> {
        let allowed = [Self::HOST_TO_DEVICE, Self::DEVICE_TO_DEVICE, Self::DEFAULT];
        Code::InvalidMemcpyDirection.unless(allowed.contains(&self)).map(|()| self)
    }

    /// For a copy whose source can only be on the device.
    pub fn out_of_device(self) -> Result<Self> {
        let allowed = [Self::DEVICE_TO_HOST, Self::DEVICE_TO_DEVICE, Self::DEFAULT];
        Code::InvalidMemcpyDirection.unless(allowed.contains(&self)).map(|()| self)
    }
}

/// The stream of an asynchronous call. A synchronous one has none, and uses the null stream.
pub type Async = Option<Handle>;

fn timing(on: Async) -> Timing {
    on.map_or(Timing::Synchronous, |_| Timing::Asynchronous)
}

pub fn copy_rows(to: Rows, from: Rows, area: Area, kind: CopyKind, on: Async) -> Result {
    let stream = stream(on.unwrap_or(0))?;
    // SAFETY: host memory is valid under the API's contract.
    unsafe { transfer::copy(&stream, [to, from], area, kind.direction()?, timing(on)) }
}

pub fn copy(to: usize, from: usize, size: usize, kind: CopyKind, on: Async) -> Result {
    let [to, from] = [to, from].map(|address| Rows { address, pitch: size });
    copy_rows(to, from, Area { width: size, height: 1 }, kind, on)
}

fn fill_rows(to: Rows, area: Area, pattern: &[u8], on: Async) -> Result {
    transfer::fill(&*stream(on.unwrap_or(0))?, to, area, pattern, timing(on))
}

fn fill(address: usize, pattern: &[u8], count: usize, on: Async) -> Result {
    let width = count.checked_mul(pattern.len()).ok_or(Code::InvalidValue)?;
    fill_rows(Rows { address, pitch: width }, Area { width, height: 1 }, pattern, on)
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
extern "C" fn hipMemcpy2D(
    to: usize,
    to_pitch: usize,
    from: usize,
    from_pitch: usize,
    width: usize,
    height: usize,
    kind: CopyKind,
) -> Status {
    let (to, from) =
        (Rows { address: to, pitch: to_pitch }, Rows { address: from, pitch: from_pitch });
    entry(|| copy_rows(to, from, Area { width, height }, kind, None))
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
    let (to, from) =
        (Rows { address: to, pitch: to_pitch }, Rows { address: from, pitch: from_pitch });
    entry(|| copy_rows(to, from, Area { width, height }, kind, Some(stream)))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemset(to: usize, value: i32, size: usize) -> Status {
    entry(|| fill(to, &[value as u8], size, None))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemsetAsync(to: usize, value: i32, size: usize, stream: Handle) -> Status {
    entry(|| fill(to, &[value as u8], size, Some(stream)))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemsetD8(to: usize, value: u8, count: usize) -> Status {
    entry(|| fill(to, &[value], count, None))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemsetD16(to: usize, value: u16, count: usize) -> Status {
    entry(|| fill(to, &value.to_ne_bytes(), count, None))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemsetD32(to: usize, value: i32, count: usize) -> Status {
    entry(|| fill(to, &value.to_ne_bytes(), count, None))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemset2D(
    address: usize,
    pitch: usize,
    value: i32,
    width: usize,
    height: usize,
) -> Status {
    entry(|| fill_rows(Rows { address, pitch }, Area { width, height }, &[value as u8], None))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemset2DAsync(
    address: usize,
    pitch: usize,
    value: i32,
    width: usize,
    height: usize,
    stream: Handle,
) -> Status {
    entry(|| {
        fill_rows(Rows { address, pitch }, Area { width, height }, &[value as u8], Some(stream))
    })
}
