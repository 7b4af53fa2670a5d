//! Access between devices. All share one context, so each can always reach the others' memory.

use super::transfer::{Async, CopyKind, copy};
use super::{Out, Status, entry};
use crate::core::handles::Handle;
use crate::core::runtime::{current_device, runtime};
use crate::error::{Code, Result};
use crate::sync::lock;
use hipspv_c_types::*;

#[unsafe(no_mangle)]
extern "C" fn hipDeviceCanAccessPeer(can: Out<i32>, device: i32, peer: i32) -> Status {
    entry(|| {
        let (device, peer) = (runtime()?.device(device)?, runtime()?.device(peer)?);
        can.set(|| Ok((device != peer && device.capabilities.reaches_peers).into()))
    })
}

/// The index of a device other than the current one.
fn other_device(ordinal: i32) -> Result<usize> {
    let peer = runtime()?.device(ordinal)?;
    Code::InvalidDevice.unless(peer != current_device()?).map(|()| peer.index)
}

#[unsafe(no_mangle)]
pub extern "C" fn hipDeviceEnablePeerAccess(peer: i32, flags: u32) -> Status {
    entry(|| {
        Code::InvalidValue.unless(flags == 0)?;
        let peer = other_device(peer)?;
        Code::PeerAccessUnsupported.unless(current_device()?.capabilities.reaches_peers)?;
        let is_new = lock(&current_device()?.settings).enabled_peers.insert(peer);
        Code::PeerAccessAlreadyEnabled.unless(is_new)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hipDeviceDisablePeerAccess(peer: i32) -> Status {
    entry(|| {
        let peer = other_device(peer)?;
        let was_enabled = lock(&current_device()?.settings).enabled_peers.remove(&peer);
        Code::PeerAccessNotEnabled.unless(was_enabled)
    })
}

fn copy_between(devices: [i32; 2], to: usize, from: usize, size: usize, on: Async) -> Result {
    for ordinal in devices {
        let device = runtime()?.device(ordinal)?;
        // As in CUDA, the synchronous form comes after the work of both devices.
        if on.is_none() {
            device.null_stream()?.synchronize()?;
        }
    }
    copy(to, from, size, CopyKind::DEVICE_TO_DEVICE, on)
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyPeer(
    to: usize,
    to_device: i32,
    from: usize,
    from_device: i32,
    size: usize,
) -> Status {
    entry(|| copy_between([to_device, from_device], to, from, size, None))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyPeerAsync(
    to: usize,
    to_device: i32,
    from: usize,
    from_device: i32,
    size: usize,
    stream: Handle,
) -> Status {
    entry(|| copy_between([to_device, from_device], to, from, size, Some(stream)))
}

#[unsafe(no_mangle)]
pub extern "C" fn hipDeviceGetP2PAttribute(
    value: Out<i32>,
    attribute: u32,
    device: i32,
    peer: i32,
) -> Status {
    entry(|| {
        let device = runtime()?.device(device)?;
        Code::InvalidDevice.unless(device != runtime()?.device(peer)?)?;
        value.set(|| match attribute {
            hipDevP2PAttrPerformanceRank | hipDevP2PAttrHipArrayAccessSupported => Ok(0),
            hipDevP2PAttrAccessSupported => Ok(device.capabilities.reaches_peers.into()),
            hipDevP2PAttrNativeAtomicSupported => Ok(device.capabilities.system_atomics.into()),
            _ => Err(Code::InvalidValue.into()),
        })
    })
}
