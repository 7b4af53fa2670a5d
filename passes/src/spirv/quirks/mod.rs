//! The passes that work round the faults of one OpenCL driver or one SPIR-V producer.
//! The table runs each of the first kind only for a device whose description has its quirk.

pub mod inline_shared_users;
pub mod intel_loops;
pub mod intel_negations;
pub mod machines;
pub mod merge_indices;
mod pocl;
pub mod pocl_barriers;
pub mod pocl_indices;
pub mod pocl_switches;
pub mod producer_faults;
pub(super) mod specialization;
pub mod tile_addresses;
