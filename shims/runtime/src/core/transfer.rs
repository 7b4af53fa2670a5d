//! Copies and fills, in up to three dimensions.

use crate::backend::interface::Queue;
use crate::core::allocations::Extent;
use crate::core::capture::issue;
use crate::core::device::Device;
use crate::core::geometry::{Side, Volume};
use crate::core::memory::MemoryKind;
use crate::core::staging;
use crate::core::stream::Stream;
use crate::error::{Code, Result};
use hipspv_c_types::{hipGraphNodeTypeMemcpy, hipGraphNodeTypeMemset};
use std::sync::{Arc, LazyLock};

/// Which sides the caller says are on the device.
#[derive(Clone, Copy)]
pub struct Direction {
    pub to_device: bool,
    pub from_device: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    Synchronous,
    Asynchronous,
}

/// # Safety
/// A side that is ordinary host memory must be valid during the call or, if the stream is being
/// captured, during each launch of the graph.
pub unsafe fn copy(
    stream: &Arc<Stream>,
    [to, from]: [Side; 2],
    volume: Volume,
    direction: Direction,
    timing: Timing,
) -> Result {
    if volume.is_empty() {
        return Ok(());
    }
    let extents =
        [to.locate(volume, direction.to_device)?, from.locate(volume, direction.from_device)?];
    let (width, rows) = volume.runs(&[&to, &from]);
    let mut pairs = to.addresses(rows.clone()).zip(from.addresses(rows.clone()));
    Code::InvalidValue.unless(!pairs.any(|(to, from)| (1..width).contains(&to.abs_diff(from))))?;
    let size = volume.width * volume.height * volume.depth;
    let is_own = |extent: &Option<Extent>| {
        extent.is_some_and(|it| it.kind == MemoryKind::Device && it.device == stream.device)
    };
    // The program may reuse ordinary host memory as soon as even an asynchronous call returns.
    let is_pageable = extents.iter().any(Option::is_none) && stream.capture.get().is_none();
    let may_stage = is_pageable
        && timing == Timing::Asynchronous
        && extents[0].is_some()
        && to.array.is_none()
        && size <= staging::MAX_BYTES;
    // Textures count on an array's being written when its version changes.
    let timing = if is_pageable || to.array.is_some() {
        Timing::Synchronous
    } else if extents.iter().all(is_own) {
        // As in CUDA, the host does not wait for a copy that it could not see.
        Timing::Asynchronous
    } else {
        timing
    };
    issue(stream, hipGraphNodeTypeMemcpy, move |stream| {
        let pairs = to.addresses(rows.clone()).zip(from.addresses(rows.clone()));
        let mut pairs = pairs.filter(|(to, from)| to != from);
        // SAFETY: the host can reach both sides, and no earlier command is using them.
        let copy_on_host =
            |(to, from)| unsafe { std::ptr::copy(from as *const u8, to as _, width) };
        if timing == Timing::Synchronous
            && suits_host(stream.device, size)
            && stream.run_on_host_if_idle(|| pairs.by_ref().for_each(copy_on_host))?
        {
            stream.device.host_has_synchronized()?;
        } else if may_stage {
            // SAFETY: host memory is the caller's promise, and freeing the target waits for the device.
            unsafe {
                let read = |row| std::slice::from_raw_parts(row as *const u8, width);
                let snapshot = from.addresses(rows.clone()).map(read).collect::<Vec<_>>().concat();
                staging::copy(stream, snapshot, width, to.addresses(rows.clone()))?;
            }
        } else {
            // SAFETY: freeing an allocation waits for the device; host memory is the caller's promise.
            let outcome = stream.submit(move |queue| {
                pairs.try_for_each(|(to, from)| unsafe { queue.copy(to, from, width) })
            });
            complete(stream, timing, outcome)?;
        }
        to.array.iter().for_each(|array| array.note_write());
        Ok(())
    })
}

/// `volume.width` is a multiple of the pattern's size.
pub fn fill<const N: usize>(
    stream: &Arc<Stream>,
    to: Side,
    volume: Volume,
    pattern: [u8; N],
    timing: Timing,
) -> Result {
    if volume.is_empty() {
        return Ok(());
    }
    Code::InvalidValue
        .unless(to.rows.address.is_multiple_of(N) && volume.width <= to.rows.pitch)?;
    let extent = to.locate(volume, true)?.ok_or(Code::InvalidValue)?;
    extent.check_mapped()?;
    // As in CUDA, the host waits only for memory that it could look at.
    let timing = if extent.kind == MemoryKind::Device { Timing::Asynchronous } else { timing };
    let (width, rows) = volume.runs(&[&to]);
    issue(stream, hipGraphNodeTypeMemset, move |stream| {
        let mut rows = to.addresses(rows.clone());
        let is_foreign = extent.is_virtual || extent.kind == MemoryKind::Registered;
        // SAFETY: the rows lie in an allocation, and freeing one waits for the device.
        let commands = move |queue: &mut dyn Queue| {
            rows.try_for_each(|row| match is_foreign {
                true => unsafe { fill_by_copies(queue, row, &pattern, width) },
                false => unsafe { queue.fill(row, &pattern, width) },
            })
        };
        complete(stream, timing, stream.submit(commands))
    })
}

/// A back end fills only what it allocated, but copies to wherever kernels reach.
///
/// # Safety
/// As for [`Queue::fill`].
pub unsafe fn fill_by_copies(
    queue: &mut dyn Queue,
    to: usize,
    pattern: &[u8],
    size: usize,
) -> Result {
    // A queued copy needs a source that outlives it.
    static BYTES: LazyLock<[u8; 256]> = LazyLock::new(|| std::array::from_fn(|it| it as u8));
    for (place, &byte) in (to..to + size).zip(pattern) {
        // SAFETY: the caller's promise.
        unsafe { queue.copy(place, BYTES.as_ptr() as usize + usize::from(byte), 1) }?;
    }
    let mut filled = pattern.len();
    while filled < size {
        // SAFETY: likewise, and the two ranges lie apart.
        unsafe { queue.copy(to + filled, to, filled.min(size - filled)) }?;
        filled *= 2;
    }
    Ok(())
}

/// Whether the host can make a copy of this size, and sooner than the driver's threads would wake.
pub fn suits_host(device: &Device, size: usize) -> bool {
    size <= 64 << 10 && device.capabilities.is_host_memory
}

/// `outcome` is that of submitting the work.
fn complete(stream: &Stream, timing: Timing, outcome: Result) -> Result {
    if timing == Timing::Asynchronous {
        return outcome;
    }
    // Even after an error, since some commands may have been queued.
    stream.drain();
    outcome.and_then(|()| stream.device.host_has_synchronized())
}
