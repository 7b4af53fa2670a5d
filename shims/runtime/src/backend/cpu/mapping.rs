//! Address space of our own. Only the pages that are touched take memory.

use crate::error::{Code, Result};
use std::ptr::null_mut;

/// The largest that a kernel for this processor may have.
pub const PAGE: usize = if cfg!(target_arch = "aarch64") { 64 << 10 } else { 4 << 10 };

/// Starts on a page, and has one on each side that nothing may touch.
#[derive(Default)]
pub struct Mapping {
    pub address: usize,
    pub size: usize,
}

impl Mapping {
    pub fn new(size: usize) -> Result<Self> {
        let whole = size.checked_next_multiple_of(PAGE).and_then(|it| it.checked_add(2 * PAGE));
        let whole = whole.ok_or(Code::OutOfMemory)?;
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
        // SAFETY: the system chooses the place.
        let start = unsafe { libc::mmap(null_mut(), whole, libc::PROT_NONE, flags, -1, 0) };
        Code::OutOfMemory.unless(start != libc::MAP_FAILED)?;
        let mapping = Self { address: start as usize + PAGE, size: whole - 2 * PAGE };
        let access = libc::PROT_READ | libc::PROT_WRITE;
        // SAFETY: the range lies in our mapping.
        let status = unsafe { libc::mprotect(mapping.address as _, mapping.size, access) };
        Code::OutOfMemory.unless(status == 0).map(|()| mapping)
    }

    pub fn advise(&self, advice: libc::c_int) {
        // SAFETY: the range is ours. Advice that is not taken changes nothing.
        unsafe { libc::madvise(self.address as _, self.size, advice) };
    }

    /// Loses the contents if it must grow.
    pub fn reserve(&mut self, size: usize) -> Result {
        if size > self.size {
            *self = Self::default();
            *self = Self::new(size)?;
            // A huge page would give memory to all that lies near a stack's top.
            self.advise(libc::MADV_NOHUGEPAGE);
        }
        Ok(())
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        if self.address != 0 {
            // SAFETY: this is what `new` mapped.
            unsafe { libc::munmap((self.address - PAGE) as _, self.size + 2 * PAGE) };
        }
    }
}
