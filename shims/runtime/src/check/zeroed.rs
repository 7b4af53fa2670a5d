//! An array of zeros, of which only the pages that are used take memory.

use std::alloc::{Layout, alloc_zeroed, dealloc, handle_alloc_error};

const HUGE_PAGE: usize = 2 << 20;

/// Of integers. Workers share it without a lock.
pub struct Zeroed<T> {
    pub start: *mut T,
    layout: Layout,
}

// SAFETY: it owns its memory, and only hands out a raw pointer.
unsafe impl<T> Send for Zeroed<T> {}
// SAFETY: likewise.
unsafe impl<T> Sync for Zeroed<T> {}

impl<T> Zeroed<T> {
    pub fn new(length: usize) -> Self {
        let layout = Layout::array::<T>(length + 1).expect("it stands for memory that exists");
        // SAFETY: the size is not zero.
        let start = unsafe { alloc_zeroed(layout) };
        if start.is_null() {
            handle_alloc_error(layout);
        }
        if let Some(size) = layout.size().checked_sub(HUGE_PAGE) {
            let first = (start as usize).next_multiple_of(HUGE_PAGE);
            // SAFETY: the range lies in the array. Advice that is not taken changes nothing.
            unsafe { libc::madvise(first as _, size - size % HUGE_PAGE, libc::MADV_HUGEPAGE) };
        }
        Self { start: start.cast(), layout }
    }

    pub fn clear(&self) {
        // SAFETY: this is the whole array, and zero is a value of its type.
        unsafe { self.start.cast::<u8>().write_bytes(0, self.layout.size()) };
    }
}

impl<T> Drop for Zeroed<T> {
    fn drop(&mut self) {
        // SAFETY: this is what `new` allocated.
        unsafe { dealloc(self.start.cast(), self.layout) };
    }
}
