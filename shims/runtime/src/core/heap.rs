//! The memory behind `malloc` on the device. The device library manages what is in it.

use crate::check::regions;
use crate::core::device::Device;
use crate::core::memory::Memory;
use crate::error::Result;
use crate::sync::lock;
use std::sync::Mutex;

/// The device library's header, which even an empty heap has.
const MIN_BYTES: usize = 16;

#[derive(Default)]
pub struct Heap(Mutex<Option<Memory>>);

impl Heap {
    /// Allocates the heap when the first kernel needs it.
    pub fn address(&self, device: &'static Device) -> Result<usize> {
        let size = lock(&device.limits).heap.max(MIN_BYTES);
        let mut heap = lock(&self.0);
        if let Some(memory) = &*heap {
            return Ok(memory.address());
        }
        let memory = Memory::zeroed(device, size, 1)?;
        memory.write(0, &(size as u64).to_le_bytes())?;
        regions::add(memory.address(), size, regions::Kind::Heap);
        Ok(heap.insert(memory).address())
    }

    pub fn is_allocated(&self) -> bool {
        lock(&self.0).is_some()
    }

    /// The device must be idle.
    pub fn reset(&self) {
        *lock(&self.0) = None;
    }
}
