//! Virtual memory management.

use super::pool::device_at;
use super::{List, Out, Status, entry, release};
use crate::core::device::Device;
use crate::core::handles::{Handle, Handles};
use crate::core::runtime::current_device;
use crate::core::virtual_memory::{self, Backing, GRANULARITY};
use crate::error::{Code, Result};
use hipspv_c_types::*;
use std::os::fd::{BorrowedFd, IntoRawFd};
use std::sync::Arc;

static BACKINGS: Handles<Backing> = Handles::new();

fn backing(handle: Handle) -> Result<Arc<Backing>> {
    BACKINGS.get(handle).or(Err(Code::InvalidValue.into()))
}

fn device_of(properties: Option<&hipMemAllocationProp>) -> Result<&'static Device> {
    let asked = properties.filter(|it| it.type_ == hipMemAllocationTypePinned);
    let asked = asked.ok_or(Code::InvalidValue)?;
    Code::NotSupported.unless(asked.requestedHandleType <= hipMemHandleTypePosixFileDescriptor)?;
    device_at(asked.location)
}

#[unsafe(no_mangle)]
extern "C" fn hipMemGetAllocationGranularity(
    granularity: Out<usize>,
    properties: Option<&hipMemAllocationProp>,
    option: u32,
) -> Status {
    entry(|| {
        Code::InvalidValue.unless(option <= hipMemAllocationGranularityRecommended)?;
        granularity.set(|| device_of(properties).map(|_| GRANULARITY))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemAddressReserve(
    address: Out<usize>,
    size: usize,
    alignment: usize,
    wanted: usize,
    flags: u64,
) -> Status {
    entry(|| {
        Code::InvalidValue.unless(flags == 0)?;
        Code::NotSupported.unless(virtual_memory::is_supported(current_device()?.capabilities))?;
        address.set(|| virtual_memory::reserve(size, alignment, wanted))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemAddressFree(address: usize, size: usize) -> Status {
    release(|| virtual_memory::free(address, size))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemCreate(
    handle: Out<Handle>,
    size: usize,
    properties: Option<&hipMemAllocationProp>,
    flags: u64,
) -> Status {
    entry(|| {
        Code::InvalidValue.unless(flags == 0)?;
        handle.set(|| Ok(BACKINGS.add(Backing::new(device_of(properties)?, size)?)))
    })
}

/// The memory lasts for as long as it is mapped.
#[unsafe(no_mangle)]
extern "C" fn hipMemRelease(handle: Handle) -> Status {
    release(|| backing(handle).and_then(|_| BACKINGS.remove(handle)).map(drop))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemMap(
    address: usize,
    size: usize,
    offset: usize,
    handle: Handle,
    flags: u64,
) -> Status {
    entry(|| {
        Code::InvalidValue.unless(flags == 0)?;
        Code::NotSupported.unless(offset == 0)?;
        virtual_memory::map(address, size, &*backing(handle)?)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemUnmap(address: usize, size: usize) -> Status {
    release(|| virtual_memory::unmap(address, size))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemSetAccess(
    address: usize,
    size: usize,
    accesses: List<hipMemAccessDesc>,
    count: usize,
) -> Status {
    entry(|| {
        let accesses = accesses.get(count)?;
        Code::InvalidValue.unless(count != 0)?;
        accesses.iter().try_for_each(|access| device_at(access.location).map(drop))?;
        virtual_memory::set_access(address, size, accesses.iter().any(|access| access.flags != 0))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemGetAllocationPropertiesFromHandle(
    properties: Out<hipMemAllocationProp>,
    handle: Handle,
) -> Status {
    entry(|| {
        let id = backing(handle)?.device.index as i32;
        properties.set(|| {
            Ok(hipMemAllocationProp {
                type_: hipMemAllocationTypePinned,
                requestedHandleType: hipMemHandleTypePosixFileDescriptor,
                location: hipMemLocation { type_: hipMemLocationTypeDevice, id },
                ..Default::default()
            })
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemExportToShareableHandle(
    descriptor: Out<i32>,
    handle: Handle,
    kind: u32,
    flags: u64,
) -> Status {
    entry(|| {
        Code::InvalidValue.unless((kind, flags) == (hipMemHandleTypePosixFileDescriptor, 0))?;
        let backing = backing(handle)?;
        descriptor
            .set(|| Ok(backing.file.try_clone().or(Err(Code::OperatingSystem))?.into_raw_fd()))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemImportFromShareableHandle(
    handle: Out<Handle>,
    descriptor: usize,
    kind: u32,
) -> Status {
    entry(|| {
        let device = current_device()?;
        Code::NotSupported.unless(virtual_memory::is_supported(device.capabilities))?;
        let is_valid = kind == hipMemHandleTypePosixFileDescriptor && descriptor as i32 >= 0;
        Code::InvalidValue.unless(is_valid)?;
        // SAFETY: it is only duplicated, which fails if it is not open.
        let copy = unsafe { BorrowedFd::borrow_raw(descriptor as i32) }.try_clone_to_owned();
        let file = copy.or(Err(Code::InvalidValue))?.into();
        handle.set(|| Ok(BACKINGS.add(Backing { device, file })))
    })
}
