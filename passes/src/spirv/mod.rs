//! The passes that make a program legal and fast SPIR-V for OpenCL.

pub mod address_casts;
pub mod atomics;
pub mod clean_up;
pub mod constant_expressions;
pub mod control_flow;
pub mod defrost;
pub mod describe_kernels;
pub mod drop_hints;
pub mod finish;
pub mod half;
pub mod infer_address_spaces;
pub mod intrinsics;
pub mod kernel_parameters;
pub mod legalize_integers;
pub mod legalize_vectors;
pub mod memory_intrinsics;
pub mod opencl_version;
pub mod quirks;
pub mod read_only;
pub mod restrict;
pub mod short_offsets;
pub mod spill_parameters;
pub mod tag_pointers;
pub mod verify;
pub mod warps;
pub mod zero_length_arrays;
