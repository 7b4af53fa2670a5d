//! In-order command queues, and markers in them.

use super::{Buffer, Context, Device, Image, Kernel};
use crate::error::{Code, Result};
use opencl_sys::*;
use std::ops::Range;
use std::ptr::{null, null_mut};

owner!(Queue, cl_command_queue, clReleaseCommandQueue);

impl Queue {
    /// Only the markers of a timed queue tell when they were reached.
    pub fn new(context: &Context, device: &Device, is_timed: bool) -> Result<Self> {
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

    /// Starts what is queued.
    pub fn flush(&self) -> Result {
        // SAFETY: the queue is valid.
        unsafe { checked!(clFlush(self.0)) }
    }

    pub fn finish(&self) -> Result {
        // SAFETY: the queue is valid.
        unsafe { checked!(clFinish(self.0)) }
    }

    /// A point after everything queued so far, which other queues may wait for.
    pub fn mark(&self) -> Result<Marker> {
        let mut event = null_mut();
        // SAFETY: the queue is valid.
        unsafe { checked!(clEnqueueMarkerWithWaitList(self.0, 0, null(), &mut event)) }?;
        let marker = Marker(event);
        self.flush()?;
        Ok(marker)
    }

    /// Holds back later commands until the marker is reached.
    pub fn wait_for(&self, marker: &Marker) -> Result {
        // SAFETY: the list holds one valid event.
        unsafe { checked!(clEnqueueBarrierWithWaitList(self.0, 1, &marker.0, null_mut())) }
    }

    /// # Safety
    /// Both ranges must be valid until the copy is done.
    pub unsafe fn copy(&self, to: usize, from: usize, size: usize) -> Result {
        // SAFETY: the caller's promise.
        unsafe {
            checked!(clEnqueueSVMMemcpy(
                self.0,
                CL_FALSE,
                to as _,
                from as _,
                size,
                0,
                null(),
                null_mut()
            ))
        }
    }

    /// # Safety
    /// The range must be shared virtual memory until the fill is done.
    pub unsafe fn fill(&self, to: usize, pattern: &[u8], size: usize) -> Result {
        let (bytes, period) = (pattern.as_ptr().cast(), pattern.len());
        // SAFETY: the caller's promise. The driver copies the pattern during the call.
        unsafe {
            checked!(clEnqueueSVMMemFill(
                self.0,
                to as _,
                bytes,
                period,
                size,
                0,
                null(),
                null_mut()
            ))
        }
    }

    /// Fills `rows` of the image from rows of `width` texels that follow `offset` without gaps.
    pub fn copy_to_image(
        &self,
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
            checked!(clEnqueueCopyBufferToImage(
                self.0,
                from.0,
                image.0,
                offset,
                origin,
                region,
                0,
                null(),
                null_mut()
            ))
        }
    }

    pub fn launch(&self, kernel: &Kernel, global: [usize; 3], local: [usize; 3]) -> Result {
        // An axis that is left out has one work-item too, and costs the driver less.
        let dimensions = global.iter().rposition(|&size| size != 1).unwrap_or(0) as cl_uint + 1;
        let (global, local) = (global.as_ptr(), local.as_ptr());
        // SAFETY: both sizes hold three numbers. What the kernel does is the program's business.
        unsafe {
            checked!(clEnqueueNDRangeKernel(
                self.0,
                kernel.raw(),
                dimensions,
                null(),
                global,
                local,
                0,
                null(),
                null_mut()
            ))
        }
    }
}

owner!(Marker, cl_event, clReleaseEvent);

impl Marker {
    pub fn wait(&self) -> Result {
        // SAFETY: the list holds one valid event.
        unsafe { checked!(clWaitForEvents(1, &self.0)) }
    }

    pub fn is_reached(&self) -> Result<bool> {
        // SAFETY: the event is valid, and the macro passes the size of its own buffer.
        let status =
            unsafe { query!(cl_int, clGetEventInfo(self.0, CL_EVENT_COMMAND_EXECUTION_STATUS)) }?;
        Code::LaunchFailure.unless(status >= 0)?;
        Ok(status == CL_COMPLETE)
    }

    /// When it was reached, by the device's clock.
    pub fn nanoseconds(&self) -> Result<u64> {
        // SAFETY: the event is valid, and the macro passes the size of its own buffer.
        unsafe { query!(u64, clGetEventProfilingInfo(self.0, CL_PROFILING_COMMAND_END)) }
    }
}

/// A marker that is reached when the gate is dropped.
pub struct Gate(Marker);

impl Gate {
    pub fn new(context: &Context) -> Result<Self> {
        // SAFETY: the context is valid.
        unsafe { create!(clCreateUserEvent(context.raw)) }.map(|event| Self(Marker(event)))
    }

    pub fn marker(&self) -> &Marker {
        &self.0
    }
}

impl Drop for Gate {
    fn drop(&mut self) {
        // SAFETY: this is a user event, whose status is set only here.
        unsafe { call!(clSetUserEventStatus(self.0.0, CL_COMPLETE)) };
    }
}
