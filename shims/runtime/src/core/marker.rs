//! A point in a stream, which the back end may not have been told of yet.

use crate::backend::interface::Event;
use crate::error::{Code, Result};
use std::sync::{Arc, OnceLock};

#[derive(Clone)]
pub struct Marker(Arc<OnceLock<Result<Box<dyn Event>>>>);

/// The duty to give a marker its place in the back end's queue.
pub struct Placement(Marker);

impl Marker {
    pub fn unplaced() -> (Self, Placement) {
        let marker = Self(Arc::default());
        (marker.clone(), Placement(marker))
    }

    pub fn is_placed(&self) -> bool {
        self.0.get().is_some()
    }

    /// Waits until the marker is placed.
    pub fn event(&self) -> Result<&dyn Event> {
        self.0.wait().as_deref().map_err(Clone::clone)
    }

    pub fn wait(&self) -> Result {
        self.event()?.wait()
    }

    pub fn is_reached(&self) -> Result<bool> {
        Ok(self.is_placed() && self.event()?.has_ended()?)
    }
}

impl Placement {
    pub fn place(self, event: Box<dyn Event>) {
        self.0.0.get_or_init(|| Ok(event));
    }
}

impl Drop for Placement {
    fn drop(&mut self) {
        // Nobody may wait for ever because the back end refused the marker.
        self.0.0.get_or_init(|| Err(Code::LaunchFailure.into()));
    }
}
