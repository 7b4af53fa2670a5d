//! A device's properties and attributes.

use super::{Out, Status, entry};
use crate::backend::interface::Capabilities;
use crate::core::device::Device;
use crate::core::memory::{ALIGNMENT, MAX_PITCH, PITCH_ALIGNMENT};
use crate::core::runtime::runtime;
use crate::core::shape::{MAX_GRID, WARP_SIZE, max_block, max_threads};
use crate::core::{architecture, array, shared_memory, texture, virtual_memory};
use crate::error::{Code, Result};
use hipspv_c_types::*;
use hipspv_cache::Key;
use std::ffi::c_char;

fn attribute_of(attribute: hipDeviceAttribute_t, device: &Capabilities) -> Option<usize> {
    Some(match attribute {
        hipDeviceAttributeWarpSize => WARP_SIZE as usize,
        hipDeviceAttributeMaxThreadsPerBlock | hipDeviceAttributeMaxThreadsPerMultiProcessor => {
            max_threads(device)
        }
        hipDeviceAttributeMaxBlocksPerMultiProcessor => {
            max_threads(device).div_ceil(WARP_SIZE as usize)
        }
        hipDeviceAttributeMaxBlockDimX => max_block(device)[0] as usize,
        hipDeviceAttributeMaxBlockDimY => max_block(device)[1] as usize,
        hipDeviceAttributeMaxBlockDimZ => max_block(device)[2] as usize,
        hipDeviceAttributeMaxGridDimX => MAX_GRID[0] as usize,
        hipDeviceAttributeMaxGridDimY => MAX_GRID[1] as usize,
        hipDeviceAttributeMaxGridDimZ => MAX_GRID[2] as usize,
        hipDeviceAttributeMultiprocessorCount | hipDeviceAttributePhysicalMultiProcessorCount => {
            device.compute_units as usize
        }
        hipDeviceAttributeClockRate | hipDeviceAttributeClockInstructionRate => {
            device.clock_megahertz as usize * 1000
        }
        hipDeviceAttributeTotalGlobalMem => device.global_memory as usize,
        hipDeviceAttributeGlobalL1CacheSupported | hipDeviceAttributeLocalL1CacheSupported => {
            (device.cache_size != 0).into()
        }
        hipDeviceAttributeHostNativeAtomicSupported => device.system_atomics.into(),
        hipDeviceAttributeL2CacheSize => device.cache_size as usize,
        hipDeviceAttributeTotalConstantMemory => device.constant_memory as usize,
        hipDeviceAttributeMaxSharedMemoryPerBlock
        | hipDeviceAttributeSharedMemPerBlockOptin
        | hipDeviceAttributeSharedMemPerMultiprocessor
        | hipDeviceAttributeMaxSharedMemoryPerMultiprocessor => shared_memory::per_block(device),
        hipDeviceAttributeMaxPitch => MAX_PITCH,
        hipDeviceAttributeTextureAlignment => ALIGNMENT,
        hipDeviceAttributeTexturePitchAlignment => PITCH_ALIGNMENT,
        hipDeviceAttributeMaxTexture1DLinear => texture::MAX_LINEAR_TEXELS,
        hipDeviceAttributeMaxTexture1DWidth | hipDeviceAttributeMaxTexture2DWidth => {
            array::MAX_WIDTH
        }
        hipDeviceAttributeMaxTexture2DHeight => array::MAX_HEIGHT,
        hipDeviceAttributeEccEnabled => device.error_correction.into(),
        hipDeviceAttributeIntegrated => device.shares_host_memory.into(),
        hipDeviceAttributeCanMapHostMemory | hipDeviceAttributeManagedMemory => 1,
        hipDeviceAttributeConcurrentManagedAccess
        | hipDeviceAttributeDirectManagedMemAccessFromHost
        | hipDeviceAttributeFineGrainSupport => device.fine_grained_memory.into(),
        hipDeviceAttributePageableMemoryAccess
        | hipDeviceAttributePageableMemoryAccessUsesHostPageTables
        | hipDeviceAttributeCanUseHostPointerForRegisteredMem => device.reaches_all_memory.into(),
        hipDeviceAttributeUnifiedAddressing
        | hipDeviceAttributeConcurrentKernels
        | hipDeviceAttributeAsyncEngineCount
        | hipDeviceAttributeDeviceOverlap => 1,
        hipDeviceAttributeMemoryPoolsSupported
        | hipDeviceAttributeHostRegisterSupported
        | hipDeviceAttributeImageSupport => 1,
        hipDeviceAttributeComputeCapabilityMajor => architecture::capability() as usize / 100,
        hipDeviceAttributeComputeCapabilityMinor => architecture::capability() as usize / 10 % 10,
        // Nominal.
        hipDeviceAttributeMaxRegistersPerBlock
        | hipDeviceAttributeMaxRegistersPerMultiprocessor => 65536,
        hipDeviceAttributeComputeMode
        | hipDeviceAttributeIsMultiGpuBoard
        | hipDeviceAttributeKernelExecTimeout => 0,
        hipDeviceAttributeCooperativeLaunch => 1,
        hipDeviceAttributeCooperativeMultiDeviceLaunch
        | hipDeviceAttributeComputePreemptionSupported => 0,
        hipDeviceAttributeMaxSurface1D | hipDeviceAttributeMaxSurface2D => array::MAX_WIDTH,
        hipDeviceAttributeMaxSurface3D
        | hipDeviceAttributeMaxTexture3DWidth
        | hipDeviceAttributeMaxTexture3DHeight
        | hipDeviceAttributeMaxTexture3DDepth => array::MAX_DEPTH,
        // It counts nanoseconds.
        hipDeviceAttributeWallClockRate => 1_000_000,
        hipDeviceAttributeMultiGpuBoardGroupID
        | hipDeviceAttributePersistingL2CacheMaxSize
        | hipDeviceAttributeReservedSharedMemPerBlock => 0,
        hipDeviceAttributeStreamPrioritiesSupported
        | hipDeviceAttributeTccDriver
        | hipDeviceAttributeCanUseStreamWaitValue => 0,
        hipDeviceAttributeVirtualMemoryManagementSupported => {
            virtual_memory::is_supported(device).into()
        }
        hipDeviceAttributeMemoryPoolSupportedHandleTypes => 0,
        // No back end tells.
        hipDeviceAttributeMemoryBusWidth
        | hipDeviceAttributeMemoryClockRate
        | hipDeviceAttributePciBusId
        | hipDeviceAttributePciDeviceId
        | hipDeviceAttributePciDomainID => 0,
        _ => return None,
    })
}

pub fn int_attribute_of(attribute: hipDeviceAttribute_t, device: &Capabilities) -> Result<i32> {
    let value = attribute_of(attribute, device).ok_or(Code::InvalidValue)?;
    Ok(value.try_into().unwrap_or(i32::MAX))
}

fn features() -> hipDeviceArch_t {
    let mut arch = hipDeviceArch_t::default();
    let always = [
        hipDeviceArch_t::set_hasGlobalInt32Atomics,
        hipDeviceArch_t::set_hasGlobalFloatAtomicExch,
        hipDeviceArch_t::set_hasSharedInt32Atomics,
        hipDeviceArch_t::set_hasSharedFloatAtomicExch,
        hipDeviceArch_t::set_hasFloatAtomicAdd,
        hipDeviceArch_t::set_hasGlobalInt64Atomics,
        hipDeviceArch_t::set_hasSharedInt64Atomics,
        hipDeviceArch_t::set_hasDoubles,
        hipDeviceArch_t::set_hasWarpVote,
        hipDeviceArch_t::set_hasWarpBallot,
        hipDeviceArch_t::set_hasWarpShuffle,
        hipDeviceArch_t::set_hasFunnelShift,
        hipDeviceArch_t::set_hasThreadFenceSystem,
        hipDeviceArch_t::set_hasSyncThreadsExt,
        hipDeviceArch_t::set_has3dGrid,
        hipDeviceArch_t::set_hasSurfaceFuncs,
        hipDeviceArch_t::set_hasDynamicParallelism,
    ];
    always.into_iter().for_each(|set| set(&mut arch, 1));
    arch
}

pub fn properties_of(device: &Capabilities) -> hipDeviceProp_t {
    let size = |attribute| attribute_of(attribute, device).unwrap_or(0);
    let int = |attribute| int_attribute_of(attribute, device).unwrap_or(0);
    let shared_bytes = shared_memory::per_block(device);
    let [width, height, depth] =
        [array::MAX_WIDTH, array::MAX_HEIGHT, array::MAX_DEPTH].map(|limit| limit as i32);
    hipDeviceProp_t {
        name: terminated(&device.name),
        gcnArchName: terminated(device.architecture),
        totalGlobalMem: size(hipDeviceAttributeTotalGlobalMem),
        totalConstMem: size(hipDeviceAttributeTotalConstantMemory),
        sharedMemPerBlock: shared_bytes,
        sharedMemPerBlockOptin: shared_bytes,
        sharedMemPerMultiprocessor: shared_bytes,
        maxSharedMemoryPerMultiProcessor: shared_bytes,
        memPitch: MAX_PITCH,
        textureAlignment: ALIGNMENT,
        texturePitchAlignment: PITCH_ALIGNMENT,
        arch: features(),
        maxThreadsDim: max_block(device).map(|limit| limit as i32),
        maxGridSize: MAX_GRID.map(|limit| limit as i32),
        maxTexture2D: [width, height],
        maxTexture3D: [depth; 3],
        maxTexture1DLayered: [width, depth],
        maxTexture2DLayered: [width, height, depth],
        maxTextureCubemap: height,
        maxSurface1D: width,
        maxSurface2D: [width, height],
        maxSurface3D: [depth; 3],
        surfaceAlignment: ALIGNMENT,
        cooperativeLaunch: int(hipDeviceAttributeCooperativeLaunch),
        maxTexture2DLinear: [width, height, MAX_PITCH as i32],
        warpSize: int(hipDeviceAttributeWarpSize),
        maxThreadsPerBlock: int(hipDeviceAttributeMaxThreadsPerBlock),
        maxThreadsPerMultiProcessor: int(hipDeviceAttributeMaxThreadsPerMultiProcessor),
        maxBlocksPerMultiProcessor: int(hipDeviceAttributeMaxBlocksPerMultiProcessor),
        multiProcessorCount: int(hipDeviceAttributeMultiprocessorCount),
        regsPerBlock: int(hipDeviceAttributeMaxRegistersPerBlock),
        regsPerMultiprocessor: int(hipDeviceAttributeMaxRegistersPerMultiprocessor),
        major: int(hipDeviceAttributeComputeCapabilityMajor),
        minor: int(hipDeviceAttributeComputeCapabilityMinor),
        clockRate: int(hipDeviceAttributeClockRate),
        l2CacheSize: int(hipDeviceAttributeL2CacheSize),
        maxTexture1D: int(hipDeviceAttributeMaxTexture1DWidth),
        maxTexture1DLinear: int(hipDeviceAttributeMaxTexture1DLinear),
        integrated: int(hipDeviceAttributeIntegrated),
        canMapHostMemory: int(hipDeviceAttributeCanMapHostMemory),
        unifiedAddressing: int(hipDeviceAttributeUnifiedAddressing),
        managedMemory: int(hipDeviceAttributeManagedMemory),
        concurrentManagedAccess: int(hipDeviceAttributeConcurrentManagedAccess),
        pageableMemoryAccess: int(hipDeviceAttributePageableMemoryAccess),
        concurrentKernels: int(hipDeviceAttributeConcurrentKernels),
        asyncEngineCount: int(hipDeviceAttributeAsyncEngineCount),
        memoryPoolsSupported: int(hipDeviceAttributeMemoryPoolsSupported),
        ECCEnabled: int(hipDeviceAttributeEccEnabled),
        deviceOverlap: int(hipDeviceAttributeDeviceOverlap),
        hostNativeAtomicSupported: int(hipDeviceAttributeHostNativeAtomicSupported),
        hostRegisterSupported: int(hipDeviceAttributeHostRegisterSupported),
        canUseHostPointerForRegisteredMem: int(hipDeviceAttributeCanUseHostPointerForRegisteredMem),
        pageableMemoryAccessUsesHostPageTables: int(
            hipDeviceAttributePageableMemoryAccessUsesHostPageTables,
        ),
        directManagedMemAccessFromHost: int(hipDeviceAttributeDirectManagedMemAccessFromHost),
        globalL1CacheSupported: int(hipDeviceAttributeGlobalL1CacheSupported),
        localL1CacheSupported: int(hipDeviceAttributeLocalL1CacheSupported),
        clockInstructionRate: int(hipDeviceAttributeClockInstructionRate),
        ..hipDeviceProp_t::default()
    }
}

fn terminated(text: &str) -> [c_char; 256] {
    let text = &text[..text.floor_char_boundary(255)];
    std::array::from_fn(|index| text.as_bytes().get(index).map_or(0, |&byte| byte as c_char))
}

#[unsafe(no_mangle)]
extern "C" fn hipGetDeviceProperties(properties: Out<hipDeviceProp_t>, device: i32) -> Status {
    entry(|| properties.set(|| Ok(properties_of(runtime()?.device(device)?.capabilities))))
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceGetAttribute(
    value: Out<i32>,
    attribute: hipDeviceAttribute_t,
    device: i32,
) -> Status {
    entry(|| value.set(|| int_attribute_of(attribute, runtime()?.device(device)?.capabilities)))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hipDeviceGetName(name: *mut u8, room: i32, device: i32) -> Status {
    // SAFETY: the API's contract.
    entry(|| unsafe { write_text(name, room, &runtime()?.device(device)?.capabilities.name) })
}

/// No back end tells, so the address is zero.
#[unsafe(no_mangle)]
unsafe extern "C" fn hipDeviceGetPCIBusId(text: *mut u8, room: i32, device: i32) -> Status {
    // SAFETY: the API's contract.
    entry(|| {
        runtime()?.device(device).and_then(|_| unsafe { write_text(text, room, "0000:00:00.0") })
    })
}

/// # Safety
/// `place` must be null or have the room.
unsafe fn write_text(place: *mut u8, room: i32, text: &str) -> Result {
    Code::InvalidValue.unless(!place.is_null() && room > 0)?;
    let length = text.floor_char_boundary(room as usize - 1);
    // SAFETY: the caller's promise, and the text and its end fit.
    unsafe {
        place.copy_from(text.as_ptr(), length);
        place.add(length).write(0);
    }
    Ok(())
}

/// Tells the machine's devices apart, and is the same in each process.
pub fn uuid_of(device: &Device) -> [u8; 16] {
    Key::new(&[device.capabilities.name.as_bytes(), &device.index.to_le_bytes()]).0.to_le_bytes()
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceGetUuid(uuid: Out<[u8; 16]>, device: i32) -> Status {
    entry(|| uuid.set(|| runtime()?.device(device).map(uuid_of)))
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceTotalMem(bytes: Out<usize>, device: i32) -> Status {
    entry(|| bytes.set(|| Ok(runtime()?.device(device)?.capabilities.global_memory as usize)))
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceComputeCapability(major: Out<i32>, minor: Out<i32>, device: i32) -> Status {
    entry(|| {
        let device = runtime()?.device(device)?.capabilities;
        major.set(|| int_attribute_of(hipDeviceAttributeComputeCapabilityMajor, device))?;
        minor.set(|| int_attribute_of(hipDeviceAttributeComputeCapabilityMinor, device))
    })
}
