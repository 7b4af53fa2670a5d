//! Small allocations for PoCL's CPU driver, cut from larger ones. To free one of its own, that
//! driver looks at all the others.

use crate::backend::interface::{Allocation, Reach};
use crate::backend::opencl::{Device, memory};
use crate::error::Result;
use crate::sync::lock;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

const SLAB_SIZE: usize = 2 << 20;
pub const LARGEST_PIECE: usize = 256 << 10;
pub const PIECE_ALIGNMENT: usize = 256;

/// By the size of their pieces, which is a power of two.
#[derive(Default)]
pub struct Slabs(Mutex<BTreeMap<usize, Shelf>>);

/// Both by address.
#[derive(Default)]
struct Shelf {
    slabs: BTreeMap<usize, Slab>,
    with_room: BTreeSet<usize>,
}

struct Slab {
    _svm: memory::Allocation,
    free_pieces: Vec<usize>,
}

/// Goes back to its slab when it is dropped.
pub struct Piece {
    address: usize,
    size: usize,
    slab: usize,
    owner: &'static Slabs,
}

impl Slabs {
    /// `size` is at most [`LARGEST_PIECE`].
    pub fn cut(&'static self, device: &'static Device, size: usize) -> Result<Piece> {
        let size = size.next_power_of_two().max(PIECE_ALIGNMENT);
        let mut shelves = lock(&self.0);
        let Shelf { slabs, with_room } = shelves.entry(size).or_default();
        if with_room.is_empty() {
            let svm = memory::Allocation::new(device, SLAB_SIZE, PIECE_ALIGNMENT, Reach::Pinned)?;
            let start = svm.address();
            let free_pieces = (start..start + SLAB_SIZE).step_by(size).rev().collect();
            slabs.insert(start, Slab { _svm: svm, free_pieces });
            with_room.insert(start);
        }
        let start = *with_room.first().expect("a slab has room");
        let Slab { free_pieces, .. } = slabs.get_mut(&start).expect("it is on the shelf");
        let address = free_pieces.pop().expect("it has room");
        if free_pieces.is_empty() {
            with_room.remove(&start);
        }
        Ok(Piece { address, size, slab: start, owner: self })
    }
}

impl Allocation for Piece {
    fn address(&self) -> usize {
        self.address
    }
}

impl Drop for Piece {
    fn drop(&mut self) {
        let mut shelves = lock(&self.owner.0);
        let Shelf { slabs, with_room } = shelves.entry(self.size).or_default();
        let free_pieces = &mut slabs.get_mut(&self.slab).expect("it is on the shelf").free_pieces;
        free_pieces.push(self.address);
        with_room.insert(self.slab);
        // The last with room stays, for a program that allocates and frees in turn.
        if free_pieces.len() * self.size == SLAB_SIZE && with_room.len() > 1 {
            with_room.remove(&self.slab);
            slabs.remove(&self.slab);
        }
    }
}
