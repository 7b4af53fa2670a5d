//! The target description: which features each device has, and how calls are rewritten for it.
//! The records come from the TableGen files in `td/`, whose `Classes.td` explains their fields.

mod device;
mod host;
pub mod ptx;
mod rules;

pub use device::{Choice, Device, FeatureRecord, Processor, Quirk};
pub use rules::{AtomicPattern, Callee, Expression, Pattern, Rule, Term, ValueType};

include!(concat!(env!("OUT_DIR"), "/description.rs"));
pub use host::Host;
