//! Programs built from SPIR-V, and their kernels.

use super::{Buffer, Context, Device, Image, Sampler, text};
use crate::error::{Code, Result};
use opencl_sys::*;
use std::ffi::{CString, c_void};
use std::ptr::{null, null_mut};

owner!(Program, cl_program, clReleaseProgram);

impl Program {
    pub fn build(context: &Context, device: &Device, spirv: &[u32]) -> Result<Self> {
        let (bytes, size) = (spirv.as_ptr().cast(), size_of_val(spirv));
        // SAFETY: `bytes` is valid for `size` bytes.
        let program = unsafe { create!(clCreateProgramWithIL(context.raw, bytes, size)) };
        let program = Self(program.map_err(|error| refusal(error, ""))?);
        let options = device.build_options.as_ptr();
        // SAFETY: the list holds one device, which belongs to the context.
        unsafe { checked!(clBuildProgram(program.0, 1, &device.raw, options, None, null_mut())) }
            .map_err(|error| refusal(error, &program.log(device)))?;
        Ok(program)
    }

    pub fn kernel(&self, device: &Device, name: &str) -> Result<Kernel> {
        let name = CString::new(name).map_err(|_| Code::NotFound)?;
        // SAFETY: the program is valid and the name is terminated.
        unsafe { create!(clCreateKernel(self.0, name.as_ptr())) }
            .map(Kernel)
            .map_err(|error| refusal(error, &self.log(device)))
    }

    fn log(&self, device: &Device) -> String {
        // SAFETY: program and device are valid, and the macro passes the size of its own buffer.
        let log = unsafe {
            query!([u8], clGetProgramBuildInfo(self.0, device.raw, CL_PROGRAM_BUILD_LOG))
        };
        text(&log.unwrap_or_default())
    }
}

fn refusal(error: crate::error::Error, log: &str) -> crate::error::Error {
    let cause = error.explanation.unwrap_or_default();
    let log = if log.is_empty() { String::new() } else { format!(". Its log:\n{log}") };
    Code::InvalidImage.because(format_args!("the driver refused the module ({cause}){log}"))
}

owner!(Kernel, cl_kernel, clReleaseKernel);

impl Kernel {
    pub fn max_group_size(&self, device: &Device) -> Result<usize> {
        let name = CL_KERNEL_WORK_GROUP_SIZE;
        // SAFETY: kernel and device are valid, and the macro passes the size of its own buffer.
        unsafe { query!(usize, clGetKernelWorkGroupInfo(self.0, device.raw, name)) }
    }

    /// Includes local arguments once they are set.
    pub fn local_memory(&self, device: &Device) -> Result<u64> {
        // SAFETY: kernel and device are valid, and the macro passes the size of its own buffer.
        unsafe {
            query!(u64, clGetKernelWorkGroupInfo(self.0, device.raw, CL_KERNEL_LOCAL_MEM_SIZE))
        }
    }

    pub fn private_memory(&self, device: &Device) -> Result<u64> {
        // SAFETY: kernel and device are valid, and the macro passes the size of its own buffer.
        unsafe {
            query!(u64, clGetKernelWorkGroupInfo(self.0, device.raw, CL_KERNEL_PRIVATE_MEM_SIZE))
        }
    }

    /// Whether sub-groups of `size` carry on from one row of a work-group into the next, as warps do.
    pub fn sub_groups_span_rows(&self, device: &Device, size: usize) -> bool {
        // PoCL's do, although its answer to this query ignores the required size.
        if device.is_pocl {
            return true;
        }
        let two_half_rows = [size / 2, 2, 1];
        let (input, input_size) = (two_half_rows.as_ptr().cast(), size_of_val(&two_half_rows));
        let name = CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE;
        // SAFETY: `input` is valid for `input_size` bytes.
        let count = unsafe {
            query!(usize, clGetKernelSubGroupInfo(self.0, device.raw, name, input_size, input))
        };
        count == Ok(1)
    }

    pub fn set_bytes(&mut self, index: u32, bytes: &[u8]) -> Result {
        self.set(index, bytes.len(), bytes.as_ptr().cast())
    }

    pub fn set_address(&mut self, index: u32, address: usize) -> Result {
        // SAFETY: the driver only records the address.
        unsafe { checked!(clSetKernelArgSVMPointer(self.0, index, address as _)) }
    }

    /// `size` is not zero.
    pub fn set_local(&mut self, index: u32, size: usize) -> Result {
        self.set(index, size, null())
    }

    /// The buffer must live until the kernel is queued, as must an image and a sampler.
    pub fn set_buffer(&mut self, index: u32, buffer: &Buffer) -> Result {
        self.set(index, size_of::<cl_mem>(), (&raw const buffer.0).cast())
    }

    pub fn set_image(&mut self, index: u32, image: &Image) -> Result {
        self.set(index, size_of::<cl_mem>(), (&raw const image.0).cast())
    }

    pub fn set_sampler(&mut self, index: u32, sampler: &Sampler) -> Result {
        self.set(index, size_of::<cl_sampler>(), (&raw const sampler.0).cast())
    }

    /// Names, by [`Svm::base`](super::Svm::base), what the kernel may reach besides its arguments.
    pub fn set_reachable(&mut self, bases: &[usize]) -> Result {
        let (list, size) = (bases.as_ptr().cast(), size_of_val(bases));
        // SAFETY: `list` is valid for `size` bytes.
        unsafe { checked!(clSetKernelExecInfo(self.0, CL_KERNEL_EXEC_INFO_SVM_PTRS, size, list)) }
    }

    fn set(&mut self, index: u32, size: usize, value: *const c_void) -> Result {
        // SAFETY: each caller above passes null or `size` readable bytes.
        unsafe { checked!(clSetKernelArg(self.0, index, size, value)) }
    }
}
