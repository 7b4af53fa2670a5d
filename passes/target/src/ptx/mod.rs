//! Inline PTX: its [syntax](parse), and the instructions that `td/ptx` describes.

mod matching;
mod syntax;

pub use matching::{Form, Slot, find, special_register};
pub use syntax::{Argument, Statement, Value, parse};

/// HIP source with a function for each [`Form`]: `void (u64 *slots, char *, char *, int words...)`.
/// It reads and writes each operand, or each element of one, as the low bits of the next slot.
pub const LIBRARY_SOURCE: &str = include_str!(concat!(env!("OUT_DIR"), "/ptx.hip"));
pub const PASSED_ADDRESSES: usize = 2;
pub const PASSED_WORDS: usize = 4;

/// `td/ptx/Classes.td` explains these three.
pub struct Instruction {
    pub number: usize,
    pub name: &'static str,
    pub modifiers: &'static [Modifier],
    pub types: &'static str,
    pub operands: &'static [Operand],
}

pub struct Modifier {
    pub words: &'static str,
    pub is_required: bool,
    pub is_passed: bool,
}

pub struct Operand {
    pub name: &'static str,
    pub role: Role,
    pub ty: &'static str,
    pub count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    In,
    Out,
    Also,
    Address,
    CarryIn,
    CarryOut,
}

include!(concat!(env!("OUT_DIR"), "/ptx.rs"));
