//! Texel formats, and arrays: rows of texels in device memory that only copies and textures reach.

use crate::device::Device;
use crate::error::{Code, Result};
use crate::memory::Memory;
use crate::opencl::Channel;
use crate::transfer::{Rows, Side, Volume};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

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

    fn try_from(description: ChannelDescription) -> std::result::Result<Self, Code> {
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

pub struct Array {
    pub device: &'static Device,
    pub format: Format,
    pub width: usize,
    /// Zero for one dimension.
    pub height: usize,
    /// Zero for one or two.
    pub depth: usize,
    memory: Memory,
    version: AtomicU64,
}

impl Array {
    pub fn new(
        device: &'static Device,
        format: Format,
        [width, height, depth]: [usize; 3],
    ) -> Result<Self> {
        check_image_shape(device, width, height.max(1))?;
        Code::InvalidValue.unless(depth == 0 || (height != 0 && depth <= MAX_DEPTH))?;
        let size = (width * height.max(1) * format.texel_size).saturating_mul(depth.max(1));
        let memory = Memory::zeroed(device, size, 1)?;
        Ok(Self { device, format, width, height, depth, memory, version: AtomicU64::new(1) })
    }

    pub fn rows(&self) -> Rows {
        Rows { address: self.memory.address(), pitch: self.width * self.format.texel_size }
    }

    /// For a volume that starts `x` bytes into row `y` of slice `z`.
    pub fn side(self: Arc<Self>, [x, y, z]: [usize; 3], volume: Volume) -> Result<Side> {
        let (rows, slice_rows) = (self.rows(), self.height.max(1));
        let fits =
            |start: usize, size, limit| start.checked_add(size).is_some_and(|end| end <= limit);
        Code::InvalidValue.unless(
            fits(x, volume.width, rows.pitch)
                && fits(y, volume.height, slice_rows)
                && fits(z, volume.depth, self.depth.max(1)),
        )?;
        Side { rows, slice_rows, array: Some(self) }.at([x, y, z])
    }

    /// Grows with each write, and is never zero.
    pub fn version(&self) -> u64 {
        self.version.load(Ordering::Acquire)
    }

    pub fn note_write(&self) {
        self.version.fetch_add(1, Ordering::Release);
    }
}

/// CUDA's limit.
const MAX_DEPTH: usize = 16384;

/// The longest side of a texture on a device without images.
pub const MAX_SOFTWARE_TEXELS: usize = 1 << 28;

pub fn has_images(device: &Device) -> bool {
    device.driver.max_image_buffer > 0
}

pub fn check_image_shape(device: &Device, width: usize, height: usize) -> Result {
    let [max_width, max_height] =
        if has_images(device) { device.driver.max_image_shape } else { [MAX_SOFTWARE_TEXELS; 2] };
    Code::InvalidValue
        .unless((1..=max_width).contains(&width) && (1..=max_height).contains(&height))
}
