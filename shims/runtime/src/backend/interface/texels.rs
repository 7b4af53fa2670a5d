//! Where a texture's texels lie, and how they are read.

use hipspv_abi::texture::Addressing;

/// Rows that start `pitch` bytes apart.
#[derive(Clone, Copy)]
pub struct Rows {
    pub address: usize,
    pub pitch: usize,
}

/// How one channel of a texel is stored and read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    I8,
    I16,
    I32,
    U8,
    U16,
    U32,
    NormalizedI8,
    NormalizedI16,
    NormalizedU8,
    NormalizedU16,
    F16,
    F32,
}

#[derive(Clone, Copy)]
pub struct Format {
    pub channel: Channel,
    /// 1, 2 or 4.
    pub channels: usize,
    pub texel_size: usize,
}

#[derive(Clone, Copy)]
pub struct Texels {
    pub rows: Rows,
    pub format: Format,
    pub width: usize,
    pub height: usize,
}

#[derive(Clone, Copy)]
pub struct Sampling {
    pub normalized_coordinates: bool,
    /// Of x and y.
    pub addressing: [Addressing; 2],
    pub interpolate: bool,
}
