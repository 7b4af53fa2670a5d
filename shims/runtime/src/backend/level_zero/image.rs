//! A texture as an image and a sampler. The image is always a copy of the texels.

use super::api;
use super::device::Device;
use crate::backend::interface::{self, Channel, Format, ImageRequest, Texels};
use crate::binary::Dimensions;
use crate::error::{Code, Result};
use hipspv_abi::texture::Addressing;
use hipspv_target::Feature;

owner!(RawImage, zeImageDestroy);
owner!(Sampler, zeSamplerDestroy);

pub struct Image {
    pub raw: std::sync::Arc<RawImage>,
    pub sampler: Sampler,
    pub texels: Texels,
    /// It stands for the memory itself, so each launch refreshes it.
    pub is_linear: bool,
}

impl interface::Image for Image {}

impl Image {
    pub fn new(device: &Device, request: ImageRequest) -> Result<Self> {
        request.check(device.abilities.has(Feature::Images))?;
        let ImageRequest { texels, sampling, dimensions, is_linear } = request;
        let is_plane = dimensions == Dimensions::Two;
        if texels.width.max(texels.height) > device.max_image_sides[usize::from(is_plane)] as usize
        {
            return Err(Code::NotSupported.because(
                "it reads an image that is too large for the device, which takes hipspv's contract",
            ));
        }
        let image = api::ImageDescription {
            shape: if is_plane { 2 } else { 0 },
            width: texels.width as u64,
            height: texels.height as u32,
            depth: 1,
            ..encode(texels.format)
        };
        let sampler = api::SamplerDescription {
            addressing: match sampling.addressing[0] {
                Addressing::Wrap => 1,
                Addressing::Clamp => 2,
                Addressing::Border => 3,
                Addressing::Mirror => 4,
            },
            filter: sampling.interpolate.into(),
            is_normalized: sampling.normalized_coordinates.into(),
            ..Default::default()
        };
        // SAFETY: context and device are valid, and the records outlive the calls.
        unsafe {
            let raw = RawImage(get!(zeImageCreate(device.context, device.raw, &image))?).into();
            let sampler = Sampler(get!(zeSamplerCreate(device.context, device.raw, &sampler))?);
            Ok(Self { raw, sampler, texels, is_linear })
        }
    }
}

fn encode(format: Format) -> api::ImageDescription {
    use Channel::*;
    const ZERO: u32 = 4;
    const ONE: u32 = 5;
    // By the bytes of a channel: one, two or four.
    let (layouts, swizzle) = match format.channels {
        1 => ([0, 1, 2], [0, ZERO, ZERO, ONE]),
        2 => ([3, 5, 7], [0, 1, ZERO, ONE]),
        _ => ([4, 6, 8], [0, 1, 2, 3]),
    };
    let channel = match format.channel {
        U8 | U16 | U32 => 0,
        I8 | I16 | I32 => 1,
        NormalizedU8 | NormalizedU16 => 2,
        NormalizedI8 | NormalizedI16 => 3,
        F16 | F32 => 4,
    };
    let layout = layouts[format.texel_size / format.channels / 2];
    api::ImageDescription { layout, channel, swizzle, ..Default::default() }
}
