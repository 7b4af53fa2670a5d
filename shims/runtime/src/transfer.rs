//! Copies and fills, in one or two dimensions.

use crate::error::{Code, Result};
use crate::memory::{Extent, MemoryKind};
use crate::opencl::Queue;
use crate::runtime::runtime;
use crate::stream::Stream;

/// Rows that start `pitch` bytes apart.
#[derive(Clone, Copy)]
pub struct Rows {
    pub address: usize,
    pub pitch: usize,
}

/// Bytes in a row, and rows.
#[derive(Clone, Copy)]
pub struct Area {
    pub width: usize,
    pub height: usize,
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

impl Area {
    fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    /// The same bytes as one row, if no side has gaps. The spans must have been checked.
    fn joined(self, sides: &[Rows]) -> Self {
        if sides.iter().all(|rows| rows.pitch == self.width) {
            return Self { width: self.width * self.height, height: 1 };
        }
        self
    }
}

impl Rows {
    /// The bytes from the start of an area, which is not empty, to its end.
    pub fn span(self, area: Area) -> Result<usize> {
        Code::InvalidPitchValue.unless(area.width <= self.pitch)?;
        let last_row = self.pitch.checked_mul(area.height - 1);
        last_row.and_then(|start| start.checked_add(area.width)).ok_or(Code::InvalidValue.into())
    }

    /// The allocation that holds the area. Only a host side may have none.
    pub fn locate(self, area: Area, on_device: bool) -> Result<Option<Extent>> {
        let extent = runtime()?.allocations.find(self.address, self.span(area)?)?;
        Code::InvalidValue.unless(extent.is_some() || !on_device)?;
        Ok(extent)
    }

    fn row(self, index: usize) -> usize {
        self.address + index * self.pitch
    }
}

/// # Safety
/// A side that is ordinary host memory must be valid during the call.
pub unsafe fn copy(
    stream: &Stream,
    [to, from]: [Rows; 2],
    area: Area,
    direction: Direction,
    timing: Timing,
) -> Result {
    if area.is_empty() {
        return Ok(());
    }
    let extents =
        [to.locate(area, direction.to_device)?, from.locate(area, direction.from_device)?];
    if (to.address, to.pitch) == (from.address, from.pitch) {
        return perform(stream, timing, |_| Ok(()));
    }
    // The program may reuse ordinary host memory as soon as even an asynchronous call returns.
    let timing = if extents.iter().all(Option::is_some) { timing } else { Timing::Synchronous };
    let area = area.joined(&[to, from]);
    let overlaps = |row| to.row(row).abs_diff(from.row(row)) < area.width;
    Code::InvalidValue.unless(!(0..area.height).any(overlaps))?;
    perform(stream, timing, |queue| {
        // SAFETY: freeing an allocation waits for the device, and we wait for host memory.
        (0..area.height)
            .try_for_each(|row| unsafe { queue.copy(to.row(row), from.row(row), area.width) })
    })
}

/// `area.width` is a multiple of the pattern's size.
pub fn fill(stream: &Stream, to: Rows, area: Area, pattern: &[u8], timing: Timing) -> Result {
    if area.is_empty() {
        return Ok(());
    }
    Code::InvalidValue.unless(to.address.is_multiple_of(pattern.len()))?;
    // As in CUDA, the host waits only for memory that it could look at.
    let is_visible = to.locate(area, true)?.is_some_and(|extent| extent.kind != MemoryKind::Device);
    let timing = if is_visible { timing } else { Timing::Asynchronous };
    let area = area.joined(&[to]);
    perform(stream, timing, |queue| {
        // SAFETY: the rows lie in an allocation, and freeing one waits for the device.
        (0..area.height).try_for_each(|row| unsafe { queue.fill(to.row(row), pattern, area.width) })
    })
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
