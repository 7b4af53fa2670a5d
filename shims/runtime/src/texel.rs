//! The formats of texels.

use crate::error::Code;
use crate::opencl::Channel;

/// `hipChannelFormatDesc`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ChannelDescription {
    pub bits: [i32; 4],
    pub kind: i32,
}

// `hipChannelFormatKind`.
const SIGNED: i32 = 0;
const UNSIGNED: i32 = 1;
const FLOAT: i32 = 2;

#[derive(Clone, Copy)]
pub struct Format {
    pub channel: Channel,
    pub channels: usize,
    pub texel_size: usize,
}

impl TryFrom<ChannelDescription> for Format {
    type Error = Code;

    fn try_from(description: ChannelDescription) -> Result<Self, Code> {
        let bits = description.bits[0];
        let channels = match description.bits {
            [_, 0, 0, 0] => 1,
            [_, y, 0, 0] if y == bits => 2,
            all if all == [bits; 4] => 4,
            _ => return Err(Code::InvalidChannelDescriptor),
        };
        let channel = match (description.kind, bits) {
            (SIGNED, 8) => Channel::I8,
            (SIGNED, 16) => Channel::I16,
            (SIGNED, 32) => Channel::I32,
            (UNSIGNED, 8) => Channel::U8,
            (UNSIGNED, 16) => Channel::U16,
            (UNSIGNED, 32) => Channel::U32,
            (FLOAT, 16) => Channel::F16,
            (FLOAT, 32) => Channel::F32,
            _ => return Err(Code::InvalidChannelDescriptor),
        };
        Ok(Self { channel, channels, texel_size: channels * bits as usize / 8 })
    }
}

impl From<Format> for ChannelDescription {
    fn from(format: Format) -> Self {
        let bits = (format.texel_size * 8 / format.channels) as i32;
        let kind = match format.channel {
            Channel::I8 | Channel::I16 | Channel::I32 => SIGNED,
            Channel::U8 | Channel::U16 | Channel::U32 => UNSIGNED,
            _ => FLOAT,
        };
        Self {
            bits: std::array::from_fn(|index| if index < format.channels { bits } else { 0 }),
            kind,
        }
    }
}
