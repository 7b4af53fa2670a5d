//! Hints about managed memory, which are only checked.

use super::pointer::find;
use super::{Status, entry};
use crate::core::handles::Handle;
use crate::core::memory::MemoryKind;
use crate::core::runtime::{current_device, runtime, stream};
use crate::error::{Code, Result};
use hipspv_c_types::*;

/// Managed memory has one home, which host and devices all reach, so a hint leaves nothing to do.
fn check_hint(address: usize, size: usize) -> Result {
    let extent = runtime()?.allocations.find(address, size)?;
    let is_shared = match extent.map(|extent| extent.kind) {
        Some(MemoryKind::Managed) => true,
        Some(MemoryKind::Device) => false,
        _ => current_device()?.capabilities.reaches_all_memory,
    };
    Code::InvalidValue.unless(is_shared && size != 0)
}

fn check_location(device: i32) -> Result {
    if device == hipCpuDeviceId { Ok(()) } else { runtime()?.device(device).map(drop) }
}

#[unsafe(no_mangle)]
extern "C" fn hipMemPrefetchAsync(address: usize, size: usize, device: i32, on: Handle) -> Status {
    entry(|| {
        stream(on)?;
        check_hint(address, size).and_then(|()| check_location(device))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemAdvise(
    address: usize,
    size: usize,
    advice: hipMemoryAdvise,
    device: i32,
) -> Status {
    entry(|| {
        check_hint(address, size)?;
        match advice {
            hipMemAdviseSetPreferredLocation
            | hipMemAdviseSetAccessedBy
            | hipMemAdviseUnsetAccessedBy => check_location(device),
            hipMemAdviseSetReadMostly
            | hipMemAdviseUnsetReadMostly
            | hipMemAdviseUnsetPreferredLocation
            | hipMemAdviseSetCoarseGrain
            | hipMemAdviseUnsetCoarseGrain => Ok(()),
            _ => Err(Code::InvalidValue.into()),
        }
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
    entry(|| {
        stream(on)?;
        Code::InvalidValue.unless(
            [hipMemAttachGlobal, hipMemAttachHost].contains(&flags)
                || (flags == hipMemAttachSingle && on != 0),
        )?;
        match find(address)?.filter(|extent| extent.kind == MemoryKind::Managed) {
            // An allocation is attached whole, which no size stands for too.
            Some(whole) => Code::InvalidValue.unless(size == 0 || size == whole.size),
            None => check_hint(address, size),
        }
    })
}
