//! In-order command queues.
//!
//! Only a command's own event tells that it failed: `clFinish` succeeds regardless, and so does a
//! later command. So a queue keeps every event until it has read its outcome.

use super::{Buffer, Context, Device, Event, Image, Kernel};
use crate::error::{Code, Error, Result};
use opencl_sys::*;
use std::collections::VecDeque;
use std::ops::Range;
use std::ptr::{null, null_mut};
use std::sync::Arc;

owner!(Handle, cl_command_queue, clReleaseCommandQueue);

pub struct Queue {
    context: &'static Context,
    device: &'static Device,
    first: Handle,
    /// Takes over at the first timed event. Until then, a CPU need not read its clock for each
    /// command. A GPU's first queue is timed already.
    timed: Option<Handle>,
    pending: VecDeque<Command>,
    /// How many commands have left `pending`.
    ended: u64,
}

struct Command {
    event: Event,
    kernel: Option<Arc<str>>,
}

/// The end of what was queued at some time, which can be waited for without the queue.
pub struct End {
    pub event: Event,
    commands: u64,
}

/// Calls a `clEnqueue…` function whose last three arguments are a wait list and an event.
macro_rules! enqueue {
    ($queue:ident, $name:ident($($argument:expr),* $(,)?)) => {{
        let mut event = null_mut();
        checked!($name($queue.raw(), $($argument,)* 0, null(), &mut event))
            .map(|()| $queue.track(event))
    }};
}

impl Handle {
    fn new(context: &Context, device: &Device, is_timed: bool) -> Result<Self> {
        let flags = if is_timed { CL_QUEUE_PROFILING_ENABLE } else { 0 };
        let properties = [CL_QUEUE_PROPERTIES.into(), flags, 0];
        // SAFETY: the device belongs to the context, and the list ends with zero.
        unsafe {
            create!(clCreateCommandQueueWithProperties(
                context.raw,
                device.raw,
                properties.as_ptr()
            ))
        }
        .map(Self)
    }
}

impl Queue {
    pub fn new(context: &'static Context, device: &'static Device) -> Result<Self> {
        let first = Handle::new(context, device, device.is_gpu)?;
        Ok(Self { context, device, first, timed: None, pending: VecDeque::new(), ended: 0 })
    }

    fn raw(&self) -> cl_command_queue {
        self.timed.as_ref().unwrap_or(&self.first).0
    }

    fn track(&mut self, event: cl_event) -> &mut Command {
        self.pending.push_back(Command { event: Event(event), kernel: None });
        self.pending.back_mut().expect("it was just added")
    }

    /// Makes later markers tell when they were reached.
    pub fn start_timing(&mut self) -> Result {
        if self.device.is_gpu || self.timed.is_some() {
            return Ok(());
        }
        let end = self.end()?;
        self.timed = Some(Handle::new(self.context, self.device, true)?);
        end.map_or(Ok(()), |end| self.wait_for(&end.event).and_then(|()| self.flush()))
    }

    /// Starts what is queued.
    pub fn flush(&self) -> Result {
        // SAFETY: the queue is valid.
        unsafe { checked!(clFlush(self.raw())) }
    }

    /// How many commands have not been seen to end.
    pub fn depth(&self) -> usize {
        self.pending.len()
    }

    /// `None` if every command has been seen to end.
    pub fn end(&self) -> Result<Option<End>> {
        let commands = self.ended + self.pending.len() as u64;
        let last = self.pending.back();
        last.map(|last| Ok(End { event: last.event.share()?, commands })).transpose()
    }

    /// Forgets the commands that have ended, and fails if one of them did.
    pub fn poll(&mut self) -> Result {
        self.settle(0)
    }

    /// Like `poll`, but waits for the commands before `end`.
    pub fn reach(&mut self, end: &End) -> Result {
        self.settle(end.commands)
    }

    pub fn finish(&mut self) -> Result {
        self.flush().and(self.settle(u64::MAX))
    }

    fn settle(&mut self, awaited: u64) -> Result {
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

    /// A point after everything queued so far, which other queues may wait for.
    pub fn mark(&mut self) -> Result<Event> {
        // SAFETY: the queue is valid.
        unsafe { enqueue!(self, clEnqueueMarkerWithWaitList()) }?.event.share()
    }

    /// Holds back later commands until the event has ended.
    pub fn wait_for(&mut self, awaited: &Event) -> Result {
        let mut event = null_mut();
        // SAFETY: the list holds one valid event.
        unsafe { checked!(clEnqueueBarrierWithWaitList(self.raw(), 1, &awaited.0, &mut event)) }?;
        self.track(event);
        Ok(())
    }

    /// # Safety
    /// Both ranges must be valid until the copy is done.
    pub unsafe fn copy(&mut self, to: usize, from: usize, size: usize) -> Result {
        // SAFETY: the caller's promise.
        unsafe { enqueue!(self, clEnqueueSVMMemcpy(CL_FALSE, to as _, from as _, size)) }.map(drop)
    }

    /// # Safety
    /// The range must be shared virtual memory until the fill is done.
    pub unsafe fn fill(&mut self, to: usize, pattern: &[u8], size: usize) -> Result {
        let (bytes, period) = (pattern.as_ptr().cast(), pattern.len());
        // SAFETY: the caller's promise. The driver copies the pattern during the call.
        unsafe { enqueue!(self, clEnqueueSVMMemFill(to as _, bytes, period, size)) }.map(drop)
    }

    /// Fills `rows` of the image from rows of `width` texels that follow `offset` without gaps.
    pub fn copy_to_image(
        &mut self,
        image: &Image,
        rows: Range<usize>,
        width: usize,
        from: &Buffer,
        offset: usize,
    ) -> Result {
        let (origin, region) = ([0, rows.start, 0], [width, rows.len(), 1]);
        let (origin, region) = (origin.as_ptr(), region.as_ptr());
        // SAFETY: origin and region hold three numbers, which the driver checks.
        unsafe {
            enqueue!(self, clEnqueueCopyBufferToImage(from.0, image.0, offset, origin, region))
        }
        .map(drop)
    }

    pub fn launch(&mut self, kernel: &Kernel, global: [usize; 3], local: [usize; 3]) -> Result {
        // An axis that is left out has one work-item too, and costs the driver less.
        let dimensions = global.iter().rposition(|&size| size != 1).unwrap_or(0) as cl_uint + 1;
        let (global, local) = (global.as_ptr(), local.as_ptr());
        // SAFETY: both sizes hold three numbers. What the kernel does is the program's business.
        let command = unsafe {
            enqueue!(self, clEnqueueNDRangeKernel(kernel.raw(), dimensions, null(), global, local))
        }?;
        command.kernel = Some(kernel.name.clone());
        Ok(())
    }
}

impl Command {
    fn failure(&self, device: &Device, status: cl_int) -> Error {
        let Some(kernel) = &self.kernel else {
            // As a rule it only waited for a kernel that failed, whose own error says more.
            return Code::LaunchFailure.into();
        };
        let advice = if device.is_pocl_cpu() {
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
