//! Removes the instructions, helpers and constants that lowering left unused.

use crate::lowering::Lowering;

pub fn run(lowering: &Lowering) {
    lowering.stock.run(lowering.module, "function(dce),globaldce");
}
