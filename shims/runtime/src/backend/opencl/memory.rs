//! Shared virtual memory and buffers.

use super::Context;
use crate::backend::interface::Allocation;
use crate::error::{Code, Result};
use crate::sync::lock;
use opencl_sys::*;
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering};

/// Changes whenever an address may have come to mean another allocation.
pub(super) static SVM_GENERATION: AtomicU64 = AtomicU64::new(0);

/// The addresses by which the driver knows the allocations.
pub type Bases = BTreeSet<usize>;

/// An allocation with the same address on host and devices.
pub struct Svm {
    context: &'static Context,
    base: usize,
    /// `base`, rounded up to the alignment.
    address: usize,
}

impl Svm {
    /// The greatest alignment that every driver grants: that of `long16`.
    const DRIVER_ALIGNMENT: usize = 128;

    /// `alignment` is a power of two.
    pub fn new(
        context: &'static Context,
        size: usize,
        alignment: usize,
        host_accessible: bool,
    ) -> Result<Self> {
        let slack = alignment.saturating_sub(Self::DRIVER_ALIGNMENT);
        let size = size.checked_add(slack).ok_or(Code::OutOfMemory)?;
        let grain = if host_accessible { CL_MEM_SVM_FINE_GRAIN_BUFFER } else { 0 };
        let granted = Self::DRIVER_ALIGNMENT as cl_uint;
        // SAFETY: the context is valid.
        let base =
            unsafe { call!(clSVMAlloc(context.raw, CL_MEM_READ_WRITE | grain, size, granted)) };
        Code::OutOfMemory.unless(!base.is_null())?;
        let base = base as usize;
        context.bases.as_ref().map(|bases| lock(bases).insert(base));
        SVM_GENERATION.fetch_add(1, Ordering::Relaxed);
        Ok(Self { context, base, address: base.next_multiple_of(alignment) })
    }
}

impl Allocation for Svm {
    fn address(&self) -> usize {
        self.address
    }
}

impl Drop for Svm {
    fn drop(&mut self) {
        self.context.bases.as_ref().map(|bases| lock(bases).remove(&self.base));
        // SAFETY: `base` came from `clSVMAlloc` in this context.
        unsafe { call!(clSVMFree(self.context.raw, self.base as _)) };
        SVM_GENERATION.fetch_add(1, Ordering::Relaxed);
    }
}

owner!(
    /// Memory that kernels only read, and that lasts until the last command that uses it is done.
    Buffer,
    cl_mem,
    clReleaseMemObject
);

impl Buffer {
    pub fn with_copy_of(context: &Context, bytes: &[u8]) -> Result<Self> {
        let flags = CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR;
        // SAFETY: the driver only reads `bytes`, and only during the call.
        unsafe { create!(clCreateBuffer(context.raw, flags, bytes.len(), bytes.as_ptr() as _)) }
            .map(Self)
    }

    /// Another name for `size` bytes of shared virtual memory.
    ///
    /// # Safety
    /// They must stay allocated while a command uses the buffer.
    pub unsafe fn over(context: &Context, address: usize, size: usize) -> Result<Self> {
        let flags = CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR;
        // SAFETY: the caller's promise.
        unsafe { create!(clCreateBuffer(context.raw, flags, size, address as _)) }.map(Self)
    }
}
