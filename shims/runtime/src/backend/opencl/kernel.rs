//! Kernels and their arguments.

use super::image::Image;
use super::memory::{Buffer, DEVICE_POINTERS, GENERATION, Kind};
use super::{Device, check, interface};
use crate::backend::interface::{KernelLimits, Value, own};
use crate::backend::spirv::Built;
use crate::binary::Signature;
use crate::error::Result;
use crate::sync::lock;
use hipspv_target::Feature;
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
    pub has_indirect_access: bool,
    /// Kernels may not outlive it.
    _program: Arc<dyn Built>,
    /// Locked from the first argument until the kernel is queued.
    state: Mutex<State>,
}

struct State {
    handle: Handle,
    /// By parameter, the address that the driver holds, with its [`GENERATION`]. Drivers look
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
        program: Arc<dyn Built>,
        device: &'static Device,
        name: &str,
        signature: &Signature,
    ) -> Result<Self> {
        let warp_size = signature.sub_group_size as usize;
        let limits = KernelLimits {
            max_threads: handle.info(device, CL_KERNEL_WORK_GROUP_SIZE)? as usize,
            shared_bytes: handle.info(device, CL_KERNEL_LOCAL_MEM_SIZE)?,
            warps_span_rows: warp_size == 0
                || device.abilities.has(Feature::SubGroupsSpanRows)
                || handle.sub_groups_span_rows(device, warp_size),
        };
        Ok(Self {
            name: name.into(),
            device,
            limits,
            has_indirect_access: signature.indirect_access,
            _program: program,
            state: Mutex::new(State { handle, addresses: Vec::new(), reachable: None }),
        })
    }

    /// Gives the kernel its arguments, for `enqueue` to queue it with. If it `reaches_any` allocation,
    /// the driver is told of them all.
    pub fn with_arguments<T>(
        &self,
        values: &[Value],
        reaches_any: bool,
        enqueue: impl FnOnce(cl_kernel) -> Result<T>,
    ) -> Result<T> {
        let mut state = lock(&self.state);
        let (mut index, mut buffers) = (0, Vec::new());
        for value in values {
            match value {
                Value::Bytes(bytes) => state.set(index, bytes.len(), bytes.as_ptr().cast()),
                Value::Address(address) => state.set_address(self.device, index, *address),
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
        if reaches_any {
            state.set_reachable(self.device)?;
        }
        enqueue(state.handle.0)
    }
}

impl Handle {
    pub fn info(&self, device: &Device, name: cl_kernel_work_group_info) -> Result<u64> {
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
    fn set_address(&mut self, device: &Device, index: u32, address: usize) -> Result {
        let (slot, wanted) = (index as usize, Some((address, GENERATION.load(Ordering::Relaxed))));
        if self.addresses.len() <= slot {
            self.addresses.resize(slot + 1, None);
        }
        if self.addresses[slot].take() != wanted {
            let (kernel, calls) = (self.handle.0, &device.context.extensions);
            let kind = device.context.blocks.at(address).map_or(device.host_memory, |it| it.kind);
            // SAFETY: the driver only records the address.
            let status = unsafe {
                match kind {
                    Kind::FineSvm | Kind::CoarseSvm => {
                        call!(clSetKernelArgSVMPointer(kernel, index, address as _))
                    }
                    Kind::Usm => {
                        extension!(calls.clSetKernelArgMemPointerINTEL(kernel, index, address as _))
                    }
                    Kind::Buffer => extension!(calls.clSetKernelArgDevicePointerEXT(
                        kernel,
                        index,
                        address as _
                    )),
                }
            };
            check("setting a kernel's pointer", status)?;
        }
        self.addresses[slot] = wanted;
        Ok(())
    }

    fn set_reachable(&mut self, device: &Device) -> Result {
        let generation = Some(GENERATION.load(Ordering::Relaxed));
        if device.own_memory == Kind::Usm && self.reachable.is_none() {
            (CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL
                ..=CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL)
                .try_for_each(|name| self.tell(name, &[CL_TRUE]))?;
        } else if device.own_memory != Kind::Usm && self.reachable != generation {
            let (mut buffers, mut others) = (Vec::new(), Vec::new());
            for block in device.context.blocks.all() {
                match &block.buffer {
                    Some(buffer) => buffers.push(buffer.base),
                    None => others.push(block.start),
                }
            }
            self.tell(DEVICE_POINTERS, &buffers)?;
            self.tell(CL_KERNEL_EXEC_INFO_SVM_PTRS, &others)?;
        }
        self.reachable = generation;
        Ok(())
    }

    fn tell<T>(&self, name: cl_kernel_exec_info, list: &[T]) -> Result {
        if list.is_empty() {
            return Ok(());
        }
        // SAFETY: `list` is valid for its size.
        unsafe {
            checked!(clSetKernelExecInfo(
                self.handle.0,
                name,
                size_of_val(list),
                list.as_ptr().cast()
            ))
        }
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
