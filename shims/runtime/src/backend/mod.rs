//! The ways to run device code. Each has a folder, and implements the traits of [`interface`].

mod cpu;
pub mod interface;
mod opencl;
mod visibility;

use self::interface::Device;
use crate::error::{Code, Result};
use std::env;
use std::path::Path;
use std::sync::{Arc, OnceLock};

const CHOICE_VARIABLE: &str = "HIPSPV_BACKEND";
/// With one of these, a user has chosen an OpenCL driver.
const DRIVER_VARIABLES: [&str; 2] = ["OCL_ICD_VENDORS", "OCL_ICD_FILENAMES"];
/// Without one of these no driver can have a GPU, so none need be loaded to ask.
const GPU_FILES: [&str; 6] =
    ["/dev/dri", "/dev/nvidiactl", "/dev/kfd", "/dev/dxg", "/dev/mali0", "/dev/kgsl-3d0"];

/// Runs a function that may load a driver's libraries into the process.
pub type Loading = fn(&mut dyn FnMut());

type Devices = Result<Vec<&'static dyn Device>>;

/// The devices of one back end. A pointer that one of them gives is valid on all.
pub fn open(loading: Loading) -> Devices {
    let cpu = || Ok(cpu::open(Arc::new(move || opencl_cpu(loading))));
    let choice = env::var_os(CHOICE_VARIABLE).unwrap_or_default();
    let devices = match choice.to_str() {
        Some("cpu") => cpu(),
        Some("opencl") => opencl(loading),
        Some("") if prefers_opencl(loading) => opencl(loading).or_else(|_| cpu()),
        Some("") => cpu(),
        _ => Err(Code::NoDevice
            .because(format_args!("{CHOICE_VARIABLE} takes cpu or opencl, not {choice:?}"))),
    };
    visibility::filter(devices?)
}

fn prefers_opencl(loading: Loading) -> bool {
    let mut prefers = DRIVER_VARIABLES.into_iter().any(|name| env::var_os(name).is_some());
    if !prefers && GPU_FILES.into_iter().any(|file| Path::new(file).exists()) {
        loading(&mut || prefers = opencl::has_gpu());
    }
    prefers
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
