//! Texture and surface objects.

use super::texel::format_of;
use super::{Out, Status, entry, release};
use crate::backend::interface::Rows;
use crate::core::handles::{Handle, Handles};
use crate::core::runtime::{Runtime, current_device, runtime};
use crate::core::texture::{Modes, Resource, Texture};
use crate::error::{Code, Result};
use hipspv_abi::texture::{Addressing, Levels};
use hipspv_c_types::*;

fn resource_of(description: &hipResourceDesc) -> Result<Resource> {
    // SAFETY: every member of the union is plain data, and the type says which one counts.
    let (array, linear, pitched) =
        unsafe { (description.res.array, description.res.linear, description.res.pitch2D) };
    Ok(match description.resType {
        hipResourceTypeArray => {
            Resource::Array(runtime()?.arrays.get(array.array as Handle)?, Vec::new())
        }
        hipResourceTypeLinear => Resource::Linear {
            address: linear.devPtr as usize,
            format: format_of(linear.desc)?,
            size: linear.sizeInBytes,
        },
        hipResourceTypePitch2D => Resource::Pitched {
            rows: Rows { address: pitched.devPtr as usize, pitch: pitched.pitchInBytes },
            format: format_of(pitched.desc)?,
            width: pitched.width,
            height: pitched.height,
        },
        hipResourceTypeMipmappedArray => {
            let mipmap = runtime()?.mipmaps.get(array.array as Handle)?;
            let levels = mipmap.levels.iter().map(|&level| runtime()?.arrays.get(level));
            let mut levels = levels.collect::<Result<Vec<_>>>()?;
            Resource::Array(levels.remove(0), levels)
        }
        _ => return Err(Code::InvalidValue.into()),
    })
}

fn modes_of(description: &hipTextureDesc) -> Result<Modes> {
    let addressing = |axis: usize| match description.addressMode[axis] {
        hipAddressModeWrap => Ok(Addressing::Wrap),
        hipAddressModeClamp => Ok(Addressing::Clamp),
        hipAddressModeMirror => Ok(Addressing::Mirror),
        hipAddressModeBorder => Ok(Addressing::Border),
        _ => Err(Code::InvalidValue),
    };
    let &hipTextureDesc { filterMode, readMode, .. } = description;
    Code::InvalidValue
        .unless(filterMode <= hipFilterModeLinear && readMode <= hipReadModeNormalizedFloat)?;
    if description.sRGB != 0 {
        return Err(Code::NotSupported.because("textures cannot convert from sRGB"));
    }
    Ok(Modes {
        addressing: [addressing(0)?, addressing(1)?, addressing(2)?],
        levels: Levels {
            interpolate: description.mipmapFilterMode == hipFilterModeLinear,
            bias: description.mipmapLevelBias,
            first: description.minMipmapLevelClamp,
            last: description.maxMipmapLevelClamp,
        },
        interpolate: filterMode == hipFilterModeLinear,
        normalized_coordinates: description.normalizedCoords != 0,
        normalized_values: readMode == hipReadModeNormalizedFloat,
        has_border_color: description.borderColor != [0.0; 4],
    })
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

fn create(resource: Resource, modes: &Modes) -> Result<Handle> {
    let texture = Texture::new(current_device()?, resource, modes)?;
    let handle = texture.handle();
    runtime()?.textures.insert(handle, texture);
    Ok(handle)
}

#[unsafe(no_mangle)]
pub extern "C" fn hipCreateTextureObject(
    handle: Out<Handle>,
    resource: Option<&hipResourceDesc>,
    sampling: Option<&hipTextureDesc>,
    view: usize,
) -> Status {
    entry(|| {
        handle.set(|| {
            let (resource, sampling) = resource.zip(sampling).ok_or(Code::InvalidValue)?;
            Code::NotSupported.unless(view == 0)?;
            create(resource_of(resource)?, &modes_of(sampling)?)
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipDestroyTextureObject(handle: Handle) -> Status {
    destroy(handle, |runtime| &runtime.textures)
}

#[unsafe(no_mangle)]
extern "C" fn hipCreateSurfaceObject(
    handle: Out<Handle>,
    resource: Option<&hipResourceDesc>,
) -> Status {
    entry(|| {
        let array =
            resource.filter(|it| it.resType == hipResourceTypeArray).ok_or(Code::InvalidValue)?;
        handle.set(|| create(resource_of(array)?, &Modes::PLAIN))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipDestroySurfaceObject(handle: Handle) -> Status {
    hipDestroyTextureObject(handle)
}
