//! Allocations, of whichever kind a device has.

mod buffer;
mod extensions;
pub mod lending;

pub use buffer::Buffer;
pub use extensions::{DEVICE_POINTERS, Extensions};

use super::Device;
use crate::backend::interface::{self, Reach};
use crate::error::{Code, Result};
use crate::sync::lock;
use opencl_sys::*;
use std::collections::BTreeMap;
use std::ptr::null;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

/// Changes whenever an address may have come to mean another allocation.
pub static GENERATION: AtomicU64 = AtomicU64::new(0);

/// The greatest alignment that every driver grants: that of `long16`.
const DRIVER_ALIGNMENT: usize = 128;
/// Intel's property and flag that lift the limit on an allocation's size.
const ANY_SIZE: [cl_mem_properties; 3] = [0x10001, 1 << 23, 0];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    FineSvm,
    CoarseSvm,
    /// Intel's unified shared memory.
    Usm,
    /// A buffer whose address on the device is fixed.
    Buffer,
}

/// What the driver knows as one allocation.
pub struct Block {
    device: &'static Device,
    pub kind: Kind,
    pub start: usize,
    pub size: usize,
    pub buffer: Option<buffer::Addressed>,
    /// The host has it between kernels, which must [borrow](lending) it.
    pub is_lent: bool,
}

/// By their starts. It stays empty if no device needs it.
#[derive(Default)]
pub struct Blocks(Mutex<BTreeMap<usize, Arc<Block>>>);

impl Blocks {
    /// The one that holds an address, or ends there.
    pub fn at(&self, address: usize) -> Option<Arc<Block>> {
        let all = lock(&self.0);
        let (_, block) = all.range(..=address).next_back()?;
        (address - block.start <= block.size).then(|| block.clone())
    }

    pub fn holding(&self, address: usize) -> Option<Arc<Block>> {
        self.at(address).filter(|block| address - block.start < block.size)
    }

    pub fn all(&self) -> Vec<Arc<Block>> {
        lock(&self.0).values().cloned().collect()
    }
}

pub struct Allocation {
    block: Arc<Block>,
    /// The block's start, rounded up to the alignment.
    address: usize,
}

impl Allocation {
    /// `alignment` is a power of two.
    pub fn new(
        device: &'static Device,
        size: usize,
        alignment: usize,
        reach: Reach,
    ) -> Result<Self> {
        let size = size
            .checked_add(alignment.saturating_sub(DRIVER_ALIGNMENT))
            .ok_or(Code::OutOfMemory)?;
        let block = Arc::new(Block::new(device, size, reach)?);
        if block.is_lent && block.kind == Kind::CoarseSvm {
            lending::map_at_first(device, &block)?;
        }
        if device.context.lists_blocks {
            lock(&device.context.blocks.0).insert(block.start, block.clone());
        }
        GENERATION.fetch_add(1, Ordering::Relaxed);
        Ok(Self { address: block.start.next_multiple_of(alignment), block })
    }
}

impl interface::Allocation for Allocation {
    fn address(&self) -> usize {
        self.address
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        lock(&self.block.device.context.blocks.0).remove(&self.block.start);
    }
}

impl Block {
    fn new(device: &'static Device, size: usize, reach: Reach) -> Result<Self> {
        let for_host = reach != Reach::Device;
        let kind = if for_host { device.host_memory } else { device.own_memory };
        let is_too_large = size as u64 > device.largest_allocation;
        if is_too_large && kind != Kind::Usm && size as u64 <= device.capabilities.global_memory {
            return Err(Code::OutOfMemory.because(format_args!(
                "the driver allows at most {} bytes in one allocation",
                device.largest_allocation
            )));
        }
        let (context, granted) = (device.context.raw, DRIVER_ALIGNMENT as cl_uint);
        let (mut buffer, mut status) = (None, 0);
        let (calls, wishes) =
            (&device.context.extensions, if is_too_large { ANY_SIZE.as_ptr() } else { null() });
        // SAFETY: context and device are valid, the list ends with zero, and the device has the kind.
        let start = unsafe {
            match (kind, reach) {
                (Kind::Buffer, _) => {
                    buffer.insert(buffer::Addressed::new(device, size, for_host)?).start as _
                }
                (Kind::CoarseSvm, _) => {
                    call!(clSVMAlloc(context, CL_MEM_READ_WRITE, size, granted))
                }
                (Kind::FineSvm, _) => call!(clSVMAlloc(
                    context,
                    CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER,
                    size,
                    granted
                )),
                (Kind::Usm, Reach::Device) => extension!(calls.clDeviceMemAllocINTEL(
                    context,
                    device.raw,
                    wishes,
                    size,
                    granted,
                    &mut status
                )),
                (Kind::Usm, Reach::Pinned) => extension!(calls.clHostMemAllocINTEL(
                    context,
                    wishes,
                    size,
                    granted,
                    &mut status
                )),
                (Kind::Usm, Reach::Managed) => extension!(calls.clSharedMemAllocINTEL(
                    context,
                    device.raw,
                    wishes,
                    size,
                    granted,
                    &mut status
                )),
            }
        };
        Code::OutOfMemory.unless(!start.is_null())?;
        let is_lent = for_host
            && (kind == Kind::CoarseSvm || kind == Kind::Buffer && device.has_own_addresses);
        Ok(Self { device, kind, start: start as usize, size, buffer, is_lent })
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        let (context, start) = (self.device.context, self.start as _);
        // SAFETY: `start` came from the function that this one undoes, in this context.
        unsafe {
            match self.kind {
                Kind::FineSvm | Kind::CoarseSvm => call!(clSVMFree(context.raw, start)),
                Kind::Usm => _ = extension!(context.extensions.clMemFreeINTEL(context.raw, start)),
                Kind::Buffer => {}
            }
        }
        GENERATION.fetch_add(1, Ordering::Relaxed);
    }
}
