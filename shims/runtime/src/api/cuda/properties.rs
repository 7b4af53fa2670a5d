//! A device's properties and attributes, in CUDA's layout and by its numbers.

use super::same_fields;
use crate::api::properties::{properties_of as hip_properties_of, uuid_of};
use crate::api::{Out, Status, entry};
use crate::core::device::Device;
use crate::core::runtime::runtime;
use crate::core::virtual_memory;
use crate::error::{Code, Result};
use hipspv_c_types::*;

/// Attributes that only the driver API names.
const VIRTUAL_MEMORY_MANAGEMENT: u32 = 102;
const POSIX_FILE_DESCRIPTOR_HANDLES: u32 = 103;
/// The last that CUDA's headers have. We lack the features that are not listed here.
const LAST_ATTRIBUTE: u32 = 144;

fn properties_of(device: &Device) -> cudaDeviceProp {
    let hip = hip_properties_of(device.capabilities);
    let [width, height, layers] = hip.maxTexture2DLayered;
    same_fields!(cudaDeviceProp {
        uuid: CUuuid_st { bytes: uuid_of(device).map(|byte| byte as _) },
        maxTexture1DMipmap: width,
        maxTexture2DMipmap: [width, height],
        maxTexture2DGather: [width, height],
        maxTexture3DAlt: hip.maxTexture3D,
        maxTextureCubemapLayered: [height, layers / 6],
        maxSurface1DLayered: [width, layers],
        maxSurface2DLayered: [width, height, layers],
        maxSurfaceCubemap: height,
        maxSurfaceCubemapLayered: [height, layers / 6],
        singleToDoublePrecisionPerfRatio: 2,
        hostRegisterReadOnlySupported: 1,
        ..hip(name totalGlobalMem sharedMemPerBlock regsPerBlock warpSize memPitch
            maxThreadsPerBlock maxThreadsDim maxGridSize clockRate totalConstMem major minor
            textureAlignment texturePitchAlignment deviceOverlap multiProcessorCount
            kernelExecTimeoutEnabled integrated canMapHostMemory computeMode maxTexture1D
            maxTexture1DLinear maxTexture2D maxTexture2DLinear maxTexture3D maxTextureCubemap
            maxTexture1DLayered maxTexture2DLayered maxSurface1D maxSurface2D maxSurface3D
            surfaceAlignment concurrentKernels ECCEnabled pciBusID pciDeviceID pciDomainID tccDriver
            asyncEngineCount unifiedAddressing memoryClockRate memoryBusWidth l2CacheSize
            persistingL2CacheMaxSize maxThreadsPerMultiProcessor streamPrioritiesSupported
            globalL1CacheSupported localL1CacheSupported sharedMemPerMultiprocessor
            regsPerMultiprocessor managedMemory isMultiGpuBoard multiGpuBoardGroupID
            hostNativeAtomicSupported pageableMemoryAccess concurrentManagedAccess
            computePreemptionSupported canUseHostPointerForRegisteredMem cooperativeLaunch
            cooperativeMultiDeviceLaunch sharedMemPerBlockOptin
            pageableMemoryAccessUsesHostPageTables directManagedMemAccessFromHost
            maxBlocksPerMultiProcessor accessPolicyMaxWindowSize reservedSharedMemPerBlock
            hostRegisterSupported memoryPoolsSupported memoryPoolSupportedHandleTypes
            ipcEventSupported clusterLaunch)
    })
}

fn attribute_of(attribute: cudaDeviceAttr, device: &Device) -> Result<i32> {
    let all = properties_of(device);
    macro_rules! fields {
        ($($name:ident => $field:ident $([$index:literal])?,)*) => {
            match attribute {
                $($name => (all.$field $([$index])? as u64).try_into().unwrap_or(i32::MAX),)*
                VIRTUAL_MEMORY_MANAGEMENT | POSIX_FILE_DESCRIPTOR_HANDLES => {
                    virtual_memory::is_supported(device.capabilities).into()
                }
                _ => Code::InvalidValue.unless((1..=LAST_ATTRIBUTE).contains(&attribute)).map(|()| 0)?,
            }
        };
    }
    Ok(fields! {
        cudaDevAttrMaxThreadsPerBlock => maxThreadsPerBlock,
        cudaDevAttrMaxBlockDimX => maxThreadsDim[0],
        cudaDevAttrMaxBlockDimY => maxThreadsDim[1],
        cudaDevAttrMaxBlockDimZ => maxThreadsDim[2],
        cudaDevAttrMaxGridDimX => maxGridSize[0],
        cudaDevAttrMaxGridDimY => maxGridSize[1],
        cudaDevAttrMaxGridDimZ => maxGridSize[2],
        cudaDevAttrMaxSharedMemoryPerBlock => sharedMemPerBlock,
        cudaDevAttrTotalConstantMemory => totalConstMem,
        cudaDevAttrWarpSize => warpSize,
        cudaDevAttrMaxPitch => memPitch,
        cudaDevAttrMaxRegistersPerBlock => regsPerBlock,
        cudaDevAttrClockRate => clockRate,
        cudaDevAttrTextureAlignment => textureAlignment,
        cudaDevAttrGpuOverlap => deviceOverlap,
        cudaDevAttrMultiProcessorCount => multiProcessorCount,
        cudaDevAttrKernelExecTimeout => kernelExecTimeoutEnabled,
        cudaDevAttrIntegrated => integrated,
        cudaDevAttrCanMapHostMemory => canMapHostMemory,
        cudaDevAttrComputeMode => computeMode,
        cudaDevAttrMaxTexture1DWidth => maxTexture1D,
        cudaDevAttrMaxTexture2DWidth => maxTexture2D[0],
        cudaDevAttrMaxTexture2DHeight => maxTexture2D[1],
        cudaDevAttrMaxTexture3DWidth => maxTexture3D[0],
        cudaDevAttrMaxTexture3DHeight => maxTexture3D[1],
        cudaDevAttrMaxTexture3DDepth => maxTexture3D[2],
        cudaDevAttrMaxTexture2DLayeredWidth => maxTexture2DLayered[0],
        cudaDevAttrMaxTexture2DLayeredHeight => maxTexture2DLayered[1],
        cudaDevAttrMaxTexture2DLayeredLayers => maxTexture2DLayered[2],
        cudaDevAttrSurfaceAlignment => surfaceAlignment,
        cudaDevAttrConcurrentKernels => concurrentKernels,
        cudaDevAttrEccEnabled => ECCEnabled,
        cudaDevAttrPciBusId => pciBusID,
        cudaDevAttrPciDeviceId => pciDeviceID,
        cudaDevAttrTccDriver => tccDriver,
        cudaDevAttrMemoryClockRate => memoryClockRate,
        cudaDevAttrGlobalMemoryBusWidth => memoryBusWidth,
        cudaDevAttrL2CacheSize => l2CacheSize,
        cudaDevAttrMaxThreadsPerMultiProcessor => maxThreadsPerMultiProcessor,
        cudaDevAttrAsyncEngineCount => asyncEngineCount,
        cudaDevAttrUnifiedAddressing => unifiedAddressing,
        cudaDevAttrMaxTexture1DLayeredWidth => maxTexture1DLayered[0],
        cudaDevAttrMaxTexture1DLayeredLayers => maxTexture1DLayered[1],
        cudaDevAttrMaxTexture2DGatherWidth => maxTexture2DGather[0],
        cudaDevAttrMaxTexture2DGatherHeight => maxTexture2DGather[1],
        cudaDevAttrMaxTexture3DWidthAlt => maxTexture3DAlt[0],
        cudaDevAttrMaxTexture3DHeightAlt => maxTexture3DAlt[1],
        cudaDevAttrMaxTexture3DDepthAlt => maxTexture3DAlt[2],
        cudaDevAttrPciDomainId => pciDomainID,
        cudaDevAttrTexturePitchAlignment => texturePitchAlignment,
        cudaDevAttrMaxTextureCubemapWidth => maxTextureCubemap,
        cudaDevAttrMaxTextureCubemapLayeredWidth => maxTextureCubemapLayered[0],
        cudaDevAttrMaxTextureCubemapLayeredLayers => maxTextureCubemapLayered[1],
        cudaDevAttrMaxSurface1DWidth => maxSurface1D,
        cudaDevAttrMaxSurface2DWidth => maxSurface2D[0],
        cudaDevAttrMaxSurface2DHeight => maxSurface2D[1],
        cudaDevAttrMaxSurface3DWidth => maxSurface3D[0],
        cudaDevAttrMaxSurface3DHeight => maxSurface3D[1],
        cudaDevAttrMaxSurface3DDepth => maxSurface3D[2],
        cudaDevAttrMaxSurface1DLayeredWidth => maxSurface1DLayered[0],
        cudaDevAttrMaxSurface1DLayeredLayers => maxSurface1DLayered[1],
        cudaDevAttrMaxSurface2DLayeredWidth => maxSurface2DLayered[0],
        cudaDevAttrMaxSurface2DLayeredHeight => maxSurface2DLayered[1],
        cudaDevAttrMaxSurface2DLayeredLayers => maxSurface2DLayered[2],
        cudaDevAttrMaxSurfaceCubemapWidth => maxSurfaceCubemap,
        cudaDevAttrMaxSurfaceCubemapLayeredWidth => maxSurfaceCubemapLayered[0],
        cudaDevAttrMaxSurfaceCubemapLayeredLayers => maxSurfaceCubemapLayered[1],
        cudaDevAttrMaxTexture1DLinearWidth => maxTexture1DLinear,
        cudaDevAttrMaxTexture2DLinearWidth => maxTexture2DLinear[0],
        cudaDevAttrMaxTexture2DLinearHeight => maxTexture2DLinear[1],
        cudaDevAttrMaxTexture2DLinearPitch => maxTexture2DLinear[2],
        cudaDevAttrMaxTexture2DMipmappedWidth => maxTexture2DMipmap[0],
        cudaDevAttrMaxTexture2DMipmappedHeight => maxTexture2DMipmap[1],
        cudaDevAttrComputeCapabilityMajor => major,
        cudaDevAttrComputeCapabilityMinor => minor,
        cudaDevAttrMaxTexture1DMipmappedWidth => maxTexture1DMipmap,
        cudaDevAttrStreamPrioritiesSupported => streamPrioritiesSupported,
        cudaDevAttrGlobalL1CacheSupported => globalL1CacheSupported,
        cudaDevAttrLocalL1CacheSupported => localL1CacheSupported,
        cudaDevAttrMaxSharedMemoryPerMultiprocessor => sharedMemPerMultiprocessor,
        cudaDevAttrMaxRegistersPerMultiprocessor => regsPerMultiprocessor,
        cudaDevAttrManagedMemory => managedMemory,
        cudaDevAttrIsMultiGpuBoard => isMultiGpuBoard,
        cudaDevAttrMultiGpuBoardGroupID => multiGpuBoardGroupID,
        cudaDevAttrHostNativeAtomicSupported => hostNativeAtomicSupported,
        cudaDevAttrSingleToDoublePrecisionPerfRatio => singleToDoublePrecisionPerfRatio,
        cudaDevAttrPageableMemoryAccess => pageableMemoryAccess,
        cudaDevAttrConcurrentManagedAccess => concurrentManagedAccess,
        cudaDevAttrComputePreemptionSupported => computePreemptionSupported,
        cudaDevAttrCanUseHostPointerForRegisteredMem => canUseHostPointerForRegisteredMem,
        cudaDevAttrCooperativeLaunch => cooperativeLaunch,
        cudaDevAttrCooperativeMultiDeviceLaunch => cooperativeMultiDeviceLaunch,
        cudaDevAttrMaxSharedMemoryPerBlockOptin => sharedMemPerBlockOptin,
        cudaDevAttrHostRegisterSupported => hostRegisterSupported,
        cudaDevAttrPageableMemoryAccessUsesHostPageTables => pageableMemoryAccessUsesHostPageTables,
        cudaDevAttrDirectManagedMemAccessFromHost => directManagedMemAccessFromHost,
        cudaDevAttrMaxBlocksPerMultiprocessor => maxBlocksPerMultiProcessor,
        cudaDevAttrMaxPersistingL2CacheSize => persistingL2CacheMaxSize,
        cudaDevAttrMaxAccessPolicyWindowSize => accessPolicyMaxWindowSize,
        cudaDevAttrReservedSharedMemoryPerBlock => reservedSharedMemPerBlock,
        cudaDevAttrSparseCudaArraySupported => sparseCudaArraySupported,
        cudaDevAttrHostRegisterReadOnlySupported => hostRegisterReadOnlySupported,
        cudaDevAttrTimelineSemaphoreInteropSupported => timelineSemaphoreInteropSupported,
        cudaDevAttrMemoryPoolsSupported => memoryPoolsSupported,
        cudaDevAttrGPUDirectRDMASupported => gpuDirectRDMASupported,
        cudaDevAttrGPUDirectRDMAFlushWritesOptions => gpuDirectRDMAFlushWritesOptions,
        cudaDevAttrGPUDirectRDMAWritesOrdering => gpuDirectRDMAWritesOrdering,
        cudaDevAttrMemoryPoolSupportedHandleTypes => memoryPoolSupportedHandleTypes,
        cudaDevAttrClusterLaunch => clusterLaunch,
        cudaDevAttrDeferredMappingCudaArraySupported => deferredMappingCudaArraySupported,
    })
}

#[unsafe(no_mangle)]
extern "C" fn cudaGetDeviceProperties(properties: Out<cudaDeviceProp>, device: i32) -> Status {
    entry(|| properties.set(|| runtime()?.device(device).map(properties_of)))
}

#[unsafe(no_mangle)]
extern "C" fn cudaDeviceGetAttribute(
    value: Out<i32>,
    attribute: cudaDeviceAttr,
    device: i32,
) -> Status {
    entry(|| value.set(|| attribute_of(attribute, runtime()?.device(device)?)))
}

/// Devices differ in little else that a program could ask for than their memory.
#[unsafe(no_mangle)]
extern "C" fn cudaChooseDevice(device: Out<i32>, wanted: Option<&cudaDeviceProp>) -> Status {
    entry(|| {
        let bytes = wanted.ok_or(Code::InvalidValue)?.totalGlobalMem as u64;
        let enough = runtime()?.devices.iter().find(|it| it.capabilities.global_memory >= bytes);
        device.set(|| Ok(enough.map_or(0, |it| it.index as i32)))
    })
}
