//! Questions about a module that several passes ask. Nothing here changes IR.

pub mod call_graph;
pub mod control_flow;
pub mod divergence;
pub mod indirect_access;
pub mod induction;
pub mod literals;
pub mod loops;
pub mod names;
pub mod parameters;
pub mod regions;
pub mod uses;
pub mod worklist;
