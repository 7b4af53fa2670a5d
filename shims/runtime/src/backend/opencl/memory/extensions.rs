//! The functions of the extensions for memory, which each platform has its own of.

use opencl_sys::*;
use std::ffi::{CStr, c_void};

/// Lists the buffers that a kernel may reach by their addresses.
pub const DEVICE_POINTERS: cl_kernel_exec_info = 0x5002;

macro_rules! extensions {
    ($($name:ident: $signature:ty,)*) => {
        #[allow(non_snake_case)]
        pub struct Extensions {
            $(pub $name: $signature,)*
        }

        impl Extensions {
            pub fn of(platform: cl_platform_id) -> Self {
                let find = |name: &str| {
                    let name = CStr::from_bytes_with_nul(name.as_bytes()).unwrap_or_default();
                    // SAFETY: the platform is valid.
                    unsafe { call!(clGetExtensionFunctionAddressForPlatform(platform, name.as_ptr())) }
                };
                // SAFETY: the signatures are those of Khronos's headers, and null becomes `None`.
                unsafe {
                    Self { $($name: std::mem::transmute::<*mut c_void, $signature>(find(concat!(stringify!($name), "\0"))),)* }
                }
            }
        }
    };
}

extensions! {
    clDeviceMemAllocINTEL: clDeviceMemAllocINTEL_t,
    clEnqueueMemFillINTEL: clEnqueueMemFillINTEL_t,
    clEnqueueMemcpyINTEL: clEnqueueMemcpyINTEL_t,
    clHostMemAllocINTEL: clHostMemAllocINTEL_t,
    clMemFreeINTEL: clMemFreeINTEL_t,
    clSetKernelArgDevicePointerEXT: clSetKernelArgDevicePointerEXT_t,
    clSetKernelArgMemPointerINTEL: clSetKernelArgMemPointerINTEL_t,
    clSharedMemAllocINTEL: clSharedMemAllocINTEL_t,
}
