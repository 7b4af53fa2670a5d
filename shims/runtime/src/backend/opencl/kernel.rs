//! Kernels and their arguments.

use super::image::Image;
use super::memory::{Buffer, SVM_GENERATION};
use super::{Device, interface};
use crate::backend::interface::{KernelLimits, Value, own};
use crate::binary::Signature;
use crate::error::Result;
use crate::sync::lock;
use opencl_sys::*;
use std::ffi::c_void;
use std::ptr::null;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};

/// OpenCL refuses a local argument of no bytes.
const MIN_LOCAL_BYTES: usize = 16;

owner!(Handle, cl_kernel, clReleaseKernel);

pub struct Kernel {
    pub name: Arc<str>,
    device: &'static Device,
    limits: KernelLimits,
    needs_all_allocations: bool,
    /// Locked from the first argument until the kernel is queued.
    state: Mutex<State>,
}

struct State {
    handle: Handle,
    /// By parameter, the address that the driver holds, with its [`SVM_GENERATION`]. Drivers look
    /// each new address up, which is a large part of what a launch costs.
    addresses: Vec<Option<(usize, u64)>>,
    /// The generation of the allocations that the driver was last told of.
    reachable: Option<u64>,
}

impl interface::Kernel for Kernel {
    fn name(&self) -> &str {
        &self.name
    }

    fn limits(&self) -> KernelLimits {
        self.limits
    }

    fn private_bytes(&self) -> Result<u64> {
        lock(&self.state).handle.info(self.device, CL_KERNEL_PRIVATE_MEM_SIZE)
    }
}

impl Kernel {
    pub fn new(
        handle: Handle,
        device: &'static Device,
        name: &str,
        signature: &Signature,
    ) -> Result<Self> {
        let warp_size = signature.sub_group_size as usize;
        let limits = KernelLimits {
            max_threads: handle.info(device, CL_KERNEL_WORK_GROUP_SIZE)? as usize,
            shared_bytes: handle.info(device, CL_KERNEL_LOCAL_MEM_SIZE)?,
            warps_span_rows: warp_size == 0
                || device.sub_groups_span_rows
                || handle.sub_groups_span_rows(device, warp_size),
        };
        Ok(Self {
            name: name.into(),
            device,
            limits,
            needs_all_allocations: signature.indirect_access
                && !device.capabilities.reaches_all_memory,
            state: Mutex::new(State { handle, addresses: Vec::new(), reachable: None }),
        })
    }

    /// Gives the kernel its arguments, for `enqueue` to queue it with.
    pub fn with_arguments<T>(
        &self,
        values: &[Value],
        enqueue: impl FnOnce(cl_kernel) -> Result<T>,
    ) -> Result<T> {
        let mut state = lock(&self.state);
        let (mut index, mut buffers) = (0, Vec::new());
        for value in values {
            match value {
                Value::Bytes(bytes) => state.set(index, bytes.len(), bytes.as_ptr().cast()),
                Value::Address(address) => state.set_address(index, *address),
                Value::Shared(size) => state.set(index, MIN_LOCAL_BYTES.max(*size), null()),
                Value::CopyOf(bytes) => {
                    let buffer = Buffer::with_copy_of(self.device.context, bytes)?;
                    state.set_object(index, buffer.0).map(|()| buffers.push(buffer))
                }
                Value::Image(image) => {
                    let Image { handle, sampler, .. } = own(&**image);
                    state.set_object(index, handle.0)?;
                    index += 1;
                    state.set_object(index, sampler.0)
                }
            }?;
            index += 1;
        }
        if self.needs_all_allocations {
            state.set_reachable(self.device)?;
        }
        enqueue(state.handle.0)
    }
}

impl Handle {
    fn info(&self, device: &Device, name: cl_kernel_work_group_info) -> Result<u64> {
        // SAFETY: kernel and device are valid, and the macro passes the size of its own buffer.
        unsafe { query!(u64, clGetKernelWorkGroupInfo(self.0, device.raw, name)) }
    }

    fn sub_groups_span_rows(&self, device: &Device, size: usize) -> bool {
        let two_half_rows = [size / 2, 2, 1];
        let (input, input_size) = (two_half_rows.as_ptr().cast(), size_of_val(&two_half_rows));
        let name = CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE;
        // SAFETY: `input` is valid for `input_size` bytes.
        let count = unsafe {
            query!(usize, clGetKernelSubGroupInfo(self.0, device.raw, name, input_size, input))
        };
        count == Ok(1)
    }
}

impl State {
    fn set_address(&mut self, index: u32, address: usize) -> Result {
        let (slot, wanted) =
            (index as usize, Some((address, SVM_GENERATION.load(Ordering::Relaxed))));
        if self.addresses.len() <= slot {
            self.addresses.resize(slot + 1, None);
        }
        if self.addresses[slot].take() != wanted {
            // SAFETY: the driver only records the address.
            unsafe { checked!(clSetKernelArgSVMPointer(self.handle.0, index, address as _)) }?;
        }
        self.addresses[slot] = wanted;
        Ok(())
    }

    /// Names every allocation, since the kernel may reach others than its arguments.
    fn set_reachable(&mut self, device: &Device) -> Result {
        let Some(bases) = device.context.bases.as_ref().map(lock) else { return Ok(()) };
        let generation = Some(SVM_GENERATION.load(Ordering::Relaxed));
        if self.reachable != generation && !bases.is_empty() {
            let bases = Vec::from_iter(bases.iter().copied());
            let (list, size) = (bases.as_ptr().cast(), size_of_val(&bases[..]));
            let name = CL_KERNEL_EXEC_INFO_SVM_PTRS;
            // SAFETY: `list` is valid for `size` bytes.
            unsafe { checked!(clSetKernelExecInfo(self.handle.0, name, size, list)) }?;
            self.reachable = generation;
        }
        Ok(())
    }

    fn set_object<T>(&mut self, index: u32, object: *mut T) -> Result {
        self.set(index, size_of_val(&object), (&raw const object).cast())
    }

    fn set(&mut self, index: u32, size: usize, value: *const c_void) -> Result {
        self.addresses.get_mut(index as usize).and_then(Option::take);
        // SAFETY: each caller above passes null or `size` readable bytes.
        unsafe { checked!(clSetKernelArg(self.handle.0, index, size, value)) }
    }
}
