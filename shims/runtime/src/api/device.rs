//! Choosing, limiting, synchronising and resetting devices.

use super::{LAST_ERROR, Out, SUCCESS, Status, entry, release};
use crate::device::Limits;
use crate::error::{Code, Result};
use crate::runtime::{current_device, runtime};
use crate::sync::lock;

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
extern "C" fn hipGetDevice(device: Out<i32>) -> Status {
    entry(|| device.set(|| Ok(runtime()?.selected_device().index as i32)))
}

#[unsafe(no_mangle)]
extern "C" fn hipSetDevice(device: i32) -> Status {
    entry(|| runtime()?.select_device(device))
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceSynchronize() -> Status {
    entry(|| runtime()?.selected_device().synchronize())
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceReset() -> Status {
    release(|| {
        let runtime = runtime()?;
        runtime.reset(runtime.selected_device())?;
        LAST_ERROR.set(SUCCESS);
        Ok(())
    })
}

const PRINTF_FIFO_SIZE: i32 = 1;
const MALLOC_HEAP_SIZE: i32 = 2;

fn select(limits: &mut Limits, limit: i32) -> Result<&mut usize> {
    match limit {
        PRINTF_FIFO_SIZE => Ok(&mut limits.printf_buffer),
        MALLOC_HEAP_SIZE => Ok(&mut limits.heap),
        _ => Err(Code::UnsupportedLimit.into()),
    }
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceGetLimit(value: Out<usize>, limit: i32) -> Status {
    entry(|| value.set(|| select(&mut lock(&current_device()?.limits), limit).copied()))
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceSetLimit(limit: i32, value: usize) -> Status {
    entry(|| {
        let device = current_device()?;
        let mut limits = lock(&device.limits);
        let place = select(&mut limits, limit)?;
        Code::OutOfMemory.unless(value as u64 <= device.driver.global_memory)?;
        // As in CUDA, the heap keeps its size once a kernel has used it.
        let resizes_heap = limit == MALLOC_HEAP_SIZE && *place != value;
        Code::InvalidValue.unless(!(resizes_heap && device.heap.is_allocated()))?;
        *place = value;
        Ok(())
    })
}
