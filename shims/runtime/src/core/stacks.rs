//! The [stacks](hipspv_abi::stacks) that recursive kernels borrow once `hipLimitStackSize` is raised.

use crate::check::regions;
use crate::core::device::Device;
use crate::error::{Code, Result};
use crate::sync::lock;
use hipspv_abi::stacks::{MAX_STACK_SIZE, offsets};
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ptr::null_mut;
use std::sync::Mutex;

/// CUDA's. A kernel's own stack serves for it.
pub const DEFAULT_LIMIT: usize = 1024;
pub const MAX_LIMIT: usize = 512 << 10;
/// Our frames hold arguments that nvcc's do not, so a stack is this much larger than the limit, as a
/// kernel's own is by default.
const MARGIN: usize = 4;
/// Keeps the starts of a row's stacks out of one set of the cache.
const STAGGER: usize = 64;
const _: () = assert!(MAX_LIMIT * MARGIN + STAGGER <= MAX_STACK_SIZE as usize);
/// For blocks that a host thread runs while it waits, as it may on Intel's driver.
const SPARE_ROWS: usize = 1;

/// By their number of columns and their limit, each a power of two. They last until a reset, since
/// a launch on another thread may be about to use one.
#[derive(Default)]
pub struct Stacks(Mutex<BTreeMap<(usize, usize), Table>>);

/// Address space, of which only the pages that threads touch take memory.
struct Table {
    address: usize,
    size: usize,
}

/// How large a kernel's own stack must be, on a device that cannot borrow. Zero if any will do.
pub fn own_bytes(device: &Device) -> usize {
    let limit = lock(&device.limits).stack;
    if limit <= DEFAULT_LIMIT || device.capabilities.has_flat_memory { 0 } else { limit * MARGIN }
}

impl Stacks {
    /// The table for blocks of so many threads, or null while the limit is not raised.
    pub fn address(&self, device: &Device, threads: usize) -> Result<usize> {
        let limit = lock(&device.limits).stack;
        if limit <= DEFAULT_LIMIT || !device.capabilities.has_flat_memory {
            return Ok(0);
        }
        let rows = device.capabilities.compute_units as usize + SPARE_ROWS;
        let (columns, limit) = (threads.next_power_of_two(), limit.next_power_of_two());
        Ok(match lock(&self.0).entry((columns, limit)) {
            Entry::Occupied(table) => table.get().address,
            Entry::Vacant(place) => place.insert(Table::new(rows, columns, limit)?).address,
        })
    }

    /// The device must be idle.
    pub fn reset(&self) {
        lock(&self.0).clear();
    }
}

impl Table {
    fn new(rows: usize, columns: usize, limit: usize) -> Result<Self> {
        let stack_size = limit * MARGIN + STAGGER;
        let counters_end = offsets::COUNTERS as usize + rows * columns * size_of::<u32>();
        let stacks = counters_end.next_multiple_of(STAGGER);
        let size = stacks + rows * columns * stack_size;
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
        // SAFETY: the system chooses the place.
        let start = unsafe {
            libc::mmap(null_mut(), size, libc::PROT_READ | libc::PROT_WRITE, flags, -1, 0)
        };
        if start == libc::MAP_FAILED {
            return Err(Code::OutOfMemory.because(format_args!(
                "its stacks need {} MiB of address space; lower hipLimitStackSize",
                size >> 20
            )));
        }
        let address = start as usize;
        let words =
            [(offsets::STACK_SIZE, stack_size), (offsets::ROWS, rows), (offsets::COLUMNS, columns)];
        // SAFETY: the advice is about our own mapping, and each field lies aligned in it.
        unsafe {
            // A huge page would give a whole stack memory at its first use.
            libc::madvise(start, size, libc::MADV_NOHUGEPAGE);
            start.byte_add(offsets::STACKS as usize).cast::<usize>().write(address + stacks);
            for (offset, word) in words {
                start.byte_add(offset as usize).cast::<u32>().write(word as u32);
            }
        }
        regions::add(address, size, regions::Kind::Stacks);
        Ok(Self { address, size })
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        regions::remove(self.address);
        // SAFETY: this is the mapping that `new` made.
        unsafe { libc::munmap(self.address as _, self.size) };
    }
}
