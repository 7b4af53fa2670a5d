//! Brings a function's cycles into the form of loops.

use hipspv_llvm::Function;

use crate::analysis::loops::Loops;
use crate::lowering::Lowering;

/// Gives each cycle of `function` a single way in, if it has several.
pub fn reducible_loops(lowering: &Lowering, function: Function) -> Loops {
    let loops = Loops::of(function);
    if loops.is_reducible {
        return loops;
    }
    lowering.stock.run_on(&[function], "lower-switch,fix-irreducible");
    Loops::of(function)
}
