//! Leaves one OpenCL version, 2.0: linking gathers an entry from each part, and the SPIR-V
//! producers need one that has generic pointers.

use crate::lowering::Lowering;

const VERSION: &str = "opencl.ocl.version";

pub fn run(lowering: &Lowering) {
    lowering.module.erase_named_metadata(VERSION);
    lowering.module.add_named_metadata(VERSION, lowering.types.metadata_numbers(&[2, 0]));
}
