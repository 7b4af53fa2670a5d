//! A device's properties and attributes.

use super::{Out, Status, entry};
use crate::error::Code;
use crate::memory::{ALIGNMENT, MAX_PITCH, PITCH_ALIGNMENT};
use crate::opencl::Device;
use crate::runtime::runtime;
use crate::shape::{MAX_GRID, WARP_SIZE, max_block, max_threads};
use crate::{architecture, array, shared_memory, texture};

/// `hipDeviceProp_t`.
#[repr(C)]
struct Properties {
    name: [u8; 256],
    architecture: [u8; 256],
    total_global_memory: usize,
    total_constant_memory: usize,
    /// For a block, for a block that opts in, and for a multiprocessor under two names.
    shared_memory: [usize; 4],
    max_pitch: usize,
    texture_alignment: usize,
    texture_pitch_alignment: usize,
    /// Two sizes that are zero, and room for more.
    other_sizes: [usize; 16],
    /// `hipDeviceArch_t`.
    features: u32,
    /// The `int` fields, as [`INTEGER_FIELDS`] orders them. The rest are zero or reserved.
    integers: [i32; 255],
}

macro_rules! attributes {
    ($($name:ident = $number:literal,)*) => {
        /// `hipDeviceAttribute_t`.
        #[derive(Clone, Copy)]
        enum Attribute {
            $($name,)*
        }

        impl Attribute {
            fn from_number(number: i32) -> Option<Self> {
                match number {
                    $($number => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

attributes! {
    EccEnabled = 0,
    AsyncEngineCount = 2,
    CanMapHostMemory = 3,
    CanUseHostPointerForRegisteredMem = 4,
    ClockRate = 5,
    ComputeMode = 6,
    ComputePreemptionSupported = 7,
    ConcurrentKernels = 8,
    ConcurrentManagedAccess = 9,
    CooperativeLaunch = 10,
    CooperativeMultiDeviceLaunch = 11,
    DeviceOverlap = 12,
    DirectManagedMemAccessFromHost = 13,
    GlobalL1CacheSupported = 14,
    HostNativeAtomicSupported = 15,
    Integrated = 16,
    IsMultiGpuBoard = 17,
    KernelExecTimeout = 18,
    L2CacheSize = 19,
    LocalL1CacheSupported = 20,
    ComputeCapabilityMajor = 23,
    ManagedMemory = 24,
    MaxBlocksPerMultiProcessor = 25,
    MaxBlockDimX = 26,
    MaxBlockDimY = 27,
    MaxBlockDimZ = 28,
    MaxGridDimX = 29,
    MaxGridDimY = 30,
    MaxGridDimZ = 31,
    MaxSurface1D = 32,
    MaxSurface2D = 34,
    MaxSurface3D = 36,
    MaxTexture1DWidth = 39,
    MaxTexture1DLinear = 41,
    MaxTexture2DWidth = 43,
    MaxTexture2DHeight = 44,
    MaxTexture3DWidth = 49,
    MaxTexture3DHeight = 50,
    MaxTexture3DDepth = 51,
    MaxThreadsPerBlock = 56,
    MaxThreadsPerMultiProcessor = 57,
    MaxPitch = 58,
    MemoryBusWidth = 59,
    MemoryClockRate = 60,
    ComputeCapabilityMinor = 61,
    MultiGpuBoardGroupID = 62,
    MultiprocessorCount = 63,
    PageableMemoryAccess = 65,
    PageableMemoryAccessUsesHostPageTables = 66,
    PciBusId = 67,
    PciDeviceId = 68,
    PciDomainID = 69,
    PersistingL2CacheMaxSize = 70,
    MaxRegistersPerBlock = 71,
    MaxRegistersPerMultiprocessor = 72,
    ReservedSharedMemPerBlock = 73,
    MaxSharedMemoryPerBlock = 74,
    SharedMemPerBlockOptin = 75,
    SharedMemPerMultiprocessor = 76,
    StreamPrioritiesSupported = 78,
    TccDriver = 80,
    TextureAlignment = 81,
    TexturePitchAlignment = 82,
    TotalConstantMemory = 83,
    TotalGlobalMem = 84,
    UnifiedAddressing = 85,
    WarpSize = 87,
    MemoryPoolsSupported = 88,
    VirtualMemoryManagementSupported = 89,
    HostRegisterSupported = 90,
    MemoryPoolSupportedHandleTypes = 91,
    ClockInstructionRate = 10000,
    MaxSharedMemoryPerMultiprocessor = 10002,
    CanUseStreamWaitValue = 10013,
    ImageSupport = 10014,
    PhysicalMultiProcessorCount = 10015,
    FineGrainSupport = 10016,
    WallClockRate = 10017,
}

use Attribute::*;

const INTEGER_FIELDS: [Attribute; 53] = [
    WarpSize,
    MaxThreadsPerBlock,
    MaxBlockDimX,
    MaxBlockDimY,
    MaxBlockDimZ,
    MaxGridDimX,
    MaxGridDimY,
    MaxGridDimZ,
    MaxThreadsPerMultiProcessor,
    MaxBlocksPerMultiProcessor,
    MultiprocessorCount,
    MaxRegistersPerBlock,
    MaxRegistersPerMultiprocessor,
    ComputeCapabilityMajor,
    ComputeCapabilityMinor,
    ClockRate,
    MemoryClockRate,
    MemoryBusWidth,
    L2CacheSize,
    MaxTexture1DWidth,
    MaxTexture1DLinear,
    MaxTexture2DWidth,
    MaxTexture2DHeight,
    ComputeMode,
    Integrated,
    CanMapHostMemory,
    UnifiedAddressing,
    ManagedMemory,
    ConcurrentManagedAccess,
    PageableMemoryAccess,
    ConcurrentKernels,
    AsyncEngineCount,
    CooperativeLaunch,
    CooperativeMultiDeviceLaunch,
    MemoryPoolsSupported,
    KernelExecTimeout,
    EccEnabled,
    IsMultiGpuBoard,
    PciBusId,
    PciDeviceId,
    PciDomainID,
    DeviceOverlap,
    HostNativeAtomicSupported,
    HostRegisterSupported,
    CanUseHostPointerForRegisteredMem,
    PageableMemoryAccessUsesHostPageTables,
    DirectManagedMemAccessFromHost,
    GlobalL1CacheSupported,
    LocalL1CacheSupported,
    ClockInstructionRate,
    MaxTexture2DWidth,
    MaxTexture2DHeight,
    MaxPitch,
];

impl Attribute {
    fn of(self, device: &Device) -> usize {
        match self {
            WarpSize => WARP_SIZE as usize,
            MaxThreadsPerBlock | MaxThreadsPerMultiProcessor => max_threads(device),
            MaxBlocksPerMultiProcessor => max_threads(device).div_ceil(WARP_SIZE as usize),
            MaxBlockDimX => max_block(device)[0] as usize,
            MaxBlockDimY => max_block(device)[1] as usize,
            MaxBlockDimZ => max_block(device)[2] as usize,
            MaxGridDimX => MAX_GRID[0] as usize,
            MaxGridDimY => MAX_GRID[1] as usize,
            MaxGridDimZ => MAX_GRID[2] as usize,
            MultiprocessorCount | PhysicalMultiProcessorCount => device.compute_units as usize,
            ClockRate | ClockInstructionRate => device.clock_megahertz as usize * 1000,
            TotalGlobalMem => device.global_memory as usize,
            GlobalL1CacheSupported | LocalL1CacheSupported => (device.cache_size != 0).into(),
            HostNativeAtomicSupported => device.system_atomics.into(),
            L2CacheSize => device.cache_size as usize,
            TotalConstantMemory => device.constant_memory as usize,
            MaxSharedMemoryPerBlock
            | SharedMemPerBlockOptin
            | SharedMemPerMultiprocessor
            | MaxSharedMemoryPerMultiprocessor => shared_memory::per_block(device),
            MaxPitch => MAX_PITCH,
            TextureAlignment => ALIGNMENT,
            TexturePitchAlignment => PITCH_ALIGNMENT,
            MaxTexture1DLinear => texture::MAX_LINEAR_TEXELS,
            MaxTexture1DWidth | MaxTexture2DWidth => array::MAX_WIDTH,
            MaxTexture2DHeight => array::MAX_HEIGHT,
            EccEnabled => device.error_correction.into(),
            Integrated => device.shares_host_memory.into(),
            CanMapHostMemory
            | ManagedMemory
            | ConcurrentManagedAccess
            | DirectManagedMemAccessFromHost
            | FineGrainSupport => device.fine_grained_memory.into(),
            PageableMemoryAccess
            | PageableMemoryAccessUsesHostPageTables
            | CanUseHostPointerForRegisteredMem => device.reaches_all_memory.into(),
            UnifiedAddressing | ConcurrentKernels | AsyncEngineCount | DeviceOverlap => 1,
            MemoryPoolsSupported | HostRegisterSupported | ImageSupport => 1,
            ComputeCapabilityMajor => architecture::capability() as usize / 100,
            ComputeCapabilityMinor => architecture::capability() as usize / 10 % 10,
            // Nominal.
            MaxRegistersPerBlock | MaxRegistersPerMultiprocessor => 65536,
            ComputeMode | IsMultiGpuBoard | KernelExecTimeout => 0,
            CooperativeLaunch | CooperativeMultiDeviceLaunch | ComputePreemptionSupported => 0,
            MaxSurface1D | MaxSurface2D | MaxSurface3D | WallClockRate => 0,
            MaxTexture3DWidth | MaxTexture3DHeight | MaxTexture3DDepth => 0,
            MultiGpuBoardGroupID | PersistingL2CacheMaxSize | ReservedSharedMemPerBlock => 0,
            StreamPrioritiesSupported | TccDriver | CanUseStreamWaitValue => 0,
            VirtualMemoryManagementSupported | MemoryPoolSupportedHandleTypes => 0,
            // OpenCL does not tell.
            MemoryBusWidth | MemoryClockRate | PciBusId | PciDeviceId | PciDomainID => 0,
        }
    }

    fn as_int(self, device: &Device) -> i32 {
        self.of(device).try_into().unwrap_or(i32::MAX)
    }
}

fn features(device: &Device) -> u32 {
    const ATOMICS: u32 = 0x7F;
    const DOUBLES: u32 = 1 << 7;
    /// Votes, ballots, shuffles, funnel shifts, system fences and counting barriers.
    const INTRINSICS: u32 = 0x3F << 8;
    const GRIDS_IN_3D: u32 = 1 << 15;
    ATOMICS
        | INTRINSICS
        | GRIDS_IN_3D
        | if device.has_extension("cl_khr_fp64") { DOUBLES } else { 0 }
}

fn terminated(text: &str) -> [u8; 256] {
    let text = &text[..text.floor_char_boundary(255)];
    std::array::from_fn(|index| text.as_bytes().get(index).copied().unwrap_or(0))
}

#[unsafe(no_mangle)]
extern "C" fn hipGetDeviceProperties(properties: Out<Properties>, device: i32) -> Status {
    entry(|| {
        properties.set(|| {
            let device = runtime()?.device(device)?.driver;
            Ok(Properties {
                name: terminated(&device.name),
                architecture: terminated("spirv64"),
                total_global_memory: device.global_memory as usize,
                total_constant_memory: TotalConstantMemory.of(device),
                shared_memory: [MaxSharedMemoryPerBlock.of(device); 4],
                max_pitch: MaxPitch.of(device),
                texture_alignment: TextureAlignment.of(device),
                texture_pitch_alignment: TexturePitchAlignment.of(device),
                other_sizes: [0; 16],
                features: features(device),
                integers: std::array::from_fn(|index| {
                    INTEGER_FIELDS.get(index).map_or(0, |field| field.as_int(device))
                }),
            })
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceGetAttribute(value: Out<i32>, attribute: i32, device: i32) -> Status {
    entry(|| {
        value.set(|| {
            let device = runtime()?.device(device)?.driver;
            Ok(Attribute::from_number(attribute).ok_or(Code::InvalidValue)?.as_int(device))
        })
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hipDeviceGetName(name: *mut u8, room: i32, device: i32) -> Status {
    entry(|| {
        Code::InvalidValue.unless(!name.is_null() && room > 0)?;
        let text = &runtime()?.device(device)?.driver.name;
        let length = text.floor_char_boundary(room as usize - 1);
        // SAFETY: the API's contract, and the text and its end fit.
        unsafe {
            name.copy_from(text.as_ptr(), length);
            name.add(length).write(0);
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceTotalMem(bytes: Out<usize>, device: i32) -> Status {
    entry(|| bytes.set(|| Ok(TotalGlobalMem.of(runtime()?.device(device)?.driver))))
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceComputeCapability(major: Out<i32>, minor: Out<i32>, device: i32) -> Status {
    entry(|| {
        let device = runtime()?.device(device)?.driver;
        major.set(|| Ok(ComputeCapabilityMajor.as_int(device)))?;
        minor.set(|| Ok(ComputeCapabilityMinor.as_int(device)))
    })
}
