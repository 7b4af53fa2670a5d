//! The passes that make a program fast code for the host's processor.

pub mod block_state;
pub mod check_calls;
pub mod cpu_queries;
pub mod debug_lines;
pub mod entries;
pub mod flatten;
mod forms;
pub mod instruction_sets;
pub mod math_libraries;
pub mod native_module;
mod order;
pub mod pack_arguments;
pub mod plain_operations;
pub mod thread_stops;
pub mod vectorize;
