//! Unified shared memory.

use super::api::{self, Handle};
use super::device::Device;
use crate::backend::interface::{self, Reach};
use crate::error::{Code, Result};
use std::ptr::null_mut;

/// Every driver grants a page's. A larger one is made by asking for more.
const DRIVER_ALIGNMENT: usize = 4096;
const ANY_SIZE: u32 = 1;

pub struct Allocation {
    context: Handle,
    start: usize,
    /// `start`, rounded up to the alignment.
    pub address: usize,
}

impl Allocation {
    /// `alignment` is a power of two.
    pub fn new(device: &Device, size: usize, alignment: usize, reach: Reach) -> Result<Self> {
        let granted = alignment.min(DRIVER_ALIGNMENT);
        let size = size.checked_add(alignment - granted).ok_or(Code::OutOfMemory)?;
        Code::OutOfMemory
            .unless(reach == Reach::Pinned || size as u64 <= device.capabilities.global_memory)?;
        let mut relaxed = api::RelaxedLimits { flags: ANY_SIZE, ..Default::default() };
        let next = if size as u64 > device.largest_allocation {
            (&raw mut relaxed).cast()
        } else {
            null_mut()
        };
        let own = api::DeviceMemoryDescription { next, ..Default::default() };
        let hosts = api::HostMemoryDescription { next, ..Default::default() };
        let &Device { context, raw, .. } = device;
        // SAFETY: context and device are valid, and the records outlive the call.
        let start = unsafe {
            match reach {
                Reach::Device => get!(zeMemAllocDevice(context, &own, size, granted, raw)),
                Reach::Pinned => get!(zeMemAllocHost(context, &hosts, size, granted)),
                Reach::Managed => {
                    get!(zeMemAllocShared(context, &own, &Default::default(), size, granted, raw))
                }
            }
        };
        // The code alone says that memory ran out.
        let start =
            start.map_err(|it| if it.code == Code::OutOfMemory { it.code.into() } else { it })?;
        Ok(Self { context, start, address: start.next_multiple_of(alignment) })
    }
}

impl interface::Allocation for Allocation {
    fn address(&self) -> usize {
        self.address
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        // SAFETY: it was allocated in this context.
        unsafe { call!(zeMemFree(self.context, self.start)) };
    }
}
