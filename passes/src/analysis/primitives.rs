//! The warp functions that our headers leave undefined.

use hipspv_abi::symbols::{
    BALLOT_FUNCTION, BALLOT_SYNC_FUNCTION, SHUFFLE_FUNCTION, SHUFFLE_SYNC_FUNCTION,
    SYNC_LANES_FUNCTION,
};
use hipspv_llvm::{Context, Function, Type};

/// Each with its number of parameters.
pub const PRIMITIVES: [(&str, usize); 5] = [
    (SHUFFLE_FUNCTION, 2),
    (SHUFFLE_SYNC_FUNCTION, 3),
    (BALLOT_FUNCTION, 1),
    (BALLOT_SYNC_FUNCTION, 2),
    (SYNC_LANES_FUNCTION, 1),
];

/// The type that `symbol` must have, if it is one of the primitives.
pub fn type_of(types: Context, symbol: &str) -> Option<Type> {
    let &(name, parameters) = PRIMITIVES.iter().find(|(name, _)| *name == symbol)?;
    let result = if name == SYNC_LANES_FUNCTION { types.void() } else { types.int(32) };
    Some(result.function(&vec![types.int(32); parameters]))
}

pub fn is_warp_function(function: Function) -> bool {
    type_of(function.context(), &function.name()) == Some(function.value_type())
}
