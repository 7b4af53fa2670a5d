//! The ways to run device code. Each has a folder, and implements the traits of [`interface`].

mod cpu;
pub mod interface;
mod level_zero;
mod opencl;
mod spirv;
mod visibility;

use self::interface::Device;
use crate::error::{Code, Result};
use std::env;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

const CHOICE_VARIABLE: &str = "HIPSPV_BACKEND";
/// With one of these, a user has chosen an OpenCL driver.
const DRIVER_VARIABLES: [&str; 2] = ["OCL_ICD_VENDORS", "OCL_ICD_FILENAMES"];
const LEVEL_ZERO_VARIABLE: &str = "ZE_ENABLE_ALT_DRIVERS";
/// Without one of these no driver can have a GPU, so none need be loaded to ask.
const GPU_FILES: [&str; 6] =
    ["/dev/dri", "/dev/nvidiactl", "/dev/kfd", "/dev/dxg", "/dev/mali0", "/dev/kgsl-3d0"];

/// Runs a function that may load a driver's libraries into the process.
pub type Loading = fn(&mut dyn FnMut());

type Devices = Result<Vec<&'static dyn Device>>;

static PREFERS_CPU: AtomicBool = AtomicBool::new(false);

/// Unless the user has chosen, or the devices are open.
pub fn prefer_cpu() {
    PREFERS_CPU.store(true, Ordering::Relaxed);
}

/// The devices of one back end. A pointer that one of them gives is valid on all.
pub fn open(loading: Loading) -> Devices {
    let cpu = || Ok(cpu::open(Arc::new(move || opencl_cpu(loading))));
    let choice = env::var_os(CHOICE_VARIABLE).unwrap_or_default();
    let devices = match choice.to_str() {
        _ if crate::check::is_on() => cpu(),
        Some("cpu") => cpu(),
        Some("opencl") => opencl(loading),
        Some("level-zero") => level_zero(loading),
        Some("") if PREFERS_CPU.load(Ordering::Relaxed) => cpu(),
        Some("") => preferred_driver(loading).map_or_else(cpu, Ok),
        _ => Err(Code::NoDevice.because(format_args!(
            "{CHOICE_VARIABLE} takes cpu, opencl or level-zero, not {choice:?}"
        ))),
    };
    visibility::filter(devices?)
}

/// One that the user has named, or else one with a GPU. Level Zero is Intel's own way to its GPUs.
fn preferred_driver(loading: Loading) -> Option<Vec<&'static dyn Device>> {
    let is_set = |name| env::var_os(name).is_some();
    let mut prefers_opencl = DRIVER_VARIABLES.into_iter().any(is_set);
    let may_have_gpu =
        !prefers_opencl && GPU_FILES.into_iter().any(|file| Path::new(file).exists());
    if (may_have_gpu || is_set(LEVEL_ZERO_VARIABLE))
        && let Ok(devices) = level_zero(loading)
    {
        return Some(devices);
    }
    if may_have_gpu {
        loading(&mut || prefers_opencl = opencl::has_gpu());
    }
    prefers_opencl.then(|| opencl(loading).ok())?
}

fn level_zero(loading: Loading) -> Devices {
    let mut devices = Err(Code::NoDevice.into());
    loading(&mut || devices = level_zero::open());
    devices
}

fn opencl(loading: Loading) -> Devices {
    static DEVICES: OnceLock<Devices> = OnceLock::new();
    if DEVICES.get().is_none() {
        loading(&mut || _ = DEVICES.get_or_init(opencl::open));
    }
    DEVICES.wait().clone()
}

/// Runs SPIR-V on behalf of the CPU back end, in that one's memory.
fn opencl_cpu(loading: Loading) -> Result<&'static dyn Device> {
    let suits = |device: &&dyn Device| device.capabilities().reaches_all_memory;
    opencl(loading)?.into_iter().find(suits).ok_or_else(|| {
        Code::NoBinaryForGpu.because(format_args!(
            "the OpenCL driver cannot reach the host's memory; set {CHOICE_VARIABLE}=opencl"
        ))
    })
}
