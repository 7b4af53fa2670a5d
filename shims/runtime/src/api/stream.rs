//! Streams.

use super::{Out, Status, entry, release};
use crate::error::Code;
use crate::handles::Handle;
use crate::runtime::{current_device, runtime, stream};
use crate::stream::StreamKind;

const DEFAULT: u32 = 0;
const NON_BLOCKING: u32 = 1;

#[unsafe(no_mangle)]
extern "C" fn hipStreamCreate(handle: Out<Handle>) -> Status {
    hipStreamCreateWithFlags(handle, DEFAULT)
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamCreateWithFlags(handle: Out<Handle>, flags: u32) -> Status {
    entry(|| {
        let kind = match flags {
            DEFAULT => StreamKind::Blocking,
            NON_BLOCKING => StreamKind::NonBlocking,
            _ => return Err(Code::InvalidValue.into()),
        };
        handle.set(|| Ok(runtime()?.streams.add(current_device()?.create_stream(kind)?)))
    })
}

/// HIP clamps a priority to the device's range, which here is zero alone.
#[unsafe(no_mangle)]
extern "C" fn hipStreamCreateWithPriority(
    handle: Out<Handle>,
    flags: u32,
    _priority: i32,
) -> Status {
    hipStreamCreateWithFlags(handle, flags)
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceGetStreamPriorityRange(least: Out<i32>, greatest: Out<i32>) -> Status {
    entry(|| {
        current_device()?;
        least.set_if_wanted(0)?;
        greatest.set_if_wanted(0)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamGetFlags(handle: Handle, flags: Out<u32>) -> Status {
    entry(|| {
        flags.set(|| {
            Ok(if stream(handle)?.kind == StreamKind::NonBlocking { NON_BLOCKING } else { DEFAULT })
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamDestroy(handle: Handle) -> Status {
    release(|| {
        let stream = runtime()?.streams.remove(handle)?;
        // Nothing could wait for its work once it is forgotten.
        let outcome = stream.synchronize();
        stream.device.forget_stream(&stream);
        outcome
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamSynchronize(handle: Handle) -> Status {
    entry(|| stream(handle)?.synchronize())
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamQuery(handle: Handle) -> Status {
    entry(|| {
        let stream = stream(handle)?;
        Code::NotReady.unless(stream.is_done()?)?;
        stream.device.host_has_synchronized()
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamWaitEvent(handle: Handle, event: Handle, flags: u32) -> Status {
    entry(|| {
        Code::InvalidValue.unless(flags == 0)?;
        runtime()?.events.get(event)?.hold_back(&*stream(handle)?)
    })
}
