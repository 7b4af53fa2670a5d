//! The OpenCL back end, which alone calls OpenCL. It runs a module's SPIR-V.

/// Calls an OpenCL function. Only `Context::open` can run before they are loaded.
macro_rules! call {
    ($name:ident($($argument:expr),* $(,)?)) => {
        $crate::backend::opencl::loader::functions().and_then(|all| all.$name).expect("OpenCL is loaded")($($argument),*)
    };
}

/// Calls a function of an extension that the device has.
macro_rules! extension {
    ($($calls:ident).+($($argument:expr),* $(,)?)) => {
        $($calls).+.expect("the device has the extension")($($argument),*)
    };
}

/// Calls a `clEnqueue…` function whose last three arguments are a wait list and an event.
macro_rules! enqueue {
    ($queue:ident, $name:ident($($argument:expr),* $(,)?)) => {{
        let mut event = null_mut();
        checked!($name($queue.handle().0, $($argument,)* 0, null(), &mut event))
            .map(|()| $queue.track(event))
    }};
    ($queue:ident, $calls:ident.$name:ident($($argument:expr),*)) => {{
        let mut event = null_mut();
        let status = extension!($calls.$name($queue.handle().0, $($argument,)* 0, null(), &mut event));
        $crate::backend::opencl::check(stringify!($name), status).map(|()| $queue.track(event))
    }};
}

/// Calls a function that returns a status.
macro_rules! checked {
    ($name:ident($($argument:expr),* $(,)?)) => {
        $crate::backend::opencl::check(stringify!($name), call!($name($($argument),*)))
    };
}

/// Calls a function that returns an object, and its status through one more argument.
macro_rules! create {
    ($name:ident($($argument:expr),* $(,)?)) => {{
        let mut status = 0;
        let object = call!($name($($argument,)* &mut status));
        $crate::backend::opencl::check(stringify!($name), status).map(|()| object)
    }};
}

/// Calls a `clGet…Info` function for a list of values of the given type, or for the first.
macro_rules! query {
    ([$element:ty], $name:ident($($argument:expr),*)) => {{
        let mut size = 0;
        checked!($name($($argument,)* 0, std::ptr::null_mut(), &mut size)).and_then(|()| {
            let mut list = vec![<$element>::default(); size.div_ceil(size_of::<$element>())];
            checked!($name($($argument,)* size, list.as_mut_ptr().cast(), std::ptr::null_mut()))
                .map(|()| list)
        })
    }};
    ($type:ty, $name:ident($($argument:expr),*)) => {{
        let mut value = <$type>::default();
        let place = (&raw mut value).cast();
        checked!($name($($argument,)* size_of::<$type>(), place, std::ptr::null_mut()))
            .map(|()| value)
    }};
}

/// Defines the owner of one reference to an OpenCL object.
macro_rules! owner {
    ($(#[$documentation:meta])* $name:ident, $raw:ty, $release:ident) => {
        $(#[$documentation])*
        pub struct $name(pub(in crate::backend::opencl) $raw);

        // SAFETY: OpenCL is thread-safe, but for kernels' arguments, which we set through `&mut`.
        unsafe impl Send for $name {}
        // SAFETY: as above.
        unsafe impl Sync for $name {}

        impl Drop for $name {
            fn drop(&mut self) {
                // SAFETY: we own this reference. Queued commands hold their own.
                unsafe { call!($release(self.0)) };
            }
        }
    };
}

mod context;
mod description;
mod device;
mod event;
mod image;
mod kernel;
mod loader;
mod memory;
mod own_driver;
mod program;
mod queue;
mod quirks;
mod transfer;

use self::context::Context;
use self::device::Device;
use super::interface;
use crate::error::{Code, Result};
use opencl_sys::*;

pub fn open() -> Result<Vec<&'static dyn interface::Device>> {
    let (context, descriptions) = Context::open()?;
    let context: &Context = Box::leak(Box::new(context));
    let devices = descriptions.into_iter().map(|it| Box::new(Device::new(context, it)));
    Ok(devices.map(|device| &*Box::leak(device) as _).collect())
}

pub use self::context::has_gpu;

fn check(function: &str, status: cl_int) -> Result {
    let code = match status {
        CL_SUCCESS => return Ok(()),
        CL_MEM_OBJECT_ALLOCATION_FAILURE | CL_OUT_OF_HOST_MEMORY => Code::OutOfMemory,
        CL_OUT_OF_RESOURCES => Code::LaunchOutOfResources,
        CL_INVALID_WORK_GROUP_SIZE | CL_INVALID_GLOBAL_WORK_SIZE => Code::InvalidConfiguration,
        CL_IMAGE_FORMAT_NOT_SUPPORTED | CL_INVALID_IMAGE_SIZE | CL_INVALID_OPERATION => {
            Code::NotSupported
        }
        CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST => Code::LaunchFailure,
        _ => Code::Unknown,
    };
    Err(code.because(format_args!("{function} failed with OpenCL error {status}")))
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_end_matches('\0').trim().to_owned()
}
