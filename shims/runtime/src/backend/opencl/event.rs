//! The state of a queued command.

use super::interface;
use crate::error::{Code, Result};
use opencl_sys::*;

owner!(Event, cl_event, clReleaseEvent);

impl Event {
    /// Another reference to the same event.
    pub(super) fn share(&self) -> Result<Self> {
        // SAFETY: the event is valid.
        unsafe { checked!(clRetainEvent(self.0)) }.map(|()| Self(self.0))
    }

    /// Negative after a failure.
    pub(super) fn status(&self) -> Result<cl_int> {
        // SAFETY: the event is valid, and the macro passes the size of its own buffer.
        unsafe { query!(cl_int, clGetEventInfo(self.0, CL_EVENT_COMMAND_EXECUTION_STATUS)) }
    }
}

impl interface::Event for Event {
    fn wait(&self) -> Result {
        // SAFETY: the list holds one valid event.
        match unsafe { call!(clWaitForEvents(1, &self.0)) } {
            CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST => Ok(()),
            status => super::check("clWaitForEvents", status),
        }
    }

    fn has_ended(&self) -> Result<bool> {
        Ok(self.status()? <= CL_COMPLETE)
    }

    fn nanoseconds(&self) -> Result<u64> {
        Code::LaunchFailure.unless(self.status()? >= 0)?;
        // SAFETY: the event is valid, and the macro passes the size of its own buffer.
        unsafe { query!(u64, clGetEventProfilingInfo(self.0, CL_PROFILING_COMMAND_END)) }
    }
}
