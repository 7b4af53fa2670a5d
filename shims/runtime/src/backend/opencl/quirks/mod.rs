//! Workarounds for the faults of single drivers, each switched on by the target description.

mod pocl_cuda;
mod repeated_loads;
pub mod slabs;

use crate::backend::spirv::Faults;
use crate::binary::specialize;
use crate::error::Result;
use hipspv_abi::symbols::POCL_SPECIALIZATION;
use hipspv_target::Feature;

/// What a kernel is called once its module has been adapted.
pub fn adapted_name(symbol: &str, faults: &Faults) -> String {
    if faults.has(Feature::PoclCudaSpaces) { pocl_cuda::legal_name(symbol) } else { symbol.into() }
}

/// Switches on the workarounds that a module holds, and adds those that it cannot.
pub fn adapt(mut spirv: Vec<u32>, faults: &Faults) -> Result<Vec<u32>> {
    use Feature::*;
    let is_pocl =
        [PoclRegions, PoclLostValues, PoclWrappingIndices].iter().any(|&it| faults.has(it));
    let knows_pocl = specialize(&mut spirv, POCL_SPECIALIZATION, is_pocl)?;
    if faults.has(PoclRepeatedLoads) && !knows_pocl {
        spirv = repeated_loads::forbid(&spirv)?;
    }
    if faults.has(PoclCudaSpaces) { pocl_cuda::adapt(&spirv) } else { Ok(spirv) }
}
