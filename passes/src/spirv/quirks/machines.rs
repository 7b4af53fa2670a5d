//! What the state machines of `hip-synchronization` need on Intel's CPU driver.

use hipspv_llvm::{Function, Instruction, Value};
use hipspv_target::Feature;

use super::intel_loops;
use crate::lowering::Lowering;

/// Keeps a variable in memory, in the driver too. As a phi of the machine's loop, Intel's CPU driver
/// can get it wrong, and PoCL would copy it in every round.
pub fn pin(lowering: &Lowering, variable: Instruction) {
    if lowering.options.device.has(Feature::IntelTurnValues) {
        let accesses = variable.users().into_iter().filter_map(Value::as_instruction);
        accesses.for_each(|access| access.set_volatile(true));
    }
}

/// That driver can take minutes to vectorise a scheduler, and gains nothing by it.
pub fn keep_scalar(lowering: &Lowering, kernel: Function) {
    if lowering.options.device.has(Feature::IntelTurnValues) {
        intel_loops::keep_scalar(kernel);
    }
}
