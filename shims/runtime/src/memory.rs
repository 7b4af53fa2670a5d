//! Device memory, and the table that tells which allocation an address lies in.

use crate::device::Device;
use crate::error::{Code, Result};
use crate::opencl::Svm;
use crate::runtime::runtime;
use crate::sync::{read, write};
use std::collections::BTreeMap;
use std::sync::RwLock;

/// What CUDA promises of every allocation.
pub const ALIGNMENT: usize = 256;
/// Of the rows of pitched memory.
pub const PITCH_ALIGNMENT: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MemoryKind {
    Device,
    Pinned,
    Managed,
}

/// An allocation, listed in [`Allocations`] for as long as it lives. No queued command may be using
/// it when it is dropped.
pub struct Memory {
    svm: Svm,
    pub extent: Extent,
    table: &'static Allocations,
}

/// What the table knows of an allocation.
#[derive(Clone, Copy)]
pub struct Extent {
    pub device: &'static Device,
    pub kind: MemoryKind,
    pub address: usize,
    pub size: usize,
    driver_base: usize,
}

impl Memory {
    pub fn new(
        device: &'static Device,
        kind: MemoryKind,
        size: usize,
        alignment: usize,
    ) -> Result<Self> {
        let host_accessible = kind != MemoryKind::Device;
        if host_accessible && !device.driver.fine_grained_memory {
            return Err(Code::NotSupported.because(
                "pinned and managed memory need fine-grained shared virtual memory, which the \
                 device lacks",
            ));
        }
        let table = &runtime()?.allocations;
        let svm = Svm::new(device.context, size.max(1), alignment.max(ALIGNMENT), host_accessible)?;
        let extent = Extent { device, kind, address: svm.address(), size, driver_base: svm.base() };
        let mut extents = write(&table.extents);
        extents.by_address.insert(extent.address, extent);
        extents.version += 1;
        Ok(Self { svm, extent, table })
    }

    pub fn zeroed(device: &'static Device, size: usize, alignment: usize) -> Result<Self> {
        let memory = Self::new(device, MemoryKind::Device, size, alignment)?;
        memory.clear()?;
        Ok(memory)
    }

    pub fn address(&self) -> usize {
        self.svm.address()
    }

    /// Like `read` and `write`, this is done when it returns, and waits for none of the program's work.
    pub fn clear(&self) -> Result {
        // SAFETY: this is the whole allocation, which `self` keeps until the fill is done.
        self.extent
            .device
            .service_stream()?
            .run(|queue| unsafe { queue.fill(self.address(), &[0], self.extent.size.max(1)) })
    }

    pub fn read(&self, offset: usize, bytes: &mut [u8]) -> Result {
        self.copy(bytes.as_mut_ptr() as usize, self.locate(offset, bytes.len())?, bytes.len())
    }

    pub fn write(&self, offset: usize, bytes: &[u8]) -> Result {
        self.copy(self.locate(offset, bytes.len())?, bytes.as_ptr() as usize, bytes.len())
    }

    fn locate(&self, offset: usize, size: usize) -> Result<usize> {
        let end = offset.checked_add(size);
        Code::InvalidValue.unless(end.is_some_and(|end| end <= self.extent.size))?;
        Ok(self.address() + offset)
    }

    fn copy(&self, to: usize, from: usize, size: usize) -> Result {
        // SAFETY: one side is a borrowed slice and the other was located, and we wait for the copy.
        self.extent.device.service_stream()?.run(|queue| unsafe { queue.copy(to, from, size) })
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        let mut extents = write(&self.table.extents);
        extents.by_address.remove(&self.extent.address);
        extents.version += 1;
    }
}

#[derive(Default)]
pub struct Allocations {
    extents: RwLock<Extents>,
    /// Those that the program allocated, and may free.
    owned: RwLock<BTreeMap<usize, Memory>>,
}

#[derive(Default)]
struct Extents {
    by_address: BTreeMap<usize, Extent>,
    version: u64,
}

impl Allocations {
    pub fn allocate(
        &self,
        device: &'static Device,
        kind: MemoryKind,
        size: usize,
    ) -> Result<usize> {
        let memory = Memory::new(device, kind, size, ALIGNMENT)?;
        let address = memory.address();
        write(&self.owned).insert(address, memory);
        Ok(address)
    }

    /// Takes back from the program an allocation of one of these kinds.
    pub fn take(&self, address: usize, kinds: &[MemoryKind]) -> Result<Memory> {
        let mut owned = write(&self.owned);
        let fits = owned.get(&address).is_some_and(|memory| kinds.contains(&memory.extent.kind));
        fits.then(|| owned.remove(&address)).flatten().ok_or(Code::InvalidValue.into())
    }

    pub fn free_all_on(&self, device: &Device) {
        write(&self.owned).retain(|_, memory| memory.extent.device != device);
    }

    /// The allocation that holds `size` bytes at `address`: `None` for ordinary host memory, and an
    /// error for a range that runs over the end of one.
    pub fn find(&self, address: usize, size: usize) -> Result<Option<Extent>> {
        let end = address.checked_add(size).filter(|_| address != 0).ok_or(Code::InvalidValue)?;
        let extents = read(&self.extents);
        match extents.by_address.range(..end).next_back() {
            Some((_, extent)) if address < extent.address + extent.size => {
                let is_inside = extent.address <= address && end <= extent.address + extent.size;
                Code::InvalidValue.unless(is_inside).map(|()| Some(*extent))
            }
            _ => Ok(None),
        }
    }

    pub fn bytes_in_use(&self, device: &Device) -> usize {
        let extents = read(&self.extents);
        let on_device = extents.by_address.values().filter(|extent| extent.device == device);
        on_device.filter(|extent| extent.kind != MemoryKind::Pinned).map(|extent| extent.size).sum()
    }

    /// Every allocation as the driver knows it, unless none has come or gone since `version`.
    pub fn bases_if_changed(&self, version: &mut u64) -> Option<Vec<usize>> {
        let extents = read(&self.extents);
        (std::mem::replace(version, extents.version) != extents.version)
            .then(|| extents.by_address.values().map(|extent| extent.driver_base).collect())
    }
}
