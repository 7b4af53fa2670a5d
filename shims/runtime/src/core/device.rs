//! A device: its streams, limits and sticky error, and what happens when the host has waited for it.

use crate::backend::interface::{self, Capabilities, Queue};
use crate::core::abort::SharedFlag;
use crate::core::failure::Failure;
use crate::core::heap::Heap;
use crate::core::pool::Pools;
use crate::core::printf::{DriverOutput, Output};
use crate::core::stacks::{self, Stacks};
use crate::core::stream::{Stream, StreamKind};
use crate::error::Result;
use crate::sync::{lock, read, write};
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, RwLock};

#[derive(Clone, Copy)]
pub struct Limits {
    pub printf_buffer: usize,
    pub heap: usize,
    pub stack: usize,
    /// Those from `hipLimitDevRuntimeSyncDepth` on, which limit nothing here.
    pub nominal: [usize; 4],
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            printf_buffer: 8 << 20,
            heap: 8 << 20,
            stack: stacks::DEFAULT_LIMIT,
            nominal: [2, 2048, 64, 0],
        }
    }
}

/// What the program has chosen. Nothing else depends on it: a device has one way to wait, a fixed
/// cache, and access to all others' memory.
#[derive(Default)]
pub struct Settings {
    pub flags: u32,
    pub cache_preference: u32,
    pub enabled_peers: BTreeSet<usize>,
}

pub struct Device {
    pub index: usize,
    pub backend: &'static dyn interface::Device,
    pub capabilities: &'static Capabilities,
    pub limits: Mutex<Limits>,
    pub settings: Mutex<Settings>,
    pub pools: Pools,
    pub failure: Failure,
    pub abort_flag: SharedFlag,
    pub heap: Heap,
    pub stacks: Stacks,
    pub output: Output,
    pub driver_output: DriverOutput,
    null_stream: OnceLock<Result<Arc<Stream>>>,
    service_queue: Mutex<Option<Box<dyn Queue>>>,
    /// Those that the program created, until they are both destroyed and idle.
    streams: RwLock<Vec<Arc<Stream>>>,
    resets: AtomicU64,
}

impl PartialEq for Device {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Device {
    pub fn new(backend: &'static dyn interface::Device, index: usize) -> Self {
        Self {
            index,
            backend,
            capabilities: backend.capabilities(),
            limits: Mutex::default(),
            settings: Mutex::default(),
            pools: Pools::default(),
            failure: Failure::default(),
            abort_flag: SharedFlag::default(),
            heap: Heap::default(),
            stacks: Stacks::default(),
            output: Output::default(),
            driver_output: DriverOutput::default(),
            null_stream: OnceLock::new(),
            service_queue: Mutex::default(),
            streams: RwLock::default(),
            resets: AtomicU64::new(0),
        }
    }

    /// Every call that has waited for some of the device's work ends here. Other work may still be
    /// running on other streams.
    pub fn host_has_synchronized(&self) -> Result {
        self.poll_streams();
        // Asked first, so that an assertion's text comes before the line about the abort.
        let has_failed = self.has_failed();
        self.driver_output.after_wait();
        self.pools.after_wait();
        let printed = self.output.collect();
        if has_failed {
            self.failure.announce();
        }
        self.failure.check().and(printed)
    }

    /// Learns how the commands that have ended went, and forgets streams that are done with.
    fn poll_streams(&self) {
        for stream in self.all_streams() {
            // In this order, since a stream that is not yet destroyed may still get work.
            if stream.is_destroyed.load(Ordering::Acquire) & stream.is_idle() {
                write(&self.streams).retain(|other| !Arc::ptr_eq(other, &stream));
            }
        }
    }

    /// Whether the runtime knows of a failure, although the program may not.
    pub fn has_failed(&self) -> bool {
        if !self.failure.has_happened() {
            self.failure.note(self.abort_flag.glance());
        }
        self.failure.has_happened()
    }

    /// Fails from when a wait has met a failure until the device is reset.
    pub fn usable(&self) -> Result<&Self> {
        self.failure.check().map(|()| self)
    }

    pub fn synchronize(&self) -> Result {
        self.all_streams().for_each(|stream| stream.drain());
        self.host_has_synchronized()
    }

    pub fn is_idle(&self) -> bool {
        self.all_streams().all(|stream| stream.is_idle())
    }

    fn all_streams(&self) -> impl Iterator<Item = Arc<Stream>> {
        let null_stream = self.null_stream.get().and_then(|stream| stream.clone().ok());
        self.streams().into_iter().chain(null_stream)
    }

    pub fn null_stream(&'static self) -> Result<Arc<Stream>> {
        self.null_stream.get_or_init(|| Stream::new(self, StreamKind::Null).map(Arc::new)).clone()
    }

    /// Queues the runtime's own commands, and waits for them even if only some could be queued.
    /// They neither wait for the program's work nor delay it.
    pub fn run_for_runtime(&self, commands: impl FnOnce(&mut dyn Queue) -> Result) -> Result {
        let mut slot = lock(&self.service_queue);
        let queue = match &mut *slot {
            Some(queue) => queue,
            none => none.insert(self.backend.queue()?),
        };
        commands(&mut **queue).and(queue.finish())
    }

    pub fn streams(&self) -> Vec<Arc<Stream>> {
        read(&self.streams).clone()
    }

    pub fn create_stream(&'static self, kind: StreamKind) -> Result<Arc<Stream>> {
        let stream = Arc::new(Stream::new(self, kind)?);
        write(&self.streams).push(stream.clone());
        Ok(stream)
    }

    /// Its work goes on.
    pub fn destroy_stream(&self, stream: &Arc<Stream>) {
        stream.capture.get().inspect(|capture| capture.lose(stream));
        stream.is_destroyed.store(true, Ordering::Release);
        self.poll_streams();
    }

    /// What was set up under a lower number must be set up again.
    pub fn resets(&self) -> u64 {
        self.resets.load(Ordering::Acquire)
    }

    /// The device must be idle.
    pub fn reset(&self) -> Result {
        let streams = std::mem::take(&mut *write(&self.streams));
        for stream in streams {
            stream.capture.get().inspect(|capture| capture.lose(&stream));
        }
        *lock(&self.settings) = Settings::default();
        self.pools.reset();
        *lock(&self.limits) = Limits::default();
        self.abort_flag.reset()?;
        self.heap.reset();
        self.stacks.reset();
        self.output.reset();
        self.failure.reset();
        self.resets.fetch_add(1, Ordering::Release);
        Ok(())
    }
}
