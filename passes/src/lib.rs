//! The passes of hipspv. [`table`] lists them in order; [`Pipeline`] runs them.

mod amdgpu;
mod analysis;
mod chipstar;
mod contract;
mod diagnostic;
mod front;
mod lowering;
mod options;
mod pipeline;
mod rewrite;
mod spirv;
pub mod table;

pub use pipeline::Pipeline;

/// Handles hash by address, so only insertion order makes output reproducible.
type Map<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;
type Set<T> = indexmap::IndexSet<T, rustc_hash::FxBuildHasher>;
