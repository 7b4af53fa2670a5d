//! Device memory. It lies apart from the host's heap, so that a kernel which runs a little past a
//! buffer, as many do on a GPU unharmed, cannot damage that.

use super::interface::Allocation;
use super::mapping::{Mapping, PAGE};
use crate::error::{Code, Result};
use crate::sync::lock;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

const HUGE_PAGE: usize = 2 << 20;
/// Anything larger has a mapping of its own.
const LARGEST_PIECE: usize = 1 << 20;
const SLAB: usize = 16 << 20;
/// Unused memory on each side of a mapping's contents.
const MARGIN: usize = 64 << 10;
/// Successive buffers start this much apart in their pages, and so in different sets of the caches.
const STAGGER: usize = PAGE + 256;
const STAGGERS: usize = 13;
/// Mappings that were freed are kept up to this size in all, since new pages are slow to get.
const MAX_SPARE_BYTES: usize = 128 << 20;
/// The core counts on a larger allocation's being zero.
const LARGEST_SPARE: usize = 32 << 20;

struct Pieces {
    /// By the logarithm of their size.
    free: [Vec<usize>; LARGEST_PIECE.ilog2() as usize + 1],
    unused: std::ops::Range<usize>,
}

static PIECES: Mutex<Pieces> = Mutex::new(Pieces { free: [const { Vec::new() }; _], unused: 0..0 });
static SPARE: Mutex<Vec<Mapping>> = Mutex::new(Vec::new());

struct Piece {
    address: usize,
    class: usize,
}

struct Large {
    address: usize,
    mapping: Mapping,
}

pub fn allocate(size: usize, alignment: usize) -> Result<Box<dyn Allocation>> {
    if size <= LARGEST_PIECE && alignment <= 256 {
        return Ok(Box::new(Piece::new(size)?));
    }
    Ok(Box::new(Large::new(size, alignment)?))
}

impl Piece {
    fn new(size: usize) -> Result<Self> {
        let size = size.max(256).next_power_of_two();
        let (class, mut pieces) = (size.ilog2() as usize, lock(&PIECES));
        if let Some(address) = pieces.free[class].pop() {
            return Ok(Self { address, class });
        }
        let taken = if size >= PAGE { size + 256 } else { size };
        if pieces.unused.len() < taken {
            let slab = std::mem::ManuallyDrop::new(Mapping::new(SLAB)?);
            pieces.unused = slab.address + MARGIN..slab.address + SLAB - MARGIN;
        }
        pieces.unused.start += taken;
        Ok(Self { address: pieces.unused.start - taken, class })
    }
}

impl Drop for Piece {
    fn drop(&mut self) {
        lock(&PIECES).free[self.class].push(self.address);
    }
}

impl Large {
    fn new(size: usize, alignment: usize) -> Result<Self> {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let stagger = COUNT.fetch_add(1, Ordering::Relaxed) % STAGGERS * STAGGER;
        // Room to start on a huge page, and to end within one.
        let spare = 2 * HUGE_PAGE + 2 * MARGIN + STAGGERS * STAGGER + alignment;
        let whole = size.checked_add(spare).ok_or(Code::OutOfMemory)?;
        let mut kept = lock(&SPARE);
        let fits =
            |it: &Mapping| size <= LARGEST_SPARE && (whole..whole + whole / 8).contains(&it.size);
        let mapping = match kept.iter().rposition(fits) {
            Some(at) => kept.remove(at),
            None => Mapping::new(whole).or_else(|_| {
                kept.clear();
                Mapping::new(whole)
            })?,
        };
        if size >= HUGE_PAGE {
            mapping.advise(libc::MADV_HUGEPAGE);
        }
        let start = (mapping.address + MARGIN).next_multiple_of(HUGE_PAGE) + stagger;
        Ok(Self { address: start.next_multiple_of(alignment), mapping })
    }
}

impl Drop for Large {
    fn drop(&mut self) {
        if self.mapping.size <= LARGEST_SPARE + 3 * HUGE_PAGE {
            let mut kept = lock(&SPARE);
            kept.push(std::mem::take(&mut self.mapping));
            while kept.iter().map(|it| it.size).sum::<usize>() > MAX_SPARE_BYTES {
                kept.remove(0);
            }
        }
    }
}

impl Allocation for Piece {
    fn address(&self) -> usize {
        self.address
    }
}

impl Allocation for Large {
    fn address(&self) -> usize {
        self.address
    }
}
