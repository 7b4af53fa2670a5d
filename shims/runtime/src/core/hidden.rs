//! The one place where a launch gets the parameters that the caller does not pass.

use crate::backend::interface::{Shape, Value};
use crate::binary::Supplied;
use crate::core::abort::AbortFlag;
use crate::core::device::Device;
use crate::core::printf::Lease;
use crate::core::variables::Variables;
use crate::error::{Code, Result};
use hipspv_abi::descriptor::{Hidden, SHARED_PADDING};

/// The addresses of what a launch shares with others, or null.
#[derive(Default)]
pub struct Shared {
    pub grid_barrier: usize,
    pub launches: usize,
}

/// What one launch draws its hidden parameters from, and what they leave it to do.
pub struct Supplier<'a> {
    pub device: &'static Device,
    pub variables: &'a Variables,
    pub shape: Shape,
    pub shared: Shared,
    pub first_format_id: u32,
    pub packed_arguments: Vec<u8>,
    /// To be read once the kernel has ended.
    pub abort_flag: Option<AbortFlag>,
    /// To be watched once the kernel is submitted.
    pub printf_buffer: Option<Lease>,
}

impl Supplier<'_> {
    pub fn supply(&mut self, parameter: &Supplied) -> Result<Value> {
        let role = match parameter {
            Supplied::Role(role) => role,
            Supplied::AddressOf(name) => {
                let missing = || Code::InvalidImage.because(format_args!("{name} has no storage"));
                return Ok(Value::Address(
                    self.variables.symbol(name).ok_or_else(missing)?.address,
                ));
            }
        };
        let (device, shared_bytes) = (self.device, self.shape.shared_bytes);
        Ok(match role {
            Hidden::DynamicShared => Value::Shared(shared_bytes),
            Hidden::PaddedDynamicShared => Value::Shared(shared_bytes + SHARED_PADDING as usize),
            Hidden::VariableBlock => Value::Address(self.variables.block_address()),
            Hidden::Heap => Value::Address(device.heap.address(device)?),
            Hidden::Stacks => Value::Address(device.stacks.address(device, self.shape.threads())?),
            Hidden::AbortFlag => {
                let flag = device.abort_flag.get(device)?.clone();
                Value::Address(self.abort_flag.insert(flag).address())
            }
            Hidden::ArgumentBuffer if self.packed_arguments.is_empty() => Value::Address(0),
            Hidden::ArgumentBuffer => Value::CopyOf(std::mem::take(&mut self.packed_arguments)),
            Hidden::PrintfBuffer => {
                Value::Address(self.printf_buffer.insert(device.output.lease(device)?).address())
            }
            Hidden::GridBarrier => Value::Address(self.shared.grid_barrier),
            Hidden::Launches => Value::Address(self.shared.launches),
            Hidden::DynamicSharedSize => Value::Bytes((shared_bytes as u32).to_ne_bytes().into()),
            Hidden::FirstFormatId => Value::Bytes(self.first_format_id.to_ne_bytes().into()),
        })
    }
}
