//! The compute capability that devices report, written as `__CUDA_ARCH__` is: 800 for 8.0.
//!
//! Programs choose on the host by the capability and on the device by `__CUDA_ARCH__`, and count on
//! no device running code for a later one. So it rises to that of the program's newest code.

use std::sync::atomic::{AtomicU32, Ordering};

/// At first, that of the latest generation whose features we have.
static CAPABILITY: AtomicU32 = AtomicU32::new(800);

pub fn capability() -> u32 {
    CAPABILITY.load(Ordering::Relaxed)
}

pub fn note_code_for(architecture: u32) {
    CAPABILITY.fetch_max(architecture, Ordering::Relaxed);
}
