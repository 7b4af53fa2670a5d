//! The table that tells which allocation an address lies in, and which the program may free.

use crate::check::regions;
use crate::core::device::Device;
use crate::core::memory::{Memory, MemoryKind};
use crate::core::pool::Loan;
use crate::error::{Code, Error, Result};
use crate::sync::{read, write};
use std::collections::BTreeMap;
use std::sync::{Arc, RwLock};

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
    /// The program mapped it into a reservation.
    pub is_virtual: bool,
    /// Is never used again.
    pub id: u64,
}

impl Extent {
    pub fn new(device: &'static Device, kind: MemoryKind, address: usize, size: usize) -> Self {
        Self {
            device,
            kind,
            address,
            size,
            flags: 0,
            is_for_graph: false,
            is_virtual: false,
            id: 0,
        }
    }

    /// Whether kernels can use the addresses.
    pub fn is_mapped(&self) -> bool {
        self.kind != MemoryKind::Registered || self.device.capabilities.reaches_all_memory
    }

    pub fn check_mapped(&self) -> Result {
        self.is_mapped().then_some(()).ok_or_else(cannot_map)
    }
}

pub fn cannot_map() -> Error {
    Code::NotSupported.because("the device cannot reach registered memory")
}

/// Memory that the program holds, and may free.
pub struct Allocation {
    /// Shared only with a graph that allocates it.
    pub memory: Arc<Memory>,
    pub loan: Option<Loan>,
}

#[derive(Default)]
pub struct Allocations {
    extents: RwLock<Extents>,
    owned: RwLock<BTreeMap<usize, Allocation>>,
}

#[derive(Default)]
struct Extents {
    by_address: BTreeMap<usize, Extent>,
    last_id: u64,
}

impl Extents {
    fn add(&mut self, extent: Extent) -> Extent {
        self.last_id += 1;
        let extent = Extent { id: self.last_id, ..extent };
        self.by_address.insert(extent.address, extent);
        let kind = match extent.kind {
            _ if extent.is_virtual => regions::Kind::Mapped,
            MemoryKind::Device => regions::Kind::Device,
            MemoryKind::Pinned => regions::Kind::Pinned,
            MemoryKind::Managed => regions::Kind::Managed,
            MemoryKind::Registered => regions::Kind::Registered,
        };
        regions::add(extent.address, extent.size, kind);
        extent
    }

    /// The last that has a byte in the range.
    fn overlapping(&self, address: usize, end: usize) -> Option<&Extent> {
        let (_, extent) = self.by_address.range(..end).next_back()?;
        (address < extent.address + extent.size).then_some(extent)
    }
}

impl Allocations {
    /// Gives the extent its ID.
    pub fn list(&self, extent: Extent) -> Extent {
        write(&self.extents).add(extent)
    }

    pub fn relist(&self, extent: Extent) {
        write(&self.extents).by_address.insert(extent.address, extent);
    }

    pub fn unlist(&self, extent: Extent) {
        write(&self.extents).by_address.remove(&extent.address);
        regions::remove(extent.address);
    }

    pub fn allocate(
        &self,
        device: &'static Device,
        kind: MemoryKind,
        size: usize,
        flags: u32,
    ) -> Result<usize> {
        let mut memory = Memory::for_program(device, kind, size)?;
        if flags != 0 {
            memory.relist(|extent| extent.flags = flags);
        }
        Ok(self.give(Allocation { memory: Arc::new(memory), loan: None }))
    }

    /// Lets the program free an allocation, and returns its address.
    pub fn give(&self, allocation: Allocation) -> usize {
        let address = allocation.memory.address();
        write(&self.owned).insert(address, allocation);
        regions::note_allocation(address);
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
        let mut owned = write(&self.owned);
        regions::report_leaks(|it| {
            owned.get(&it).is_some_and(|it| it.memory.extent.device == device)
        });
        owned.retain(|_, held| held.memory.extent.device != device);
        let is_lost =
            |_: &usize, it: &mut Extent| it.kind == MemoryKind::Registered && it.device == device;
        write(&self.extents)
            .by_address
            .extract_if(.., is_lost)
            .for_each(|it| regions::remove(it.0));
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

    pub fn bytes_where(&self, device: &Device, counts: impl Fn(&Extent) -> bool) -> usize {
        let extents = read(&self.extents);
        let all = extents.by_address.values();
        all.filter(|it| it.device == device && counts(it)).map(|extent| extent.size).sum()
    }
}
