//! The types and constants of `../include`, under their C names. The headers are the one source.

#![allow(nonstandard_style, unsafe_op_in_unsafe_fn, clippy::all)]

include!(concat!(env!("OUT_DIR"), "/types.rs"));

/// Each `cudaError_t` with its name.
pub const CUDA_ERRORS: &[(i32, &std::ffi::CStr)] =
    &include!(concat!(env!("OUT_DIR"), "/cuda_errors.rs"));
