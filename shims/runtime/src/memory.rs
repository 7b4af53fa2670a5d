//! Device memory, and the table that tells which allocation an address lies in.

use crate::device::Device;
use crate::error::{Code, Result};
use crate::opencl::Svm;
use crate::pool::Loan;
use crate::runtime::runtime;
use crate::sync::{read, write};
use crate::transfer::suits_host;
use std::collections::BTreeMap;
use std::sync::atomic::{Ordering, fence};
use std::sync::{Arc, RwLock};

/// What CUDA promises of every allocation.
pub const ALIGNMENT: usize = 256;
/// Of the rows of pitched memory.
pub const PITCH_ALIGNMENT: usize = 32;
pub const MAX_PITCH: usize = i32::MAX as usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MemoryKind {
    Device,
    Pinned,
    Managed,
    /// The program's own, which it has promised to keep.
    Registered,
}

/// An allocation, listed in [`Allocations`] for as long as it lives. No queued command may be using
/// it when it is dropped.
pub struct Memory {
    svm: Svm,
    capacity: usize,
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
    /// Those of `hipHostMalloc` and its kin.
    pub flags: u32,
    pub is_for_graph: bool,
    /// Is never used again.
    pub id: u64,
    /// `None` for registered memory.
    driver_base: Option<usize>,
}

impl Extent {
    fn new(device: &'static Device, kind: MemoryKind, address: usize, size: usize) -> Self {
        Self {
            device,
            kind,
            address,
            size,
            flags: 0,
            is_for_graph: false,
            id: 0,
            driver_base: None,
        }
    }

    /// Whether kernels can use the addresses.
    pub fn is_mapped(&self) -> bool {
        self.kind != MemoryKind::Registered || self.device.driver.reaches_all_memory
    }

    pub fn check_mapped(&self) -> Result {
        let refusal = || Code::NotSupported.because("the device cannot reach registered memory");
        self.is_mapped().then_some(()).ok_or_else(refusal)
    }
}

/// Memory that the program holds, and may free.
pub struct Allocation {
    /// Shared only with a graph that allocates it.
    pub memory: Arc<Memory>,
    pub loan: Option<Loan>,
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
        let extent = Extent {
            driver_base: Some(svm.base()),
            ..Extent::new(device, kind, svm.address(), size)
        };
        let extent = write(&table.extents).add(extent);
        Ok(Self { svm, capacity: size, extent, table })
    }

    /// The size that it was made with.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Changes what the table says, within the capacity.
    pub fn relist(&mut self, change: impl FnOnce(&mut Extent)) {
        change(&mut self.extent);
        write(&self.table.extents).by_address.insert(self.extent.address, self.extent);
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
        if suits_host(self.extent.device, size) {
            // SAFETY: one side is a borrowed slice, and the other was located in the host's reach.
            unsafe { std::ptr::copy(from as *const u8, to as _, size) };
            // A running kernel's printf records are read after the header that announces them.
            fence(Ordering::Acquire);
            return Ok(());
        }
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
    owned: RwLock<BTreeMap<usize, Allocation>>,
}

#[derive(Default)]
struct Extents {
    by_address: BTreeMap<usize, Extent>,
    version: u64,
}

impl Extents {
    fn add(&mut self, extent: Extent) -> Extent {
        self.version += 1;
        let extent = Extent { id: self.version, ..extent };
        self.by_address.insert(extent.address, extent);
        extent
    }

    /// The last that has a byte in the range.
    fn overlapping(&self, address: usize, end: usize) -> Option<&Extent> {
        let (_, extent) = self.by_address.range(..end).next_back()?;
        (address < extent.address + extent.size).then_some(extent)
    }
}

impl Allocations {
    pub fn allocate(
        &self,
        device: &'static Device,
        kind: MemoryKind,
        size: usize,
        flags: u32,
    ) -> Result<usize> {
        let mut memory = Memory::new(device, kind, size, ALIGNMENT)?;
        if flags != 0 {
            memory.relist(|extent| extent.flags = flags);
        }
        Ok(self.give(Allocation { memory: Arc::new(memory), loan: None }))
    }

    /// Lets the program free an allocation, and returns its address.
    pub fn give(&self, allocation: Allocation) -> usize {
        let address = allocation.memory.address();
        write(&self.owned).insert(address, allocation);
        address
    }

    /// Takes back from the program an allocation of one of these kinds.
    pub fn take(&self, address: usize, kinds: &[MemoryKind]) -> Result<Allocation> {
        let mut owned = write(&self.owned);
        let fits = owned.get(&address).is_some_and(|held| kinds.contains(&held.memory.extent.kind));
        fits.then(|| owned.remove(&address)).flatten().ok_or(Code::InvalidValue.into())
    }

    pub fn register(
        &self,
        device: &'static Device,
        address: usize,
        size: usize,
        flags: u32,
    ) -> Result {
        let end = address.checked_add(size).filter(|_| address != 0 && size != 0);
        let mut extents = write(&self.extents);
        match extents.overlapping(address, end.ok_or(Code::InvalidValue)?).map(|other| other.kind) {
            Some(MemoryKind::Registered) => Err(Code::HostMemoryAlreadyRegistered.into()),
            Some(_) => Err(Code::InvalidValue.into()),
            None => {
                extents.add(Extent {
                    flags,
                    ..Extent::new(device, MemoryKind::Registered, address, size)
                });
                Ok(())
            }
        }
    }

    pub fn unregister(&self, address: usize) -> Result {
        let by_address = &mut write(&self.extents).by_address;
        let kind = by_address.get(&address).map(|extent| extent.kind);
        Code::HostMemoryNotRegistered.unless(kind == Some(MemoryKind::Registered))?;
        by_address.remove(&address);
        Ok(())
    }

    pub fn free_all_on(&self, device: &Device) {
        write(&self.owned).retain(|_, held| held.memory.extent.device != device);
        let by_address = &mut write(&self.extents).by_address;
        by_address
            .retain(|_, extent| extent.kind != MemoryKind::Registered || extent.device != device);
    }

    /// The allocation that holds `size` bytes at `address`: `None` for ordinary host memory, and an
    /// error for a range that runs over the end of one.
    pub fn find(&self, address: usize, size: usize) -> Result<Option<Extent>> {
        let end = address.checked_add(size).filter(|_| address != 0).ok_or(Code::InvalidValue)?;
        let Some(extent) = read(&self.extents).overlapping(address, end).copied() else {
            return Ok(None);
        };
        let is_inside = extent.address <= address && end <= extent.address + extent.size;
        Code::InvalidValue.unless(is_inside).map(|()| Some(extent))
    }

    pub fn bytes_in_use(&self, device: &Device) -> usize {
        let extents = read(&self.extents);
        let on_device = extents.by_address.values().filter(|extent| extent.device == device);
        on_device
            .filter(|extent| matches!(extent.kind, MemoryKind::Device | MemoryKind::Managed))
            .map(|extent| extent.size)
            .sum()
    }

    /// Every allocation as the driver knows it, unless none has come or gone since `version`.
    pub fn bases_if_changed(&self, version: &mut u64) -> Option<Vec<usize>> {
        let extents = read(&self.extents);
        (std::mem::replace(version, extents.version) != extents.version)
            .then(|| extents.by_address.values().filter_map(|extent| extent.driver_base).collect())
    }
}
