//! The names under which one pass leaves something in the IR for another.

/// Starts the name of a program's function that could pass for a built-in.
pub const OWN_PREFIX: &str = "own.";
/// Starts the name of a call that stands for a value from the launch.
pub const PLACEHOLDER_PREFIX: &str = "hipspv.hidden.";
/// On a kernel until it is described: old index, size and alignment of each packed parameter.
pub const PACKED_METADATA: &str = "hipspv.packed";

/// Whether `function` is one of the device library's own, such as the heap's. They are right in any
/// order of the threads, and never wait for one.
pub fn is_library_function(function: hipspv_llvm::Function) -> bool {
    function.name_starts_with("__hipspv_")
}

/// On each form that a kernel has for a CPU: the kernel's symbol.
pub const KERNEL_ATTRIBUTE: &str = "hipspv-kernel";

pub fn kernel_of_form(function: hipspv_llvm::Function) -> Option<String> {
    function.attributes(hipspv_llvm::Slot::Function).string(KERNEL_ATTRIBUTE)
}
