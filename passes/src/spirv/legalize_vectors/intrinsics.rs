//! What the intrinsics on vectors mean for their lanes.

use hipspv_llvm::{Builder, Opcode, Value};

use crate::rewrite::integer_intrinsics;

#[rustfmt::skip]
const ELEMENTWISE: &[&str] = &[
    "acos", "arithmetic.fence", "asin", "atan", "atan2", "canonicalize", "ceil", "copysign", "cos",
    "cosh", "exp", "exp10", "exp2", "fabs", "floor", "fma", "fmuladd", "frexp", "is.fpclass",
    "ldexp", "llrint", "llround", "log", "log10", "log2", "lrint", "lround", "maximum",
    "maximumnum", "maxnum", "minimum", "minimumnum", "minnum", "modf", "nearbyint", "pow", "powi",
    "ptrmask", "rint", "round", "roundeven", "sin", "sincos", "sinh", "sqrt", "tan", "tanh", "trunc",
];

const REDUCTION_PREFIX: &str = "llvm.vector.reduce.";

/// Whether each lane of the result is the same intrinsic of that lane of the arguments.
pub fn is_elementwise(name: &str) -> bool {
    integer_intrinsics::is_expanded(name)
        || name.strip_prefix("llvm.").is_some_and(|name| ELEMENTWISE.contains(&name))
}

pub fn is_reduction(name: &str) -> bool {
    name.starts_with(REDUCTION_PREFIX)
}

/// Combines the start value, if any, and the lanes. In order, as `fadd` and `fmul` require.
pub fn reduce(builder: &Builder, name: &str, terms: Vec<Value>) -> Value {
    let step = |total: Value, term| {
        let call = |name: &str| builder.intrinsic(name, total.ty(), &[total, term]);
        let opcode = match &name[REDUCTION_PREFIX.len()..] {
            "add" => Opcode::Add,
            "mul" => Opcode::Mul,
            "and" => Opcode::And,
            "or" => Opcode::Or,
            "xor" => Opcode::Xor,
            "fadd" => Opcode::FAdd,
            "fmul" => Opcode::FMul,
            "fmax" => return call("llvm.maxnum"),
            "fmin" => return call("llvm.minnum"),
            "fmaximum" => return call("llvm.maximum"),
            "fminimum" => return call("llvm.minimum"),
            integer_extreme => return call(&format!("llvm.{integer_extreme}")),
        };
        builder.binary(opcode, total, term)
    };
    terms.into_iter().reduce(step).expect("a vector has a lane")
}
