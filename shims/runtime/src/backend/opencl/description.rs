//! What a driver says of a device, and what the target description adds.

use super::quirks::Faults;
use super::{loader, text};
use crate::backend::interface::Capabilities;
use crate::error::{Code, Result};
use hipspv_target::{Feature, Processor};
use opencl_sys::*;
use std::ffi::CString;

pub struct Description {
    pub raw: cl_device_id,
    pub capabilities: Capabilities,
    pub faults: Faults,
    pub build_options: CString,
    extensions: String,
    /// Such as `SPIR-V_1.2`, with spaces between them.
    pub spirv_versions: String,
    pub has_generic_pointers: bool,
    pub has_images: bool,
    pub max_parameter_bytes: usize,
    /// The sub-group sizes that a kernel may require.
    pub sub_group_sizes: Vec<usize>,
    /// Known without asking. PoCL's answer ignores the required size.
    pub sub_groups_span_rows: bool,
}

// SAFETY: OpenCL's devices are thread-safe.
unsafe impl Sync for Description {}

impl Description {
    pub fn has_extension(&self, name: &str) -> bool {
        self.extensions.split(' ').any(|extension| extension == name)
    }

    /// Intel's CPU driver has the extension, but then numbers its sub-groups wrongly.
    pub fn has_divergent_sub_groups(&self) -> bool {
        self.capabilities.is_gpu && self.has_extension("cl_khr_subgroup_non_uniform_vote")
    }

    pub fn of(raw: cl_device_id, platform: &str) -> Result<Self> {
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

        let device_type = info!(u64, CL_DEVICE_TYPE)?;
        let is_cpu = device_type & CL_DEVICE_TYPE_CPU != 0;
        let kind = if is_cpu { "cpu" } else { "gpu" };
        let known = Processor::recognize(kind, platform, info!(u32, CL_DEVICE_VENDOR_ID)?);
        let is_known_to_have = |feature| known.is_some_and(|it| it.features.contains(&feature));
        let faults = Faults::of(known);
        let extensions = text(&info!([u8], CL_DEVICE_EXTENSIONS)?);
        let reaches_all_memory = svm & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM != 0;
        let fine_grained_memory = svm & CL_DEVICE_SVM_FINE_GRAIN_BUFFER != 0;
        let sizes = info!([usize], CL_DEVICE_MAX_WORK_ITEM_SIZES)?;
        let capabilities = Capabilities {
            name: text(&info!([u8], CL_DEVICE_NAME)?),
            architecture: "spirv64",
            is_gpu: device_type & CL_DEVICE_TYPE_GPU != 0,
            compute_units: info!(u32, CL_DEVICE_MAX_COMPUTE_UNITS)?,
            clock_megahertz: info!(u32, CL_DEVICE_MAX_CLOCK_FREQUENCY)?,
            global_memory: info!(u64, CL_DEVICE_GLOBAL_MEM_SIZE)?,
            cache_size: info!(u64, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE)?,
            constant_memory: info!(u64, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE)?,
            shared_memory: info!(u64, CL_DEVICE_LOCAL_MEM_SIZE)?,
            error_correction: info!(u32, CL_DEVICE_ERROR_CORRECTION_SUPPORT)? != 0,
            shares_host_memory: info!(u32, CL_DEVICE_HOST_UNIFIED_MEMORY).is_ok_and(|yes| yes != 0),
            max_threads: info!(usize, CL_DEVICE_MAX_WORK_GROUP_SIZE)?,
            max_block: [0, 1, 2].map(|axis| sizes.get(axis).copied().unwrap_or(1)),
            has_doubles: extensions.contains("cl_khr_fp64"),
            fine_grained_memory,
            system_atomics: svm & CL_DEVICE_SVM_ATOMICS != 0,
            is_host_memory: is_cpu && fine_grained_memory,
            has_flat_memory: is_cpu && reaches_all_memory && known.is_some(),
            reaches_all_memory,
            runs_host_code: false,
            must_idle_at_fork: faults.has(Feature::PoclLateBuilds),
        };
        // A driver with one size, such as PoCL's for CUDA, has none to list.
        let mut sub_group_sizes =
            info!([usize], CL_DEVICE_SUB_GROUP_SIZES_INTEL).unwrap_or_default();
        if is_known_to_have(Feature::SubGroup32) && !is_cpu {
            sub_group_sizes.push(32);
        }
        let version = text(&info!([u8], CL_DEVICE_VERSION)?);
        let float_abilities = info!(u64, CL_DEVICE_SINGLE_FP_CONFIG)?;
        Ok(Self {
            raw,
            capabilities,
            build_options: build_options(&faults, &version, float_abilities),
            faults,
            extensions,
            spirv_versions,
            // Before OpenCL 3.0 every device has them, and none knows the question.
            has_generic_pointers: info!(u32, CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT) != Ok(0),
            has_images: info!(u32, CL_DEVICE_IMAGE_SUPPORT)? != 0,
            max_parameter_bytes: info!(usize, CL_DEVICE_MAX_PARAMETER_SIZE)?,
            sub_group_sizes,
            sub_groups_span_rows: is_known_to_have(Feature::SubGroupsSpanRows),
        })
    }
}

/// Without a standard, Intel's driver takes OpenCL C 1.2, which has no atomics on generic pointers.
/// CUDA's division and square root are correctly rounded, and OpenCL's only on request.
fn build_options(faults: &Faults, version: &str, float_abilities: cl_device_fp_config) -> CString {
    let standard = if version.starts_with("OpenCL 2.") { "CL2.0" } else { "CL3.0" };
    let mut options = format!("-cl-std={standard}");
    if float_abilities & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT != 0 {
        options += " -cl-fp32-correctly-rounded-divide-sqrt";
    }
    // A kernel in PoCL's cache names PoCL's library, and the tree's copy has a name of its own.
    if faults.has(Feature::PoclLateBuilds) && loader::is_own_loader() {
        options += " -DHIPSPV_OWN_POCL";
    }
    CString::new(options).expect("the options hold no NUL")
}
