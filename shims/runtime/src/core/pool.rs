//! Memory pools, for allocating and freeing in a stream's order.
//!
//! A freed block stays in its pool with a marker at the free. The same stream may have it again at
//! once, and any other when the marker is reached. When the host synchronises, blocks above the
//! pool's threshold go back to the driver.

use crate::check;
use crate::core::allocations::Allocation;
use crate::core::capture::Capture;
use crate::core::device::Device;
use crate::core::graph::Work;
use crate::core::handles::Handle;
use crate::core::marker::Marker;
use crate::core::memory::{Memory, MemoryKind};
use crate::core::runtime::runtime;
use crate::core::stream::Stream;
use crate::error::{Code, Result};
use crate::sync::lock;
use hipspv_c_types::{hipGraphNodeTypeMemAlloc, hipGraphNodeTypeMemFree};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, Weak};

/// How many blocks of a fitting size an allocation looks at before it takes new memory.
const MAX_CANDIDATES: usize = 16;

pub struct Pool {
    pub device: &'static Device,
    pub state: Mutex<State>,
}

#[derive(Default)]
pub struct State {
    pub release_threshold: u64,
    /// HIP's three permissions to reuse memory across streams. We need only the second.
    pub may_reuse: [bool; 3],
    /// Bytes that the program holds.
    pub used: Level,
    /// Bytes that were taken from the driver.
    pub reserved: Level,
    /// The other devices that the program has given access.
    pub peers: BTreeSet<usize>,
    /// By capacity, then age.
    spare: BTreeMap<(usize, u64), Block>,
    frees: u64,
}

const OPPORTUNISTIC: usize = 1;

#[derive(Default)]
pub struct Level {
    pub current: u64,
    pub high: u64,
}

struct Block {
    memory: Memory,
    freed_on: Weak<Stream>,
    freed_at: Marker,
}

/// Counts an allocation in its pool for as long as the program holds it.
pub struct Loan {
    pool: Arc<Pool>,
    size: usize,
    capacity: usize,
}

/// A device's pools.
#[derive(Default)]
pub struct Pools {
    pub choice: Mutex<Choice>,
    /// Those with spare blocks, which thereby outlive their handles until the blocks are idle.
    stocked: Mutex<Vec<Arc<Pool>>>,
    has_stock: AtomicBool,
    /// The most bytes that graphs have held at once.
    pub graphs_high: AtomicUsize,
}

#[derive(Default)]
pub struct Choice {
    default: Option<Handle>,
    /// What `hipMallocAsync` uses instead of the default.
    pub current: Option<Handle>,
}

impl Level {
    fn raise(&mut self, bytes: usize) {
        self.current += bytes as u64;
        self.high = self.high.max(self.current);
    }

    fn lower(&mut self, bytes: usize) {
        self.current -= bytes as u64;
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        let mut state = lock(&self.pool.state);
        state.used.lower(self.size);
        state.reserved.lower(self.capacity);
    }
}

impl Block {
    fn is_idle(&self) -> bool {
        self.freed_at.is_reached().unwrap_or(true)
    }
}

impl Pool {
    pub fn new(device: &'static Device) -> Self {
        Self { device, state: Mutex::new(State { may_reuse: [true; 3], ..State::default() }) }
    }

    pub fn allocate(self: &Arc<Self>, size: usize, stream: &Arc<Stream>) -> Result<usize> {
        if let Some(capture) = stream.capture.get() {
            return allocate_for_graph(self.device, size, &capture, stream);
        }
        let new = || Memory::for_program(self.device, MemoryKind::Device, size);
        let mut memory = match self.take_spare(size, stream) {
            Some(memory) => memory,
            None => {
                self.trim_to_threshold();
                new().or_else(|_| {
                    self.trim(0);
                    new()
                })?
            }
        };
        memory.relist(|extent| extent.size = size);
        let capacity = memory.capacity();
        let mut state = lock(&self.state);
        state.used.raise(size);
        state.reserved.raise(capacity);
        drop(state);
        let loan = Some(Loan { pool: self.clone(), size, capacity });
        Ok(runtime()?.allocations.give(Allocation { memory: Arc::new(memory), loan }))
    }

    fn take_spare(&self, size: usize, stream: &Arc<Stream>) -> Option<Memory> {
        // With the same address, a use after the free could not be told.
        if check::is_on() {
            self.trim(0);
            return None;
        }
        let mut state = lock(&self.state);
        let is_free = |block: &Block| {
            block.freed_on.as_ptr() == Arc::as_ptr(stream)
                || (state.may_reuse[OPPORTUNISTIC] && block.is_idle())
                || block.freed_on.upgrade().is_none_or(|stream| stream.is_idle())
        };
        let fitting = state.spare.range((size, 0)..=(size.saturating_mul(2), u64::MAX));
        let key = *fitting.take(MAX_CANDIDATES).find(|(_, block)| is_free(block))?.0;
        state.reserved.lower(key.0);
        state.spare.remove(&key).map(|block| block.memory)
    }

    fn put_spare(self: &Arc<Self>, block: Block) {
        let mut state = lock(&self.state);
        state.frees += 1;
        let key = (block.memory.capacity(), state.frees);
        state.reserved.raise(key.0);
        state.spare.insert(key, block);
        drop(state);
        self.device.pools.note_stock(self);
    }

    /// Releases idle blocks, the largest first, while more than `bytes` are reserved.
    pub fn trim(&self, bytes: u64) {
        let State { spare, reserved, .. } = &mut *lock(&self.state);
        if reserved.current <= bytes {
            return;
        }
        let mut released = BTreeSet::new();
        for (&key, block) in spare.iter().rev() {
            if reserved.current > bytes && block.is_idle() {
                reserved.lower(key.0);
                released.insert(key);
            }
        }
        spare.retain(|key, _| !released.contains(key));
    }

    fn trim_to_threshold(&self) {
        let threshold = lock(&self.state).release_threshold;
        self.trim(threshold);
    }
}

impl Pools {
    pub fn default_pool(&self, device: &'static Device) -> Result<Handle> {
        let pools = &runtime()?.pools;
        Ok(*lock(&self.choice).default.get_or_insert_with(|| pools.add(Pool::new(device))))
    }

    pub fn current_pool(&self, device: &'static Device) -> Result<Handle> {
        let current = lock(&self.choice).current;
        current.map_or_else(|| self.default_pool(device), Ok)
    }

    fn note_stock(&self, pool: &Arc<Pool>) {
        let mut stocked = lock(&self.stocked);
        if !stocked.iter().any(|known| Arc::ptr_eq(known, pool)) {
            stocked.push(pool.clone());
        }
        self.has_stock.store(true, Ordering::Release);
    }

    pub fn after_wait(&self) {
        if self.has_stock.load(Ordering::Acquire) {
            let mut stocked = lock(&self.stocked);
            stocked.retain(|pool| {
                pool.trim_to_threshold();
                !lock(&pool.state).spare.is_empty()
            });
            self.has_stock.store(!stocked.is_empty(), Ordering::Release);
        }
    }

    /// The device must be idle.
    pub fn reset(&self) {
        *lock(&self.choice) = Choice::default();
        lock(&self.stocked).clear();
    }
}

/// Frees any device allocation, once the stream gets here.
pub fn free(address: usize, stream: &Arc<Stream>) -> Result {
    let runtime = runtime()?;
    if let Some(capture) = stream.capture.get() {
        let extent = runtime.allocations.find(address, 1)?;
        Code::InvalidValue.unless(
            extent.is_some_and(|extent| extent.is_for_graph && extent.address == address),
        )?;
        return capture
            .add(stream, Work::new(hipGraphNodeTypeMemFree, move |on| free(address, on)));
    }
    let freed_at = stream.mark()?;
    let Allocation { memory, loan } = runtime.allocations.take(address, &[MemoryKind::Device])?;
    if memory.extent.is_for_graph {
        drop(GraphMemory(Some(memory)));
        return Ok(());
    }
    if let Some(forbid) = check::regions::note_free(address) {
        // A device that has failed starts nothing that could use it.
        let _ = stream.submit(|_| {
            forbid();
            Ok(())
        });
    }
    let device = memory.extent.device;
    let pool = match loan {
        Some(loan) => loan.pool.clone(),
        None => runtime.pools.get(device.pools.default_pool(device)?)?,
    };
    let memory = Arc::into_inner(memory).expect("only graphs share memory");
    pool.put_spare(Block { memory, freed_on: Arc::downgrade(stream), freed_at });
    Ok(())
}

/// Has the same address in every launch of a graph. Its last holder must let queued work finish.
struct GraphMemory(Option<Arc<Memory>>);

impl Drop for GraphMemory {
    fn drop(&mut self) {
        if let Some(memory) = self.0.take().and_then(Arc::into_inner)
            && let Ok(runtime) = runtime()
        {
            runtime.drop_when_idle(Arc::new(memory));
        }
    }
}

fn allocate_for_graph(
    device: &'static Device,
    size: usize,
    capture: &Capture,
    stream: &Arc<Stream>,
) -> Result<usize> {
    let mut memory = Memory::for_program(device, MemoryKind::Device, size)?;
    memory.relist(|extent| extent.is_for_graph = true);
    let held = runtime()?.allocations.bytes_where(device, |extent| extent.is_for_graph);
    device.pools.graphs_high.fetch_max(held, Ordering::Relaxed);
    let address = memory.address();
    let kept = GraphMemory(Some(Arc::new(memory)));
    let step = move |_: &Arc<Stream>| {
        // Names the whole of `kept`, which the closure must own.
        let GraphMemory(memory) = &kept;
        if let Some(memory) = memory.clone() {
            runtime()?.allocations.give(Allocation { memory, loan: None });
        }
        Ok(())
    };
    capture.add(stream, Work::new(hipGraphNodeTypeMemAlloc, step)).map(|()| address)
}
