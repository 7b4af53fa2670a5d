//! Modules, their kernels, and the kernels' arguments.

use super::api::{self, Handle};
use super::device::Device;
use super::image::Image;
use super::memory::Allocation;
use crate::backend::interface::{self, KernelLimits, Reach, Shape, Value, own};
use crate::backend::spirv::{Abilities, Built, Compiler, refusal};
use crate::binary::Signature;
use crate::error::{Code, Result};
use crate::sync::lock;
use hipspv_target::Feature;
use std::ffi::{CStr, CString, c_void};
use std::ptr::{null, null_mut};
use std::sync::{Arc, Mutex};

/// Without it, an offset into an allocation wraps at 4 GiB.
const OPTIONS: &CStr = c"-ze-opt-greater-than-4GB-buffer-required";
const EXACT_OPTIONS: &CStr =
    c"-ze-opt-greater-than-4GB-buffer-required -cl-fp32-correctly-rounded-divide-sqrt";
/// The host's, the device's and shared allocations.
const ALL_ALLOCATIONS: u32 = 0b111;
const MIN_SHARED_BYTES: usize = 16;
const ARGUMENT_ALIGNMENT: usize = 128;

owner!(RawModule, zeModuleDestroy);
owner!(RawKernel, zeKernelDestroy);
owner!(Log, zeModuleBuildLogDestroy);

struct Module {
    raw: RawModule,
    device: &'static Device,
}

impl Compiler for Device {
    fn abilities(&self) -> &Abilities {
        &self.abilities
    }

    fn build(&'static self, spirv: Vec<u32>) -> Result<Arc<dyn Built>> {
        let options =
            if self.abilities.has(Feature::ExactDivision) { EXACT_OPTIONS } else { OPTIONS };
        let (size, options) = (size_of_val(&spirv[..]), options.as_ptr());
        let description =
            api::ModuleDescription { size, spirv: spirv.as_ptr(), options, ..Default::default() };
        let (mut module, mut log) = (0, 0);
        // SAFETY: all that the record points to outlives the call.
        let outcome = unsafe {
            checked!(zeModuleCreate(self.context, self.raw, &description, &mut module, &mut log))
        };
        let log = (log != 0).then(|| Log(log));
        outcome.map_err(|error| refusal(error, &log.map(|it| it.text()).unwrap_or_default()))?;
        Ok(Arc::new(Module { raw: RawModule(module), device: self }))
    }
}

impl Log {
    fn text(&self) -> String {
        let mut size = 0;
        // SAFETY: the second call has the room that the first asked for.
        unsafe {
            call!(zeModuleBuildLogGetString(self.0, &mut size, null_mut()));
            let mut bytes = vec![0; size];
            call!(zeModuleBuildLogGetString(self.0, &mut size, bytes.as_mut_ptr()));
            api::text(&bytes)
        }
    }
}

impl Built for Module {
    fn kernel(
        self: Arc<Self>,
        symbol: &str,
        name: &str,
        signature: &Signature,
    ) -> Result<(Arc<dyn interface::Kernel>, u64)> {
        let symbol = CString::new(symbol).map_err(|_| Code::NotFound)?;
        let description = api::KernelDescription { name: symbol.as_ptr(), ..Default::default() };
        // SAFETY: the module is valid, and the name outlives the call.
        let (raw, properties) = unsafe {
            let raw = RawKernel(get!(zeKernelCreate(self.raw.0, &description))?);
            // Even a pointer argument may lie outside the allocation that it is meant for.
            checked!(zeKernelSetIndirectAccess(raw.0, ALL_ALLOCATIONS))?;
            let properties = get!(zeKernelGetProperties(raw.0))?;
            (raw, properties)
        };
        let most = self.device.capabilities.max_threads;
        let threads = (properties.max_sub_groups * properties.max_sub_group_size) as usize;
        let limits = KernelLimits {
            max_threads: if threads == 0 { most } else { threads.min(most) },
            shared_bytes: properties.shared_bytes.into(),
            warps_span_rows: signature.sub_group_size == 0
                || self.device.abilities.has(Feature::SubGroupsSpanRows),
        };
        let private_bytes = properties.private_bytes.into();
        let kernel =
            Kernel { raw: Mutex::new(raw), module: self, name: name.into(), limits, private_bytes };
        Ok((Arc::new(kernel), properties.spilled_bytes.into()))
    }
}

pub struct Kernel {
    /// Locked from the first argument until the kernel is queued. It is dropped before its module.
    raw: Mutex<RawKernel>,
    module: Arc<Module>,
    name: String,
    limits: KernelLimits,
    private_bytes: u64,
}

impl interface::Kernel for Kernel {
    fn name(&self) -> &str {
        &self.name
    }

    fn limits(&self) -> KernelLimits {
        self.limits
    }

    fn private_bytes(&self) -> Result<u64> {
        Ok(self.private_bytes)
    }
}

impl Kernel {
    /// Gives the kernel its arguments, for `append` to queue it with. That also gets the copies which
    /// must last until the kernel has ended.
    pub fn with_arguments(
        &self,
        shape: Shape,
        values: &[Value],
        append: impl FnOnce(Handle, Vec<Allocation>) -> Result,
    ) -> Result {
        let (raw, mut copies, mut indices) = (lock(&self.raw), Vec::new(), 0..);
        // SAFETY: each call below passes null or `size` readable bytes.
        let mut set = |size, value: *const c_void| unsafe {
            checked!(zeKernelSetArgumentValue(raw.0, indices.next().unwrap_or(0), size, value))
        };
        let word = |value: &usize| std::ptr::from_ref(value).cast();
        const WORD: usize = size_of::<usize>();
        for value in values {
            match value {
                Value::Bytes(bytes) => set(bytes.len(), bytes.as_ptr().cast()),
                Value::Address(0) => set(WORD, null()),
                Value::Address(address) => set(WORD, word(address)),
                Value::Shared(size) => set(MIN_SHARED_BYTES.max(*size), null()),
                Value::CopyOf(bytes) => {
                    let copy = Allocation::new(
                        self.module.device,
                        bytes.len(),
                        ARGUMENT_ALIGNMENT,
                        Reach::Pinned,
                    )?;
                    // SAFETY: the host reaches the allocation, which has this size.
                    unsafe { bytes.as_ptr().copy_to(copy.address as _, bytes.len()) };
                    set(WORD, word(&copy.address)).map(|()| copies.push(copy))
                }
                Value::Image(image) => {
                    let Image { raw, sampler, .. } = own(&**image);
                    set(WORD, word(&raw.0)).and_then(|()| set(WORD, word(&sampler.0)))
                }
            }?;
        }
        let [x, y, z] = shape.block;
        // SAFETY: the kernel is valid, and we hold its lock.
        unsafe { checked!(zeKernelSetGroupSize(raw.0, x, y, z)) }?;
        append(raw.0, copies)
    }
}
