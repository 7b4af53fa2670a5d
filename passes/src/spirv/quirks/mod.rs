//! The passes that work round the faults of one OpenCL driver or one SPIR-V producer.

pub mod inline_shared_users;
pub mod intel_loops;
pub mod intel_negations;
pub mod merge_indices;
mod pocl;
pub mod pocl_barriers;
pub mod pocl_indices;
pub mod producer_faults;
pub mod tile_addresses;
