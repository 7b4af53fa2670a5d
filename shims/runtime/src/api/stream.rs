//! Streams.

use super::node;
use super::{Out, SUCCESS, Status, entry, release};
use crate::core::handles::Handle;
use crate::core::runtime::{current_device, runtime, stream};
use crate::core::stream::StreamKind;
use crate::error::{Code, Result};
use crate::sync::lock;
use hipspv_c_types::*;

#[unsafe(no_mangle)]
extern "C" fn hipStreamCreate(handle: Out<Handle>) -> Status {
    hipStreamCreateWithFlags(handle, hipStreamDefault)
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamCreateWithFlags(handle: Out<Handle>, flags: u32) -> Status {
    entry(|| {
        let kind = match flags {
            hipStreamDefault => StreamKind::Blocking,
            hipStreamNonBlocking => StreamKind::NonBlocking,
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
            Ok(if stream(handle)?.kind == StreamKind::NonBlocking {
                hipStreamNonBlocking
            } else {
                hipStreamDefault
            })
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamDestroy(handle: Handle) -> Status {
    release(|| {
        let stream = runtime()?.streams.remove(handle)?;
        stream.device.destroy_stream(&stream);
        stream.device.usable().map(drop)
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
        Code::InvalidValue.unless(flags <= hipEventWaitExternal)?;
        let (stream, waited) = (stream(handle)?, runtime()?.events.get(event)?);
        match stream.capture.get().filter(|_| flags == hipEventWaitExternal) {
            Some(capture) => capture.add(&stream, node::wait(event)?),
            None => waited.hold_back(&stream),
        }
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamGetId(handle: Handle, id: Out<u64>) -> Status {
    entry(|| id.set(|| Ok(stream(handle)?.id as u64)))
}

fn check_attribute(attribute: hipStreamAttrID) -> Result {
    let hints = [
        hipLaunchAttributeAccessPolicyWindow,
        hipLaunchAttributeSynchronizationPolicy,
        hipLaunchAttributePriority,
    ];
    Code::InvalidValue.unless(hints.contains(&attribute))
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamSetAttribute(
    handle: Handle,
    attribute: u32,
    value: Out<[u8; 64]>,
) -> Status {
    entry(|| {
        check_attribute(attribute)?;
        lock(&stream(handle)?.attributes).insert(attribute, value.get()?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamGetAttribute(
    handle: Handle,
    attribute: u32,
    value: Out<[u8; 64]>,
) -> Status {
    entry(|| {
        check_attribute(attribute)?;
        value.set(|| {
            Ok(lock(&stream(handle)?.attributes).get(&attribute).copied().unwrap_or([0; 64]))
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamGetPriority(handle: Handle, priority: Out<i32>) -> Status {
    entry(|| priority.set(|| stream(handle).map(|_| 0)))
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamGetDevice(handle: Handle, device: Out<i32>) -> Status {
    entry(|| device.set(|| Ok(stream(handle)?.device.index as i32)))
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamAddCallback(
    handle: Handle,
    function: Option<extern "C" fn(Handle, Status, usize)>,
    data: usize,
    flags: u32,
) -> Status {
    entry(|| {
        let function = function.filter(|_| flags == 0).ok_or(Code::InvalidValue)?;
        stream(handle)?.call(move |outcome| {
            function(handle, outcome.map_or_else(|error| error.code as Status, |()| SUCCESS), data);
        })
    })
}

/// Unlike a callback, the function can be captured, and is not called after a failure.
#[unsafe(no_mangle)]
extern "C" fn hipLaunchHostFunc(handle: Handle, function: hipHostFn_t, data: usize) -> Status {
    entry(|| {
        let (step, stream) = (node::host_step(function, data)?, stream(handle)?);
        let Some(capture) = stream.capture.get() else { return step(&stream) };
        capture.add(
            &stream,
            node::host(Some(&hipHostNodeParams { fn_: function, userData: data as _ }))?,
        )
    })
}
