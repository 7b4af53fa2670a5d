//! A device: its streams, limits and sticky error, and what happens when the host has waited for it.

use crate::abort::Aborts;
use crate::error::{Code, Result};
use crate::heap::Heap;
use crate::opencl;
use crate::pool::Pools;
use crate::printf::{DriverOutput, Output};
use crate::stream::{Stream, StreamKind};
use crate::sync::{lock, read, write};
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, RwLock};

#[derive(Clone, Copy)]
pub struct Limits {
    pub printf_buffer: usize,
    pub heap: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { printf_buffer: 8 << 20, heap: 8 << 20 }
    }
}

/// What the program has chosen. Nothing else depends on it: a device has one way to wait, a fixed
/// cache, and access to all others' memory.
#[derive(Default)]
pub struct Settings {
    pub flags: u32,
    pub cache_preference: i32,
    pub enabled_peers: BTreeSet<usize>,
}

pub struct Device {
    pub index: usize,
    pub context: &'static opencl::Context,
    pub driver: &'static opencl::Device,
    pub limits: Mutex<Limits>,
    pub settings: Mutex<Settings>,
    pub pools: Pools,
    pub aborts: Aborts,
    pub heap: Heap,
    pub output: Output,
    pub driver_output: DriverOutput,
    null_stream: OnceLock<Result<Arc<Stream>>>,
    service_stream: OnceLock<Result<Stream>>,
    /// Those that the program created.
    streams: RwLock<Vec<Arc<Stream>>>,
    sticky_error: Mutex<Option<Code>>,
    has_sticky_error: AtomicBool,
    resets: AtomicU64,
}

impl PartialEq for Device {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Device {
    pub fn new(context: &'static opencl::Context, index: usize) -> Self {
        Self {
            index,
            context,
            driver: &context.devices[index],
            limits: Mutex::default(),
            settings: Mutex::default(),
            pools: Pools::default(),
            aborts: Aborts::default(),
            heap: Heap::default(),
            output: Output::default(),
            driver_output: DriverOutput::default(),
            null_stream: OnceLock::new(),
            service_stream: OnceLock::new(),
            streams: RwLock::default(),
            sticky_error: Mutex::default(),
            has_sticky_error: AtomicBool::new(false),
            resets: AtomicU64::new(0),
        }
    }

    /// Every call that has waited for some of the device's work ends here. Other work may still be
    /// running on other streams.
    pub fn host_has_synchronized(&self) -> Result {
        self.driver_output.after_wait();
        self.pools.after_wait();
        self.output.collect()?;
        if let Some(code) = self.aborts.collect()? {
            lock(&self.sticky_error).get_or_insert(code);
            self.has_sticky_error.store(true, Ordering::Release);
        }
        self.usable().map(drop)
    }

    /// Fails from when an abort is noticed until the device is reset.
    pub fn usable(&self) -> Result<&Self> {
        self.sticky_error().map_or(Ok(self), |code| Err(code.into()))
    }

    pub fn sticky_error(&self) -> Option<Code> {
        self.has_sticky_error.load(Ordering::Acquire).then(|| *lock(&self.sticky_error))?
    }

    pub fn synchronize(&self) -> Result {
        self.all_streams().try_for_each(|stream| stream.drain())?;
        self.host_has_synchronized()
    }

    pub fn is_known_idle(&self) -> bool {
        self.all_streams().all(|stream| stream.is_known_idle())
    }

    fn all_streams(&self) -> impl Iterator<Item = Arc<Stream>> {
        let null_stream = self.null_stream.get().and_then(|stream| stream.clone().ok());
        self.streams().into_iter().chain(null_stream)
    }

    pub fn null_stream(&'static self) -> Result<Arc<Stream>> {
        self.null_stream.get_or_init(|| Stream::new(self, StreamKind::Null).map(Arc::new)).clone()
    }

    /// For the runtime's own work, which neither waits for the program's nor delays it.
    pub fn service_stream(&'static self) -> Result<&'static Stream> {
        let stream = self.service_stream.get_or_init(|| Stream::new(self, StreamKind::NonBlocking));
        stream.as_ref().map_err(Clone::clone)
    }

    pub fn streams(&self) -> Vec<Arc<Stream>> {
        read(&self.streams).clone()
    }

    pub fn create_stream(&'static self, kind: StreamKind) -> Result<Arc<Stream>> {
        let stream = Arc::new(Stream::new(self, kind)?);
        write(&self.streams).push(stream.clone());
        Ok(stream)
    }

    /// Waits for the stream, since nothing could once it is forgotten.
    pub fn destroy_stream(&self, stream: &Arc<Stream>) -> Result {
        stream.capture.get().inspect(|capture| capture.lose(stream));
        let outcome = stream.synchronize();
        write(&self.streams).retain(|other| !Arc::ptr_eq(other, stream));
        outcome
    }

    /// What was set up under a lower number must be set up again.
    pub fn resets(&self) -> u64 {
        self.resets.load(Ordering::Acquire)
    }

    /// The device must be idle.
    pub fn reset(&self) {
        let streams = std::mem::take(&mut *write(&self.streams));
        for stream in streams {
            stream.capture.get().inspect(|capture| capture.lose(&stream));
        }
        *lock(&self.settings) = Settings::default();
        self.pools.reset();
        *lock(&self.limits) = Limits::default();
        self.aborts.reset();
        self.heap.reset();
        self.output.reset();
        *lock(&self.sticky_error) = None;
        self.has_sticky_error.store(false, Ordering::Release);
        self.resets.fetch_add(1, Ordering::Release);
    }
}
