//! Questions about addresses, and hints about managed memory.

use super::{Out, Status, entry};
use crate::error::{Code, Result};
use crate::handles::Handle;
use crate::memory::{Extent, MemoryKind};
use crate::runtime::{current_device, runtime, stream};

/// `hipPointerAttribute_t`.
#[derive(Default)]
#[repr(C)]
struct Attributes {
    memory_type: u32,
    device: i32,
    device_pointer: usize,
    host_pointer: usize,
    is_managed: i32,
    flags: u32,
    reserved: [usize; 4],
}

// `hipMemoryType`. Zero is for ordinary host memory.
pub const HOST: u32 = 1;
pub const DEVICE: u32 = 2;
pub const MANAGED: u32 = 3;
pub const ARRAY: u32 = 10;
pub const UNIFIED: u32 = 11;

const CPU_DEVICE: i32 = -1;
const INVALID_DEVICE: i32 = -2;

impl Attributes {
    fn of(address: usize, extent: Extent) -> Self {
        Self {
            memory_type: match extent.kind {
                MemoryKind::Device => DEVICE,
                MemoryKind::Managed => MANAGED,
                MemoryKind::Pinned | MemoryKind::Registered => HOST,
            },
            device: extent.device.index as i32,
            device_pointer: if extent.is_mapped() { address } else { 0 },
            host_pointer: if extent.kind == MemoryKind::Device { 0 } else { address },
            is_managed: (extent.kind == MemoryKind::Managed).into(),
            flags: extent.flags,
            reserved: [0; 4],
        }
    }
}

fn find(address: usize) -> Result<Option<Extent>> {
    current_device()?;
    runtime()?.allocations.find(address, 1)
}

fn allocated(address: usize) -> Result<Extent> {
    find(address)?.ok_or(Code::InvalidValue.into())
}

fn on_host(address: usize) -> Result<Extent> {
    find(address)?
        .filter(|extent| extent.kind != MemoryKind::Device)
        .ok_or(Code::InvalidValue.into())
}

#[unsafe(no_mangle)]
extern "C" fn hipPointerGetAttributes(attributes: Out<Attributes>, address: usize) -> Status {
    entry(|| {
        attributes.set(|| {
            let unknown = || Attributes { device: INVALID_DEVICE, ..Attributes::default() };
            let extent = if address == 0 { None } else { find(address)? };
            Ok(extent.map_or_else(unknown, |extent| Attributes::of(address, extent)))
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipPointerGetAttribute(value: Out<u8>, attribute: i32, address: usize) -> Status {
    const MEMORY_TYPE: i32 = 2;
    const DEVICE_POINTER: i32 = 3;
    const HOST_POINTER: i32 = 4;
    const BUFFER_ID: i32 = 7;
    const IS_MANAGED: i32 = 8;
    const DEVICE_ORDINAL: i32 = 9;
    const RANGE_START: i32 = 11;
    const RANGE_SIZE: i32 = 12;
    const MAPPED: i32 = 13;
    const LAST_KNOWN: i32 = 17;
    entry(|| {
        let extent = allocated(address)?;
        let all = Attributes::of(address, extent);
        let word = |word: u32| value.cast().set(|| Ok(word));
        let nonzero =
            |size: usize| value.cast().set(|| Code::InvalidValue.unless(size != 0).map(|()| size));
        match attribute {
            MEMORY_TYPE => word(all.memory_type),
            DEVICE_POINTER => nonzero(all.device_pointer),
            HOST_POINTER => nonzero(all.host_pointer),
            BUFFER_ID => value.cast().set(|| Ok(extent.id)),
            IS_MANAGED => word(all.is_managed as u32),
            DEVICE_ORDINAL => word(all.device as u32),
            RANGE_START => nonzero(extent.address),
            RANGE_SIZE => nonzero(extent.size),
            MAPPED => word(extent.is_mapped().into()),
            _ if (1..=LAST_KNOWN).contains(&attribute) => Err(Code::NotSupported.into()),
            _ => Err(Code::InvalidValue.into()),
        }
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemGetAddressRange(base: Out<usize>, size: Out<usize>, address: usize) -> Status {
    entry(|| {
        let extent = if address == 0 { None } else { find(address)? }.ok_or(Code::NotFound)?;
        base.set_if_wanted(extent.address)?;
        size.set_if_wanted(extent.size)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemPtrGetInfo(address: usize, size: Out<usize>) -> Status {
    entry(|| size.set(|| Ok(allocated(address)?.size)))
}

#[unsafe(no_mangle)]
extern "C" fn hipHostGetDevicePointer(device: Out<usize>, host: usize, flags: u32) -> Status {
    entry(|| {
        Code::InvalidValue.unless(flags == 0)?;
        device.set(|| on_host(host)?.check_mapped().map(|()| host))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipHostGetFlags(flags: Out<u32>, host: usize) -> Status {
    entry(|| flags.set(|| Ok(on_host(host)?.flags)))
}

/// Managed memory has one home, which host and devices all reach, so a hint leaves nothing to do.
fn check_hint(address: usize, size: usize) -> Result {
    let extent = runtime()?.allocations.find(address, size)?;
    let is_shared = match extent.map(|extent| extent.kind) {
        Some(MemoryKind::Managed) => true,
        Some(MemoryKind::Device) => false,
        _ => current_device()?.driver.reaches_all_memory,
    };
    Code::InvalidValue.unless(is_shared && size != 0)
}

fn check_location(device: i32) -> Result {
    if device == CPU_DEVICE { Ok(()) } else { runtime()?.device(device).map(drop) }
}

#[unsafe(no_mangle)]
extern "C" fn hipMemPrefetchAsync(address: usize, size: usize, device: i32, on: Handle) -> Status {
    entry(|| {
        stream(on)?;
        check_hint(address, size).and_then(|()| check_location(device))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemAdvise(address: usize, size: usize, advice: i32, device: i32) -> Status {
    const WITHOUT_LOCATION: [i32; 5] = [1, 2, 4, 100, 101];
    const WITH_LOCATION: [i32; 3] = [3, 5, 6];
    entry(|| {
        check_hint(address, size)?;
        if WITH_LOCATION.contains(&advice) {
            return check_location(device);
        }
        Code::InvalidValue.unless(WITHOUT_LOCATION.contains(&advice))
    })
}

/// The host may use managed memory at any time, attached or not.
#[unsafe(no_mangle)]
extern "C" fn hipStreamAttachMemAsync(
    on: Handle,
    address: usize,
    size: usize,
    flags: u32,
) -> Status {
    const GLOBAL_OR_HOST: [u32; 2] = [1, 2];
    const SINGLE: u32 = 4;
    entry(|| {
        stream(on)?;
        Code::InvalidValue
            .unless(GLOBAL_OR_HOST.contains(&flags) || (flags == SINGLE && on != 0))?;
        let extent = if address == 0 { None } else { find(address)? };
        match extent.filter(|extent| extent.kind == MemoryKind::Managed) {
            // An allocation is attached whole, which no size stands for too.
            Some(whole) => Code::InvalidValue.unless(size == 0 || size == whole.size),
            None => check_hint(address, size),
        }
    })
}
