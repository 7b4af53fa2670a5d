//! The passes that build CUDA's barriers and warps from what OpenCL has.

pub mod matches;
pub mod sub_group_barrier;
pub mod sub_group_size;
pub mod synchronization;
pub mod warp_functions;
