//! Questions about addresses.

use super::{Out, Status, entry};
use crate::core::allocations::Extent;
use crate::core::context;
use crate::core::memory::MemoryKind;
use crate::core::runtime::{current_device, runtime};
use crate::error::{Code, Result};
use hipspv_c_types::*;

fn attributes_of(address: usize, extent: Extent) -> hipPointerAttribute_t {
    let pointer_if = |has_one| if has_one { address as _ } else { std::ptr::null_mut() };
    hipPointerAttribute_t {
        type_: match extent.kind {
            MemoryKind::Device => hipMemoryTypeDevice,
            MemoryKind::Managed => hipMemoryTypeManaged,
            MemoryKind::Pinned | MemoryKind::Registered => hipMemoryTypeHost,
        },
        device: extent.device.index as i32,
        devicePointer: pointer_if(extent.is_mapped()),
        hostPointer: pointer_if(extent.kind != MemoryKind::Device),
        isManaged: (extent.kind == MemoryKind::Managed).into(),
        allocationFlags: extent.flags,
        ..hipPointerAttribute_t::default()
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
pub extern "C" fn hipPointerGetAttributes(
    attributes: Out<hipPointerAttribute_t>,
    address: usize,
) -> Status {
    entry(|| {
        attributes.set(|| {
            let unknown =
                || hipPointerAttribute_t { device: hipInvalidDeviceId, ..Default::default() };
            Ok(find(address)?.map_or_else(unknown, |extent| attributes_of(address, extent)))
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipPointerGetAttribute(
    value: Out<u8>,
    attribute: hipPointer_attribute,
    address: usize,
) -> Status {
    entry(|| {
        let extent = allocated(address)?;
        let all = attributes_of(address, extent);
        let word = |word: u32| value.cast().set(|| Ok(word));
        let nonzero =
            |size: usize| value.cast().set(|| Code::InvalidValue.unless(size != 0).map(|()| size));
        match attribute {
            HIP_POINTER_ATTRIBUTE_CONTEXT => nonzero(context::primary(extent.device)),
            HIP_POINTER_ATTRIBUTE_MEMORY_TYPE => word(all.type_),
            HIP_POINTER_ATTRIBUTE_DEVICE_POINTER => nonzero(all.devicePointer as usize),
            HIP_POINTER_ATTRIBUTE_HOST_POINTER => nonzero(all.hostPointer as usize),
            HIP_POINTER_ATTRIBUTE_BUFFER_ID => value.cast().set(|| Ok(extent.id)),
            HIP_POINTER_ATTRIBUTE_IS_MANAGED => word(all.isManaged as u32),
            HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL => word(all.device as u32),
            HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR => nonzero(extent.address),
            HIP_POINTER_ATTRIBUTE_RANGE_SIZE => nonzero(extent.size),
            HIP_POINTER_ATTRIBUTE_MAPPED => word(extent.is_mapped().into()),
            _ if (1..=HIP_POINTER_ATTRIBUTE_MEMPOOL_HANDLE).contains(&attribute) => {
                Err(Code::NotSupported.into())
            }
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
