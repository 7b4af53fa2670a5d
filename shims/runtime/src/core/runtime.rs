//! The process's one runtime, opened on first use.

use crate::backend;
use crate::core::allocations::Allocations;
use crate::core::array::{Array, Mipmap};
use crate::core::device::Device;
use crate::core::event::Event;
use crate::core::handles::Handles;
use crate::core::pool::Pool;
use crate::core::stream::Stream;
use crate::core::texture::Texture;
use crate::core::{exit, fork, registry, thread_stream};
use crate::error::{Code, Result};
use crate::sync::lock;
use std::cell::Cell;
use std::sync::{Arc, Mutex, OnceLock};

static RUNTIME: OnceLock<Result<Runtime>> = OnceLock::new();

thread_local! {
    static CURRENT_DEVICE: Cell<usize> = const { Cell::new(0) };
/// The present call comes from a source that was built with a default stream for each thread.
pub static NULL_IS_PER_THREAD: Cell<bool> = const { Cell::new(false) };
}

pub struct Runtime {
    pub devices: Vec<Device>,
    pub allocations: Allocations,
    pub streams: Handles<Stream>,
    pub events: Handles<Event>,
    pub pools: Handles<Pool>,
    pub arrays: Handles<Array>,
    pub mipmaps: Handles<Mipmap>,
    pub textures: Handles<Texture>,
    /// Gone for the program, but perhaps still used by queued work.
    retired: Mutex<Vec<Arc<dyn Send + Sync>>>,
}

pub fn runtime() -> Result<&'static Runtime> {
    Code::Deinitialized.unless(!exit::has_shut_down())?;
    RUNTIME.get_or_init(Runtime::open).as_ref().map_err(Clone::clone)
}

/// The runtime, without opening a driver for its sake.
pub fn runtime_if_open() -> Option<&'static Runtime> {
    RUNTIME.get()?.as_ref().ok().filter(|_| !exit::has_shut_down())
}

/// The calling thread's device, unless it has failed.
pub fn current_device() -> Result<&'static Device> {
    runtime()?.selected_device().usable()
}

/// The null stream of the current device for a null handle.
pub fn stream(handle: usize) -> Result<Arc<Stream>> {
    const LEGACY: usize = 1;
    const PER_THREAD: usize = 2;
    let stream = match if handle == 0 && NULL_IS_PER_THREAD.get() { PER_THREAD } else { handle } {
        0 | LEGACY => runtime()?.selected_device().null_stream()?,
        PER_THREAD => thread_stream::get(runtime()?.selected_device())?,
        _ => runtime()?.streams.get(handle)?,
    };
    stream.device.usable()?;
    Ok(stream)
}

impl Runtime {
    fn open() -> Result<Self> {
        let backends = backend::open(|load| {
            fork::with_driver(load);
            exit::shut_down_before_driver();
        })?;
        fork::watch();
        exit::shut_down_before_driver();
        Ok(Self {
            devices: (0..).zip(backends).map(|(index, it)| Device::new(it, index)).collect(),
            allocations: Allocations::default(),
            streams: Handles::new(),
            events: Handles::new(),
            pools: Handles::new(),
            arrays: Handles::new(),
            mipmaps: Handles::new(),
            textures: Handles::new(),
            retired: Mutex::default(),
        })
    }

    pub fn device(&self, ordinal: i32) -> Result<&Device> {
        let device = usize::try_from(ordinal).ok().and_then(|index| self.devices.get(index));
        device.ok_or(Code::InvalidDevice.into())
    }

    pub fn selected_device(&self) -> &Device {
        &self.devices[CURRENT_DEVICE.get()]
    }

    pub fn select_device(&self, device: &Device) {
        CURRENT_DEVICE.set(device.index);
    }

    /// Waits until no device can still be using memory or code. A failure stays with its device.
    pub fn wait_for_all_devices(&self) {
        let retired = std::mem::take(&mut *lock(&self.retired));
        for device in &self.devices {
            let _ = device.synchronize();
        }
        drop(retired);
    }

    /// Never waits.
    pub fn drop_when_idle(&self, object: Arc<dyn Send + Sync>) {
        let mut retired = lock(&self.retired);
        retired.push(object);
        if self.devices.iter().all(Device::is_idle) {
            retired.clear();
        }
    }

    /// Destroys all that the program made on the device, and forgets its failure.
    pub fn reset(&self, device: &Device) -> Result {
        self.wait_for_all_devices();
        self.textures.remove_where(|texture| texture.device == device);
        self.arrays.remove_where(|array| array.device == device);
        self.mipmaps.remove_where(|mipmap| mipmap.device == device);
        self.events.remove_where(|event| event.device == device);
        self.streams.remove_where(|stream| stream.device == device);
        self.pools.remove_where(|pool| pool.device == device);
        self.allocations.free_all_on(device);
        device.reset()?;
        registry::reset_managed_variables();
        Ok(())
    }
}
