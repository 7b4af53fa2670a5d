//! Kernels and their arguments.

use super::memory::SVM_GENERATION;
use super::{Buffer, Device, Image, Sampler};
use crate::error::Result;
use opencl_sys::*;
use std::ffi::c_void;
use std::ptr::null;
use std::sync::Arc;
use std::sync::atomic::Ordering;

owner!(Handle, cl_kernel, clReleaseKernel);

/// What a parameter is given. It must live until the kernel is queued.
pub enum Value {
    Bytes(Vec<u8>),
    Address(usize),
    /// Local memory of this size, which is not zero.
    Local(usize),
    Buffer(Buffer),
    Image(Arc<Image>),
    Sampler(Arc<Sampler>),
}

pub struct Kernel {
    pub(super) name: Arc<str>,
    handle: Handle,
    /// By parameter, the address that the driver holds, with its [`SVM_GENERATION`]. Drivers look
    /// each new address up, which is a large part of what a launch costs.
    addresses: Vec<Option<(usize, u64)>>,
}

impl Kernel {
    pub(super) fn new(raw: cl_kernel, name: &str) -> Self {
        Self { name: name.into(), handle: Handle(raw), addresses: Vec::new() }
    }

    pub(super) fn raw(&self) -> cl_kernel {
        self.handle.0
    }

    pub fn max_group_size(&self, device: &Device) -> Result<usize> {
        let name = CL_KERNEL_WORK_GROUP_SIZE;
        // SAFETY: kernel and device are valid, and the macro passes the size of its own buffer.
        unsafe { query!(usize, clGetKernelWorkGroupInfo(self.raw(), device.raw, name)) }
    }

    /// Includes local arguments once they are set.
    pub fn local_memory(&self, device: &Device) -> Result<u64> {
        // SAFETY: kernel and device are valid, and the macro passes the size of its own buffer.
        unsafe {
            query!(u64, clGetKernelWorkGroupInfo(self.raw(), device.raw, CL_KERNEL_LOCAL_MEM_SIZE))
        }
    }

    pub fn private_memory(&self, device: &Device) -> Result<u64> {
        // SAFETY: kernel and device are valid, and the macro passes the size of its own buffer.
        unsafe {
            query!(
                u64,
                clGetKernelWorkGroupInfo(self.raw(), device.raw, CL_KERNEL_PRIVATE_MEM_SIZE)
            )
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
            query!(usize, clGetKernelSubGroupInfo(self.raw(), device.raw, name, input_size, input))
        };
        count == Ok(1)
    }

    pub fn set_arguments(&mut self, values: &[Value]) -> Result {
        const HANDLE: usize = size_of::<*const c_void>();
        (0..).zip(values).try_for_each(|(index, value)| match value {
            Value::Bytes(bytes) => self.set(index, bytes.len(), bytes.as_ptr().cast()),
            Value::Address(address) => self.set_address(index, *address),
            Value::Local(size) => self.set(index, *size, null()),
            Value::Buffer(buffer) => self.set(index, HANDLE, (&raw const buffer.0).cast()),
            Value::Image(image) => self.set(index, HANDLE, (&raw const image.0).cast()),
            Value::Sampler(sampler) => self.set(index, HANDLE, (&raw const sampler.0).cast()),
        })
    }

    fn set_address(&mut self, index: u32, address: usize) -> Result {
        let (slot, wanted) =
            (index as usize, Some((address, SVM_GENERATION.load(Ordering::Relaxed))));
        if self.addresses.len() <= slot {
            self.addresses.resize(slot + 1, None);
        }
        if self.addresses[slot].take() != wanted {
            // SAFETY: the driver only records the address.
            unsafe { checked!(clSetKernelArgSVMPointer(self.raw(), index, address as _)) }?;
        }
        self.addresses[slot] = wanted;
        Ok(())
    }

    /// Names, by [`Svm::base`](super::Svm::base), what the kernel may reach besides its arguments.
    pub fn set_reachable(&mut self, bases: &[usize]) -> Result {
        let (list, size) = (bases.as_ptr().cast(), size_of_val(bases));
        // SAFETY: `list` is valid for `size` bytes.
        unsafe {
            checked!(clSetKernelExecInfo(self.raw(), CL_KERNEL_EXEC_INFO_SVM_PTRS, size, list))
        }
    }

    fn set(&mut self, index: u32, size: usize, value: *const c_void) -> Result {
        self.addresses.get_mut(index as usize).and_then(Option::take);
        // SAFETY: each caller above passes null or `size` readable bytes.
        unsafe { checked!(clSetKernelArg(self.raw(), index, size, value)) }
    }
}
