//! The one place where a launch gets the parameters that the caller does not pass.

use crate::abort::AbortFlag;
use crate::binary::Supplied;
use crate::device::Device;
use crate::error::{Code, Result};
use crate::opencl::{Buffer, Kernel};
use crate::printf::Lease;
use crate::variables::Variables;
use hipspv_abi::descriptor::{Hidden, SHARED_PADDING};

/// OpenCL refuses a local argument of no bytes.
const MIN_LOCAL_BYTES: usize = 16;

/// What one launch draws its hidden parameters from, and what they leave it to do.
pub struct Supplier<'a> {
    pub device: &'static Device,
    pub variables: &'a Variables,
    pub shared_bytes: usize,
    pub first_format_id: u32,
    pub packed_arguments: &'a [u8],
    /// To be kept until the kernel is queued.
    pub buffers: Vec<Buffer>,
    /// To be watched once the kernel is queued.
    pub abort_flag: Option<AbortFlag>,
    /// Likewise.
    pub printf_buffer: Option<Lease>,
}

impl Supplier<'_> {
    pub fn supply(&mut self, kernel: &mut Kernel, index: u32, parameter: &Supplied) -> Result {
        let role = match parameter {
            Supplied::Role(role) => role,
            Supplied::AddressOf(name) => {
                let missing = || Code::InvalidImage.because(format_args!("{name} has no storage"));
                let symbol = self.variables.symbol(name).ok_or_else(missing)?;
                return kernel.set_address(index, symbol.address);
            }
        };
        match role {
            Hidden::DynamicShared => {
                kernel.set_local(index, self.shared_bytes.max(MIN_LOCAL_BYTES))
            }
            Hidden::PaddedDynamicShared => {
                kernel.set_local(index, self.shared_bytes + SHARED_PADDING as usize)
            }
            Hidden::VariableBlock => kernel.set_address(index, self.variables.block_address()),
            Hidden::Heap => kernel.set_address(index, self.device.heap.address(self.device)?),
            Hidden::AbortFlag => {
                let flag = self.abort_flag.insert(self.device.aborts.device_flag(self.device)?);
                kernel.set_address(index, flag.address())
            }
            Hidden::ArgumentBuffer if self.packed_arguments.is_empty() => {
                kernel.set_address(index, 0)
            }
            Hidden::ArgumentBuffer => self.supply_copy(kernel, index, self.packed_arguments),
            Hidden::PrintfBuffer => {
                let buffer = self.printf_buffer.insert(self.device.output.lease(self.device)?);
                kernel.set_address(index, buffer.address())
            }
            Hidden::FirstFormatId => kernel.set_bytes(index, &self.first_format_id.to_ne_bytes()),
        }
    }

    /// Passes a pointer to a copy that belongs to this launch alone.
    pub fn supply_copy(&mut self, kernel: &mut Kernel, index: u32, bytes: &[u8]) -> Result {
        let buffer = Buffer::with_copy_of(self.device.context, bytes)?;
        kernel.set_buffer(index, &buffer)?;
        self.buffers.push(buffer);
        Ok(())
    }
}
