//! The flag in which a kernel says that it aborted.

use crate::core::device::Device;
use crate::core::memory::Memory;
use crate::error::{Code, Error, Result};
use hipspv_abi::symbols::AbortReason;
use std::sync::{Arc, OnceLock};

/// A `u32` that is zero until a thread aborts.
#[derive(Clone)]
pub struct AbortFlag {
    pub memory: Arc<Memory>,
    pub offset: usize,
}

impl AbortFlag {
    pub fn address(&self) -> usize {
        self.memory.address() + self.offset
    }

    /// Fails if a thread has aborted.
    pub fn check(&self) -> Result {
        let mut bytes = [0; 4];
        self.memory.read(self.offset, &mut bytes)?;
        AbortReason::from_flag(u32::from_ne_bytes(bytes)).map(error).map_or(Ok(()), Err)
    }
}

/// The flag that a device's kernels share under our contract. The first that can abort makes it.
#[derive(Default)]
pub struct SharedFlag(OnceLock<AbortFlag>);

impl SharedFlag {
    pub fn get(&self, device: &'static Device) -> Result<&AbortFlag> {
        if let Some(flag) = self.0.get() {
            return Ok(flag);
        }
        let memory = Arc::new(Memory::zeroed(device, size_of::<u32>(), 1)?);
        Ok(self.0.get_or_init(|| AbortFlag { memory, offset: 0 }))
    }

    /// Checks the flag if that costs no more than a load.
    pub fn glance(&self) -> Result {
        let in_reach = |flag: &&AbortFlag| flag.memory.extent.device.capabilities.is_host_memory;
        self.0.get().filter(in_reach).map_or(Ok(()), AbortFlag::check)
    }

    /// The device must be idle.
    pub fn reset(&self) -> Result {
        self.0.get().map_or(Ok(()), |flag| flag.memory.clear())
    }
}

fn error(reason: AbortReason) -> Error {
    let (code, why) = match reason {
        AbortReason::Assertion => (Code::Assert, "an assertion failed"),
        AbortReason::Trap => (Code::LaunchFailure, "it called abort() or trapped"),
        AbortReason::BadFunctionPointer => {
            (Code::LaunchFailure, "it called a bad function pointer")
        }
        AbortReason::StackOverflow => (
            Code::LaunchFailure,
            "its stack overflowed; compile with a larger stack-size, or raise hipLimitStackSize",
        ),
    };
    code.because(format_args!("a kernel aborted: {why}"))
}
