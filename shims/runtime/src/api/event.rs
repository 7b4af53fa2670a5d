//! Events.

use super::{Out, Status, entry, node, release};
use crate::core::event::Event;
use crate::core::handles::Handle;
use crate::core::runtime::{current_device, runtime, stream};
use crate::error::{Code, Result};
use hipspv_c_types::*;
use std::sync::Arc;

pub fn event(handle: Handle) -> Result<Arc<Event>> {
    let event = runtime()?.events.get(handle)?;
    event.device.usable()?;
    Ok(event)
}

#[unsafe(no_mangle)]
extern "C" fn hipEventCreate(handle: Out<Handle>) -> Status {
    hipEventCreateWithFlags(handle, 0)
}

#[unsafe(no_mangle)]
extern "C" fn hipEventCreateWithFlags(handle: Out<Handle>, flags: u32) -> Status {
    /// Three ways to release memory at the event. We always give the strongest.
    const RELEASE: u32 =
        hipEventDisableSystemFence | hipEventReleaseToDevice | hipEventReleaseToSystem;
    entry(|| {
        let is_known = flags
            & !(hipEventBlockingSync | hipEventDisableTiming | hipEventInterprocess | RELEASE)
            == 0;
        Code::InvalidValue.unless(is_known && (flags & RELEASE).count_ones() <= 1)?;
        let is_timed = flags & hipEventDisableTiming == 0;
        if flags & hipEventInterprocess != 0 {
            return Err(if is_timed { Code::InvalidValue } else { Code::NotSupported }.into());
        }
        handle.set(|| Ok(runtime()?.events.add(Event::new(current_device()?, is_timed))))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipEventDestroy(handle: Handle) -> Status {
    release(|| runtime()?.events.remove(handle)?.device.usable().map(drop))
}

#[unsafe(no_mangle)]
extern "C" fn hipEventRecord(handle: Handle, on: Handle) -> Status {
    entry(|| event(handle)?.record(&stream(on)?))
}

#[unsafe(no_mangle)]
extern "C" fn hipEventRecordWithFlags(handle: Handle, on: Handle, flags: u32) -> Status {
    entry(|| {
        Code::InvalidValue.unless(flags <= hipEventRecordExternal)?;
        let stream = stream(on)?;
        match stream.capture.get().filter(|_| flags == hipEventRecordExternal) {
            Some(capture) => capture.add(&stream, node::record(handle)?),
            None => event(handle)?.record(&stream),
        }
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipEventQuery(handle: Handle) -> Status {
    entry(|| {
        let event = event(handle)?;
        Code::NotReady.unless(event.is_reached()?)?;
        event.device.host_has_synchronized()
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipEventSynchronize(handle: Handle) -> Status {
    entry(|| event(handle)?.synchronize())
}

#[unsafe(no_mangle)]
extern "C" fn hipEventElapsedTime(milliseconds: Out<f32>, start: Handle, stop: Handle) -> Status {
    entry(|| milliseconds.set(|| event(stop)?.milliseconds_since(&*event(start)?)))
}
