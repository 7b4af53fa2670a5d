//! In-order command queues.
//!
//! Only a command's own event tells that it failed: `clFinish` succeeds regardless, and so does a
//! later command. So a queue keeps every event until it has read its outcome.
//!
//! Failing a user event would cancel the commands behind it, but OpenCL leaves the state of the
//! context after that to the driver, and `hipDeviceReset` must bring the device back.

use super::event::Event;
use super::image::Image;
use super::kernel::Kernel;
use super::memory::lending::Loan;
use super::{Device, interface};
use crate::backend::interface::{End, Event as _, Shape, Texels, Value, own};
use crate::error::{Code, Error, Result};
use crate::sync::lock;
use hipspv_target::Feature;
use opencl_sys::*;
use std::collections::VecDeque;
use std::ptr::{null, null_mut};
use std::sync::Arc;

owner!(Handle, cl_command_queue, clReleaseCommandQueue);

pub struct Queue {
    pub device: &'static Device,
    first: Handle,
    /// Takes over at the first timed event. Until then, a CPU need not read its clock for each
    /// command. A GPU's first queue is timed already.
    timed: Option<Handle>,
    pending: VecDeque<Command>,
    /// How many commands have left `pending`.
    ended: u64,
}

pub struct Command {
    event: Event,
    kernel: Option<Arc<str>>,
}

impl Handle {
    pub fn new(device: &Device, is_timed: bool) -> Result<Self> {
        let flags = if is_timed { CL_QUEUE_PROFILING_ENABLE } else { 0 };
        let properties = [CL_QUEUE_PROPERTIES.into(), flags, 0];
        // SAFETY: the device belongs to the context, and the list ends with zero.
        unsafe {
            create!(clCreateCommandQueueWithProperties(
                device.context.raw,
                device.raw,
                properties.as_ptr()
            ))
        }
        .map(Self)
    }
}

impl Queue {
    pub fn new(device: &'static Device) -> Result<Self> {
        let first = Handle::new(device, device.capabilities.is_gpu)?;
        Ok(Self { device, first, timed: None, pending: VecDeque::new(), ended: 0 })
    }

    pub fn handle(&self) -> &Handle {
        self.timed.as_ref().unwrap_or(&self.first)
    }

    /// The commands' outcomes are kept.
    pub fn wait_until_idle(&mut self) -> Result {
        self.pending.back().map_or(Ok(()), |last| last.event.wait())
    }

    fn queue_kernel(
        &mut self,
        kernel: &Kernel,
        shape: Shape,
        values: &[Value],
        reaches_any: bool,
    ) -> Result {
        let local = shape.block.map(|size| size as usize);
        let global = [0, 1, 2].map(|axis| shape.grid[axis] as usize * local[axis]);
        // An axis that is left out has one work-item too, and costs the driver less.
        let dimensions = global.iter().rposition(|&size| size != 1).unwrap_or(0) as cl_uint + 1;
        let (global, local) = (global.as_ptr(), local.as_ptr());
        kernel.with_arguments(values, reaches_any, |raw| {
            // SAFETY: both sizes hold three numbers. What the kernel does is the program's business.
            unsafe {
                enqueue!(self, clEnqueueNDRangeKernel(raw, dimensions, null(), global, local))
            }
            .map(|command| command.kernel = Some(kernel.name.clone()))
        })
    }

    pub fn track(&mut self, event: cl_event) -> &mut Command {
        self.pending.push_back(Command { event: Event(event), kernel: None });
        self.pending.back_mut().expect("it was just added")
    }
}

impl interface::Queue for Queue {
    unsafe fn copy(&mut self, to: usize, from: usize, size: usize) -> Result {
        // SAFETY: the caller's promise.
        unsafe { self.copy_any(to, from, size) }
    }

    unsafe fn fill(&mut self, to: usize, pattern: &[u8], size: usize) -> Result {
        // SAFETY: the caller's promise.
        unsafe { self.fill_any(to, pattern, size) }
    }

    fn refresh(&mut self, image: &dyn interface::Image) -> Result {
        let &Image { ref handle, ref source, texels, .. } = own(image);
        let Texels { rows, format, width, height } = texels;
        let rows_at_once = if rows.pitch == width * format.texel_size { height } else { 1 };
        (0..height).step_by(rows_at_once).try_for_each(|y| {
            let (origin, region, offset) = ([0, y, 0], [width, rows_at_once, 1], y * rows.pitch);
            let (origin, region) = (origin.as_ptr(), region.as_ptr());
            // SAFETY: origin and region hold three numbers, which the driver checks.
            unsafe {
                enqueue!(
                    self,
                    clEnqueueCopyBufferToImage(source.0, handle.0, offset, origin, region)
                )
            }
            .map(drop)
        })
    }

    fn launch(
        &mut self,
        kernel: Arc<dyn interface::Kernel>,
        shape: Shape,
        values: Vec<Value>,
    ) -> Result {
        let (kernel, context): (&Kernel, _) = (own(&*kernel), self.device.context);
        if !context.lists_blocks {
            return self.queue_kernel(kernel, shape, &values, false);
        }
        let addresses = values.iter().filter_map(|value| match *value {
            Value::Address(address @ 1..) => Some(address),
            _ => None,
        });
        // A pointer that lies in no block may be meant for any, at some offset.
        let named: Option<Vec<_>> = addresses.map(|address| context.blocks.at(address)).collect();
        let named = named.filter(|_| !kernel.has_indirect_access);
        let reaches_any = named.is_none();
        let mut lent = match self.device.lends_memory() {
            true => named.unwrap_or_else(|| context.blocks.all()),
            false => Vec::new(),
        };
        lent.retain(|block| block.is_lent);
        if lent.is_empty() {
            return self.queue_kernel(kernel, shape, &values, reaches_any);
        }
        lent.sort_by_key(|block| block.start);
        lent.dedup_by_key(|block| block.start);
        self.wait_until_idle()?;
        let _only_borrower = lock(&context.loans);
        let mut loans = Vec::new();
        let begun =
            lent.iter().try_for_each(|it| Loan::begin(self.handle(), it).map(|it| loans.push(it)));
        let queued = begun.and_then(|()| self.queue_kernel(kernel, shape, &values, reaches_any));
        loans.into_iter().map(|loan| loan.end(self.handle())).fold(queued, Result::and)
    }

    fn mark(&mut self) -> Result<Box<dyn interface::Event>> {
        // SAFETY: the queue is valid.
        Ok(Box::new(unsafe { enqueue!(self, clEnqueueMarkerWithWaitList()) }?.event.share()?))
    }

    fn wait_for(&mut self, awaited: &dyn interface::Event) -> Result {
        let (Event(awaited), mut event) = (own(awaited), null_mut());
        // SAFETY: the list holds one valid event.
        unsafe { checked!(clEnqueueBarrierWithWaitList(self.handle().0, 1, awaited, &mut event)) }?;
        self.track(event);
        Ok(())
    }

    fn start_timing(&mut self) -> Result {
        if self.device.capabilities.is_gpu || self.timed.is_some() {
            return Ok(());
        }
        let end = self.end()?;
        self.timed = Some(Handle::new(self.device, true)?);
        end.map_or(Ok(()), |end| self.wait_for(&*end.event).and_then(|()| self.flush()))
    }

    fn flush(&mut self) -> Result {
        // SAFETY: the queue is valid.
        unsafe { checked!(clFlush(self.handle().0)) }
    }

    fn depth(&self) -> usize {
        self.pending.len()
    }

    fn end(&self) -> Result<Option<End>> {
        let commands = self.ended + self.pending.len() as u64;
        let last = self.pending.back();
        last.map(|last| Ok(End { event: Box::new(last.event.share()?), commands })).transpose()
    }

    fn reach(&mut self, awaited: u64) -> Result {
        let mut outcome = Ok(());
        while let Some(command) = self.pending.front() {
            let status = match command.event.status() {
                Ok(1..) if self.ended >= awaited => break,
                Ok(1..) => command.event.wait().and_then(|()| command.event.status()),
                ended => ended,
            };
            outcome = outcome.and_then(|()| match status? {
                CL_COMPLETE => Ok(()),
                status => Err(command.failure(self.device, status)),
            });
            self.pending.pop_front();
            self.ended += 1;
        }
        outcome
    }
}

impl Command {
    fn failure(&self, device: &Device, status: cl_int) -> Error {
        let Some(kernel) = &self.kernel else {
            // As a rule it only waited for a kernel that failed, whose own error says more.
            return Code::LaunchFailure.into();
        };
        let advice = if device.abilities.faults.has(Feature::PoclLateBuilds) {
            ". PoCL builds a kernel when it first runs, which takes /usr/bin/ld and room in \
             PoCL's cache folder; POCL_DEBUG=error,llvm shows its reason"
        } else {
            ""
        };
        Code::LaunchFailure.because(format_args!(
            "the driver failed to run kernel {kernel}, with OpenCL error {status}{advice}"
        ))
    }
}
