//! Questions about addresses.

use super::{Out, Status, entry};
use crate::allocations::Extent;
use crate::error::{Code, Result};
use crate::memory::MemoryKind;
use crate::runtime::{current_device, runtime};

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

pub fn find(address: usize) -> Result<Option<Extent>> {
    current_device()?;
    if address == 0 { Ok(None) } else { runtime()?.allocations.find(address, 1) }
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
            Ok(find(address)?.map_or_else(unknown, |extent| Attributes::of(address, extent)))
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
        let extent = find(address)?.ok_or(Code::NotFound)?;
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
