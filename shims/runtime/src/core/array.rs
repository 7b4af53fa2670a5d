//! Arrays: rows of texels in device memory that only copies and textures reach.

use crate::backend::interface::{Format, Rows, Texels};
use crate::core::device::Device;
use crate::core::geometry::{Side, Volume};
use crate::core::handles::Handle;
use crate::core::memory::Memory;
use crate::core::runtime::runtime;
use crate::error::{Code, Result};
use hipspv_c_types::{hipArrayCubemap, hipArrayLayered};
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
    /// With layers or as a cube map, the depth counts layers or faces.
    pub flags: u32,
    memory: Memory,
    version: AtomicU64,
}

impl Array {
    pub fn new(
        device: &'static Device,
        format: Format,
        [width, height, depth]: [usize; 3],
        flags: u32,
    ) -> Result<Self> {
        check_shape(width, height.max(1))?;
        let has_layers = flags & hipArrayLayered != 0;
        let fits = match flags & hipArrayCubemap {
            0 if has_layers => depth != 0,
            0 => depth == 0 || height != 0,
            _ => {
                width == height
                    && depth != 0
                    && depth.is_multiple_of(6)
                    && (has_layers || depth == 6)
            }
        };
        Code::InvalidValue.unless(fits && depth <= MAX_DEPTH)?;
        let size = (width * height.max(1) * format.texel_size).saturating_mul(depth.max(1));
        let memory = Memory::zeroed(device, size, 1)?;
        Ok(Self { device, format, width, height, depth, flags, memory, version: AtomicU64::new(1) })
    }

    pub fn rows(&self) -> Rows {
        Rows { address: self.memory.address(), pitch: self.width * self.format.texel_size }
    }

    /// Of its first slice.
    pub fn texels(&self) -> Texels {
        Texels {
            rows: self.rows(),
            format: self.format,
            width: self.width,
            height: self.height.max(1),
        }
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

/// Arrays that each have half the size of the one before.
pub struct Mipmap {
    pub device: &'static Device,
    pub levels: Vec<Handle>,
}

impl Mipmap {
    /// As in CUDA, `count` is clamped to the levels that there can be.
    pub fn new(first: Array, count: u32) -> Result<Self> {
        let Array { device, format, width, height, depth, flags, .. } = first;
        let depth_shrinks = flags & (hipArrayLayered | hipArrayCubemap) == 0;
        let longest = width.max(height).max(if depth_shrinks { depth } else { 0 });
        let mut arrays = vec![first];
        for level in 1..count.min(longest.ilog2() + 1) {
            let shrunk = |size: usize| (size >> level).max(size.min(1));
            let depth = if depth_shrinks { shrunk(depth) } else { depth };
            arrays.push(Array::new(device, format, [shrunk(width), shrunk(height), depth], flags)?);
        }
        let table = &runtime()?.arrays;
        Ok(Self { device, levels: arrays.into_iter().map(|array| table.add(array)).collect() })
    }
}

impl Drop for Mipmap {
    fn drop(&mut self) {
        if let Ok(runtime) = runtime() {
            self.levels.iter().for_each(|&level| _ = runtime.arrays.remove(level));
        }
    }
}

// CUDA's limits.
pub const MAX_WIDTH: usize = 131_072;
pub const MAX_HEIGHT: usize = 65_536;
pub const MAX_DEPTH: usize = 16384;

pub fn check_shape(width: usize, height: usize) -> Result {
    Code::InvalidValue
        .unless((1..=MAX_WIDTH).contains(&width) && (1..=MAX_HEIGHT).contains(&height))
}
