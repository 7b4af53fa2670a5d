//! What the passes for the faults of PoCL 7.1's CPU driver share.
//!
//! One module serves every driver, so all of it depends on a specialisation constant that the
//! runtime sets for PoCL. Any other driver folds it, and is left with the code as it was.

pub mod guard;
pub mod waits;

use hipspv_abi::symbols::POCL_SPECIALIZATION;
use hipspv_llvm::{Builder, Value};

use crate::lowering::Lowering;
use crate::rewrite::specialization::constant;

/// chipStar's runtime sets no constant, so the device decides what it starts as.
pub fn is_pocl(lowering: &Lowering, builder: &Builder) -> Value {
    constant(builder, POCL_SPECIALIZATION, lowering.options.device.processor.name == "pocl-cpu")
}
