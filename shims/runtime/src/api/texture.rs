//! Arrays and texture objects.

use super::transfer::{CopyKind, copy, copy_rows};
use super::{Out, Status, entry, release};
use crate::array::{Array, ChannelDescription};
use crate::error::{Code, Result};
use crate::handles::{Handle, Handles};
use crate::opencl::Addressing;
use crate::runtime::{Runtime, current_device, runtime};
use crate::texture::{Modes, Resource, Texture};
use crate::transfer::{Area, Rows};

/// `hipResourceDesc`. Each member of its union is a prefix of the largest.
#[repr(C)]
struct ResourceDescription {
    kind: i32,
    array_or_address: usize,
    format: ChannelDescription,
    size_or_width: usize,
    height: usize,
    pitch: usize,
}

impl ResourceDescription {
    fn resource(&self) -> Result<Resource> {
        const ARRAY: i32 = 0;
        const MIPMAPPED_ARRAY: i32 = 1;
        const LINEAR: i32 = 2;
        const PITCH_2D: i32 = 3;
        let address = self.array_or_address;
        Ok(match self.kind {
            ARRAY => Resource::Array(runtime()?.arrays.get(self.array_or_address)?),
            LINEAR => Resource::Linear {
                address,
                format: self.format.try_into()?,
                size: self.size_or_width,
            },
            PITCH_2D => Resource::Pitched {
                rows: Rows { address, pitch: self.pitch },
                format: self.format.try_into()?,
                width: self.size_or_width,
                height: self.height,
            },
            MIPMAPPED_ARRAY => return Err(Code::NotSupported.into()),
            _ => return Err(Code::InvalidValue.into()),
        })
    }
}

/// `hipTextureDesc`, up to the fields that concern only mipmaps.
#[repr(C)]
struct TextureDescription {
    address_modes: [u32; 3],
    filter_mode: u32,
    read_mode: u32,
    srgb: i32,
    border_color: [f32; 4],
    normalized_coordinates: i32,
}

impl TextureDescription {
    fn modes(&self) -> Result<Modes> {
        const ADDRESSING: [Addressing; 4] =
            [Addressing::Wrap, Addressing::Edge, Addressing::Mirror, Addressing::ZeroBorder];
        let addressing = |axis: usize| {
            ADDRESSING.get(self.address_modes[axis] as usize).copied().ok_or(Code::InvalidValue)
        };
        Code::InvalidValue.unless(self.filter_mode <= 1 && self.read_mode <= 1)?;
        if self.srgb != 0 {
            return Err(Code::NotSupported.because("textures cannot convert from sRGB"));
        }
        Ok(Modes {
            addressing: [addressing(0)?, addressing(1)?],
            interpolate: self.filter_mode == 1,
            normalized_coordinates: self.normalized_coordinates != 0,
            normalized_values: self.read_mode == 1,
            has_border_color: self.border_color != [0.0; 4],
        })
    }
}

/// Frees an object once no kernel can be using it.
fn destroy<T>(handle: Handle, table: fn(&Runtime) -> &Handles<T>) -> Status {
    release(|| {
        let runtime = runtime()?;
        if handle != 0 {
            let object = table(runtime).remove(handle).map_err(|_| Code::InvalidValue)?;
            runtime.wait_for_all_devices();
            drop(object);
        }
        current_device().map(drop)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipCreateChannelDesc(
    x: i32,
    y: i32,
    z: i32,
    w: i32,
    kind: i32,
) -> ChannelDescription {
    ChannelDescription { bits: [x, y, z, w], kind }
}

#[unsafe(no_mangle)]
extern "C" fn hipMallocArray(
    handle: Out<Handle>,
    format: Option<&ChannelDescription>,
    width: usize,
    height: usize,
    flags: u32,
) -> Status {
    entry(|| {
        handle.set(|| {
            let format = format.copied().filter(|_| flags == 0).ok_or(Code::InvalidValue)?;
            let array = Array::new(current_device()?, format.try_into()?, width, height)?;
            Ok(runtime()?.arrays.add(array))
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipFreeArray(handle: Handle) -> Status {
    destroy(handle, |runtime| &runtime.arrays)
}

/// The bytes run on from one row into the next.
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
        let array = runtime()?.arrays.get(to)?;
        let start = array.rows_at(x, y, Area { width: 1, height: 1 })?;
        copy(start.address, from, size, kind.towards_device()?, None)
            .inspect(|()| array.note_write())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpy2DToArray(
    to: Handle,
    x: usize,
    y: usize,
    from: usize,
    from_pitch: usize,
    width: usize,
    height: usize,
    kind: CopyKind,
) -> Status {
    entry(|| {
        let (array, area) = (runtime()?.arrays.get(to)?, Area { width, height });
        let from = Rows { address: from, pitch: from_pitch };
        copy_rows(array.rows_at(x, y, area)?, from, area, kind.towards_device()?, None)
            .inspect(|()| array.note_write())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpy2DFromArray(
    to: usize,
    to_pitch: usize,
    from: Handle,
    x: usize,
    y: usize,
    width: usize,
    height: usize,
    kind: CopyKind,
) -> Status {
    entry(|| {
        let (array, area) = (runtime()?.arrays.get(from)?, Area { width, height });
        let to = Rows { address: to, pitch: to_pitch };
        copy_rows(to, array.rows_at(x, y, area)?, area, kind.out_of_device()?, None)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipCreateTextureObject(
    handle: Out<Handle>,
    resource: Option<&ResourceDescription>,
    sampling: Option<&TextureDescription>,
    view: usize,
) -> Status {
    entry(|| {
        handle.set(|| {
            let (resource, sampling) = resource.zip(sampling).ok_or(Code::InvalidValue)?;
            Code::NotSupported.unless(view == 0)?;
            let texture =
                Texture::new(current_device()?, resource.resource()?, &sampling.modes()?)?;
            let handle = texture.handle();
            runtime()?.textures.insert(handle, texture);
            Ok(handle)
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipDestroyTextureObject(handle: Handle) -> Status {
    destroy(handle, |runtime| &runtime.textures)
}
