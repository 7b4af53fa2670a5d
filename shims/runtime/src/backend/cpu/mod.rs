//! The CPU back end, which runs a module's [native code](hipspv_abi::native) on threads of its own.
//!
//! A [`queue`] hands its commands to the [`pool`], whose threads share each [`job`]. A [`launch`] runs
//! a block on [`fibres`], which take turns at barriers or at [`stops`], and which [`faults`] can end.

mod capabilities;
mod checks;
mod delegate;
mod faults;
mod fibres;
mod guarded;
mod job;
mod kernel;
mod launch;
mod mapping;
mod memory;
mod pool;
mod program;
mod queue;
mod stops;
mod switch;
mod watchdog;

use super::interface::{self, Allocation, Capabilities, Image, ImageRequest};
use crate::binary::Binary;
use crate::error::Result;
use std::sync::Arc;

/// Opens a device that runs SPIR-V in this one's memory.
type OpenDelegate = Arc<dyn Fn() -> Result<&'static dyn interface::Device> + Send + Sync>;

struct Device {
    capabilities: Capabilities,
    open_delegate: OpenDelegate,
}

/// Programs that use MPI take the device that has their rank's number, so there is one for each rank.
pub fn open(open_delegate: OpenDelegate) -> Vec<&'static dyn interface::Device> {
    let host = capabilities::of_host();
    let open = |open_delegate| -> &'static dyn interface::Device {
        Box::leak(Box::new(Device { capabilities: host.clone(), open_delegate }))
    };
    std::iter::repeat_n(open_delegate, capabilities::local_ranks().unwrap_or(1)).map(open).collect()
}

impl interface::Device for Device {
    fn capabilities(&self) -> &Capabilities {
        &self.capabilities
    }

    fn allocate(
        &'static self,
        size: usize,
        alignment: usize,
        reach: interface::Reach,
    ) -> Result<Box<dyn Allocation>> {
        crate::error::Code::OutOfMemory.unless(size as u64 <= self.capabilities.global_memory)?;
        if crate::check::is_on() {
            return guarded::allocate(size, alignment, reach);
        }
        memory::allocate(size, alignment)
    }

    fn load(&'static self, binary: &Arc<Binary>) -> Result<Box<dyn interface::Program>> {
        if let Some(code) = &binary.native {
            return Ok(Box::new(program::Program::load(code)?));
        }
        if crate::check::is_on() {
            crate::error::report("a module holds only SPIR-V, so its kernels are not checked");
        }
        let delegate =
            (self.open_delegate)().map_err(|error| error.context("it holds only SPIR-V"));
        Ok(Box::new(delegate::Program::load(delegate?, binary)?))
    }

    fn queue(&'static self) -> Result<Box<dyn interface::Queue>> {
        Ok(Box::new(queue::Queue::default()))
    }

    unsafe fn host_kernel(
        &self,
        name: String,
        function: usize,
    ) -> Result<Arc<dyn interface::Kernel>> {
        // SAFETY: the caller's promise. The function ignores a form's other parameters.
        let entry = unsafe { std::mem::transmute::<usize, kernel::Entry>(function) };
        Ok(Arc::new(kernel::Kernel::of_host(name, entry)))
    }

    unsafe fn image(&'static self, request: ImageRequest) -> Result<Arc<dyn Image>> {
        // SAFETY: the caller's promise.
        unsafe { delegate::image((self.open_delegate)()?, request) }
    }
}
