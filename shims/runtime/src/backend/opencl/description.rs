//! What a driver says of a device, and what the target description adds.

use super::memory::Kind;
use super::{loader, text};
use crate::backend::interface::Capabilities;
use crate::backend::spirv::{Abilities, Faults, is_hidden};
use crate::error::{Code, Result};
use hipspv_target::{Feature, Processor};
use opencl_sys::*;
use std::ffi::CString;

const INTEL: u32 = 0x8086;
const AMD: u32 = 0x1002;
const NVIDIA: u32 = 0x10DE;

pub struct Description {
    pub raw: cl_device_id,
    pub platform: cl_platform_id,
    pub capabilities: Capabilities,
    pub abilities: Abilities,
    pub build_options: CString,
    /// For memory that only kernels use, and for that which the host uses too.
    pub own_memory: Kind,
    pub host_memory: Kind,
    /// They mean nothing on the host.
    pub has_own_addresses: bool,
    pub largest_allocation: u64,
}

// SAFETY: OpenCL's devices are thread-safe.
unsafe impl Sync for Description {}

macro_rules! info {
    ($device:expr, $type:tt, $name:expr) => {
        // SAFETY: the device is valid, and the macro passes the size of its own buffer.
        unsafe { query!($type, clGetDeviceInfo($device, $name)) }
    };
}

/// What several parts of a description depend on.
struct Basics {
    raw: cl_device_id,
    is_cpu: bool,
    vendor: u32,
    is_mesa: bool,
    known: Option<&'static Processor>,
    extensions: String,
}

impl Description {
    pub fn lends_memory(&self) -> bool {
        self.host_memory == Kind::CoarseSvm || self.has_own_addresses
    }

    pub fn of(raw: cl_device_id, platform: cl_platform_id, platform_name: &str) -> Result<Self> {
        Code::NoDevice.unless(info!(raw, u32, CL_DEVICE_AVAILABLE)? != 0)?;
        let device_type = info!(raw, u64, CL_DEVICE_TYPE)?;
        let (vendor, is_mesa) = (info!(raw, u32, CL_DEVICE_VENDOR_ID)?, platform_name == "rusticl");
        // Mesa calls zink a CPU wherever it was not found through a GPU's device file.
        let is_disguised =
            is_mesa && !text(&info!(raw, [u8], CL_DEVICE_NAME)?).contains("llvmpipe");
        let is_cpu = device_type & CL_DEVICE_TYPE_CPU != 0 && !is_disguised;
        let known = Processor::recognize(if is_cpu { "cpu" } else { "gpu" }, platform_name, vendor);
        let extensions = text(&info!(raw, [u8], CL_DEVICE_EXTENSIONS)?);
        let basics = Basics { raw, is_cpu, vendor, is_mesa, known, extensions };
        let abilities = basics.abilities()?;
        let svm = info!(raw, u64, CL_DEVICE_SVM_CAPABILITIES)
            .ok()
            .filter(|_| !is_hidden("svm"))
            .unwrap_or(0);
        let [own_memory, host_memory] =
            basics.memory(svm, &abilities.faults).ok_or(Code::NoDevice)?;
        let is_fine = host_memory == Kind::FineSvm;
        let reaches_all_memory = is_fine && svm & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM != 0;
        let sizes = info!(raw, [usize], CL_DEVICE_MAX_WORK_ITEM_SIZES)?;
        let capabilities = Capabilities {
            name: abilities.device_name.clone(),
            architecture: "spirv64",
            is_gpu: device_type & CL_DEVICE_TYPE_GPU != 0 || is_disguised,
            compute_units: basics.cores()?,
            clock_megahertz: info!(raw, u32, CL_DEVICE_MAX_CLOCK_FREQUENCY)?,
            global_memory: info!(raw, u64, CL_DEVICE_GLOBAL_MEM_SIZE)?,
            cache_size: info!(raw, u64, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE)?,
            constant_memory: info!(raw, u64, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE)?,
            shared_memory: info!(raw, u64, CL_DEVICE_LOCAL_MEM_SIZE)?,
            error_correction: info!(raw, u32, CL_DEVICE_ERROR_CORRECTION_SUPPORT)? != 0,
            shares_host_memory: info!(raw, u32, CL_DEVICE_HOST_UNIFIED_MEMORY)
                .is_ok_and(|yes| yes != 0),
            max_threads: info!(raw, usize, CL_DEVICE_MAX_WORK_GROUP_SIZE)?,
            max_block: [0, 1, 2].map(|axis| sizes.get(axis).copied().unwrap_or(1)),
            fine_grained_memory: is_fine,
            system_atomics: is_fine && svm & CL_DEVICE_SVM_ATOMICS != 0,
            is_host_memory: is_cpu && is_fine,
            has_flat_memory: is_cpu && reaches_all_memory && known.is_some() && !is_mesa,
            reaches_all_memory,
            reaches_peers: own_memory != Kind::Usm,
            runs_host_code: false,
            must_idle_at_fork: abilities.faults.has(Feature::PoclLateBuilds),
        };
        Ok(Self {
            raw,
            platform,
            build_options: basics.build_options(&abilities, own_memory)?,
            capabilities,
            abilities,
            own_memory,
            host_memory,
            has_own_addresses: host_memory == Kind::Buffer && !is_cpu,
            largest_allocation: info!(raw, u64, CL_DEVICE_MAX_MEM_ALLOC_SIZE)?,
        })
    }
}

impl Basics {
    fn has(&self, extension: &str) -> bool {
        self.extensions.split(' ').any(|it| it == extension)
    }

    fn is_intels_gpu(&self) -> bool {
        self.vendor == INTEL && !self.is_cpu && !self.is_mesa
    }

    /// The kinds for the device alone, and for it and the host.
    fn memory(&self, svm: cl_device_svm_capabilities, faults: &Faults) -> Option<[Kind; 2]> {
        let has_fine = svm & CL_DEVICE_SVM_FINE_GRAIN_BUFFER != 0 && !is_hidden("fine-svm");
        let has_buffers =
            self.has("cl_ext_buffer_device_address") && !is_hidden("buffer-addresses");
        Some(match () {
            () if has_fine && self.is_cpu => [Kind::FineSvm; 2],
            // Intel's driver keeps shared virtual memory on the host if there are several GPUs.
            () if self.has("cl_intel_unified_shared_memory") && !is_hidden("usm") => [Kind::Usm; 2],
            () if has_fine && has_buffers && faults.has(Feature::PoclCudaManaged) => {
                [Kind::Buffer, Kind::FineSvm]
            }
            () if has_fine => [Kind::CoarseSvm, Kind::FineSvm],
            () if svm != 0 => [Kind::CoarseSvm; 2],
            () => has_buffers.then_some([Kind::Buffer; 2])?,
        })
    }

    /// Those that each hold a whole block. Intel's driver counts their execution units instead.
    fn cores(&self) -> Result<u32> {
        let units = info!(self.raw, u32, CL_DEVICE_MAX_COMPUTE_UNITS)?;
        if self.is_mesa && self.is_cpu {
            // llvmpipe claims 8 cores on any machine, and blocks that wait for each other need one each.
            return Ok(
                units.min(std::thread::available_parallelism().map_or(1, |it| it.get() as u32))
            );
        }
        let in_core = || info!(self.raw, u32, CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL).unwrap_or(16);
        Ok(if self.is_intels_gpu() { units / in_core().clamp(1, units.max(1)) } else { units })
    }

    fn abilities(&self) -> Result<Abilities> {
        use Feature::*;
        let raw = self.raw;
        let versions = text(&info!(raw, [u8], CL_DEVICE_IL_VERSION)?);
        let minor = |version: &str| version.strip_prefix("SPIR-V_1.")?.parse().ok();
        let minor = versions.split(' ').filter_map(minor).max().ok_or(Code::NoDevice)?;
        let floats = info!(raw, u64, CL_DEVICE_SINGLE_FP_CONFIG)?;
        let sizes = info!(raw, [usize], CL_DEVICE_SUB_GROUP_SIZES_INTEL).unwrap_or_default();
        let atomics = |name, in_both_memories: u64| {
            self.has("cl_ext_float_atomics")
                && info!(raw, u64, name).is_ok_and(|it| it & in_both_memories == in_both_memories)
        };
        let (add, min_max) = (1 << 1 | 1 << 17, 1 << 2 | 1 << 18);
        let (single, double) = (0x4231, 0x4232);
        let scopes = info!(raw, u64, CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES);
        // Mesa never declares them, although these devices have them.
        let has_long_atomics = self.is_mesa && [AMD, INTEL, NVIDIA].contains(&self.vendor);
        let mut offered = vec![
            (Fp16, self.has("cl_khr_fp16")),
            (Fp64, self.has("cl_khr_fp64")),
            (Denormals, floats & CL_FP_DENORM != 0),
            (ExactDivision, floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT != 0),
            (FastMaths, !self.is_cpu),
            (HalfFma, self.is_intels_gpu()),
            (CoherentVolatile, self.is_cpu),
            (ZeroIsNull, !self.is_mesa),
            (ProgramScopeVariables, info!(raw, usize, CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE) != Ok(0)),
            // Before OpenCL 3.0 every device has these two, and none knows the questions.
            (GenericPointers, info!(raw, u32, CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT) != Ok(0)),
            (
                AtomicAllDevices,
                !scopes.is_ok_and(|it| it & CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES == 0),
            ),
            (Images, info!(raw, u32, CL_DEVICE_IMAGE_SUPPORT)? != 0),
            (AtomicInt64, self.has("cl_khr_int64_base_atomics") || has_long_atomics),
            (AtomicF32Add, atomics(single, add)),
            (AtomicF64Add, atomics(double, add)),
            (AtomicF32MinMax, atomics(single, min_max)),
            (AtomicF64MinMax, atomics(double, min_max)),
            (BitInstructions, self.has("cl_khr_extended_bit_ops")),
            (SubGroups, !sizes.is_empty()),
            (SubGroupShuffle, self.has("cl_khr_subgroup_shuffle")),
            (SubGroupBallot, self.has("cl_khr_subgroup_ballot")),
            (IntelSubGroups, self.has("cl_intel_subgroups")),
            // Intel's CPU driver has the extension, but then numbers its sub-groups wrongly.
            (SubGroupsDiverge, !self.is_cpu && self.has("cl_khr_subgroup_non_uniform_vote")),
            (SubGroupsSpanRows, self.is_intels_gpu()),
        ];
        let sizes = sizes.into_iter().filter_map(|size| Feature::for_sub_group_size(size as u32));
        offered.extend(sizes.map(|size| (size, true)));
        let described = self.known.map(hipspv_target::Device::of);
        let features = hipspv_target::FEATURES.iter().map(|it| it.feature);
        offered.extend(features.map(|it| (it, described.is_some_and(|device| device.has(it)))));
        let (name, faults) = (text(&info!(raw, [u8], CL_DEVICE_NAME)?), Faults::of(self.known));
        Ok(Abilities::new(
            name,
            offered,
            faults,
            (1, minor),
            info!(raw, usize, CL_DEVICE_MAX_PARAMETER_SIZE)?,
        ))
    }

    /// Without a standard, Intel's driver takes OpenCL C 1.2, which has no atomics on generic pointers.
    /// CUDA's division and square root are correctly rounded, and OpenCL's only on request.
    fn build_options(&self, abilities: &Abilities, memory: Kind) -> Result<CString> {
        let version = text(&info!(self.raw, [u8], CL_DEVICE_VERSION)?);
        let standard = if version.starts_with("OpenCL 2.") { "CL2.0" } else { "CL3.0" };
        let mut options = format!("-cl-std={standard}");
        if info!(self.raw, u64, CL_DEVICE_SINGLE_FP_CONFIG)? & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT
            != 0
        {
            options += " -cl-fp32-correctly-rounded-divide-sqrt";
        }
        if self.is_intels_gpu() && memory == Kind::Usm {
            options += " -cl-intel-greater-than-4GB-buffer-required";
        }
        // A kernel in PoCL's cache names PoCL's library, and the tree's copy has a name of its own.
        if abilities.faults.has(Feature::PoclLateBuilds) && loader::is_own_loader() {
            options += " -DHIPSPV_OWN_POCL";
        }
        Ok(CString::new(options).expect("the options hold no NUL"))
    }
}
