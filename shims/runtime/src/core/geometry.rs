//! Where the bytes of a copy, a fill or a texture lie: rows and slices, with gaps between them.

use crate::backend::interface::Rows;
use crate::core::allocations::Extent;
use crate::core::array::Array;
use crate::core::runtime::runtime;
use crate::error::{Code, Result};
use std::sync::Arc;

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
    pub fn runs(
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

    /// Where each of `rows` starts, given its number and slice. They must lie in a checked span.
    pub fn addresses<I: Iterator<Item = (usize, usize)>>(
        &self,
        rows: I,
    ) -> impl Iterator<Item = usize> + use<I> {
        let (Rows { address, pitch }, slice_rows) = (self.rows, self.slice_rows);
        rows.map(move |(y, z)| address + (z * slice_rows + y) * pitch)
    }
}
