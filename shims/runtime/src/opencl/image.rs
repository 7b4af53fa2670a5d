//! Images and samplers.

use super::{Buffer, Context};
use crate::error::Result;
use opencl_sys::*;
use std::ptr::null_mut;

/// How one channel of a texel is stored and read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Channel {
    I8 = CL_SIGNED_INT8,
    I16 = CL_SIGNED_INT16,
    I32 = CL_SIGNED_INT32,
    U8 = CL_UNSIGNED_INT8,
    U16 = CL_UNSIGNED_INT16,
    U32 = CL_UNSIGNED_INT32,
    NormalizedI8 = CL_SNORM_INT8,
    NormalizedI16 = CL_SNORM_INT16,
    NormalizedU8 = CL_UNORM_INT8,
    NormalizedU16 = CL_UNORM_INT16,
    F16 = CL_HALF_FLOAT,
    F32 = CL_FLOAT,
}

#[derive(Clone, Copy)]
pub enum ImageShape<'a> {
    /// A line of texels that is the buffer's memory itself.
    Over(&'a Buffer, usize),
    Line(usize),
    Plane(usize, usize),
}

owner!(Image, cl_mem, clReleaseMemObject);

impl Image {
    /// `channels` is 1, 2 or 4.
    pub fn new(
        context: &Context,
        channel: Channel,
        channels: usize,
        shape: ImageShape,
    ) -> Result<Self> {
        let format = cl_image_format {
            image_channel_order: match channels {
                1 => CL_R,
                2 => CL_RG,
                _ => CL_RGBA,
            },
            image_channel_data_type: channel as u32,
        };
        let (image_type, image_width, image_height, buffer) = match shape {
            ImageShape::Over(buffer, width) => (CL_MEM_OBJECT_IMAGE1D_BUFFER, width, 0, buffer.0),
            ImageShape::Line(width) => (CL_MEM_OBJECT_IMAGE1D, width, 0, null_mut()),
            ImageShape::Plane(width, height) => (CL_MEM_OBJECT_IMAGE2D, width, height, null_mut()),
        };
        let description = cl_image_desc {
            image_type,
            image_width,
            image_height,
            image_depth: 0,
            image_array_size: 0,
            image_row_pitch: 0,
            image_slice_pitch: 0,
            num_mip_levels: 0,
            num_samples: 0,
            buffer,
        };
        // SAFETY: both records outlive the call, and the image retains its buffer.
        unsafe {
            create!(clCreateImage(context.raw, CL_MEM_READ_ONLY, &format, &description, null_mut()))
        }
        .map(Self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Addressing {
    Edge = CL_ADDRESS_CLAMP_TO_EDGE,
    ZeroBorder = CL_ADDRESS_CLAMP,
    Wrap = CL_ADDRESS_REPEAT,
    Mirror = CL_ADDRESS_MIRRORED_REPEAT,
}

#[derive(Clone, Copy)]
pub struct Sampling {
    pub normalized_coordinates: bool,
    /// Of x and y. A sampler has only the first.
    pub addressing: [Addressing; 2],
    pub interpolate: bool,
}

owner!(Sampler, cl_sampler, clReleaseSampler);

impl Sampler {
    pub fn new(context: &Context, sampling: Sampling) -> Result<Self> {
        let normalized = sampling.normalized_coordinates.into();
        let filter = if sampling.interpolate { CL_FILTER_LINEAR } else { CL_FILTER_NEAREST };
        // SAFETY: the context is valid.
        unsafe {
            create!(clCreateSampler(context.raw, normalized, sampling.addressing[0] as u32, filter))
        }
        .map(Self)
    }
}
