//! The shapes that a launch may have.

use crate::error::{Code, Result};
use crate::opencl::Device;

pub const WARP_SIZE: u32 = 32;

// CUDA's limits, so that a launch that fails under nvcc fails here.
pub const MAX_GRID: [u32; 3] = [i32::MAX as u32, 65535, 65535];
const MAX_BLOCK: [u32; 3] = [1024, 1024, 64];
const MAX_THREADS: usize = 1024;

pub fn max_threads(device: &Device) -> usize {
    device.max_group_size.min(MAX_THREADS)
}

pub fn max_block(device: &Device) -> [u32; 3] {
    [0, 1, 2].map(|axis| {
        let limit = device.max_group_shape.get(axis).copied().unwrap_or(1);
        limit.min(MAX_BLOCK[axis] as usize) as u32
    })
}

#[derive(Clone, Copy)]
pub struct Shape {
    pub grid: [u32; 3],
    pub block: [u32; 3],
    /// Dynamic shared memory for each block.
    pub shared_bytes: usize,
}

impl Shape {
    pub const ONE_THREAD: Self = Self { grid: [1; 3], block: [1; 3], shared_bytes: 0 };

    pub fn check(&self, device: &Device) -> Result {
        let within = |sizes: [u32; 3], limits: [u32; 3]| {
            sizes.into_iter().zip(limits).all(|(size, limit)| (1..=limit).contains(&size))
        };
        Code::InvalidConfiguration.unless(
            within(self.grid, MAX_GRID)
                && within(self.block, max_block(device))
                && self.threads() <= max_threads(device),
        )
    }

    pub fn threads(&self) -> usize {
        self.local_size().iter().product()
    }

    pub fn local_size(&self) -> [usize; 3] {
        self.block.map(|size| size as usize)
    }

    pub fn global_size(&self) -> [usize; 3] {
        [0, 1, 2].map(|axis| self.grid[axis] as usize * self.block[axis] as usize)
    }

    /// Whether some warp holds threads from two rows of the block.
    pub fn warps_span_rows(&self, warp_size: u32) -> bool {
        let [x, y, z] = self.block;
        (y, z) != (1, 1) && !x.is_multiple_of(warp_size)
    }
}
