//! Choosing, limiting, synchronising and resetting devices.

use super::{LAST_ERROR, Out, SUCCESS, Status, entry, release};
use crate::core::device::{Device, Limits};
use crate::core::runtime::{current_device, runtime};
use crate::core::{context, stacks};
use crate::error::{Code, Result};
use crate::sync::lock;
use hipspv_c_types::*;

#[unsafe(no_mangle)]
extern "C" fn hipInit(flags: u32) -> Status {
    entry(|| Code::InvalidValue.unless(flags == 0).and_then(|()| runtime().map(drop)))
}

#[unsafe(no_mangle)]
extern "C" fn hipGetDeviceCount(count: Out<i32>) -> Status {
    entry(|| {
        count.set(|| Ok(0))?;
        count.set(|| Ok(runtime()?.devices.len() as i32))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hipGetDevice(device: Out<i32>) -> Status {
    entry(|| device.set(|| Ok(runtime()?.selected_device().index as i32)))
}

#[unsafe(no_mangle)]
extern "C" fn hipSetDevice(device: i32) -> Status {
    entry(|| context::select_device(runtime()?.device(device)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn hipDeviceSynchronize() -> Status {
    entry(|| {
        let device = runtime()?.selected_device();
        for stream in device.streams() {
            stream.capture.forbid(Code::StreamCaptureUnsupported)?;
        }
        device.synchronize()
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hipDeviceReset() -> Status {
    release(|| {
        let runtime = runtime()?;
        runtime.reset(runtime.selected_device())?;
        LAST_ERROR.set(SUCCESS);
        Ok(())
    })
}

fn select(limits: &mut Limits, limit: hipLimit_t) -> Result<&mut usize> {
    match limit {
        hipLimitStackSize => Ok(&mut limits.stack),
        hipLimitPrintfFifoSize => Ok(&mut limits.printf_buffer),
        hipLimitMallocHeapSize => Ok(&mut limits.heap),
        hipLimitDevRuntimeSyncDepth..=hipLimitPersistingL2CacheSize => {
            Ok(&mut limits.nominal[(limit - hipLimitDevRuntimeSyncDepth) as usize])
        }
        _ => Err(Code::UnsupportedLimit.into()),
    }
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceGetLimit(value: Out<usize>, limit: hipLimit_t) -> Status {
    entry(|| {
        value.set(|| {
            let limits = &mut lock(&current_device()?.limits);
            select(limits, limit).copied()
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceSetLimit(limit: hipLimit_t, value: usize) -> Status {
    entry(|| {
        let device = current_device()?;
        if limit == hipLimitStackSize {
            return set_stack_limit(device, value);
        }
        let mut limits = lock(&device.limits);
        let place = select(&mut limits, limit)?;
        Code::OutOfMemory.unless(value as u64 <= device.capabilities.global_memory)?;
        // As in CUDA, the heap keeps its size once a kernel has used it.
        let resizes_heap = limit == hipLimitMallocHeapSize && *place != value;
        Code::InvalidValue.unless(!(resizes_heap && device.heap.is_allocated()))?;
        *place = value;
        Ok(())
    })
}

fn set_stack_limit(device: &Device, bytes: usize) -> Result {
    /// CUDA rounds the limit up to this.
    const GRANULE: usize = 16;
    Code::InvalidValue.unless(bytes <= stacks::MAX_LIMIT)?;
    lock(&device.limits).stack = bytes.next_multiple_of(GRANULE);
    Ok(())
}

#[unsafe(no_mangle)]
pub extern "C" fn hipSetDeviceFlags(flags: u32) -> Status {
    entry(|| {
        let is_known =
            flags & !(hipDeviceScheduleMask | hipDeviceMapHost | hipDeviceLmemResizeToMax) == 0;
        Code::InvalidValue.unless(is_known && (flags & hipDeviceScheduleMask).count_ones() <= 1)?;
        lock(&current_device()?.settings).flags = flags;
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hipGetDeviceFlags(flags: Out<u32>) -> Status {
    entry(|| flags.set(|| Ok(lock(&current_device()?.settings).flags)))
}

/// HIP defines the preference as a hint, which a device with a fixed cache ignores.
pub fn check_cache_preference(preference: hipFuncCache_t) -> Result {
    Code::InvalidValue.unless(preference <= hipFuncCachePreferEqual)
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceSetCacheConfig(preference: hipFuncCache_t) -> Status {
    entry(|| {
        check_cache_preference(preference)?;
        lock(&current_device()?.settings).cache_preference = preference;
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceGetCacheConfig(preference: Out<hipFuncCache_t>) -> Status {
    entry(|| preference.set(|| Ok(lock(&current_device()?.settings).cache_preference)))
}

/// HIP defines this to do nothing on a device with banks of a fixed size.
pub fn check_bank_size(size: hipSharedMemConfig) -> Result {
    Code::InvalidValue.unless(size <= hipSharedMemBankSizeEightByte)
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceSetSharedMemConfig(bank_size: hipSharedMemConfig) -> Status {
    entry(|| current_device().and_then(|_| check_bank_size(bank_size)))
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceGetSharedMemConfig(bank_size: Out<hipSharedMemConfig>) -> Status {
    entry(|| bank_size.set(|| current_device().map(|_| hipSharedMemBankSizeFourByte)))
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceGet(device: Out<i32>, ordinal: i32) -> Status {
    entry(|| device.set(|| runtime()?.device(ordinal).map(|_| ordinal)))
}

#[unsafe(no_mangle)]
extern "C" fn hipRuntimeGetVersion(version: Out<i32>) -> Status {
    entry(|| version.set(|| Ok(HIP_VERSION as i32)))
}

#[unsafe(no_mangle)]
extern "C" fn hipDriverGetVersion(version: Out<i32>) -> Status {
    hipRuntimeGetVersion(version)
}

/// No line of a cache is ever kept.
#[unsafe(no_mangle)]
extern "C" fn hipCtxResetPersistingL2Cache() -> Status {
    entry(|| current_device().map(drop))
}
