//! Edits that several passes make.

pub mod calls;
pub mod globals;
pub mod hidden;
pub mod integer_intrinsics;
pub mod signature;
pub mod symbols;
