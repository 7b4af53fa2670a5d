//! What a device offers.

use super::{loader, text};
use crate::error::{Code, Result};
use opencl_sys::*;
use std::ffi::CString;

// PCI vendor numbers.
const NVIDIA: u32 = 0x10DE;
const INTEL: u32 = 0x8086;

pub struct Device {
    pub(super) raw: cl_device_id,
    pub(super) is_pocl: bool,
    pub is_pocl_cuda: bool,
    pub is_intel_cpu: bool,
    pub(super) build_options: CString,
    pub name: String,
    pub is_gpu: bool,
    pub(super) is_cpu: bool,
    pub compute_units: u32,
    pub clock_megahertz: u32,
    pub global_memory: u64,
    pub cache_size: u64,
    pub constant_memory: u64,
    pub local_memory: u64,
    pub error_correction: bool,
    pub shares_host_memory: bool,
    pub max_group_size: usize,
    pub max_group_shape: Vec<usize>,
    /// Host and device can use an allocation without mapping it.
    pub fine_grained_memory: bool,
    /// Atomics on such memory are atomic between host and device.
    pub system_atomics: bool,
    extensions: String,
    /// Such as `SPIR-V_1.2`, with spaces between them.
    pub spirv_versions: String,
    pub has_generic_pointers: bool,
    pub max_parameter_bytes: usize,
    /// A private pointer is an address of the host's, and may point to any of its memory.
    pub has_flat_memory: bool,
    /// A kernel can reach every allocation without being told about it.
    pub reaches_all_memory: bool,
    /// The sub-group sizes that a kernel may require.
    pub sub_group_sizes: Vec<usize>,
    pub has_images: bool,
}

// SAFETY: OpenCL's devices are thread-safe.
unsafe impl Sync for Device {}

impl Device {
    pub fn is_pocl_cpu(&self) -> bool {
        self.is_pocl && self.is_cpu
    }

    pub fn has_extension(&self, name: &str) -> bool {
        self.extensions.split(' ').any(|extension| extension == name)
    }

    /// Intel's CPU driver has the extension, but then numbers its sub-groups wrongly.
    pub fn has_divergent_sub_groups(&self) -> bool {
        self.is_gpu && self.has_extension("cl_khr_subgroup_non_uniform_vote")
    }

    pub(super) fn describe(raw: cl_device_id, is_pocl: bool) -> Result<Self> {
        macro_rules! info {
            ($type:tt, $name:expr) => {
                // SAFETY: the device is valid, and the macro passes the size of its own buffer.
                unsafe { query!($type, clGetDeviceInfo(raw, $name)) }
            };
        }
        let svm = info!(u64, CL_DEVICE_SVM_CAPABILITIES)?;
        let spirv_versions = text(&info!([u8], CL_DEVICE_IL_VERSION)?);
        let takes_spirv = spirv_versions.contains("SPIR-V");
        let is_available = info!(u32, CL_DEVICE_AVAILABLE)? != 0;
        Code::NoDevice.unless(is_available && takes_spirv && svm != 0)?;

        let vendor = info!(u32, CL_DEVICE_VENDOR_ID)?;
        let is_pocl_cuda = is_pocl && vendor == NVIDIA;
        let is_cpu = info!(u64, CL_DEVICE_TYPE)? & CL_DEVICE_TYPE_CPU != 0;
        let is_intel_cpu = is_cpu && !is_pocl && vendor == INTEL;
        let reaches_all_memory = svm & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM != 0;
        let mut sub_group_sizes =
            info!([usize], CL_DEVICE_SUB_GROUP_SIZES_INTEL).unwrap_or_default();
        if is_pocl_cuda {
            // PoCL's CUDA driver has no size to choose, and its sub-groups are warps.
            sub_group_sizes = vec![32];
        }
        let version = text(&info!([u8], CL_DEVICE_VERSION)?);
        Ok(Self {
            raw,
            is_pocl,
            is_pocl_cuda,
            is_intel_cpu,
            build_options: build_options(
                is_pocl,
                &version,
                info!(u64, CL_DEVICE_SINGLE_FP_CONFIG)?,
            ),
            name: text(&info!([u8], CL_DEVICE_NAME)?),
            is_gpu: info!(u64, CL_DEVICE_TYPE)? & CL_DEVICE_TYPE_GPU != 0,
            is_cpu,
            compute_units: info!(u32, CL_DEVICE_MAX_COMPUTE_UNITS)?,
            clock_megahertz: info!(u32, CL_DEVICE_MAX_CLOCK_FREQUENCY)?,
            global_memory: info!(u64, CL_DEVICE_GLOBAL_MEM_SIZE)?,
            cache_size: info!(u64, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE)?,
            constant_memory: info!(u64, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE)?,
            local_memory: info!(u64, CL_DEVICE_LOCAL_MEM_SIZE)?,
            error_correction: info!(u32, CL_DEVICE_ERROR_CORRECTION_SUPPORT)? != 0,
            shares_host_memory: info!(u32, CL_DEVICE_HOST_UNIFIED_MEMORY).is_ok_and(|yes| yes != 0),
            max_group_size: info!(usize, CL_DEVICE_MAX_WORK_GROUP_SIZE)?,
            max_group_shape: info!([usize], CL_DEVICE_MAX_WORK_ITEM_SIZES)?,
            fine_grained_memory: svm & CL_DEVICE_SVM_FINE_GRAIN_BUFFER != 0,
            system_atomics: svm & CL_DEVICE_SVM_ATOMICS != 0,
            extensions: text(&info!([u8], CL_DEVICE_EXTENSIONS)?),
            spirv_versions,
            // Before OpenCL 3.0 every device has them, and none knows the question.
            has_generic_pointers: info!(u32, CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT) != Ok(0),
            max_parameter_bytes: info!(usize, CL_DEVICE_MAX_PARAMETER_SIZE)?,
            has_flat_memory: reaches_all_memory && (is_intel_cpu || (is_cpu && is_pocl)),
            reaches_all_memory,
            sub_group_sizes,
            has_images: info!(u32, CL_DEVICE_IMAGE_SUPPORT)? != 0,
        })
    }
}

/// Without a standard, Intel's driver takes OpenCL C 1.2, which has no atomics on generic pointers.
/// CUDA's division and square root are correctly rounded, and OpenCL's only on request.
fn build_options(is_pocl: bool, version: &str, float_abilities: cl_device_fp_config) -> CString {
    let standard = if version.starts_with("OpenCL 2.") { "CL2.0" } else { "CL3.0" };
    let mut options = format!("-cl-std={standard}");
    if float_abilities & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT != 0 {
        options += " -cl-fp32-correctly-rounded-divide-sqrt";
    }
    // A kernel in PoCL's cache names PoCL's library, and the tree's copy has a name of its own.
    if is_pocl && loader::is_own_loader() {
        options += " -DHIPSPV_OWN_POCL";
    }
    CString::new(options).expect("the options hold no NUL")
}
