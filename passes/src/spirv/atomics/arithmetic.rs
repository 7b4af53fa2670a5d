//! What each `atomicrmw` operation stores.

use hipspv_llvm::{Builder, Value};

pub fn apply(builder: &Builder, operation: &str, old: Value, operand: Value) -> Value {
    let intrinsic = |name| builder.intrinsic(name, old.ty(), &[old, operand]);
    match operation {
        "xchg" => operand,
        "add" => builder.add(old, operand),
        "sub" => builder.sub(old, operand),
        "and" => builder.and(old, operand),
        "nand" => builder.not(builder.and(old, operand)),
        "or" => builder.or(old, operand),
        "xor" => builder.xor(old, operand),
        "max" => intrinsic("llvm.smax"),
        "min" => intrinsic("llvm.smin"),
        "umax" => intrinsic("llvm.umax"),
        "umin" => intrinsic("llvm.umin"),
        "usub_sat" => intrinsic("llvm.usub.sat"),
        "usub_cond" => builder.select(builder.ult(old, operand), old, builder.sub(old, operand)),
        "uinc_wrap" => builder.select(builder.ult(old, operand), builder.add(old, 1), 0),
        "udec_wrap" => {
            let wraps = builder.or(builder.eq(old, 0), builder.ult(operand, old));
            builder.select(wraps, operand, builder.sub(old, 1))
        }
        "fadd" => builder.fadd(old, operand),
        "fsub" => builder.fsub(old, operand),
        "fmax" => intrinsic("llvm.maxnum"),
        "fmin" => intrinsic("llvm.minnum"),
        "fmaximum" => intrinsic("llvm.maximum"),
        "fminimum" => intrinsic("llvm.minimum"),
        _ => panic!("LLVM 19 to 22 have no atomicrmw {operation}"),
    }
}
