//! Makes the module whole: only kernels and host-visible variables stay exported, and whatever
//! they do not reach is removed.

use hipspv_llvm::{Global, Linkage};

use crate::front::variables::is_host_visible;
use crate::lowering::Lowering;
use crate::markers::is_marker;

pub fn run(lowering: &Lowering) {
    let module = lowering.module;
    // SPIR-V has neither aliases nor COMDATs, and nothing is left to link against.
    for alias in module.aliases() {
        alias.replace_uses_with(alias.aliasee());
        alias.erase();
    }
    module.drop_comdats();

    let mut exported: Vec<Global> = Vec::new();
    for function in module.definitions() {
        if function.is_kernel() {
            function.set_linkage(Linkage::External);
            exported.push(*function);
        } else if function.linkage() == Linkage::AvailableExternally {
            function.set_linkage(Linkage::Internal);
        }
    }
    for variable in module.variables() {
        if is_host_visible(variable) || is_marker(variable) {
            // Still tells templates and inline variables apart, but is not discarded when unused.
            if variable.linkage() == Linkage::LinkOnceODR {
                variable.set_linkage(Linkage::WeakODR);
            }
            exported.push(*variable);
        } else if !variable.is_declaration() && !variable.name_starts_with("llvm.") {
            // Stock internalisation would spare these.
            if variable.is_externally_initialized()
                || variable.linkage() == Linkage::AvailableExternally
            {
                variable.set_linkage(Linkage::Internal);
            }
        }
    }
    module.internalize(exported);
    lowering.stock.run(module, "globaldce");
}
