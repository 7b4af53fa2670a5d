//! Texel formats, and arrays: rows of texels in device memory that only copies and textures reach.

use crate::device::Device;
use crate::error::{Code, Result};
use crate::memory::Memory;
use crate::opencl::Channel;
use crate::transfer::{Area, Rows};
use std::sync::atomic::{AtomicU64, Ordering};

/// `hipChannelFormatDesc`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ChannelDescription {
    pub bits: [i32; 4],
    pub kind: i32,
}

#[derive(Clone, Copy)]
pub struct Format {
    pub channel: Channel,
    pub channels: usize,
    pub texel_size: usize,
}

impl TryFrom<ChannelDescription> for Format {
    type Error = Code;

    fn try_from(description: ChannelDescription) -> std::result::Result<Self, Code> {
        const SIGNED: i32 = 0;
        const UNSIGNED: i32 = 1;
        const FLOAT: i32 = 2;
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

pub struct Array {
    pub device: &'static Device,
    pub format: Format,
    pub width: usize,
    /// Zero for one dimension.
    pub height: usize,
    memory: Memory,
    version: AtomicU64,
}

impl Array {
    pub fn new(
        device: &'static Device,
        format: Format,
        width: usize,
        height: usize,
    ) -> Result<Self> {
        check_image_shape(device, width, height.max(1))?;
        let memory = Memory::zeroed(device, width * height.max(1) * format.texel_size, 1)?;
        Ok(Self { device, format, width, height, memory, version: AtomicU64::new(1) })
    }

    pub fn rows(&self) -> Rows {
        Rows { address: self.memory.address(), pitch: self.width * self.format.texel_size }
    }

    /// The rows of an area that starts `x` bytes into row `y`.
    pub fn rows_at(&self, x: usize, y: usize, area: Area) -> Result<Rows> {
        let Rows { address, pitch } = self.rows();
        let fits =
            |start: usize, size, limit| start.checked_add(size).is_some_and(|end| end <= limit);
        Code::InvalidValue
            .unless(fits(x, area.width, pitch) && fits(y, area.height, self.height.max(1)))?;
        Ok(Rows { address: address + y * pitch + x, pitch })
    }

    /// Grows with each write, and is never zero.
    pub fn version(&self) -> u64 {
        self.version.load(Ordering::Acquire)
    }

    pub fn note_write(&self) {
        self.version.fetch_add(1, Ordering::Release);
    }
}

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
