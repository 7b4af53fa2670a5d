//! Checks the lowered module.

use crate::lowering::Lowering;

pub fn run(lowering: &Lowering) {
    if let Err(error) = lowering.module.verify() {
        panic!("the module is not valid IR: {error}");
    }
}
