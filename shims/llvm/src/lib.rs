//! A safe layer over LLVM's IR. All IR `unsafe`, and all differences between LLVM versions, are
//! here.
//!
//! The handles are untyped, because `inkwell`'s enums panic on kinds that they do not model, image
//! types among them. Every `unsafe` block that has no reason of its own rests on these:
//!
//! - A handle is made only from a non-null pointer that LLVM returned, and a typed handle only
//!   after LLVM confirmed its kind. Methods check any further precondition.
//! - `erase` only unlinks. Memory is freed when the pass ends, so a copied handle never dangles,
//!   and no other value takes its address in a map.
//! - Stock passes and utilities do free at once. Handles to what they may delete must be looked up
//!   again after them; each such method says so.

mod attribute;
mod block;
mod builder;
mod constant;
mod control_flow;
mod debug;
mod edits;
mod ffi;
mod function;
mod global;
mod index;
mod instruction;
mod metadata;
mod module;
pub mod plugin;
mod types;
mod value;
mod vectors;

use llvm_plugin::inkwell::{self, llvm_sys};

pub use attribute::{Attributes, Slot};
pub use block::Block;
pub use builder::{Builder, Operand};
pub use debug::{DebugDetail, Scope};
pub use function::Function;
pub use global::{Alias, Global, Variable};
pub use index::{Kinds, Mentions};
pub use inkwell::module::Linkage;
pub use inkwell::{AtomicOrdering, FloatPredicate, IntPredicate};
pub use instruction::{Call, Instruction, Opcode, Phi};
pub use metadata::{Metadata, MetadataKind, SourcePosition};
pub use module::Module;
pub use types::{Context, Space, Type, TypeKind};
pub use value::{Value, demangle};

/// The major version of the LLVM that the plugin was built for.
pub fn major_version() -> u32 {
    unsafe { ffi::hipspvLlvmMajorVersion() }
}
