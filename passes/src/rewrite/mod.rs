//! Edits that several passes make.

pub mod aggregates;
pub mod bits;
pub mod calls;
pub mod freezes;
pub mod globals;
pub mod hidden;
pub mod integer_intrinsics;
pub mod lanes;
pub mod library;
pub mod loops;
pub mod signature;
pub mod split;
pub mod symbols;
pub mod threads;
