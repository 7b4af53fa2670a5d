//! Allocating and freeing.

use super::{Out, Status, entry, release};
use crate::core::allocations::{Extent, cannot_map};
use crate::core::context;
use crate::core::memory::{ALIGNMENT, MemoryKind};
use crate::core::runtime::{current_device, runtime};
use crate::error::{Code, Result};
use hipspv_c_types::*;
use std::ptr::null_mut;

fn allocate(pointer: &Out<usize>, kind: MemoryKind, size: usize, flags: u32) -> Result {
    pointer.set(|| Ok(0))?;
    let device = current_device()?;
    if size == 0 {
        return Ok(());
    }
    let address = runtime()?.allocations.allocate(device, kind, size, flags)?;
    context::adopt(address)?;
    pointer.set(|| Ok(address))
}

fn free(address: usize, kinds: &[MemoryKind]) -> Result {
    let runtime = runtime()?;
    if address != 0 {
        let memory = runtime.allocations.take(address, kinds)?;
        runtime.wait_for_all_devices();
        drop(memory);
    }
    current_device().and_then(context::ensure_current)
}

#[unsafe(no_mangle)]
extern "C" fn hipMalloc(pointer: Out<usize>, size: usize) -> Status {
    entry(|| allocate(&pointer, MemoryKind::Device, size, 0))
}

#[unsafe(no_mangle)]
extern "C" fn hipMallocPitch(
    pointer: Out<usize>,
    pitch: Out<usize>,
    width: usize,
    height: usize,
) -> Status {
    entry(|| {
        pitch.set(|| pitch_for(width))?;
        allocate(&pointer, MemoryKind::Device, pitch_for(width)?.saturating_mul(height), 0)
    })
}

fn pitch_for(width: usize) -> Result<usize> {
    width.checked_next_multiple_of(ALIGNMENT).ok_or(Code::OutOfMemory.into())
}

#[unsafe(no_mangle)]
extern "C" fn hipMemAllocPitch(
    pointer: Out<usize>,
    pitch: Out<usize>,
    width: usize,
    height: usize,
    element_size: u32,
) -> Status {
    match element_size {
        4 | 8 | 16 => hipMallocPitch(pointer, pitch, width, height),
        _ => entry(|| Err(Code::InvalidValue.into())),
    }
}

#[unsafe(no_mangle)]
extern "C" fn hipMalloc3D(pointer: Out<hipPitchedPtr>, extent: hipExtent) -> Status {
    entry(|| {
        let hipExtent { width, height, depth } = extent;
        let pitch = pitch_for(width)?;
        pointer
            .set(|| Ok(hipPitchedPtr { ptr: null_mut(), pitch, xsize: width, ysize: height }))?;
        let size = pitch.saturating_mul(height).saturating_mul(depth);
        // The address is the first field.
        allocate(&pointer.cast(), MemoryKind::Device, size, 0)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMallocManaged(pointer: Out<usize>, size: usize, flags: u32) -> Status {
    entry(|| {
        Code::InvalidValue.unless(matches!(flags, hipMemAttachGlobal | hipMemAttachHost))?;
        allocate(&pointer, MemoryKind::Managed, size, flags)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipHostMalloc(pointer: Out<usize>, size: usize, flags: u32) -> Status {
    // Pinned memory is always portable, mapped and coherent, and write-combining is only a hint.
    const KNOWN_FLAGS: u32 = hipHostMallocPortable
        | hipHostMallocMapped
        | hipHostMallocWriteCombined
        | hipHostMallocNumaUser
        | COHERENT_AND_NOT;
    const COHERENT_AND_NOT: u32 = hipHostMallocCoherent | hipHostMallocNonCoherent;
    entry(|| {
        Code::InvalidValue.unless(flags & !KNOWN_FLAGS == 0 && !flags & COHERENT_AND_NOT != 0)?;
        allocate(&pointer, MemoryKind::Pinned, size, flags)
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
extern "C" fn hipMemAllocHost(pointer: Out<usize>, size: usize) -> Status {
    hipHostMalloc(pointer, size, 0)
}

#[unsafe(no_mangle)]
extern "C" fn hipFree(pointer: usize) -> Status {
    // Unlike CUDA, HIP frees pinned memory here too.
    release(|| free(pointer, &[MemoryKind::Device, MemoryKind::Managed, MemoryKind::Pinned]))
}

#[unsafe(no_mangle)]
extern "C" fn hipHostFree(pointer: usize) -> Status {
    release(|| free(pointer, &[MemoryKind::Pinned]))
}

#[unsafe(no_mangle)]
extern "C" fn hipFreeHost(pointer: usize) -> Status {
    hipHostFree(pointer)
}

#[unsafe(no_mangle)]
extern "C" fn hipHostRegister(address: usize, size: usize, flags: u32) -> Status {
    const KNOWN_FLAGS: u32 = hipHostRegisterPortable
        | hipHostRegisterMapped
        | hipHostRegisterIoMemory
        | hipHostRegisterReadOnly;
    entry(|| {
        let device = current_device()?;
        Code::InvalidValue.unless(flags & !KNOWN_FLAGS == 0)?;
        Code::NotSupported.unless(flags & hipHostRegisterIoMemory == 0)?;
        if flags & hipHostRegisterMapped != 0 && !device.capabilities.reaches_all_memory {
            return Err(cannot_map());
        }
        runtime()?.allocations.register(device, address, size, flags)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipHostUnregister(address: usize) -> Status {
    release(|| {
        Code::InvalidValue.unless(address != 0)?;
        runtime()?.allocations.unregister(address)?;
        runtime()?.wait_for_all_devices();
        crate::check::regions::remove(address);
        current_device().map(drop)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemGetInfo(free: Out<usize>, total: Out<usize>) -> Status {
    entry(|| {
        let device = current_device()?;
        let size = device.capabilities.global_memory as usize;
        let counts = |it: &Extent| matches!(it.kind, MemoryKind::Device | MemoryKind::Managed);
        free.set_if_wanted(
            size.saturating_sub(runtime()?.allocations.bytes_where(device, counts)),
        )?;
        total.set_if_wanted(size)
    })
}
