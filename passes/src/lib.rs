//! The passes of hipspv. [`table`] lists them in order; [`Pipeline`] runs them.

mod analysis;
mod contract;
mod diagnostic;
mod lower;
mod lowering;
mod options;
mod pipeline;
mod rewrite;
pub mod table;

pub use pipeline::Pipeline;

/// Handles hash by address, so only insertion order makes output reproducible.
type Map<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;
type Set<T> = indexmap::IndexSet<T, rustc_hash::FxBuildHasher>;
