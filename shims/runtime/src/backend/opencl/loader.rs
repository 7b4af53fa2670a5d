//! Finds OpenCL's functions at run time, so that a program starts without them.

use super::own_driver;
use libloading::Library;
use opencl_sys::cl_function_types::*;
use std::path::Path;
use std::sync::OnceLock;

macro_rules! functions {
    ($($name:ident: $signature:ty,)*) => {
        #[allow(non_snake_case)]
        pub struct Functions {
            $(pub $name: $signature,)*
            _library: Library,
        }

        fn open(loader: &Path) -> Option<Functions> {
            // SAFETY: this is the ICD loader, and the signatures are those of Khronos's headers.
            unsafe {
                let library = Library::new(loader).ok()?;
                Some(Functions {
                    $($name: *library.get(stringify!($name)).ok()?,)*
                    _library: library,
                })
            }
        }
    };
}

functions! {
    clBuildProgram: clBuildProgram_t,
    clCreateBuffer: clCreateBuffer_t,
    clCreateBufferWithProperties: clCreateBufferWithProperties_t,
    clCreateCommandQueueWithProperties: clCreateCommandQueueWithProperties_t,
    clCreateContext: clCreateContext_t,
    clCreateImage: clCreateImage_t,
    clCreateKernel: clCreateKernel_t,
    clCreateProgramWithBinary: clCreateProgramWithBinary_t,
    clCreateProgramWithIL: clCreateProgramWithIL_t,
    clCreateSampler: clCreateSampler_t,
    clEnqueueBarrierWithWaitList: clEnqueueBarrierWithWaitList_t,
    clEnqueueMarkerWithWaitList: clEnqueueMarkerWithWaitList_t,
    clEnqueueNDRangeKernel: clEnqueueNDRangeKernel_t,
    clEnqueueSVMMemFill: clEnqueueSVMMemFill_t,
    clEnqueueSVMMemcpy: clEnqueueSVMMemcpy_t,
    clEnqueueCopyBufferToImage: clEnqueueCopyBufferToImage_t,
    clEnqueueCopyBuffer: clEnqueueCopyBuffer_t,
    clEnqueueFillBuffer: clEnqueueFillBuffer_t,
    clEnqueueReadBuffer: clEnqueueReadBuffer_t,
    clEnqueueSVMMap: clEnqueueSVMMap_t,
    clEnqueueSVMUnmap: clEnqueueSVMUnmap_t,
    clEnqueueWriteBuffer: clEnqueueWriteBuffer_t,
    clFlush: clFlush_t,
    clGetDeviceIDs: clGetDeviceIDs_t,
    clGetDeviceInfo: clGetDeviceInfo_t,
    clGetEventInfo: clGetEventInfo_t,
    clGetEventProfilingInfo: clGetEventProfilingInfo_t,
    clGetExtensionFunctionAddressForPlatform: clGetExtensionFunctionAddressForPlatform_t,
    clGetMemObjectInfo: clGetMemObjectInfo_t,
    clGetKernelSubGroupInfo: clGetKernelSubGroupInfo_t,
    clGetKernelWorkGroupInfo: clGetKernelWorkGroupInfo_t,
    clGetPlatformIDs: clGetPlatformIDs_t,
    clGetPlatformInfo: clGetPlatformInfo_t,
    clGetProgramBuildInfo: clGetProgramBuildInfo_t,
    clGetProgramInfo: clGetProgramInfo_t,
    clReleaseCommandQueue: clReleaseCommandQueue_t,
    clReleaseEvent: clReleaseEvent_t,
    clReleaseKernel: clReleaseKernel_t,
    clReleaseMemObject: clReleaseMemObject_t,
    clReleaseProgram: clReleaseProgram_t,
    clReleaseSampler: clReleaseSampler_t,
    clRetainEvent: clRetainEvent_t,
    clSVMAlloc: clSVMAlloc_t,
    clSVMFree: clSVMFree_t,
    clSetKernelArg: clSetKernelArg_t,
    clSetKernelArgSVMPointer: clSetKernelArgSVMPointer_t,
    clSetKernelExecInfo: clSetKernelExecInfo_t,
    clWaitForEvents: clWaitForEvents_t,
}

static SYSTEM: OnceLock<Functions> = OnceLock::new();
static OWN: OnceLock<Functions> = OnceLock::new();

/// `None` until a loader of OpenCL 3.0 or later is in use.
pub fn functions() -> Option<&'static Functions> {
    OWN.get().or_else(|| SYSTEM.get())
}

pub fn use_system_loader() -> bool {
    SYSTEM.get().is_some()
        || open(Path::new("libOpenCL.so.1")).is_some_and(|functions| SYSTEM.set(functions).is_ok())
}

/// Turns for good to the loader that the tree carries, which finds the tree's PoCL unless
/// `OCL_ICD_VENDORS` names another driver.
pub fn use_own_loader() -> bool {
    let functions = own_driver::loader().and_then(|loader| open(&loader));
    functions.is_some_and(|functions| OWN.set(functions).is_ok())
}

pub fn is_own_loader() -> bool {
    OWN.get().is_some()
}
