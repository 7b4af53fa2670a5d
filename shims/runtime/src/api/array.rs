//! Arrays, and copies to and from them.

use super::texel::{describe, format_of, from_driver};
use super::texture::destroy;
use super::transfer::{Async, CopyKind, copy_volume, pitched};
use super::{Out, Status, entry};
use crate::core::array::{Array, Mipmap};
use crate::core::geometry::{Side, Volume};
use crate::core::handles::Handle;
use crate::core::runtime::{current_device, runtime};
use crate::error::{Code, Result};
use hipspv_c_types::*;
use std::sync::Arc;

fn array(handle: Handle) -> Result<Arc<Array>> {
    runtime()?.arrays.get(handle)
}

#[unsafe(no_mangle)]
extern "C" fn hipCreateChannelDesc(
    x: i32,
    y: i32,
    z: i32,
    w: i32,
    f: hipChannelFormatKind,
) -> hipChannelFormatDesc {
    hipChannelFormatDesc { x, y, z, w, f }
}

#[unsafe(no_mangle)]
extern "C" fn hipMallocArray(
    handle: Out<Handle>,
    format: Option<&hipChannelFormatDesc>,
    width: usize,
    height: usize,
    flags: u32,
) -> Status {
    hipMalloc3DArray(handle, format, hipExtent { width, height, depth: 0 }, flags)
}

#[unsafe(no_mangle)]
extern "C" fn hipMalloc3DArray(
    handle: Out<Handle>,
    format: Option<&hipChannelFormatDesc>,
    extent: hipExtent,
    flags: u32,
) -> Status {
    entry(|| handle.set(|| Ok(runtime()?.arrays.add(new_array(format, extent, flags)?))))
}

fn new_array(
    format: Option<&hipChannelFormatDesc>,
    extent: hipExtent,
    flags: u32,
) -> Result<Array> {
    const KNOWN_FLAGS: u32 =
        hipArrayLayered | hipArraySurfaceLoadStore | hipArrayCubemap | hipArrayTextureGather;
    let format = *format.filter(|_| flags & !KNOWN_FLAGS == 0).ok_or(Code::InvalidValue)?;
    Array::new(
        current_device()?,
        format_of(format)?,
        [extent.width, extent.height, extent.depth],
        flags,
    )
}

#[unsafe(no_mangle)]
extern "C" fn hipArrayCreate(
    handle: Out<Handle>,
    description: Option<&HIP_ARRAY_DESCRIPTOR>,
) -> Status {
    let deep = description.map(|&HIP_ARRAY_DESCRIPTOR { Width, Height, Format, NumChannels }| {
        HIP_ARRAY3D_DESCRIPTOR { Width, Height, Depth: 0, Format, NumChannels, Flags: 0 }
    });
    hipArray3DCreate(handle, deep.as_ref())
}

#[unsafe(no_mangle)]
extern "C" fn hipArray3DCreate(
    handle: Out<Handle>,
    description: Option<&HIP_ARRAY3D_DESCRIPTOR>,
) -> Status {
    let format = description.and_then(|it| from_driver(it.Format, it.NumChannels));
    let &HIP_ARRAY3D_DESCRIPTOR {
        Width: width, Height: height, Depth: depth, Flags: flags, ..
    } = description.unwrap_or(&Default::default());
    hipMalloc3DArray(handle, format.as_ref(), hipExtent { width, height, depth }, flags)
}

#[unsafe(no_mangle)]
extern "C" fn hipFreeArray(handle: Handle) -> Status {
    destroy(handle, |runtime| &runtime.arrays)
}

#[unsafe(no_mangle)]
extern "C" fn hipArrayDestroy(handle: Handle) -> Status {
    hipFreeArray(handle)
}

#[unsafe(no_mangle)]
extern "C" fn hipMallocMipmappedArray(
    handle: Out<Handle>,
    format: Option<&hipChannelFormatDesc>,
    extent: hipExtent,
    levels: u32,
    flags: u32,
) -> Status {
    entry(|| {
        handle.set(|| {
            Ok(runtime()?.mipmaps.add(Mipmap::new(new_array(format, extent, flags)?, levels)?))
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipGetMipmappedArrayLevel(level: Out<Handle>, mipmap: Handle, number: u32) -> Status {
    entry(|| {
        let mipmap = runtime()?.mipmaps.get(mipmap)?;
        level.set(|| mipmap.levels.get(number as usize).copied().ok_or(Code::InvalidValue.into()))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipFreeMipmappedArray(handle: Handle) -> Status {
    destroy(handle, |runtime| &runtime.mipmaps)
}

#[unsafe(no_mangle)]
extern "C" fn hipArrayGetInfo(
    format: Out<hipChannelFormatDesc>,
    extent: Out<hipExtent>,
    flags: Out<u32>,
    handle: Handle,
) -> Status {
    entry(|| {
        let array = array(handle)?;
        format.set_if_wanted(describe(array.format))?;
        extent.set_if_wanted(hipExtent {
            width: array.width,
            height: array.height,
            depth: array.depth,
        })?;
        flags.set_if_wanted(array.flags)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipGetChannelDesc(format: Out<hipChannelFormatDesc>, handle: Handle) -> Status {
    entry(|| format.set(|| Ok(describe(array(handle)?.format))))
}

/// Bytes that run on from one row into the next.
fn run_of_bytes(handle: Handle, x: usize, y: usize, size: usize) -> Result<Side> {
    let mut side = array(handle)?.side([x, y, 0], Volume::line(1))?;
    side.rows.pitch = size;
    Ok(side)
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyToArray(
    to: Handle,
    x: usize,
    y: usize,
    from: usize,
    size: usize,
    kind: CopyKind,
) -> Status {
    entry(|| {
        let (to, from) = (run_of_bytes(to, x, y, size)?, Side::flat(from, size));
        copy_volume(to, from, Volume::line(size), kind.towards_device()?, None)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyFromArray(
    to: usize,
    from: Handle,
    x: usize,
    y: usize,
    size: usize,
    kind: CopyKind,
) -> Status {
    entry(|| {
        let (to, from) = (Side::flat(to, size), run_of_bytes(from, x, y, size)?);
        copy_volume(to, from, Volume::line(size), kind.out_of_device()?, None)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyHtoA(to: Handle, offset: usize, from: usize, size: usize) -> Status {
    hipMemcpyToArray(to, offset, 0, from, size, CopyKind::HOST_TO_DEVICE)
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyAtoH(to: usize, from: Handle, offset: usize, size: usize) -> Status {
    hipMemcpyFromArray(to, from, offset, 0, size, CopyKind::DEVICE_TO_HOST)
}

fn write(
    to: Handle,
    [x, y]: [usize; 2],
    from: Side,
    area: Volume,
    kind: CopyKind,
    on: Async,
) -> Result {
    copy_volume(array(to)?.side([x, y, 0], area)?, from, area, kind.towards_device()?, on)
}

fn read(
    to: Side,
    from: Handle,
    [x, y]: [usize; 2],
    area: Volume,
    kind: CopyKind,
    on: Async,
) -> Result {
    copy_volume(to, array(from)?.side([x, y, 0], area)?, area, kind.out_of_device()?, on)
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpy2DToArray(
    to: Handle,
    x: usize,
    y: usize,
    from: usize,
    pitch: usize,
    width: usize,
    height: usize,
    kind: CopyKind,
) -> Status {
    entry(|| write(to, [x, y], pitched(from, pitch)?, Volume::area(width, height), kind, None))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpy2DToArrayAsync(
    to: Handle,
    x: usize,
    y: usize,
    from: usize,
    pitch: usize,
    width: usize,
    height: usize,
    kind: CopyKind,
    stream: Handle,
) -> Status {
    entry(|| {
        write(to, [x, y], pitched(from, pitch)?, Volume::area(width, height), kind, Some(stream))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpy2DFromArray(
    to: usize,
    pitch: usize,
    from: Handle,
    x: usize,
    y: usize,
    width: usize,
    height: usize,
    kind: CopyKind,
) -> Status {
    entry(|| read(pitched(to, pitch)?, from, [x, y], Volume::area(width, height), kind, None))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpy2DFromArrayAsync(
    to: usize,
    pitch: usize,
    from: Handle,
    x: usize,
    y: usize,
    width: usize,
    height: usize,
    kind: CopyKind,
    stream: Handle,
) -> Status {
    entry(|| {
        read(pitched(to, pitch)?, from, [x, y], Volume::area(width, height), kind, Some(stream))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpy2DArrayToArray(
    to: Handle,
    to_x: usize,
    to_y: usize,
    from: Handle,
    from_x: usize,
    from_y: usize,
    width: usize,
    height: usize,
    kind: CopyKind,
) -> Status {
    let area = Volume::area(width, height);
    entry(|| {
        write(to, [to_x, to_y], array(from)?.side([from_x, from_y, 0], area)?, area, kind, None)
    })
}
