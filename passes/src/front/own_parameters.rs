//! Gives each thread its own copy of a by-value kernel parameter that it may write.
//!
//! `byval` promises such a copy, but drivers pass all threads of a launch the same bytes.

use hipspv_llvm::{Builder, Function, Slot};

use crate::analysis::parameters::Extent;
use crate::analysis::parameters::is_only_read;
use crate::lowering::Lowering;

pub fn run(lowering: &Lowering) {
    let mut kernels = lowering.module.kernels();
    kernels.retain(|&kernel| copy_written_parameters(kernel));
    lowering.stock.run_on(&kernels, "sroa");
}

/// Returns whether there was one.
fn copy_written_parameters(kernel: Function) -> bool {
    let mut has_copied = false;
    for (index, parameter) in kernel.parameters().into_iter().enumerate() {
        let ty = kernel.attributes(Slot::Parameter(index)).ty("byval");
        let Some(ty) = ty.filter(|_| !is_only_read(parameter)) else { continue };
        let (builder, extent) = (Builder::at_entry(kernel), Extent::of(kernel, index));
        let copy = builder.alloca(ty, extent.alignment);
        parameter.replace_uses_with(copy);
        builder.memcpy(copy, parameter, extent.size, extent.alignment);
        has_copied = true;
    }
    has_copied
}
