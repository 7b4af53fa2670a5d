//! Choosing a platform.

use super::{Device, loader, text};
use crate::error::{Code, Result};
use opencl_sys::*;
use std::ptr::{null, null_mut};

/// One context over all usable devices of one platform, so that a pointer is valid on each.
/// It lasts as long as the process.
pub struct Context {
    pub(super) raw: cl_context,
    pub devices: Vec<Device>,
}

// SAFETY: OpenCL's contexts and devices are thread-safe.
unsafe impl Send for Context {}
// SAFETY: as above.
unsafe impl Sync for Context {}

impl Context {
    /// Takes the system's driver, or else the one that the tree carries.
    pub fn open() -> Result<Self> {
        let devices = [loader::use_system_loader, loader::use_own_loader]
            .into_iter()
            .find_map(|use_loader| use_loader().then(best_devices)?)
            .ok_or_else(|| {
                Code::NoDevice.because(if loader::functions().is_none() {
                    "no OpenCL loader (libOpenCL.so.1, version 2.1 or later): install \
                     ocl-icd-libopencl1 and a driver that takes SPIR-V, such as PoCL or Intel's"
                } else {
                    "no OpenCL device takes SPIR-V and has shared virtual memory: install a \
                     driver that does, such as PoCL or Intel's. PoCL offers none if it cannot \
                     create its cache folder, which POCL_CACHE_DIR can name"
                })
            })?;
        let ids: Vec<_> = devices.iter().map(|device| device.raw).collect();
        let count = ids.len() as cl_uint;
        // SAFETY: `ids` holds `count` devices of one platform.
        let raw =
            unsafe { create!(clCreateContext(null(), count, ids.as_ptr(), None, null_mut())) };
        Ok(Self { raw: raw?, devices })
    }

    /// Whether every allocation is ordinary memory, which the host may simply read and write.
    pub fn is_all_host_memory(&self) -> bool {
        self.devices.iter().all(|device| device.is_cpu && device.fine_grained_memory)
    }

    pub fn is_all_pocl_cpu(&self) -> bool {
        self.is_all_host_memory() && self.devices.iter().all(Device::is_pocl_cpu)
    }
}

/// Runs a function that lists objects, first for their number. One that fails lists none.
fn list<T>(fill: impl Fn(cl_uint, *mut *mut T, *mut cl_uint) -> cl_int) -> Vec<*mut T> {
    let mut count = 0;
    fill(0, null_mut(), &mut count);
    let mut objects = vec![null_mut(); count as usize];
    if count != 0 && fill(count, objects.as_mut_ptr(), null_mut()) != CL_SUCCESS {
        objects.clear();
    }
    objects
}

fn platforms() -> Vec<cl_platform_id> {
    // SAFETY: `list` gives room for as many as it asks for.
    list(|room, platforms, count| unsafe { call!(clGetPlatformIDs(room, platforms, count)) })
}

/// Those of the first platform with a usable GPU, or else of the first with any usable device.
fn best_devices() -> Option<Vec<Device>> {
    let candidates = platforms().into_iter().map(usable_devices);
    candidates.filter(|devices| !devices.is_empty()).min_by_key(|devices| !devices[0].is_gpu)
}

/// GPUs come first.
fn usable_devices(platform: cl_platform_id) -> Vec<Device> {
    // SAFETY: the platform is valid, and the macro passes the size of its own buffer.
    let name = unsafe { query!([u8], clGetPlatformInfo(platform, CL_PLATFORM_NAME)) };
    let is_pocl = name.is_ok_and(|name| text(&name) == "Portable Computing Language");
    // SAFETY: `list` gives room for as many as it asks for.
    let ids = list(|room, devices, count| unsafe {
        call!(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, room, devices, count))
    });
    let mut devices: Vec<_> =
        ids.into_iter().filter_map(|id| Device::describe(id, is_pocl).ok()).collect();
    devices.sort_by_key(|device| !device.is_gpu);
    devices
}
