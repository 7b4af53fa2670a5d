//! Copies and fills, in up to three dimensions.

use crate::array::Array;
use crate::capture::issue;
use crate::device::Device;
use crate::error::{Code, Result};
use crate::memory::{Extent, MemoryKind};
use crate::opencl::Queue;
use crate::runtime::runtime;
use crate::staging;
use crate::stream::Stream;
use std::sync::Arc;

/// Rows that start `pitch` bytes apart.
#[derive(Clone, Copy)]
pub struct Rows {
    pub address: usize,
    pub pitch: usize,
}

/// Bytes in a row, rows in a slice, and slices.
#[derive(Clone, Copy)]
pub struct Volume {
    pub width: usize,
    pub height: usize,
    pub depth: usize,
}

/// One end of a transfer.
#[derive(Clone)]
pub struct Side {
    pub rows: Rows,
    /// How many rows lie between the starts of two slices.
    pub slice_rows: usize,
    /// The array that the rows belong to.
    pub array: Option<Arc<Array>>,
}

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

impl Volume {
    pub fn line(width: usize) -> Self {
        Self::area(width, 1)
    }

    pub fn area(width: usize, height: usize) -> Self {
        Self { width, height, depth: 1 }
    }

    pub fn is_empty(self) -> bool {
        [self.width, self.height, self.depth].contains(&0)
    }

    /// The same bytes in as few rows as the sides' gaps allow, as a width and each row's number
    /// and slice. The spans must have been checked.
    fn runs(
        self,
        sides: &[&Side],
    ) -> (usize, impl Iterator<Item = (usize, usize)> + Clone + use<>) {
        let Self { mut width, mut height, mut depth } = self;
        if height == 1 || sides.iter().all(|side| side.rows.pitch == width) {
            (width, height) = (width * height, 1);
            if sides.iter().all(|side| side.rows.pitch.checked_mul(side.slice_rows) == Some(width))
            {
                (width, depth) = (width * depth, 1);
            }
        }
        (width, (0..depth).flat_map(move |z| (0..height).map(move |y| (y, z))))
    }
}

impl Side {
    /// A single slice.
    pub fn flat(address: usize, pitch: usize) -> Self {
        Self { rows: Rows { address, pitch }, slice_rows: usize::MAX, array: None }
    }

    /// The same side, starting `x` bytes into row `y` of slice `z`.
    pub fn at(mut self, [x, y, z]: [usize; 3]) -> Result<Self> {
        let address = self.offset(y, z).and_then(|row| row.checked_add(x));
        let address = address.and_then(|offset| offset.checked_add(self.rows.address));
        self.rows.address = address.filter(|_| self.rows.address != 0).ok_or(Code::InvalidValue)?;
        Ok(self)
    }

    fn offset(&self, y: usize, z: usize) -> Option<usize> {
        self.slice_rows.checked_mul(z)?.checked_add(y)?.checked_mul(self.rows.pitch)
    }

    /// The bytes from the start of a volume, which is not empty, to its end.
    pub fn span(&self, volume: Volume) -> Result<usize> {
        Code::InvalidPitchValue.unless(volume.width <= self.rows.pitch)?;
        Code::InvalidValue.unless(volume.depth == 1 || volume.height <= self.slice_rows)?;
        let last_row = self.offset(volume.height - 1, volume.depth - 1);
        last_row.and_then(|start| start.checked_add(volume.width)).ok_or(Code::InvalidValue.into())
    }

    /// The allocation that holds the volume. Only a host side may have none.
    pub fn locate(&self, volume: Volume, on_device: bool) -> Result<Option<Extent>> {
        let extent = runtime()?.allocations.find(self.rows.address, self.span(volume)?)?;
        Code::InvalidValue.unless(extent.is_some() || !on_device)?;
        Ok(extent)
    }

    /// The row must lie in a checked span.
    fn row(&self, (y, z): (usize, usize)) -> usize {
        self.rows.address + (z * self.slice_rows + y) * self.rows.pitch
    }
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
    let distances = rows.clone().map(|row| to.row(row).abs_diff(from.row(row)));
    Code::InvalidValue.unless(!distances.into_iter().any(|bytes| (1..width).contains(&bytes)))?;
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
    issue(stream, move |stream| {
        let pairs = rows.clone().map(|row| (to.row(row), from.row(row)));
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
                let read = |row| std::slice::from_raw_parts(from.row(row) as *const u8, width);
                let snapshot = rows.clone().map(read).collect::<Vec<_>>().concat();
                staging::copy(stream, snapshot, width, rows.clone().map(|row| to.row(row)))?;
            }
        } else {
            // SAFETY: freeing an allocation waits for the device; host memory is the caller's promise.
            perform(stream, timing, |queue| {
                pairs.try_for_each(|(to, from)| unsafe { queue.copy(to, from, width) })
            })?;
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
    issue(stream, move |stream| {
        perform(stream, timing, |queue| {
            // SAFETY: the rows lie in an allocation, and freeing one waits for the device.
            rows.clone().try_for_each(|row| unsafe { queue.fill(to.row(row), &pattern, width) })
        })
    })
}

/// Whether the host can make a copy of this size, and sooner than the driver's threads would wake.
pub fn suits_host(device: &Device, size: usize) -> bool {
    size <= 64 << 10 && device.context.is_all_host_memory()
}

fn perform(stream: &Stream, timing: Timing, enqueue: impl FnOnce(&Queue) -> Result) -> Result {
    match timing {
        Timing::Asynchronous => stream.submit(enqueue),
        Timing::Synchronous => {
            stream.run(enqueue)?;
            stream.device.host_has_synchronized()
        }
    }
}
