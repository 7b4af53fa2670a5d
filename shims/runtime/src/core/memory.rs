//! Memory that we have from the back end.

use crate::backend::interface::{Allocation, Reach};
use crate::core::allocations::{Allocations, Extent};
use crate::core::device::Device;
use crate::core::runtime::runtime;
use crate::core::transfer::suits_host;
use crate::error::{Code, Result};
use std::sync::atomic::{Ordering, fence};

/// What CUDA promises of every allocation.
pub const ALIGNMENT: usize = 256;
/// Of the rows of pitched memory.
pub const PITCH_ALIGNMENT: usize = 32;
pub const MAX_PITCH: usize = i32::MAX as usize;
/// CUDA rounds sizes up to this, so a kernel whose last block runs a little too far does no harm.
const GRANULE: usize = 512;
/// The C library maps larger blocks afresh, and clearing those would only touch every page.
const LARGEST_RECYCLED_BLOCK: usize = 32 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MemoryKind {
    Device,
    Pinned,
    Managed,
    /// The program's own, which it has promised to keep.
    Registered,
}

/// An allocation, listed in [`Allocations`] for as long as it lives. No queued command may be using
/// it when it is dropped.
pub struct Memory {
    _storage: Box<dyn Allocation>,
    capacity: usize,
    pub extent: Extent,
    table: &'static Allocations,
}

impl Memory {
    pub fn new(
        device: &'static Device,
        kind: MemoryKind,
        size: usize,
        alignment: usize,
    ) -> Result<Self> {
        let reach = match kind {
            MemoryKind::Device => Reach::Device,
            MemoryKind::Pinned | MemoryKind::Registered => Reach::Pinned,
            MemoryKind::Managed => Reach::Managed,
        };
        let table = &runtime()?.allocations;
        let padded = size.max(1).checked_next_multiple_of(GRANULE).ok_or(Code::OutOfMemory)?;
        let storage = device.backend.allocate(padded, alignment.max(ALIGNMENT), reach)?;
        let extent = table.list(Extent::new(device, kind, storage.address(), size));
        Ok(Self { _storage: storage, capacity: size, extent, table })
    }

    /// New memory on a GPU holds zeros, which programs count on by mistake. A CPU driver's comes
    /// from the process's heap, with whatever was freed there.
    pub fn for_program(device: &'static Device, kind: MemoryKind, size: usize) -> Result<Self> {
        let memory = Self::new(device, kind, size, ALIGNMENT)?;
        if size <= LARGEST_RECYCLED_BLOCK && device.capabilities.is_host_memory {
            let padded = size.next_multiple_of(GRANULE);
            // SAFETY: the host reaches the allocation, and nothing else knows of it yet.
            unsafe { std::ptr::write_bytes(memory.address() as *mut u8, 0, padded) };
        }
        Ok(memory)
    }

    /// The size that it was made with.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Changes what the table says, within the capacity.
    pub fn relist(&mut self, change: impl FnOnce(&mut Extent)) {
        change(&mut self.extent);
        self.table.relist(self.extent);
    }

    pub fn zeroed(device: &'static Device, size: usize, alignment: usize) -> Result<Self> {
        let memory = Self::new(device, MemoryKind::Device, size, alignment)?;
        memory.clear()?;
        Ok(memory)
    }

    pub fn address(&self) -> usize {
        self.extent.address
    }

    /// Like `read` and `write`, this is done when it returns, and waits for none of the program's work.
    pub fn clear(&self) -> Result {
        let Extent { device, address, size, .. } = self.extent;
        // SAFETY: this is the whole allocation, which `self` keeps until the fill is done.
        device.run_for_runtime(|queue| unsafe { queue.fill(address, &[0], size.max(1)) })
    }

    pub fn read(&self, offset: usize, bytes: &mut [u8]) -> Result {
        self.copy(bytes.as_mut_ptr() as usize, self.locate(offset, bytes.len())?, bytes.len())
    }

    pub fn write(&self, offset: usize, bytes: &[u8]) -> Result {
        self.copy(self.locate(offset, bytes.len())?, bytes.as_ptr() as usize, bytes.len())
    }

    fn locate(&self, offset: usize, size: usize) -> Result<usize> {
        let end = offset.checked_add(size);
        Code::InvalidValue.unless(end.is_some_and(|end| end <= self.extent.size))?;
        Ok(self.address() + offset)
    }

    fn copy(&self, to: usize, from: usize, size: usize) -> Result {
        if suits_host(self.extent.device, size) {
            // SAFETY: one side is a borrowed slice, and the other was located in the host's reach.
            unsafe { std::ptr::copy(from as *const u8, to as _, size) };
            // A running kernel's printf records are read after the header that announces them.
            fence(Ordering::Acquire);
            return Ok(());
        }
        // SAFETY: one side is a borrowed slice and the other was located, and we wait for the copy.
        self.extent.device.run_for_runtime(|queue| unsafe { queue.copy(to, from, size) })
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        self.table.unlist(self.extent);
    }
}
