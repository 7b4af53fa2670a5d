//! Allocating and freeing.

use super::{Out, Status, entry, release};
use crate::error::{Code, Result};
use crate::memory::{ALIGNMENT, MemoryKind};
use crate::runtime::{current_device, runtime};

fn allocate(pointer: &Out<usize>, kind: MemoryKind, size: usize) -> Result {
    pointer.set(|| Ok(0))?;
    let device = current_device()?;
    if size == 0 {
        return Ok(());
    }
    pointer.set(|| runtime()?.allocations.allocate(device, kind, size))
}

fn free(address: usize, kinds: &[MemoryKind]) -> Status {
    release(|| {
        let runtime = runtime()?;
        if address != 0 {
            let memory = runtime.allocations.take(address, kinds)?;
            runtime.wait_for_all_devices();
            drop(memory);
        }
        current_device().map(drop)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMalloc(pointer: Out<usize>, size: usize) -> Status {
    entry(|| allocate(&pointer, MemoryKind::Device, size))
}

#[unsafe(no_mangle)]
extern "C" fn hipMallocPitch(
    pointer: Out<usize>,
    pitch: Out<usize>,
    width: usize,
    height: usize,
) -> Status {
    entry(|| {
        let row = width.checked_next_multiple_of(ALIGNMENT).ok_or(Code::OutOfMemory)?;
        pitch.set(|| Ok(row))?;
        allocate(&pointer, MemoryKind::Device, row.saturating_mul(height))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMallocManaged(pointer: Out<usize>, size: usize, flags: u32) -> Status {
    const ATTACH_GLOBAL: u32 = 1;
    const ATTACH_HOST: u32 = 2;
    entry(|| {
        Code::InvalidValue.unless(matches!(flags, ATTACH_GLOBAL | ATTACH_HOST))?;
        allocate(&pointer, MemoryKind::Managed, size)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipHostMalloc(pointer: Out<usize>, size: usize, flags: u32) -> Status {
    // Pinned memory is always portable, mapped and coherent, and write-combining is only a hint.
    const KNOWN_FLAGS: u32 = 0xC000_0007;
    entry(|| {
        Code::InvalidValue.unless(flags & !KNOWN_FLAGS == 0)?;
        allocate(&pointer, MemoryKind::Pinned, size)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipHostAlloc(pointer: Out<usize>, size: usize, flags: u32) -> Status {
    hipHostMalloc(pointer, size, flags)
}

#[unsafe(no_mangle)]
extern "C" fn hipMallocHost(pointer: Out<usize>, size: usize) -> Status {
    hipHostMalloc(pointer, size, 0)
}

#[unsafe(no_mangle)]
extern "C" fn hipFree(pointer: usize) -> Status {
    // Unlike CUDA, HIP frees pinned memory here too.
    free(pointer, &[MemoryKind::Device, MemoryKind::Managed, MemoryKind::Pinned])
}

#[unsafe(no_mangle)]
extern "C" fn hipHostFree(pointer: usize) -> Status {
    free(pointer, &[MemoryKind::Pinned])
}

#[unsafe(no_mangle)]
extern "C" fn hipFreeHost(pointer: usize) -> Status {
    hipHostFree(pointer)
}

#[unsafe(no_mangle)]
extern "C" fn hipHostGetDevicePointer(device: Out<usize>, host: usize, flags: u32) -> Status {
    entry(|| {
        device.set(|| {
            current_device()?;
            let extent = runtime()?.allocations.find(host, 1)?;
            let is_mapped = extent.is_some_and(|extent| extent.kind != MemoryKind::Device);
            Code::InvalidValue.unless(is_mapped && flags == 0).map(|()| host)
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemGetInfo(free: Out<usize>, total: Out<usize>) -> Status {
    entry(|| {
        let device = current_device()?;
        let size = device.driver.global_memory as usize;
        free.set_if_wanted(size.saturating_sub(runtime()?.allocations.bytes_in_use(device)))?;
        total.set_if_wanted(size)
    })
}
