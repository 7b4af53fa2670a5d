//! The passes of hipspv. [`table`] lists them in order; [`Pipeline`] runs them.

mod amdgpu;
mod analysis;
mod chipstar;
mod cpu;
mod diagnostic;
mod front;
mod lowering;
mod markers;
mod options;
mod own_contract;
mod pipeline;
mod rewrite;
mod spirv;
pub mod table;
mod vocabulary;

pub use pipeline::Pipeline;

/// Handles hash by address, so only insertion order makes output reproducible.
type Map<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;
type Set<T> = indexmap::IndexSet<T, rustc_hash::FxBuildHasher>;
