//! Events: points in a stream that the host or another stream can wait for.

use crate::core::capture::Point;
use crate::core::device::Device;
use crate::core::marker::Marker;
use crate::core::stream::Stream;
use crate::error::{Code, Result};
use crate::sync::lock;
use std::sync::{Arc, Mutex};

pub struct Event {
    pub device: &'static Device,
    is_timed: bool,
    latest: Mutex<Recording>,
}

#[derive(Clone)]
enum Recording {
    /// Counts as reached.
    Never,
    Queued(Marker),
    /// As good as never, once the capture has ended.
    Captured(Point),
}

impl Event {
    pub fn new(device: &'static Device, is_timed: bool) -> Self {
        Self { device, is_timed, latest: Mutex::new(Recording::Never) }
    }

    /// For the host, which cannot ask about a point in a capture.
    fn marker(&self) -> Result<Option<Marker>> {
        let latest = lock(&self.latest).clone();
        match latest {
            Recording::Never => Ok(None),
            Recording::Queued(marker) => Ok(Some(marker)),
            Recording::Captured(point) => {
                let capture = point.capture();
                capture.map_or(Ok(()), |capture| capture.invalidate(Code::CapturedEvent))?;
                Ok(None)
            }
        }
    }

    pub fn record(&self, stream: &Arc<Stream>) -> Result {
        Code::InvalidHandle.unless(stream.device == self.device)?;
        let recording = match stream.capture.get() {
            Some(capture) => Recording::Captured(capture.point(stream)?),
            None => {
                if self.is_timed {
                    stream.start_timing()?;
                }
                Recording::Queued(stream.mark()?)
            }
        };
        *lock(&self.latest) = recording;
        Ok(())
    }

    pub fn hold_back(&self, stream: &Arc<Stream>) -> Result {
        let latest = lock(&self.latest).clone();
        match latest {
            Recording::Never => Ok(()),
            Recording::Captured(point) => point.hold_back(stream),
            Recording::Queued(marker) => {
                stream.capture.forbid(Code::StreamCaptureIsolation)?;
                stream.wait_for(marker)
            }
        }
    }

    pub fn synchronize(&self) -> Result {
        self.marker()?.map_or(Ok(()), |marker| marker.wait())?;
        self.device.host_has_synchronized()
    }

    pub fn is_reached(&self) -> Result<bool> {
        self.marker()?.map_or(Ok(true), |marker| marker.is_reached())
    }

    pub fn milliseconds_since(&self, start: &Self) -> Result<f32> {
        Code::InvalidHandle
            .unless(self.is_timed && start.is_timed && self.device == start.device)?;
        let (start, stop) = start.marker()?.zip(self.marker()?).ok_or(Code::InvalidHandle)?;
        Code::NotReady.unless(start.is_reached()? && stop.is_reached()?)?;
        let nanoseconds =
            stop.event()?.nanoseconds()?.wrapping_sub(start.event()?.nanoseconds()?) as i64;
        Ok((nanoseconds as f64 / 1e6) as f32)
    }
}
