//! The HIP runtime API, in three layers. Each uses only those after it.
//!
//! [`api`] holds the exported C functions, which check raw arguments and delegate. [`core`] is
//! HIP's model of devices, streams, memory and launches, and knows no driver. [`backend`] runs the
//! work. Beneath them, [`binary`] reads compiled code, and [`check`] serves `--sanitize`.

mod api;
mod backend;
mod binary;
mod check;
mod core;
mod debugger;
mod error;
mod names;
mod sync;
mod tree;
