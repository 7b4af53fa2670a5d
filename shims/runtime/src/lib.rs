//! The HIP runtime API on OpenCL.
//!
//! [`api`] holds the exported C functions, which check raw arguments and delegate. [`binary`] reads
//! compiled code without a driver. [`opencl`] alone talks to the driver. The rest is HIP's model:
//! devices, streams, memory, modules and launches.

mod abort;
mod allocations;
mod api;
mod architecture;
mod array;
mod binary;
mod capture;
mod device;
mod error;
mod event;
mod exit;
mod failure;
mod features;
mod fork;
mod geometry;
mod graph;
mod handles;
mod heap;
mod hidden;
mod kernel;
mod libraries;
mod marker;
mod memory;
mod module;
mod opencl;
mod pool;
mod printf;
mod program_cache;
mod registry;
mod rtc;
mod runtime;
mod sequence;
mod shape;
mod shared_memory;
mod slabs;
mod stacks;
mod staging;
mod stream;
mod sync;
mod texel;
mod texture;
mod texture_images;
mod thread_stream;
mod transfer;
mod tree;
mod variables;
