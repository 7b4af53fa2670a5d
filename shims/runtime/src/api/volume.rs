//! Copies that a record describes, between any two of host memory, pitched memory and arrays.

use super::pointer::{ARRAY, DEVICE, HOST, MANAGED, UNIFIED};
use super::transfer::{Async, CopyKind, Extent3D, PitchedPointer, copy_volume};
use super::{Status, entry};
use crate::array::Array;
use crate::error::{Code, Result};
use crate::geometry::{Side, Volume};
use crate::handles::Handle;
use crate::memory::MAX_PITCH;
use crate::runtime::runtime;
use std::sync::Arc;

/// Either an array or a pointer.
#[derive(Clone, Copy)]
#[repr(C)]
struct End {
    array: Handle,
    position: [usize; 3],
    pointer: PitchedPointer,
}

impl End {
    fn array(&self) -> Result<Option<Arc<Array>>> {
        Code::InvalidValue.unless((self.array == 0) != (self.pointer.address == 0))?;
        (self.array != 0).then(|| runtime()?.arrays.get(self.array)).transpose()
    }

    /// The position is in bytes.
    fn side(&self, volume: Volume) -> Result<Side> {
        if let Some(array) = self.array()? {
            return array.side(self.position, volume);
        }
        let ([x, y, z], PitchedPointer { pitch, height, .. }) = (self.position, self.pointer);
        Code::InvalidPitchValue.unless(volume.width <= pitch)?;
        // A single slice needs no height.
        let has_rows = (z, volume.depth) == (0, 1) || y.saturating_add(volume.height) <= height;
        Code::InvalidValue.unless(x <= pitch - volume.width && pitch <= MAX_PITCH && has_rows)?;
        self.pointer.side().at(self.position)
    }
}

fn copy_between(to: End, from: End, volume: Volume, kind: CopyKind, on: Async) -> Result {
    if volume.is_empty() {
        return Ok(());
    }
    copy_volume(to.side(volume)?, from.side(volume)?, volume, kind, on)
}

/// `hipMemcpy3DParms`, in which an array's position and the extent of its copy count texels.
#[repr(C)]
struct Copy3D {
    from: End,
    to: End,
    extent: Extent3D,
    kind: CopyKind,
}

impl Copy3D {
    fn run(&self, on: Async) -> Result {
        let (mut to, mut from, mut texel_size) = (self.to, self.from, None);
        for end in [&mut to, &mut from] {
            if let Some(size) = end.array()?.map(|array| array.format.texel_size) {
                Code::InvalidValue.unless(*texel_size.get_or_insert(size) == size)?;
                end.position[0] = end.position[0].saturating_mul(size);
            }
        }
        copy_between(to, from, self.extent.volume(texel_size.unwrap_or(1))?, self.kind, on)
    }
}

/// What the two ends of the driver-style records share.
#[repr(C)]
struct Place {
    memory_type: u32,
    host: usize,
    device: usize,
    array: Handle,
    pitch: usize,
}

impl Place {
    fn end(&self, position: [usize; 3], height: usize, volume: Volume) -> Result<End> {
        let (array, address) = match self.memory_type {
            HOST => (0, self.host),
            DEVICE | MANAGED | UNIFIED => (0, self.device),
            ARRAY => (self.array, 0),
            _ => return Err(Code::InvalidValue.into()),
        };
        // Zero stands for rows, or slices, without gaps.
        let pitch =
            if self.pitch == 0 { volume.width.saturating_add(position[0]) } else { self.pitch };
        let height = if height == 0 { volume.height.saturating_add(position[1]) } else { height };
        Code::InvalidValue.unless(array != 0 || volume.width <= pitch)?;
        Ok(End {
            array,
            position,
            pointer: PitchedPointer { address, pitch, width: pitch, height },
        })
    }

    fn kind_of_copy_to(&self, to: &Self) -> CopyKind {
        CopyKind::between(self.memory_type == DEVICE, to.memory_type == DEVICE)
    }
}

/// `hip_Memcpy2D`.
#[repr(C)]
struct DriverCopy2D {
    /// The source, then the target.
    ends: [DriverEnd2D; 2],
    width: usize,
    height: usize,
}

#[repr(C)]
struct DriverEnd2D {
    x: usize,
    y: usize,
    place: Place,
}

impl DriverCopy2D {
    fn run(&self, on: Async) -> Result {
        let ([from, to], area) = (&self.ends, Volume::area(self.width, self.height));
        let end = |end: &DriverEnd2D| end.place.end([end.x, end.y, 0], 0, area);
        copy_between(end(to)?, end(from)?, area, from.place.kind_of_copy_to(&to.place), on)
    }
}

/// `HIP_MEMCPY3D`.
#[repr(C)]
struct DriverCopy3D {
    /// The source, then the target.
    ends: [DriverEnd3D; 2],
    extent: Extent3D,
}

#[repr(C)]
struct DriverEnd3D {
    position: [usize; 3],
    mipmap_level: usize,
    place: Place,
    height: usize,
}

impl DriverCopy3D {
    fn run(&self, on: Async) -> Result {
        let ([from, to], volume) = (&self.ends, self.extent.volume(1)?);
        Code::InvalidValue.unless(from.mipmap_level == 0 && to.mipmap_level == 0)?;
        let end = |end: &DriverEnd3D| end.place.end(end.position, end.height, volume);
        copy_between(end(to)?, end(from)?, volume, from.place.kind_of_copy_to(&to.place), on)
    }
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpy3D(copy: Option<&Copy3D>) -> Status {
    entry(|| copy.ok_or(Code::InvalidValue)?.run(None))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpy3DAsync(copy: Option<&Copy3D>, stream: Handle) -> Status {
    entry(|| copy.ok_or(Code::InvalidValue)?.run(Some(stream)))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyParam2D(copy: Option<&DriverCopy2D>) -> Status {
    entry(|| copy.ok_or(Code::InvalidValue)?.run(None))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyParam2DAsync(copy: Option<&DriverCopy2D>, stream: Handle) -> Status {
    entry(|| copy.ok_or(Code::InvalidValue)?.run(Some(stream)))
}

#[unsafe(no_mangle)]
extern "C" fn hipDrvMemcpy2DUnaligned(copy: Option<&DriverCopy2D>) -> Status {
    hipMemcpyParam2D(copy)
}

#[unsafe(no_mangle)]
extern "C" fn hipDrvMemcpy3D(copy: Option<&DriverCopy3D>) -> Status {
    entry(|| copy.ok_or(Code::InvalidValue)?.run(None))
}

#[unsafe(no_mangle)]
extern "C" fn hipDrvMemcpy3DAsync(copy: Option<&DriverCopy3D>, stream: Handle) -> Status {
    entry(|| copy.ok_or(Code::InvalidValue)?.run(Some(stream)))
}
