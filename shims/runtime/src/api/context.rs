//! Contexts.

use super::device::{hipDeviceReset, hipDeviceSynchronize, hipGetDevice, hipSetDeviceFlags};
use super::peer::{hipDeviceDisablePeerAccess, hipDeviceEnablePeerAccess};
use super::{Out, SUCCESS, Status, entry, release};
use crate::core::context;
use crate::core::handles::Handle;
use crate::core::runtime::runtime;
use crate::error::{Code, Result};
use crate::sync::lock;

/// Makes a call of the runtime API for another device than the thread's.
fn on_device(device: i32, call: impl FnOnce() -> Status) -> Status {
    let mut status = SUCCESS;
    let outcome = entry(|| {
        context::push(context::primary(runtime()?.device(device)?))?;
        status = call();
        context::pop().map(drop)
    });
    if outcome == SUCCESS { status } else { outcome }
}

fn with_peer(peer: Handle, call: impl FnOnce(i32) -> Status) -> Status {
    match context::device_of(peer) {
        Ok(device) => call(device.index as i32),
        Err(error) => entry(|| Err(error)),
    }
}

fn primary(device: i32) -> Result<Handle> {
    runtime()?.device(device).map(context::primary)
}

#[unsafe(no_mangle)]
extern "C" fn hipCtxCreate(handle: Out<Handle>, flags: u32, device: i32) -> Status {
    match hipDevicePrimaryCtxSetFlags(device, flags) {
        SUCCESS => entry(|| handle.set(|| context::create(runtime()?.device(device)?))),
        refusal => refusal,
    }
}

#[unsafe(no_mangle)]
extern "C" fn hipCtxDestroy(handle: Handle) -> Status {
    release(|| Code::InvalidValue.unless(handle != 0).and_then(|()| context::destroy(handle)))
}

#[unsafe(no_mangle)]
extern "C" fn hipCtxPushCurrent(handle: Handle) -> Status {
    entry(|| context::push(handle))
}

#[unsafe(no_mangle)]
extern "C" fn hipCtxPopCurrent(handle: Out<Handle>) -> Status {
    entry(|| handle.set_if_wanted(context::pop()?))
}

#[unsafe(no_mangle)]
extern "C" fn hipCtxSetCurrent(handle: Handle) -> Status {
    entry(|| context::set_current(handle))
}

#[unsafe(no_mangle)]
extern "C" fn hipCtxGetCurrent(handle: Out<Handle>) -> Status {
    entry(|| handle.set(|| Ok(context::current())))
}

#[unsafe(no_mangle)]
extern "C" fn hipCtxGetDevice(device: Out<i32>) -> Status {
    hipGetDevice(device)
}

#[unsafe(no_mangle)]
extern "C" fn hipCtxSynchronize() -> Status {
    hipDeviceSynchronize()
}

#[unsafe(no_mangle)]
extern "C" fn hipCtxEnablePeerAccess(peer: Handle, flags: u32) -> Status {
    with_peer(peer, |device| hipDeviceEnablePeerAccess(device, flags))
}

#[unsafe(no_mangle)]
extern "C" fn hipCtxDisablePeerAccess(peer: Handle) -> Status {
    with_peer(peer, |device| hipDeviceDisablePeerAccess(device))
}

#[unsafe(no_mangle)]
extern "C" fn hipDevicePrimaryCtxRetain(handle: Out<Handle>, device: i32) -> Status {
    entry(|| handle.set(|| primary(device)))
}

/// The runtime API holds the context too, so it lives on.
#[unsafe(no_mangle)]
extern "C" fn hipDevicePrimaryCtxRelease(device: i32) -> Status {
    release(|| primary(device).map(drop))
}

#[unsafe(no_mangle)]
extern "C" fn hipDevicePrimaryCtxReset(device: i32) -> Status {
    on_device(device, || hipDeviceReset())
}

#[unsafe(no_mangle)]
extern "C" fn hipDevicePrimaryCtxSetFlags(device: i32, flags: u32) -> Status {
    on_device(device, || hipSetDeviceFlags(flags))
}

#[unsafe(no_mangle)]
extern "C" fn hipDevicePrimaryCtxGetState(
    device: i32,
    flags: Out<u32>,
    is_active: Out<i32>,
) -> Status {
    entry(|| {
        flags.set(|| Ok(lock(&runtime()?.device(device)?.settings).flags))?;
        is_active.set(|| Ok(1))
    })
}
