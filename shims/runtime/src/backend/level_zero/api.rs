//! The part of Level Zero 1.2 that we use, found at run time. Fields that we neither read nor set are
//! named `_…`, and hold their place.

use libloading::Library;
use std::ffi::{c_char, c_void};
use std::sync::OnceLock;

/// Of any object. Each is thread-safe, but for kernels and command lists, which we use through `&mut`.
pub type Handle = usize;
pub type Status = u32;

pub const SUCCESS: Status = 0;
pub const NOT_READY: Status = 1;
pub const DEVICE_LOST: Status = 0x7000_0001;
pub const OUT_OF_HOST_MEMORY: Status = 0x7000_0002;
pub const OUT_OF_DEVICE_MEMORY: Status = 0x7000_0003;
pub const UNSUPPORTED_FEATURE: Status = 0x7800_0003;
pub const UNSUPPORTED_SIZE: Status = 0x7800_0009;
pub const UNSUPPORTED_IMAGE_FORMAT: Status = 0x7800_000e;
pub const INVALID_GROUP_SIZE: Status = 0x7800_0013;

pub const INIT_GPUS_ONLY: u32 = 1;

/// Defines records that start with their kind and a pointer to an extension.
macro_rules! records {
    ($($name:ident = $kind:literal { $($field:ident: $type:ty,)* })*) => {$(
        #[derive(Clone, Copy)]
        #[repr(C)]
        pub struct $name {
            pub kind: u32,
            pub next: *mut c_void,
            $(pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                // SAFETY: every field is a number or a pointer.
                Self { kind: $kind, ..unsafe { std::mem::zeroed() } }
            }
        }
    )*};
}

records! {
    DeviceProperties = 0x3 {
        _type_vendor_and_model: [u32; 3],
        flags: u32,
        _part: u32,
        clock_megahertz: u32,
        largest_allocation: u64,
        _queues_and_units: [u32; 5],
        cores_in_slice: u32,
        slices: u32,
        nanoseconds_in_tick: u64,
        tick_bits: u32,
        _kernel_tick_bits: u32,
        _uuid: [u8; 16],
        name: [u8; 256],
    }
    ComputeProperties = 0x4 {
        max_threads: u32,
        max_block: [u32; 3],
        _max_grid: [u32; 3],
        shared_memory: u32,
        sub_group_size_count: u32,
        sub_group_sizes: [u32; 8],
    }
    ModuleProperties = 0x5 {
        spirv_version: u32,
        flags: u32,
        half_flags: u32,
        float_flags: u32,
        _double_flags: u32,
        max_parameter_bytes: u32,
        _printf_bytes: u32,
        _uuid: [u8; 16],
    }
    FloatAtomicProperties = 0x10003 {
        _half: u32,
        float: u32,
        double: u32,
    }
    QueueGroupProperties = 0x6 {
        flags: u32,
        _largest_pattern: usize,
        _queues: u32,
    }
    MemoryProperties = 0x7 {
        _flags_clock_and_width: [u32; 3],
        size: u64,
        _name: [u8; 256],
    }
    CacheProperties = 0x9 {
        _flags: u32,
        size: usize,
    }
    ImageProperties = 0xa {
        max_sides: [u32; 3],
        _largest_buffer: u64,
        _counts: [u32; 4],
    }
    ContextDescription = 0xd {
        _flags: u32,
    }
    QueueDescription = 0xe {
        group: u32,
        _index_and_flags: [u32; 2],
        mode: u32,
        _priority: u32,
    }
    EventPoolDescription = 0x10 {
        flags: u32,
        count: u32,
    }
    EventDescription = 0x11 {
        index: u32,
        signal_scope: u32,
        wait_scope: u32,
    }
    ImageDescription = 0x13 {
        _flags: u32,
        shape: u32,
        layout: u32,
        channel: u32,
        swizzle: [u32; 4],
        width: u64,
        height: u32,
        depth: u32,
        _layers_and_levels: [u32; 2],
    }
    DeviceMemoryDescription = 0x15 {
        _flags_and_ordinal: [u32; 2],
    }
    HostMemoryDescription = 0x16 {
        _flags: u32,
    }
    RelaxedLimits = 0x20001 {
        flags: u32,
    }
    ModuleDescription = 0x1b {
        _format: u32,
        size: usize,
        spirv: *const u32,
        options: *const c_char,
        _constants: *const c_void,
    }
    KernelDescription = 0x1d {
        _flags: u32,
        name: *const c_char,
    }
    KernelProperties = 0x1e {
        _arguments_and_requirements: [u32; 6],
        max_sub_group_size: u32,
        max_sub_groups: u32,
        shared_bytes: u32,
        private_bytes: u32,
        spilled_bytes: u32,
        _uuid: [u8; 32],
    }
    SamplerDescription = 0x1f {
        addressing: u32,
        filter: u32,
        is_normalized: u8,
    }
}

macro_rules! functions {
    ($($name:ident($($parameter:ty),*);)*) => {
        #[allow(non_snake_case)]
        pub struct Functions {
            $(pub $name: unsafe extern "C" fn($($parameter),*) -> Status,)*
            _library: Library,
        }

        fn open() -> Option<Functions> {
            // SAFETY: this is the loader, and the signatures are those of the specification.
            unsafe {
                let library = Library::new("libze_loader.so.1").ok()?;
                Some(Functions { $($name: *library.get(stringify!($name)).ok()?,)* _library: library })
            }
        }
    };
}

// Each command ends with the event that it signals, and the count and list of those it waits for.
functions! {
    zeInit(u32);
    zeDriverGet(*mut u32, *mut Handle);
    zeDeviceGet(Handle, *mut u32, *mut Handle);
    zeDeviceGetProperties(Handle, *mut DeviceProperties);
    zeDeviceGetComputeProperties(Handle, *mut ComputeProperties);
    zeDeviceGetModuleProperties(Handle, *mut ModuleProperties);
    zeDeviceGetCommandQueueGroupProperties(Handle, *mut u32, *mut QueueGroupProperties);
    zeDeviceGetMemoryProperties(Handle, *mut u32, *mut MemoryProperties);
    zeDeviceGetCacheProperties(Handle, *mut u32, *mut CacheProperties);
    zeDeviceGetImageProperties(Handle, *mut ImageProperties);
    zeDeviceGetGlobalTimestamps(Handle, *mut u64, *mut u64);
    zeDeviceCanAccessPeer(Handle, Handle, *mut u8);
    zeContextCreate(Handle, *const ContextDescription, *mut Handle);
    zeMemAllocDevice(Handle, *const DeviceMemoryDescription, usize, usize, Handle, *mut usize);
    zeMemAllocHost(Handle, *const HostMemoryDescription, usize, usize, *mut usize);
    zeMemAllocShared(Handle, *const DeviceMemoryDescription, *const HostMemoryDescription, usize, usize, Handle, *mut usize);
    zeMemFree(Handle, usize);
    zeEventPoolCreate(Handle, *const EventPoolDescription, u32, *const Handle, *mut Handle);
    zeEventCreate(Handle, *const EventDescription, *mut Handle);
    zeEventHostReset(Handle);
    zeEventHostSynchronize(Handle, u64);
    zeEventQueryStatus(Handle);
    zeCommandListCreateImmediate(Handle, Handle, *const QueueDescription, *mut Handle);
    zeCommandListDestroy(Handle);
    zeCommandListAppendBarrier(Handle, Handle, u32, *const Handle);
    zeCommandListAppendWriteGlobalTimestamp(Handle, usize, Handle, u32, *const Handle);
    zeCommandListAppendMemoryCopy(Handle, usize, usize, usize, Handle, u32, *const Handle);
    zeCommandListAppendMemoryFill(Handle, usize, *const u8, usize, usize, Handle, u32, *const Handle);
    zeCommandListAppendImageCopyFromMemory(Handle, Handle, usize, *const [u32; 6], Handle, u32, *const Handle);
    zeCommandListAppendLaunchKernel(Handle, Handle, *const [u32; 3], Handle, u32, *const Handle);
    zeCommandListAppendLaunchCooperativeKernel(Handle, Handle, *const [u32; 3], Handle, u32, *const Handle);
    zeModuleCreate(Handle, Handle, *const ModuleDescription, *mut Handle, *mut Handle);
    zeModuleDestroy(Handle);
    zeModuleBuildLogGetString(Handle, *mut usize, *mut u8);
    zeModuleBuildLogDestroy(Handle);
    zeKernelCreate(Handle, *const KernelDescription, *mut Handle);
    zeKernelDestroy(Handle);
    zeKernelGetProperties(Handle, *mut KernelProperties);
    zeKernelSetArgumentValue(Handle, u32, usize, *const c_void);
    zeKernelSetGroupSize(Handle, u32, u32, u32);
    zeKernelSetIndirectAccess(Handle, u32);
    zeImageCreate(Handle, Handle, *const ImageDescription, *mut Handle);
    zeImageDestroy(Handle);
    zeSamplerCreate(Handle, Handle, *const SamplerDescription, *mut Handle);
    zeSamplerDestroy(Handle);
}

static FUNCTIONS: OnceLock<Option<Functions>> = OnceLock::new();

pub fn load() -> bool {
    FUNCTIONS.get_or_init(open).is_some()
}

pub fn functions() -> Option<&'static Functions> {
    FUNCTIONS.get()?.as_ref()
}

/// The text before the first NUL.
pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or_default())
        .trim()
        .to_owned()
}
