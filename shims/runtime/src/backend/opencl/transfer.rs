//! Copies and fills, by the commands for each kind of memory.

use super::memory::{Block, Kind};
use super::queue::Queue;
use crate::error::Result;
use crate::sync::lock;
use opencl_sys::*;
use std::ptr::{null, null_mut};
use std::sync::Arc;

/// The buffer that holds an address, and the offset there. The host's side of a mirror is in none.
fn in_buffer(block: &Option<Arc<Block>>, address: usize) -> Option<(cl_mem, usize)> {
    let it = block.as_ref().filter(|block| !block.is_lent)?.buffer.as_ref()?;
    Some((it.buffer.0, address - it.base))
}

fn is_lent(block: &Option<Arc<Block>>) -> bool {
    block.as_ref().is_some_and(|block| block.is_lent)
}

impl Queue {
    /// # Safety
    /// As for [`copy`](super::interface::Queue::copy).
    pub(super) unsafe fn copy_any(&mut self, to: usize, from: usize, size: usize) -> Result {
        if size == 0 {
            return Ok(());
        }
        let context = self.device.context;
        let [target, source] = [to, from].map(|address| context.blocks.holding(address));
        // SAFETY: the caller's promise. The host has lent memory while no kernel has borrowed it.
        unsafe {
            if !is_lent(&target) && !is_lent(&source) {
                return self.queue_copy((&target, to), (&source, from), size);
            }
            // The driver would take a mapped address for the device's side.
            let mut staged = vec![0u8; size];
            let staging = (&None, staged.as_mut_ptr() as usize);
            if !is_lent(&source) {
                self.queue_copy(staging, (&source, from), size)?;
            }
            self.wait_until_idle()?;
            let _no_loans = lock(&context.loans);
            if is_lent(&source) {
                staged.as_mut_ptr().copy_from(from as _, size);
            }
            if is_lent(&target) {
                staged.as_ptr().copy_to(to as _, size);
                return Ok(());
            }
            self.queue_copy((&target, to), staging, size).and_then(|()| self.wait_until_idle())
        }
    }

    unsafe fn queue_copy(
        &mut self,
        (target, to): (&Option<Arc<Block>>, usize),
        (source, from): (&Option<Arc<Block>>, usize),
        size: usize,
    ) -> Result {
        let calls = &self.device.context.extensions;
        // SAFETY: the caller's promise.
        unsafe {
            match (in_buffer(target, to), in_buffer(source, from), self.device.own_memory) {
                (Some((to, at)), Some((from, offset)), _) => {
                    enqueue!(self, clEnqueueCopyBuffer(from, to, offset, at, size))
                }
                (Some((to, at)), None, _) => {
                    enqueue!(self, clEnqueueWriteBuffer(to, CL_FALSE, at, size, from as _))
                }
                (None, Some((from, at)), _) => {
                    enqueue!(self, clEnqueueReadBuffer(from, CL_FALSE, at, size, to as _))
                }
                (.., Kind::Usm) => {
                    enqueue!(self, calls.clEnqueueMemcpyINTEL(CL_FALSE, to as _, from as _, size))
                }
                _ if self.device.host_memory == Kind::Buffer => {
                    return self
                        .wait_until_idle()
                        .map(|()| std::ptr::copy(from as *const u8, to as _, size));
                }
                _ => enqueue!(self, clEnqueueSVMMemcpy(CL_FALSE, to as _, from as _, size)),
            }
        }
        .map(drop)
    }

    /// # Safety
    /// As for [`fill`](super::interface::Queue::fill).
    pub(super) unsafe fn fill_any(&mut self, to: usize, pattern: &[u8], size: usize) -> Result {
        let context = self.device.context;
        let (block, calls) = (context.blocks.holding(to), &context.extensions);
        let (bytes, period) = (pattern.as_ptr().cast(), pattern.len());
        // SAFETY: the caller's promise. The driver copies the pattern during the call.
        unsafe {
            match in_buffer(&block, to) {
                _ if is_lent(&block) => {
                    return self.copy_any(
                        to,
                        pattern.repeat(size / period).as_ptr() as usize,
                        size,
                    );
                }
                Some((to, at)) => enqueue!(self, clEnqueueFillBuffer(to, bytes, period, at, size)),
                None if self.device.own_memory == Kind::Usm => {
                    enqueue!(self, calls.clEnqueueMemFillINTEL(to as _, bytes, period, size))
                }
                None => enqueue!(self, clEnqueueSVMMemFill(to as _, bytes, period, size)),
            }
        }
        .map(drop)
    }
}
