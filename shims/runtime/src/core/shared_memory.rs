//! How much shared memory a program may count on, apart from what the compiler adds to a kernel.

use crate::backend::interface::Capabilities;
use crate::binary::{Signature, Supplied};
use crate::error::{Code, Result};
use hipspv_abi::descriptor::{Hidden, MAX_HIDDEN_SHARED_BYTES, SHARED_PADDING};

/// For the gaps that a driver leaves between variables.
const GAPS: usize = 3 << 10;
const RESERVED: usize = (MAX_HIDDEN_SHARED_BYTES + SHARED_PADDING) as usize + GAPS;
/// What every CUDA device has, and programs use without asking.
const CUDA_MINIMUM: usize = 48 << 10;

/// What the device reports, and any kernel can have.
pub fn per_block(device: &Capabilities) -> usize {
    let all = device.shared_memory as usize;
    all.saturating_sub(RESERVED).max(all / 4)
}

/// A kernel's shared memory, as the program sees it.
#[derive(Clone, Copy)]
pub struct Budget {
    pub static_bytes: usize,
    pub max_dynamic_bytes: usize,
}

impl Budget {
    /// `taken` is what the back end says of the kernel.
    pub fn of(signature: &Signature, device: &Capabilities, taken: u64) -> Result<Self> {
        let too_much = || {
            Code::LaunchOutOfResources.because("it needs more shared memory than the device has")
        };
        let spare = device.shared_memory.checked_sub(taken).ok_or_else(too_much)? as usize;
        let is_padded = signature.supplied.contains(&Supplied::Role(Hidden::PaddedDynamicShared));
        let spare = spare.checked_sub(if is_padded { SHARED_PADDING as usize } else { 0 });
        let static_bytes = signature.needs.map_or(taken, |needs| needs.shared_bytes) as usize;
        // On a small device, a kernel to which little was added can have more than is reported.
        let allowed = per_block(device).max(CUDA_MINIMUM).saturating_sub(static_bytes);
        Ok(Self { static_bytes, max_dynamic_bytes: allowed.min(spare.ok_or_else(too_much)?) })
    }
}
