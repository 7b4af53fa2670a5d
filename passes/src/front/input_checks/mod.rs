//! Refuses input that breaks what the later passes assume, so that they need not check it. Clang
//! makes none of it from an ordinary program; hand-written and damaged modules do.

mod conventions;
mod limits;

pub use self::conventions::RESERVED_NAME_REMEDY;
use crate::lowering::Lowering;

pub fn run(lowering: &Lowering) {
    // The other errors print types, which must be of a printable size.
    if limits::check(lowering) {
        conventions::check(lowering);
    }
}
