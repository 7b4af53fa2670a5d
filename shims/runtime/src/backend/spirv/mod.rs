//! What the back ends that hand SPIR-V to a driver have in common.
//!
//! A module is built for any device. When a kernel is first used, it is copied into a module of its
//! own, which is then fitted to what this device has.

mod abilities;
mod atomics;
mod capabilities;
mod constant_addresses;
mod emulation;
mod half;
mod llvmpipe;
mod needs;
mod null_pointers;
mod part;
mod program;
mod source;
mod stacks;
mod variables;
mod volatile;

pub use abilities::{Abilities, Faults, is_hidden};
pub use program::{Built, Compiler, Program, refusal};
