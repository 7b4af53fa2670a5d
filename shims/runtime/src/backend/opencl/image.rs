//! A texture as an image and a sampler.
//!
//! The image of linear memory is that memory itself. Not every driver can do so for rows, so those
//! are copied into the image.

use super::memory::{Buffer, Kind};
use super::{Context, Device, interface};
use crate::backend::interface::{Channel, Format, ImageRequest, Sampling, Texels};
use crate::binary::Dimensions;
use crate::error::{Code, Result};
use hipspv_abi::texture::Addressing;
use hipspv_target::Feature;
use opencl_sys::*;
use std::ptr::null_mut;

owner!(Handle, cl_mem, clReleaseMemObject);
owner!(Sampler, cl_sampler, clReleaseSampler);

pub struct Image {
    pub handle: Handle,
    pub sampler: Sampler,
    /// Another name for the texels.
    pub source: Buffer,
    pub texels: Texels,
}

impl interface::Image for Image {}

impl Image {
    /// # Safety
    /// The texels must stay allocated while a command uses the image.
    pub unsafe fn new(device: &Device, request: ImageRequest) -> Result<Self> {
        request
            .check(device.abilities.has(Feature::Images) && device.own_memory != Kind::Buffer)?;
        let ImageRequest { texels, sampling, dimensions, is_linear } = request;
        // A sampler rounds the index to a `float`. The two CPU drivers do not use it there.
        if is_linear && texels.width > 1 << 24 && !device.capabilities.has_flat_memory {
            return Err(Code::NotSupported.because(
                "it reads an image of more than 2^24 texels, which takes hipspv's contract",
            ));
        }
        let Texels { rows, format, width, height } = texels;
        let size = (height - 1) * rows.pitch + width * format.texel_size;
        // SAFETY: the caller's promise.
        let source = unsafe { Buffer::over(device.context, rows.address, size) }?;
        let (image_type, image_height, buffer) = match dimensions {
            Dimensions::One if is_linear => (CL_MEM_OBJECT_IMAGE1D_BUFFER, 0, source.0),
            Dimensions::One => (CL_MEM_OBJECT_IMAGE1D, 0, null_mut()),
            Dimensions::Two => (CL_MEM_OBJECT_IMAGE2D, height, null_mut()),
        };
        let description = cl_image_desc {
            image_type,
            image_width: width,
            image_height,
            image_depth: 0,
            image_array_size: 0,
            image_row_pitch: 0,
            image_slice_pitch: 0,
            num_mip_levels: 0,
            num_samples: 0,
            buffer,
        };
        let (context, encoded) = (device.context.raw, encode(format));
        // SAFETY: both records outlive the call, and the image retains its buffer.
        let handle = unsafe {
            create!(clCreateImage(context, CL_MEM_READ_ONLY, &encoded, &description, null_mut()))
        };
        let Format { channel, channels, .. } = format;
        let handle = Handle(handle.map_err(|error| {
            error.context(format_args!("an image of {width}x{height}x{channels} {channel:?}"))
        })?);
        Ok(Self { handle, sampler: Sampler::new(device.context, sampling)?, source, texels })
    }
}

fn encode(format: Format) -> cl_image_format {
    cl_image_format {
        image_channel_order: match format.channels {
            1 => CL_R,
            2 => CL_RG,
            _ => CL_RGBA,
        },
        image_channel_data_type: match format.channel {
            Channel::I8 => CL_SIGNED_INT8,
            Channel::I16 => CL_SIGNED_INT16,
            Channel::I32 => CL_SIGNED_INT32,
            Channel::U8 => CL_UNSIGNED_INT8,
            Channel::U16 => CL_UNSIGNED_INT16,
            Channel::U32 => CL_UNSIGNED_INT32,
            Channel::NormalizedI8 => CL_SNORM_INT8,
            Channel::NormalizedI16 => CL_SNORM_INT16,
            Channel::NormalizedU8 => CL_UNORM_INT8,
            Channel::NormalizedU16 => CL_UNORM_INT16,
            Channel::F16 => CL_HALF_FLOAT,
            Channel::F32 => CL_FLOAT,
        },
    }
}

impl Sampler {
    fn new(context: &Context, sampling: Sampling) -> Result<Self> {
        let normalized = sampling.normalized_coordinates.into();
        let filter = if sampling.interpolate { CL_FILTER_LINEAR } else { CL_FILTER_NEAREST };
        let addressing = match sampling.addressing[0] {
            Addressing::Clamp => CL_ADDRESS_CLAMP_TO_EDGE,
            Addressing::Border => CL_ADDRESS_CLAMP,
            Addressing::Wrap => CL_ADDRESS_REPEAT,
            Addressing::Mirror => CL_ADDRESS_MIRRORED_REPEAT,
        };
        // SAFETY: the context is valid.
        unsafe { create!(clCreateSampler(context.raw, normalized, addressing, filter)) }.map(Self)
    }
}
