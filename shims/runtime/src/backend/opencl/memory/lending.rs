//! Pinned and managed memory on a device that cannot use memory while the host does.
//!
//! The host has it as a rule: coarse-grained memory stays mapped, and a buffer has a mirror. A kernel
//! that may reach it borrows it, and its launch returns only when the host has it back.

use super::Block;
use crate::backend::opencl::Device;
use crate::backend::opencl::queue::Handle;
use crate::error::Result;
use opencl_sys::*;
use std::ptr::{null, null_mut};

/// Calls a `clEnqueue…` function with no wait list and no event.
macro_rules! now {
    ($name:ident($($argument:expr),*)) => {
        checked!($name($($argument,)* 0, null(), null_mut()))
    };
}

pub struct Loan<'a> {
    block: &'a Block,
    /// What a mirror held when it was lent.
    before: Vec<u8>,
}

pub fn map_at_first(device: &Device, block: &Block) -> Result {
    map(&Handle::new(device, false)?, block)
}

fn map(queue: &Handle, block: &Block) -> Result {
    let access = CL_MAP_READ | CL_MAP_WRITE;
    // SAFETY: this is the whole allocation.
    unsafe { now!(clEnqueueSVMMap(queue.0, CL_TRUE, access, block.start as _, block.size)) }
}

impl<'a> Loan<'a> {
    pub fn begin(queue: &Handle, block: &'a Block) -> Result<Self> {
        let mut before = Vec::new();
        // SAFETY: the host has the whole block, and the write is done when the call returns.
        unsafe {
            match &block.buffer {
                None => now!(clEnqueueSVMUnmap(queue.0, block.start as _)),
                Some(it) => {
                    before.extend_from_slice(std::slice::from_raw_parts(
                        block.start as *const u8,
                        block.size,
                    ));
                    now!(clEnqueueWriteBuffer(
                        queue.0,
                        it.buffer.0,
                        CL_TRUE,
                        it.start - it.base,
                        block.size,
                        before.as_ptr().cast()
                    ))
                }
            }
        }?;
        Ok(Self { block, before })
    }

    /// Waits for what has been queued.
    pub fn end(self, queue: &Handle) -> Result {
        let Self { block, before } = self;
        let Some(it) = &block.buffer else { return map(queue, block) };
        let mut after = vec![0u8; block.size];
        // SAFETY: `after` has room, and the read is done when the call returns.
        unsafe {
            now!(clEnqueueReadBuffer(
                queue.0,
                it.buffer.0,
                CL_TRUE,
                it.start - it.base,
                block.size,
                after.as_mut_ptr().cast()
            ))
        }?;
        // Other threads of the host may have written other bytes in the meantime.
        for (address, (old, new)) in (block.start..).zip(before.into_iter().zip(after)) {
            if old != new {
                // SAFETY: it lies in the mirror.
                unsafe { (address as *mut u8).write(new) };
            }
        }
        Ok(())
    }
}
