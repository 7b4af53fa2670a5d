//! What compiler and runtime must agree on: symbol names and record layouts.
//!
//! Compiled programs outlive the compiler that made them. Add to what is here, and never change
//! the meaning of a name or number.

pub mod check;
pub mod chipstar;
pub mod descriptor;
pub mod launches;
pub mod native;
pub mod printf;
pub mod stacks;
pub mod symbols;
pub mod text_image;
pub mod texture;
