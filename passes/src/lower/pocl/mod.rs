//! Code that keeps clear of the faults of PoCL 7.1's CPU driver.
//!
//! One module serves every driver, so all of it depends on a specialisation constant that the
//! runtime sets for PoCL. Any other driver folds it, and is left with the code as it was.

pub mod barriers;
mod guard;
pub mod indices;
pub mod tile_addresses;
mod waits;

use hipspv_abi::symbols::POCL_SPECIALIZATION;
use hipspv_llvm::{Builder, Slot, Value};

use crate::lowering::Lowering;
use crate::rewrite::symbols::declare;

const SPECIALIZATION: &str = "_Z20__spirv_SpecConstantib";

/// chipStar's runtime sets no constant, so the device decides what it starts as.
fn is_pocl(lowering: &Lowering, builder: &Builder) -> Value {
    let (types, truth) = (lowering.types, lowering.types.int(1));
    let constant =
        declare(lowering.module, SPECIALIZATION, truth.function(&[types.int(32), truth]));
    constant.attributes(Slot::Function).add_no_memory_access();
    let by_default = types.bool(lowering.options.device.processor.name == "pocl-cpu");
    builder.call(constant, &[types.i32(POCL_SPECIALIZATION), by_default]).value()
}
