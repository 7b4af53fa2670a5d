//! Ranges of addresses that a program reserves, and the memory that it maps into them.
//!
//! These are the host's own, so only a device that reaches all of the host's memory has them.

use crate::backend::interface::Capabilities;
use crate::core::allocations::Extent;
use crate::core::device::Device;
use crate::core::memory::MemoryKind;
use crate::core::runtime::runtime;
use crate::error::{Code, Result};
use crate::sync::lock;
use libc::{MAP_ANONYMOUS, MAP_FIXED, MAP_NORESERVE, MAP_PRIVATE, MAP_SHARED, PROT_NONE};
use std::collections::BTreeMap;
use std::fs::File;
use std::ops::Range;
use std::os::fd::{AsRawFd, FromRawFd};
use std::sync::Mutex;

/// CUDA's.
pub const GRANULARITY: usize = 2 << 20;
const EMPTY: i32 = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

/// Memory without an address.
pub struct Backing {
    pub device: &'static Device,
    pub file: File,
}

struct Mapping {
    device: &'static Device,
    end: usize,
    is_open: bool,
}

#[derive(Default)]
struct Reservation {
    size: usize,
    mappings: BTreeMap<usize, Mapping>,
    /// One for each run of open mappings, since a copy may cross from one into the next.
    listed: Vec<Extent>,
}

static RESERVATIONS: Mutex<BTreeMap<usize, Reservation>> = Mutex::new(BTreeMap::new());

pub fn is_supported(device: &Capabilities) -> bool {
    device.has_flat_memory
}

fn check_size(size: usize) -> Result {
    Code::InvalidValue.unless(size != 0 && size.is_multiple_of(GRANULARITY))
}

impl Backing {
    pub fn new(device: &'static Device, size: usize) -> Result<Self> {
        Code::NotSupported.unless(is_supported(device.capabilities))?;
        check_size(size)?;
        Code::OutOfMemory.unless(size as u64 <= device.capabilities.global_memory)?;
        // SAFETY: the name is terminated, and nothing else owns the new descriptor.
        let file = unsafe {
            let descriptor = libc::memfd_create(c"hipspv".as_ptr(), libc::MFD_CLOEXEC);
            Code::OutOfMemory.unless(descriptor >= 0)?;
            File::from_raw_fd(descriptor)
        };
        file.set_len(size as u64).or(Err(Code::OutOfMemory))?;
        Ok(Self { device, file })
    }
}

/// `wanted` is a hint.
pub fn reserve(size: usize, alignment: usize, wanted: usize) -> Result<usize> {
    check_size(size)?;
    Code::InvalidValue.unless(alignment == 0 || alignment.is_power_of_two())?;
    let alignment = alignment.max(GRANULARITY);
    let whole = size.checked_add(alignment).ok_or(Code::OutOfMemory)?;
    // SAFETY: the system chooses the place, and we give back only what it has just given.
    let start = unsafe {
        let first = libc::mmap(wanted as _, whole, PROT_NONE, EMPTY, -1, 0);
        Code::OutOfMemory.unless(first != libc::MAP_FAILED)?;
        let gap = first.align_offset(alignment);
        libc::munmap(first, gap);
        libc::munmap(first.byte_add(gap + size), alignment - gap);
        first as usize + gap
    };
    lock(&RESERVATIONS).insert(start, Reservation { size, ..Reservation::default() });
    Ok(start)
}

pub fn free(address: usize, size: usize) -> Result {
    let mut all = lock(&RESERVATIONS);
    let fits = all.get(&address).is_some_and(|it| it.size == size && it.mappings.is_empty());
    Code::InvalidValue.unless(fits)?;
    all.remove(&address);
    // SAFETY: the range is a reservation of ours, with nothing in it.
    unsafe { libc::munmap(address as _, size) };
    Ok(())
}

/// Lends the mappings of the reservation that holds the range.
fn change(
    address: usize,
    size: usize,
    act: impl FnOnce(&mut BTreeMap<usize, Mapping>, Range<usize>) -> Result,
) -> Result {
    check_size(size)?;
    let (table, mut all) = (&runtime()?.allocations, lock(&RESERVATIONS));
    let (&start, found) = all.range_mut(..=address).next_back().ok_or(Code::InvalidValue)?;
    let end = address.checked_add(size).filter(|&end| end <= start + found.size);
    Code::InvalidValue.unless(address.is_multiple_of(GRANULARITY))?;
    act(&mut found.mappings, address..end.ok_or(Code::InvalidValue)?)?;

    found.listed.drain(..).for_each(|extent| table.unlist(extent));
    for (&start, mapping) in found.mappings.iter().filter(|(_, mapping)| mapping.is_open) {
        let size = mapping.end - start;
        match found.listed.last_mut().filter(|run| run.address + run.size == start) {
            Some(run) => run.size += size,
            None => {
                let extent = Extent::new(mapping.device, MemoryKind::Device, start, size);
                found.listed.push(Extent { is_virtual: true, ..extent });
            }
        }
    }
    found.listed.iter().for_each(|&extent| _ = table.list(extent));
    Ok(())
}

/// Fails unless whole mappings fill the range.
fn check_mapped(mappings: &BTreeMap<usize, Mapping>, range: &Range<usize>) -> Result {
    let follow = |end, (&start, next): (&usize, &Mapping)| (start == end).then_some(next.end);
    Code::InvalidValue
        .unless(mappings.range(range.clone()).try_fold(range.start, follow) == Some(range.end))
}

pub fn map(address: usize, size: usize, backing: &Backing) -> Result {
    change(address, size, |mappings, Range { end, .. }| {
        let is_free = mappings.range(..end).next_back().is_none_or(|(_, it)| it.end <= address);
        let fits = backing.file.metadata().is_ok_and(|file| size as u64 <= file.len());
        Code::InvalidValue.unless(is_free && fits)?;
        let file = backing.file.as_raw_fd();
        // SAFETY: the range lies in a reservation of ours.
        let start =
            unsafe { libc::mmap(address as _, size, PROT_NONE, MAP_SHARED | MAP_FIXED, file, 0) };
        Code::MapFailed.unless(start != libc::MAP_FAILED)?;
        mappings.insert(address, Mapping { device: backing.device, end, is_open: false });
        Ok(())
    })
}

pub fn unmap(address: usize, size: usize) -> Result {
    runtime()?.wait_for_all_devices();
    change(address, size, |mappings, range| {
        check_mapped(mappings, &range)?;
        // SAFETY: the range lies in a reservation of ours, and no device is using it.
        let start = unsafe { libc::mmap(address as _, size, PROT_NONE, EMPTY | MAP_FIXED, -1, 0) };
        Code::UnmapFailed.unless(start != libc::MAP_FAILED)?;
        mappings.retain(|start, _| !range.contains(start));
        Ok(())
    })
}

/// All devices have the same access, and may write wherever they may read.
pub fn set_access(address: usize, size: usize, is_open: bool) -> Result {
    if !is_open {
        runtime()?.wait_for_all_devices();
    }
    change(address, size, |mappings, range| {
        check_mapped(mappings, &range)?;
        let access = if is_open { libc::PROT_READ | libc::PROT_WRITE } else { PROT_NONE };
        // SAFETY: the range lies in a reservation of ours.
        Code::OutOfMemory.unless(unsafe { libc::mprotect(address as _, size, access) } == 0)?;
        mappings.range_mut(range).for_each(|(_, mapping)| mapping.is_open = is_open);
        Ok(())
    })
}
