//! A graph's conditional nodes. A kernel stores the condition, and the host then chooses a body.

use crate::core::device::Device;
use crate::core::executable::Plan;
use crate::core::memory::Memory;
use crate::core::runtime::runtime;
use crate::core::stream::Stream;
use crate::error::Result;
use hipspv_c_types::*;
use std::sync::Arc;

pub struct Condition {
    value: Arc<Memory>,
    /// What each launch of its graph starts with.
    initial: Option<u32>,
}

#[derive(Clone)]
pub struct Choice {
    pub condition: Arc<Condition>,
    pub kind: hipGraphConditionalNodeType,
}

impl Condition {
    pub fn new(device: &'static Device, initial: Option<u32>) -> Result<Self> {
        Ok(Self { value: Arc::new(Memory::zeroed(device, size_of::<u32>(), 1)?), initial })
    }

    pub fn address(&self) -> usize {
        self.value.address()
    }

    pub fn reset(&self, stream: &Stream) -> Result {
        let Some(bytes) = self.initial.map(u32::to_ne_bytes) else { return Ok(()) };
        let address = self.address();
        // SAFETY: the memory is kept until the device is idle.
        stream.submit(move |queue| unsafe { queue.fill(address, &bytes, bytes.len()) })
    }

    fn read(&self) -> Result<usize> {
        let mut bytes = [0; size_of::<u32>()];
        self.value.read(0, &mut bytes).map(|()| u32::from_ne_bytes(bytes) as usize)
    }
}

impl Drop for Condition {
    fn drop(&mut self) {
        if let Ok(runtime) = runtime() {
            runtime.drop_when_idle(self.value.clone());
        }
    }
}

impl Choice {
    pub fn issue(&self, stream: &Stream, bodies: Arc<[Plan]>) -> Result {
        let Self { condition, kind } = self.clone();
        stream.nest(move |inner| {
            while !inner.device.has_failed() {
                let value = condition.read()?;
                let chosen =
                    if kind == hipGraphCondTypeSwitch { value } else { (value == 0).into() };
                let Some(body) = bodies.get(chosen) else { break };
                body.issue(inner)?;
                inner.drain();
                if kind != hipGraphCondTypeWhile {
                    break;
                }
            }
            Ok(())
        })
    }
}
