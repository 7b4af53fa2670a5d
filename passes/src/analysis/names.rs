//! The names under which one pass leaves something in the IR for another.

/// Starts the name of a program's function that could pass for a built-in.
pub const OWN_PREFIX: &str = "own.";
/// Starts the name of a call that stands for a value from the launch.
pub const PLACEHOLDER_PREFIX: &str = "hipspv.hidden.";
/// Lets the block's other threads run.
pub const YIELD: &str = "hipspv.yield";
/// On a kernel until it is described: old index, size and alignment of each packed parameter.
pub const PACKED_METADATA: &str = "hipspv.packed";
pub const SUB_GROUP_SIZE_METADATA: &str = "intel_reqd_sub_group_size";
