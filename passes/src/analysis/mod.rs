//! Questions about a module that several passes ask. Nothing here changes IR.

pub mod builtins;
pub mod call_graph;
pub mod control_flow;
pub mod divergence;
pub mod indirect_access;
pub mod induction;
pub mod literals;
pub mod loops;
pub mod regions;
pub mod worklist;
