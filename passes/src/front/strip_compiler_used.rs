//! Removes what only the host toolchain needed. The `used` lists would keep dead code alive, and
//! the SPIR-V producers refuse their linkage.

use crate::lowering::Lowering;

const PREFIXES: [&str; 6] = [
    "llvm.used",
    "llvm.compiler.used",
    "llvm.global.annotations",
    "__clang_gpu_used_external",
    "__hip_cuid",
    "__hip_fatbin",
];

pub fn run(lowering: &Lowering) {
    for variable in lowering.module.variables() {
        if PREFIXES.iter().any(|prefix| variable.name_starts_with(prefix)) {
            variable.erase();
        }
    }
}
