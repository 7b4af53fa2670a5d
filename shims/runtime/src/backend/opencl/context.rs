//! Choosing a platform.

use super::description::Description;
use super::memory::{Blocks, Extensions, Kind};
use super::quirks::slabs::Slabs;
use super::{loader, text};
use crate::error::{Code, Result};
use opencl_sys::*;
use std::ptr::{null, null_mut};
use std::sync::Mutex;

/// One context over the devices of one platform that can share pointers. It lasts as long as the process.
pub struct Context {
    pub(super) raw: cl_context,
    pub slabs: Slabs,
    pub extensions: Extensions,
    pub blocks: Blocks,
    /// Some device must be told what a kernel may reach.
    pub lists_blocks: bool,
    /// Held while a kernel borrows memory from the host.
    pub loans: Mutex<()>,
}

// SAFETY: OpenCL's contexts and devices are thread-safe.
unsafe impl Send for Context {}
// SAFETY: as above.
unsafe impl Sync for Context {}

impl Context {
    /// Takes the system's driver, or else the one that the tree carries.
    pub fn open() -> Result<(Self, Vec<Description>)> {
        let mut devices = [loader::use_system_loader, loader::use_own_loader]
            .into_iter()
            .find_map(|use_loader| use_loader().then(best_devices)?)
            .ok_or_else(|| {
                Code::NoDevice.because(if loader::functions().is_none() {
                    "no OpenCL loader (libOpenCL.so.1, version 3.0 or later): install \
                     ocl-icd-libopencl1 and a driver that takes SPIR-V, such as PoCL or Intel's"
                } else {
                    "no OpenCL device takes SPIR-V and has pointers to its memory: install a \
                     driver that does, such as PoCL or Intel's. PoCL offers none if it cannot \
                     create its cache folder, which POCL_CACHE_DIR can name"
                })
            })?;
        let ids: Vec<_> = devices.iter().map(|device| device.raw).collect();
        let count = ids.len() as cl_uint;
        // SAFETY: `ids` holds `count` devices of one platform.
        let raw =
            unsafe { create!(clCreateContext(null(), count, ids.as_ptr(), None, null_mut())) };
        // An allocation serves them all, so it is ordinary memory for all of them or for none.
        let is_host_memory = devices.iter().all(|it| it.capabilities.is_host_memory);
        devices.iter_mut().for_each(|it| it.capabilities.is_host_memory = is_host_memory);
        let lists_blocks = devices.iter().any(|it| !it.capabilities.reaches_all_memory);
        let extensions = Extensions::of(devices[0].platform);
        let (slabs, blocks, loans) = Default::default();
        Ok((Self { raw: raw?, slabs, extensions, blocks, lists_blocks, loans }, devices))
    }
}

/// Whether a driver of the system's has one that can be used.
pub fn has_gpu() -> bool {
    loader::use_system_loader() && best_devices().is_some_and(|all| all[0].capabilities.is_gpu)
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
fn best_devices() -> Option<Vec<Description>> {
    let candidates = platforms().into_iter().map(usable_devices);
    candidates
        .filter(|devices| !devices.is_empty())
        .min_by_key(|devices| !devices[0].capabilities.is_gpu)
}

/// GPUs come first.
fn usable_devices(platform: cl_platform_id) -> Vec<Description> {
    // SAFETY: the platform is valid, and the macro passes the size of its own buffer.
    let name = unsafe { query!([u8], clGetPlatformInfo(platform, CL_PLATFORM_NAME)) };
    let name = text(&name.unwrap_or_default());
    // SAFETY: `list` gives room for as many as it asks for.
    let ids = list(|room, devices, count| unsafe {
        call!(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, room, devices, count))
    });
    let mut devices: Vec<_> =
        ids.into_iter().filter_map(|id| Description::of(id, platform, &name).ok()).collect();
    devices.sort_by_key(|device| !device.capabilities.is_gpu);
    let kind = devices.first().map(|first| first.host_memory);
    devices.retain(|device| Some(device.host_memory) == kind);
    // A buffer has another address on each device.
    if devices.iter().any(|device| device.own_memory == Kind::Buffer) {
        devices.truncate(1);
    }
    devices
}
