//! Events: points in a stream that the host or another stream can wait for.

use crate::device::Device;
use crate::error::{Code, Result};
use crate::opencl::{Marker, Queue};
use crate::stream::Stream;
use crate::sync::lock;
use std::sync::{Arc, Mutex};

pub struct Event {
    pub device: &'static Device,
    is_timed: bool,
    /// From the latest recording. An event that was never recorded counts as reached.
    marker: Mutex<Option<Arc<Marker>>>,
}

impl Event {
    pub fn new(device: &'static Device, is_timed: bool) -> Self {
        Self { device, is_timed, marker: Mutex::new(None) }
    }

    fn marker(&self) -> Option<Arc<Marker>> {
        lock(&self.marker).clone()
    }

    pub fn record(&self, stream: &Stream) -> Result {
        Code::InvalidHandle.unless(stream.device == self.device)?;
        let marker = stream.submit(Queue::mark)?;
        *lock(&self.marker) = Some(Arc::new(marker));
        Ok(())
    }

    pub fn hold_back(&self, stream: &Stream) -> Result {
        self.marker().map_or(Ok(()), |marker| stream.submit(|queue| queue.wait_for(&marker)))
    }

    pub fn synchronize(&self) -> Result {
        self.marker().map_or(Ok(()), |marker| marker.wait())?;
        self.device.host_has_synchronized()
    }

    pub fn is_reached(&self) -> Result<bool> {
        self.marker().map_or(Ok(true), |marker| marker.is_reached())
    }

    pub fn milliseconds_since(&self, start: &Self) -> Result<f32> {
        Code::InvalidHandle
            .unless(self.is_timed && start.is_timed && self.device == start.device)?;
        let (start, stop) = start.marker().zip(self.marker()).ok_or(Code::InvalidHandle)?;
        Code::NotReady.unless(start.is_reached()? && stop.is_reached()?)?;
        let nanoseconds = stop.nanoseconds()?.wrapping_sub(start.nanoseconds()?) as i64;
        Ok((nanoseconds as f64 / 1e6) as f32)
    }
}
