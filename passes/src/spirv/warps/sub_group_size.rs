//! Requires sub-groups as wide as a warp of each kernel that reaches a warp function. The driver
//! stays free to choose for all others.

use hipspv_llvm::Function;

use crate::analysis::call_graph;
use crate::lowering::Lowering;
use crate::vocabulary::opencl::SUB_GROUP_SIZE_METADATA;
use crate::vocabulary::opencl::depends_on_sub_group_size;

pub fn run(lowering: &Lowering) {
    let mut warp_functions = lowering.module.declarations();
    warp_functions.retain(|function| depends_on_sub_group_size(&function.name()));
    let size = lowering.types.metadata_numbers(&[lowering.options.warp_size]);
    for function in call_graph::with_callers(warp_functions) {
        if function.is_kernel() {
            function.set_metadata(SUB_GROUP_SIZE_METADATA, size);
        }
    }
}

pub fn required_by(kernel: Function) -> Option<u32> {
    kernel.metadata(SUB_GROUP_SIZE_METADATA)?.numbers()?.first().map(|&size| size as u32)
}
