//! The Level Zero back end, for Intel's GPUs. It runs a module's SPIR-V.

/// Calls a function of Level Zero's. Only `Context::open` can run before they are loaded.
macro_rules! call {
    ($name:ident($($argument:expr),* $(,)?)) => {
        ($crate::backend::level_zero::api::functions().expect("Level Zero is loaded").$name)($($argument),*)
    };
}

macro_rules! checked {
    ($name:ident($($argument:expr),* $(,)?)) => {
        $crate::backend::level_zero::check(stringify!($name), call!($name($($argument),*)))
    };
}

/// Calls a function that gives its result through one more argument. That may be a record which it
/// fills in, and whose start says what kind it is.
macro_rules! get {
    ($name:ident($($argument:expr),* $(,)?)) => {{
        let mut result = Default::default();
        checked!($name($($argument,)* &mut result)).map(|()| result)
    }};
}

/// Calls a function that fills a list, first for its length.
macro_rules! list {
    ($name:ident($($argument:expr),*)) => {{
        let mut count = 0;
        checked!($name($($argument,)* &mut count, std::ptr::null_mut())).and_then(|()| {
            let mut list = vec![Default::default(); count as usize];
            checked!($name($($argument,)* &mut count, list.as_mut_ptr())).map(|()| list)
        })
    }};
}

/// Defines the owner of an object. Nothing that is queued may use it when it is dropped.
macro_rules! owner {
    ($name:ident, $destroy:ident) => {
        pub struct $name(pub $crate::backend::level_zero::api::Handle);

        impl Drop for $name {
            fn drop(&mut self) {
                // SAFETY: we own it.
                unsafe { call!($destroy(self.0)) };
            }
        }
    };
}

mod api;
mod device;
mod event;
mod image;
mod kernel;
mod memory;
mod queue;

use self::device::Device;
use super::interface;
use crate::error::{Code, Result};

/// The GPUs of the first driver that has any.
pub fn open() -> Result<Vec<&'static dyn interface::Device>> {
    let no_device =
        |reason| Code::NoDevice.because(format_args!("Level Zero has no GPU: {reason}"));
    if !api::load() {
        return Err(no_device("its loader, libze_loader.so.1, is missing"));
    }
    // SAFETY: the functions are loaded, and each list has the room that was asked for.
    let (driver, handles) = unsafe {
        let drivers = checked!(zeInit(api::INIT_GPUS_ONLY)).and_then(|()| list!(zeDriverGet()));
        let mut drivers = drivers.unwrap_or_default().into_iter();
        drivers
            .find_map(|it| Some((it, list!(zeDeviceGet(it)).ok().filter(|all| !all.is_empty())?)))
    }
    .ok_or_else(|| no_device("install Intel's compute runtime"))?;
    // SAFETY: the driver is valid. The context lasts as long as the process.
    let context = unsafe { get!(zeContextCreate(driver, &Default::default())) }?;
    let devices = handles.iter().map(|&it| Device::new(context, it, &handles).map(Box::new));
    devices.map(|device| Ok(&*Box::leak(device?) as _)).collect()
}

fn check(function: &str, status: api::Status) -> Result {
    let code = match status {
        api::SUCCESS => return Ok(()),
        api::OUT_OF_HOST_MEMORY | api::OUT_OF_DEVICE_MEMORY | api::UNSUPPORTED_SIZE => {
            Code::OutOfMemory
        }
        api::DEVICE_LOST => Code::LaunchFailure,
        api::INVALID_GROUP_SIZE => Code::LaunchOutOfResources,
        api::UNSUPPORTED_FEATURE | api::UNSUPPORTED_IMAGE_FORMAT => Code::NotSupported,
        _ => Code::Unknown,
    };
    Err(code.because(format_args!("{function} failed with Level Zero's error {status:#x}")))
}
