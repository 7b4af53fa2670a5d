//! The shapes that a launch may have.

use crate::backend::interface::{Capabilities, Shape};
use crate::error::{Code, Result};

pub const WARP_SIZE: u32 = 32;

// CUDA's limits, so that a launch that fails under nvcc fails here.
pub const MAX_GRID: [u32; 3] = [i32::MAX as u32, 65535, 65535];
const MAX_BLOCK: [u32; 3] = [1024, 1024, 64];
const MAX_THREADS: usize = 1024;

pub fn max_threads(device: &Capabilities) -> usize {
    device.max_threads.min(MAX_THREADS)
}

pub fn max_block(device: &Capabilities) -> [u32; 3] {
    [0, 1, 2].map(|axis| device.max_block[axis].min(MAX_BLOCK[axis] as usize) as u32)
}

pub fn check(shape: Shape, device: &Capabilities) -> Result {
    let within = |sizes: [u32; 3], limits: [u32; 3]| {
        sizes.into_iter().zip(limits).all(|(size, limit)| (1..=limit).contains(&size))
    };
    Code::InvalidConfiguration.unless(
        within(shape.grid, MAX_GRID)
            && within(shape.block, max_block(device))
            && shape.threads() <= max_threads(device),
    )
}

/// Whether some warp holds threads from two rows of the block.
pub fn warps_span_rows(shape: Shape, warp_size: u32) -> bool {
    let [x, y, z] = shape.block;
    (y, z) != (1, 1) && !x.is_multiple_of(warp_size)
}
