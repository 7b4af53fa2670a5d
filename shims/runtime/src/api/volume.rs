//! Copies that a record describes, between any two of host memory, pitched memory and arrays.

use super::transfer::{Async, CopyKind, copy_volume, side_of, volume_of};
use super::{Status, entry};
use crate::core::array::Array;
use crate::core::geometry::{Side, Volume};
use crate::core::handles::Handle;
use crate::core::memory::MAX_PITCH;
use crate::core::runtime::runtime;
use crate::error::{Code, Result};
use hipspv_c_types::*;
use std::sync::Arc;

/// Either an array or a pointer.
struct End {
    array: Handle,
    position: [usize; 3],
    pointer: hipPitchedPtr,
}

impl End {
    fn array(&self) -> Result<Option<Arc<Array>>> {
        Code::InvalidValue.unless((self.array == 0) != self.pointer.ptr.is_null())?;
        (self.array != 0).then(|| runtime()?.arrays.get(self.array)).transpose()
    }

    /// The position is in bytes.
    fn side(&self, volume: Volume) -> Result<Side> {
        if let Some(array) = self.array()? {
            return array.side(self.position, volume);
        }
        let ([x, y, z], hipPitchedPtr { pitch, ysize: height, .. }) = (self.position, self.pointer);
        Code::InvalidPitchValue.unless(volume.width <= pitch)?;
        // A single slice needs no height.
        let has_rows = (z, volume.depth) == (0, 1) || y.saturating_add(volume.height) <= height;
        Code::InvalidValue.unless(x <= pitch - volume.width && pitch <= MAX_PITCH && has_rows)?;
        side_of(self.pointer).at(self.position)
    }
}

fn copy_between(to: End, from: End, volume: Volume, kind: CopyKind, on: Async) -> Result {
    if volume.is_empty() {
        return Ok(());
    }
    copy_volume(to.side(volume)?, from.side(volume)?, volume, kind, on)
}

/// An array's position, and the extent of its copy, count texels.
pub fn copy_3d(copy: Option<&hipMemcpy3DParms>, on: Async) -> Result {
    let copy = copy.ok_or(Code::InvalidValue)?;
    let end = |array, hipPos { x, y, z }, pointer| End { array, position: [x, y, z], pointer };
    let mut to = end(copy.dstArray as Handle, copy.dstPos, copy.dstPtr);
    let mut from = end(copy.srcArray as Handle, copy.srcPos, copy.srcPtr);
    let mut texel_size = None;
    for end in [&mut to, &mut from] {
        if let Some(size) = end.array()?.map(|array| array.format.texel_size) {
            Code::InvalidValue.unless(*texel_size.get_or_insert(size) == size)?;
            end.position[0] = end.position[0].saturating_mul(size);
        }
    }
    let volume = volume_of(copy.extent, texel_size.unwrap_or(1))?;
    copy_between(to, from, volume, CopyKind(copy.kind), on)
}

/// One end of a driver-style record.
struct Place {
    memory_type: hipMemoryType,
    host: usize,
    device: usize,
    array: Handle,
    position: [usize; 3],
    pitch: usize,
    height: usize,
}

impl Place {
    fn end(&self, volume: Volume) -> Result<End> {
        let (array, address) = match self.memory_type {
            hipMemoryTypeHost => (0, self.host),
            hipMemoryTypeDevice | hipMemoryTypeManaged | hipMemoryTypeUnified => (0, self.device),
            hipMemoryTypeArray => (self.array, 0),
            _ => return Err(Code::InvalidValue.into()),
        };
        // Zero stands for rows, or slices, without gaps.
        let &Self { position, pitch, height, .. } = self;
        let pitch = if pitch == 0 { volume.width.saturating_add(position[0]) } else { pitch };
        let ysize = if height == 0 { volume.height.saturating_add(position[1]) } else { height };
        Code::InvalidValue.unless(array != 0 || volume.width <= pitch)?;
        let pointer = hipPitchedPtr { ptr: address as _, pitch, xsize: pitch, ysize };
        Ok(End { array, position, pointer })
    }
}

fn driver_copy_3d(copy: Option<&HIP_MEMCPY3D>, on: Async) -> Result {
    let copy = copy.filter(|it| (it.srcLOD, it.dstLOD) == (0, 0)).ok_or(Code::InvalidValue)?;
    let from = Place {
        memory_type: copy.srcMemoryType,
        host: copy.srcHost as usize,
        device: copy.srcDevice as usize,
        array: copy.srcArray as Handle,
        position: [copy.srcXInBytes, copy.srcY, copy.srcZ],
        pitch: copy.srcPitch,
        height: copy.srcHeight,
    };
    let to = Place {
        memory_type: copy.dstMemoryType,
        host: copy.dstHost as usize,
        device: copy.dstDevice as usize,
        array: copy.dstArray as Handle,
        position: [copy.dstXInBytes, copy.dstY, copy.dstZ],
        pitch: copy.dstPitch,
        height: copy.dstHeight,
    };
    let volume = Volume { width: copy.WidthInBytes, height: copy.Height, depth: copy.Depth };
    let is_device = |place: &Place| place.memory_type == hipMemoryTypeDevice;
    let kind = CopyKind::between(is_device(&from), is_device(&to));
    copy_between(to.end(volume)?, from.end(volume)?, volume, kind, on)
}

fn driver_copy_2d(copy: Option<&hip_Memcpy2D>, on: Async) -> Result {
    macro_rules! one_slice {
        ($flat:ident: $($field:ident)*) => {
            HIP_MEMCPY3D { $($field: $flat.$field,)* Depth: 1, ..HIP_MEMCPY3D::default() }
        };
    }
    let slice = copy.map(|flat| {
        one_slice!(flat: srcXInBytes srcY srcMemoryType srcHost srcDevice srcArray srcPitch
            dstXInBytes dstY dstMemoryType dstHost dstDevice dstArray dstPitch WidthInBytes Height)
    });
    driver_copy_3d(slice.as_ref(), on)
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpy3D(copy: Option<&hipMemcpy3DParms>) -> Status {
    entry(|| copy_3d(copy, None))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpy3DAsync(copy: Option<&hipMemcpy3DParms>, stream: Handle) -> Status {
    entry(|| copy_3d(copy, Some(stream)))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyParam2D(copy: Option<&hip_Memcpy2D>) -> Status {
    entry(|| driver_copy_2d(copy, None))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyParam2DAsync(copy: Option<&hip_Memcpy2D>, stream: Handle) -> Status {
    entry(|| driver_copy_2d(copy, Some(stream)))
}

#[unsafe(no_mangle)]
extern "C" fn hipDrvMemcpy2DUnaligned(copy: Option<&hip_Memcpy2D>) -> Status {
    hipMemcpyParam2D(copy)
}

#[unsafe(no_mangle)]
extern "C" fn hipDrvMemcpy3D(copy: Option<&HIP_MEMCPY3D>) -> Status {
    entry(|| driver_copy_3d(copy, None))
}

#[unsafe(no_mangle)]
extern "C" fn hipDrvMemcpy3DAsync(copy: Option<&HIP_MEMCPY3D>, stream: Handle) -> Status {
    entry(|| driver_copy_3d(copy, Some(stream)))
}
