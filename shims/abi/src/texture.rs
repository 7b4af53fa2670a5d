//! The record that a texture handle points to, for kernels that read the texture without an image.
//! `passes/library/texture.cl` reads it, and so do the headers for a surface. Each further level of a
//! mipmap has a record of its own, after the one before.

/// Byte offsets. `ADDRESS` and `PITCH` hold 64 bits, the others 32; the plural ones hold x, then y.
mod offsets {
    pub const ADDRESS: u64 = 0;
    pub const PITCH: u64 = 8;
    pub const SIZES: u64 = 16;
    pub const ADDRESSING: u64 = 24;
    pub const CHANNELS: u64 = 32;
    pub const CHANNEL_BYTES: u64 = 36;
    pub const CHANNEL_KIND: u64 = 40;
    pub const INTERPOLATE: u64 = 44;
    pub const NORMALIZED: u64 = 48;
    pub const SLICES: u64 = 52;
    pub const SLICE_ADDRESSING: u64 = 56;
    pub const LEVELS: u64 = 60;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Addressing {
    Wrap = 0,
    Clamp = 1,
    Mirror = 2,
    /// Zero outside the texture.
    Border = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChannelKind {
    Signed = 0,
    Unsigned = 1,
    Float = 2,
    NormalizedSigned = 3,
    NormalizedUnsigned = 4,
}

#[derive(Clone, Copy, Debug)]
pub struct Record {
    pub address: u64,
    pub pitch: u64,
    /// In texels; the height of a 1D texture is 1.
    pub sizes: [u32; 2],
    pub addressing: [Addressing; 2],
    pub channels: u32,
    pub channel_bytes: u32,
    pub channel_kind: ChannelKind,
    pub interpolate: bool,
    pub normalized_coordinates: bool,
    /// The depth, or the number of layers or of faces. No gap lies between them.
    pub slices: u32,
    pub slice_addressing: Addressing,
    pub levels: Levels,
}

/// How a level of a mipmap is chosen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Levels {
    pub interpolate: bool,
    pub bias: f32,
    pub first: f32,
    pub last: f32,
}

impl Record {
    /// What no field takes is zero, and kept for later ones.
    pub const SIZE: usize = 128;

    pub fn encode(&self) -> [u8; Self::SIZE] {
        let mut bytes = [0; Self::SIZE];
        let mut put = |offset: u64, field: &[u8]| {
            bytes[offset as usize..][..field.len()].copy_from_slice(field);
        };
        put(offsets::ADDRESS, &self.address.to_le_bytes());
        put(offsets::PITCH, &self.pitch.to_le_bytes());
        put(offsets::SIZES, self.sizes.map(u32::to_le_bytes).as_flattened());
        put(
            offsets::ADDRESSING,
            self.addressing.map(|mode| (mode as u32).to_le_bytes()).as_flattened(),
        );
        put(offsets::CHANNELS, &self.channels.to_le_bytes());
        put(offsets::CHANNEL_BYTES, &self.channel_bytes.to_le_bytes());
        put(offsets::CHANNEL_KIND, &[self.channel_kind as u8]);
        put(offsets::INTERPOLATE, &[self.interpolate.into()]);
        put(offsets::NORMALIZED, &[self.normalized_coordinates.into()]);
        put(offsets::SLICES, &self.slices.to_le_bytes());
        put(offsets::SLICE_ADDRESSING, &[self.slice_addressing as u8]);
        let Levels { interpolate, bias, first, last } = self.levels;
        let levels = [interpolate.into(), bias.to_bits(), first.to_bits(), last.to_bits()];
        put(offsets::LEVELS, levels.map(u32::to_le_bytes).as_flattened());
        bytes
    }
}
