//! The types and constants of `../include`, under their C names. The headers are the one source.

#![allow(nonstandard_style, unsafe_op_in_unsafe_fn, clippy::all)]

include!(concat!(env!("OUT_DIR"), "/types.rs"));
