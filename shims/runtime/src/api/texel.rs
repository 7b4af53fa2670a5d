//! The formats of texels.

use crate::backend::interface::{Channel, Format};
use crate::error::{Code, Result};
use hipspv_c_types::*;

pub fn format_of(description: hipChannelFormatDesc) -> Result<Format> {
    let hipChannelFormatDesc { x: bits, y, z, w, f: kind } = description;
    let channels = match [y, z, w] {
        [0, 0, 0] => 1,
        [_, 0, 0] if y == bits => 2,
        rest if rest == [bits; 3] => 4,
        _ => return Err(Code::InvalidChannelDescriptor.into()),
    };
    let channel = match (kind, bits) {
        (hipChannelFormatKindSigned, 8) => Channel::I8,
        (hipChannelFormatKindSigned, 16) => Channel::I16,
        (hipChannelFormatKindSigned, 32) => Channel::I32,
        (hipChannelFormatKindUnsigned, 8) => Channel::U8,
        (hipChannelFormatKindUnsigned, 16) => Channel::U16,
        (hipChannelFormatKindUnsigned, 32) => Channel::U32,
        (hipChannelFormatKindFloat, 16) => Channel::F16,
        (hipChannelFormatKindFloat, 32) => Channel::F32,
        _ => return Err(Code::InvalidChannelDescriptor.into()),
    };
    Ok(Format { channel, channels, texel_size: channels * bits as usize / 8 })
}

pub fn describe(format: Format) -> hipChannelFormatDesc {
    let bits = (format.texel_size * 8 / format.channels) as i32;
    let [x, y, z, w] = std::array::from_fn(|index| if index < format.channels { bits } else { 0 });
    let f = match format.channel {
        Channel::I8 | Channel::I16 | Channel::I32 => hipChannelFormatKindSigned,
        Channel::U8 | Channel::U16 | Channel::U32 => hipChannelFormatKindUnsigned,
        _ => hipChannelFormatKindFloat,
    };
    hipChannelFormatDesc { x, y, z, w, f }
}

pub fn from_driver(format: hipArray_Format, channels: u32) -> Option<hipChannelFormatDesc> {
    let (f, bits) = match format {
        HIP_AD_FORMAT_UNSIGNED_INT8..=HIP_AD_FORMAT_UNSIGNED_INT32 => {
            (hipChannelFormatKindUnsigned, 8 << (format - HIP_AD_FORMAT_UNSIGNED_INT8))
        }
        HIP_AD_FORMAT_SIGNED_INT8..=HIP_AD_FORMAT_SIGNED_INT32 => {
            (hipChannelFormatKindSigned, 8 << (format - HIP_AD_FORMAT_SIGNED_INT8))
        }
        HIP_AD_FORMAT_HALF => (hipChannelFormatKindFloat, 16),
        HIP_AD_FORMAT_FLOAT => (hipChannelFormatKindFloat, 32),
        _ => return None,
    };
    let [x, y, z, w] = [0, 1, 2, 3].map(|index| if index < channels { bits } else { 0 });
    (channels <= 4).then_some(hipChannelFormatDesc { x, y, z, w, f })
}
