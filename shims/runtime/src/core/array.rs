//! Arrays: rows of texels in device memory that only copies and textures reach.

use crate::backend::interface::{Format, Rows};
use crate::core::device::Device;
use crate::core::geometry::{Side, Volume};
use crate::core::memory::Memory;
use crate::error::{Code, Result};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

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
        check_shape(width, height.max(1))?;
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

// CUDA's limits.
pub const MAX_WIDTH: usize = 131_072;
pub const MAX_HEIGHT: usize = 65_536;
const MAX_DEPTH: usize = 16384;

pub fn check_shape(width: usize, height: usize) -> Result {
    Code::InvalidValue
        .unless((1..=MAX_WIDTH).contains(&width) && (1..=MAX_HEIGHT).contains(&height))
}
