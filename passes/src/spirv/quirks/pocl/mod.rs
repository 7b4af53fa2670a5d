//! What the passes for the faults of PoCL 7.1's CPU driver share.
//!
//! One module serves every driver, so all of it depends on a specialisation constant that the
//! runtime sets for PoCL. Any other driver folds it, and is left with the code as it was.

pub mod guard;
pub mod waits;

use hipspv_abi::symbols::POCL_SPECIALIZATION;
use hipspv_llvm::{Builder, Value};
use hipspv_target::Feature;

use crate::lowering::Lowering;
use crate::spirv::quirks::specialization::constant;

/// chipStar's runtime sets no constant, so the device decides what it starts as.
pub fn is_pocl(lowering: &Lowering, builder: &Builder) -> Value {
    let by_default = lowering.options.device.processor.faults.contains(&Feature::PoclRegions);
    constant(builder, POCL_SPECIALIZATION, by_default)
}
