//! Makes `fmin` and `fmax` put -0 before +0, as NVIDIA's instructions do. Other devices and LLVM may
//! give either of two zeros.

use hipspv_llvm::{Builder, Call, FloatPredicate, Function, Value};

use crate::lowering::Lowering;
use crate::vocabulary::math_name;

#[derive(Clone, Copy, PartialEq)]
enum Extreme {
    Least,
    Greatest,
}

pub fn run(lowering: &Lowering) {
    for function in lowering.module.declarations() {
        if let Some(extreme) = extreme_of(function) {
            function.call_sites().into_iter().for_each(|call| order_zeros(call, extreme));
        }
    }
}

fn extreme_of(function: Function) -> Option<Extreme> {
    let (math, ty) = (math_name(function), function.return_type());
    let extreme = match function.intrinsic_name().or(math.as_ref().map(|it| it.0.as_str()))? {
        "llvm.minnum" | "fmin" => Extreme::Least,
        "llvm.maxnum" | "fmax" => Extreme::Greatest,
        _ => return None,
    };
    (ty.scalar().is_floating() && function.value_type() == ty.function(&[ty, ty]))
        .then_some(extreme)
}

fn order_zeros(call: Call, extreme: Extreme) {
    let (mut x, mut y) = (call.operand(0), call.operand(1));
    if x.as_f64().is_some() {
        (x, y) = (y, x);
    }
    let builder = Builder::before(*call);
    let result = match y.as_f64() {
        Some(bound) if bound != 0.0 => return,
        Some(zero) => against_zero(&builder, x, y, zero.is_sign_negative(), extreme),
        None => {
            let types = builder.context();
            let width = builder.module().bit_size_of(x.ty().scalar()) as u32;
            let [a, b] = [x, y].map(|it| builder.bitcast(it, x.ty().with_scalar(types.int(width))));
            // Equal numbers differ at most in their sign.
            let tie = if extreme == Extreme::Least { builder.or(a, b) } else { builder.and(a, b) };
            let (tie, other) = (builder.bitcast(tie, x.ty()), builder.duplicate(*call).value());
            builder.select(builder.fcmp(FloatPredicate::OEQ, x, y), tie, other)
        }
    };
    call.replace_with(result);
}

/// A ReLU needs no more than one comparison.
fn against_zero(
    builder: &Builder,
    x: Value,
    zero: Value,
    is_negative: bool,
    extreme: Extreme,
) -> Value {
    let x_wins = match (extreme, is_negative) {
        (Extreme::Least, false) => FloatPredicate::OLE,
        (Extreme::Least, true) => FloatPredicate::OLT,
        (Extreme::Greatest, false) => FloatPredicate::OGT,
        (Extreme::Greatest, true) => FloatPredicate::OGE,
    };
    builder.select(builder.fcmp(x_wins, x, zero), x, zero)
}
