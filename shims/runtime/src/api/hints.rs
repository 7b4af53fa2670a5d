//! Hints about managed memory, which are only checked.

use super::pointer::find;
use super::{Status, entry};
use crate::error::{Code, Result};
use crate::handles::Handle;
use crate::memory::MemoryKind;
use crate::runtime::{current_device, runtime, stream};

const CPU_DEVICE: i32 = -1;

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
        match find(address)?.filter(|extent| extent.kind == MemoryKind::Managed) {
            // An allocation is attached whole, which no size stands for too.
            Some(whole) => Code::InvalidValue.unless(size == 0 || size == whole.size),
            None => check_hint(address, size),
        }
    })
}
