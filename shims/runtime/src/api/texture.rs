//! Texture objects.

use super::{Out, Status, entry, release};
use crate::error::{Code, Result};
use crate::geometry::Rows;
use crate::handles::{Handle, Handles};
use crate::opencl::Addressing;
use crate::runtime::{Runtime, current_device, runtime};
use crate::texel::ChannelDescription;
use crate::texture::{Modes, Resource, Texture};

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
pub fn destroy<T>(handle: Handle, table: fn(&Runtime) -> &Handles<T>) -> Status {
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
