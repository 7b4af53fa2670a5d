//! Keeps what the driver's `printf` writes in order with the host's standard output.

use super::console::flush;
use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Default)]
pub struct DriverOutput {
    is_used: AtomicBool,
}

impl DriverOutput {
    /// PoCL bypasses C's buffer, so what the host printed earlier must leave it first.
    pub fn before_launch(&self) {
        self.is_used.store(true, Ordering::Relaxed);
        flush();
    }

    /// Intel's driver leaves its text in that buffer.
    pub fn after_wait(&self) {
        if self.is_used.load(Ordering::Relaxed) {
            flush();
        }
    }
}
