//! Noticing that a kernel aborted. A launch that can abort puts its flag on a list, and the list is
//! read when the host synchronises, so other kernels pay nothing.

use crate::device::Device;
use crate::error::{Code, Result, report};
use crate::memory::Memory;
use crate::stream::Stream;
use crate::sync::lock;
use hipspv_abi::symbols::AbortReason;
use std::sync::{Arc, Mutex};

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
}

#[derive(Default)]
pub struct Aborts(Mutex<State>);

#[derive(Default)]
struct State {
    /// The flag that all kernels share under our contract.
    device_flag: Option<AbortFlag>,
    /// Flags that work on a stream may have set, or may yet set.
    watched: Vec<(AbortFlag, Arc<Stream>)>,
    found: Option<Code>,
}

impl Aborts {
    pub fn device_flag(&self, device: &'static Device) -> Result<AbortFlag> {
        let mut state = lock(&self.0);
        if let Some(flag) = &state.device_flag {
            return Ok(flag.clone());
        }
        let memory = Arc::new(Memory::zeroed(device, size_of::<u32>(), 1)?);
        Ok(state.device_flag.insert(AbortFlag { memory, offset: 0 }).clone())
    }

    /// To be called once a kernel that may set the flag is queued.
    pub fn watch(&self, flag: &AbortFlag, stream: &Arc<Stream>) {
        let watched = &mut lock(&self.0).watched;
        let is_known = watched.iter().any(|(known_flag, known_stream)| {
            known_flag.address() == flag.address() && Arc::ptr_eq(known_stream, stream)
        });
        if !is_known {
            watched.push((flag.clone(), stream.clone()));
        }
    }

    /// The error that an abort has left, if any. Reports the first on standard error.
    pub fn collect(&self) -> Result<Option<Code>> {
        let mut state = lock(&self.0);
        let mut index = 0;
        while state.found.is_none() && index < state.watched.len() {
            let (flag, stream) = &state.watched[index];
            let is_final = stream.is_known_idle();
            let mut bytes = [0; 4];
            flag.memory.read(flag.offset, &mut bytes)?;
            state.found = AbortReason::from_flag(u32::from_ne_bytes(bytes)).map(announce);
            if is_final {
                state.watched.swap_remove(index);
            } else {
                index += 1;
            }
        }
        Ok(state.found)
    }

    pub fn reset(&self) {
        *lock(&self.0) = State::default();
    }
}

fn announce(reason: AbortReason) -> Code {
    let (code, why) = match reason {
        AbortReason::Assertion => (Code::Assert, "an assertion failed"),
        AbortReason::Trap => (Code::LaunchFailure, "it called abort() or trapped"),
        AbortReason::BadFunctionPointer => {
            (Code::LaunchFailure, "it called a bad function pointer")
        }
        AbortReason::StackOverflow => {
            (Code::LaunchFailure, "its stack overflowed; compile with a larger stack-size")
        }
    };
    report(format_args!("a kernel aborted: {why}"));
    code
}
