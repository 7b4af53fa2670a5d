//! Asks the driver to inline every helper that names a shared variable. PoCL gives each block its
//! own copy only of what the kernel's body names; in a helper, all blocks would share one.

use hipspv_llvm::{Slot, Space};

use crate::analysis::call_graph;
use crate::analysis::uses::instruction_users;
use crate::lowering::Lowering;

pub fn run(lowering: &Lowering) {
    let variables = lowering.module.variables().into_iter();
    let shared = variables.filter(|variable| variable.space() == Space::LOCAL);
    let users = instruction_users(shared.map(|variable| variable.value()));
    for function in call_graph::with_callers(users.iter().map(|user| user.function())) {
        if !function.is_kernel() {
            let attributes = function.attributes(Slot::Function);
            attributes.remove("noinline");
            attributes.add("alwaysinline");
        }
    }
}
