//! Stream-ordered allocation, and its pools.

use super::{List, Out, Status, entry, release};
use crate::core::device::Device;
use crate::core::handles::Handle;
use crate::core::pool::{self, Pool};
use crate::core::runtime::{runtime, stream};
use crate::error::{Code, Result};
use crate::sync::lock;
use hipspv_c_types::*;
use std::sync::Arc;

fn policy_index(policy: hipMemPoolAttr) -> usize {
    (policy - hipMemPoolReuseFollowEventDependencies) as usize
}

/// HIP calls a bad pool an invalid value, not an invalid handle.
fn pool(handle: Handle) -> Result<Arc<Pool>> {
    runtime()?.pools.get(handle).map_err(|_| Code::InvalidValue.into())
}

pub fn device_at(location: hipMemLocation) -> Result<&'static Device> {
    let device = runtime()?.device(location.id).ok();
    device.filter(|_| location.type_ == hipMemLocationTypeDevice).ok_or(Code::InvalidValue.into())
}

fn allocate(pointer: Out<usize>, size: usize, from: Option<Handle>, on: Handle) -> Status {
    entry(|| {
        pointer.set(|| Ok(0))?;
        let stream = stream(on)?;
        let pool = pool(from.map_or_else(|| stream.device.pools.current_pool(stream.device), Ok)?)?;
        pointer.set(|| if size == 0 { Ok(0) } else { pool.allocate(size, &stream) })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMallocAsync(pointer: Out<usize>, size: usize, on: Handle) -> Status {
    allocate(pointer, size, None, on)
}

#[unsafe(no_mangle)]
extern "C" fn hipMallocFromPoolAsync(
    pointer: Out<usize>,
    size: usize,
    pool: Handle,
    on: Handle,
) -> Status {
    allocate(pointer, size, Some(pool), on)
}

#[unsafe(no_mangle)]
extern "C" fn hipFreeAsync(address: usize, on: Handle) -> Status {
    release(|| {
        let stream = stream(on)?;
        if address == 0 { Ok(()) } else { pool::free(address, &stream) }
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceGetDefaultMemPool(handle: Out<Handle>, device: i32) -> Status {
    entry(|| {
        handle
            .set(|| runtime()?.device(device).and_then(|device| device.pools.default_pool(device)))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceGetMemPool(handle: Out<Handle>, device: i32) -> Status {
    entry(|| {
        handle
            .set(|| runtime()?.device(device).and_then(|device| device.pools.current_pool(device)))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceSetMemPool(device: i32, handle: Handle) -> Status {
    entry(|| {
        let device = runtime()?.device(device)?;
        Code::InvalidValue.unless(pool(handle)?.device == device)?;
        lock(&device.pools.choice).current = Some(handle);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemPoolCreate(
    handle: Out<Handle>,
    properties: Option<&hipMemPoolProps>,
) -> Status {
    entry(|| {
        handle.set(|| {
            let asked = properties.ok_or(Code::InvalidValue)?;
            let (runtime, device) = (runtime()?, device_at(asked.location)?);
            let kind = (asked.allocType, asked.win32SecurityAttributes as usize);
            Code::InvalidValue.unless(kind == (hipMemAllocationTypePinned, 0))?;
            if (asked.handleTypes, asked.maxSize) != (0, 0) {
                return Err(
                    Code::NotSupported.because("a pool cannot be exported or limited in size")
                );
            }
            Ok(runtime.pools.add(Pool::new(device)))
        })
    })
}

/// Its allocations stay valid until they are freed.
#[unsafe(no_mangle)]
extern "C" fn hipMemPoolDestroy(handle: Handle) -> Status {
    release(|| {
        let pool = pool(handle)?;
        let pools = &pool.device.pools;
        Code::InvalidValue.unless(handle != pools.default_pool(pool.device)?)?;
        lock(&pools.choice).current.take_if(|current| *current == handle);
        lock(&pool.state).release_threshold = 0;
        pool.trim(0);
        runtime()?.pools.remove(handle).map(drop)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemPoolTrimTo(handle: Handle, bytes: usize) -> Status {
    entry(|| pool(handle).map(|pool| pool.trim(bytes as u64)))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemPoolGetAttribute(handle: Handle, attribute: u32, value: Out<u64>) -> Status {
    entry(|| {
        let pool = pool(handle)?;
        let state = lock(&pool.state);
        let bytes = match attribute {
            policy @ hipMemPoolReuseFollowEventDependencies
                ..=hipMemPoolReuseAllowInternalDependencies => {
                let is_allowed = state.may_reuse[policy_index(policy)];
                return value.cast().set(|| Ok(i32::from(is_allowed)));
            }
            hipMemPoolAttrReleaseThreshold => state.release_threshold,
            hipMemPoolAttrReservedMemCurrent => state.reserved.current,
            hipMemPoolAttrReservedMemHigh => state.reserved.high,
            hipMemPoolAttrUsedMemCurrent => state.used.current,
            hipMemPoolAttrUsedMemHigh => state.used.high,
            _ => return Err(Code::InvalidValue.into()),
        };
        value.set(|| Ok(bytes))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemPoolSetAttribute(handle: Handle, attribute: u32, value: Out<u64>) -> Status {
    entry(|| {
        let pool = pool(handle)?;
        let mut state = lock(&pool.state);
        match attribute {
            policy @ hipMemPoolReuseFollowEventDependencies
                ..=hipMemPoolReuseAllowInternalDependencies => {
                state.may_reuse[policy_index(policy)] = value.cast::<i32>().get()? != 0;
            }
            hipMemPoolAttrReleaseThreshold => state.release_threshold = value.get()?,
            hipMemPoolAttrReservedMemHigh if value.get()? == 0 => {
                state.reserved.high = state.reserved.current
            }
            hipMemPoolAttrUsedMemHigh if value.get()? == 0 => state.used.high = state.used.current,
            _ => return Err(Code::InvalidValue.into()),
        }
        Ok(())
    })
}

/// Every device reaches every pool, so this is only remembered.
#[unsafe(no_mangle)]
extern "C" fn hipMemPoolSetAccess(
    handle: Handle,
    accesses: List<hipMemAccessDesc>,
    count: usize,
) -> Status {
    entry(|| {
        let pool = pool(handle)?;
        for access in accesses.get(count)? {
            let (index, peers) = (device_at(access.location)?.index, &mut lock(&pool.state).peers);
            match access.flags {
                hipMemAccessFlagsProtNone if index != pool.device.index => peers.remove(&index),
                hipMemAccessFlagsProtReadWrite => peers.insert(index),
                _ => return Err(Code::InvalidValue.into()),
            };
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemPoolGetAccess(
    flags: Out<u32>,
    handle: Handle,
    location: Option<&hipMemLocation>,
) -> Status {
    entry(|| {
        let (pool, device) = (pool(handle)?, device_at(*location.ok_or(Code::InvalidValue)?)?);
        let has_access = device == pool.device || lock(&pool.state).peers.contains(&device.index);
        flags.set(|| {
            Ok(if has_access { hipMemAccessFlagsProtReadWrite } else { hipMemAccessFlagsProtNone })
        })
    })
}
