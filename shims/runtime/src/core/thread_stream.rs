//! `hipStreamPerThread`: a blocking stream for each host thread and device.

use crate::core::device::Device;
use crate::core::exit;
use crate::core::stream::{Stream, StreamKind};
use crate::error::Result;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

struct ThreadStream {
    stream: Arc<Stream>,
    /// [`Device::resets`] when it was made.
    made_at: u64,
}

impl Drop for ThreadStream {
    fn drop(&mut self) {
        // At exit the device waits for all its streams. A failure stays with the device.
        if exit::is_exiting() {
            // The driver may be gone, or belong to the parent.
            std::mem::forget(self.stream.clone());
        } else {
            self.stream.drain();
            self.stream.device.destroy_stream(&self.stream);
            let _ = self.stream.device.host_has_synchronized();
        }
    }
}

pub fn get(device: &'static Device) -> Result<Arc<Stream>> {
    thread_local! {
        static BY_DEVICE: RefCell<BTreeMap<usize, ThreadStream>> = RefCell::default();
    }
    let own = BY_DEVICE.try_with(|streams| {
        let mut streams = streams.borrow_mut();
        let made_at = device.resets();
        if let Some(known) = streams.get(&device.index).filter(|known| known.made_at == made_at) {
            return Ok(known.stream.clone());
        }
        let stream = device.create_stream(StreamKind::Blocking)?;
        streams.insert(device.index, ThreadStream { stream: stream.clone(), made_at });
        Ok(stream)
    });
    // Static destructors run after the thread's. The null stream orders all that its own would.
    own.unwrap_or_else(|_| device.null_stream())
}
