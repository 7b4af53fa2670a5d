//! Binds the mathematical functions that are still calls.
//!
//! SLEEF has most of them, for each vector width. The runtime loads it only for a module that
//! [imports](IMPORT_PREFIX) from it. The C library has the rest, and what lies beyond SLEEF's range.

use hipspv_abi::native::{IMPORT_PREFIX, Level};
use hipspv_llvm::{Builder, FloatPredicate, Function, Opcode, Slot, Space, Type, TypeKind, Value};

use super::instruction_sets::{level_of, set_level};
use crate::lowering::Lowering;
use crate::rewrite::symbols::{declare, helper};
use crate::vocabulary::math_name;

/// Starts the name of a declaration from the C library, until the program's own names are gone.
pub const C_PREFIX: &str = "hipspv.c.";

const ANY: [f64; 2] = [f64::INFINITY; 2];
/// Each with SLEEF's bound on its error, and the largest `float` and `double` that it takes.
#[rustfmt::skip]
const SLEEF: &[(&str, &str, [f64; 2])] = &[
    ("acos", "u10", ANY), ("asin", "u10", ANY), ("atan", "u10", ANY), ("atan2", "u10", ANY),
    ("atanh", "u10", ANY), ("cbrt", "u10", ANY), ("cos", "u10", ANY), ("erf", "u10", ANY),
    ("erfc", "u15", ANY), ("exp", "u10", ANY), ("exp10", "u10", ANY), ("exp2", "u10", ANY),
    ("expm1", "u10", ANY), ("hypot", "u05", ANY), ("log", "u10", ANY), ("log10", "u10", ANY),
    ("log2", "u10", ANY), ("pow", "u10", ANY), ("sin", "u10", ANY), ("tan", "u10", ANY),
    ("acosh", "u10", [1e19, 1e154]), ("asinh", "u10", [1e19, 1e154]),
    ("cosh", "u10", [88.0, 709.0]), ("sinh", "u10", [88.0, 709.0]),
    ("log1p", "u10", [1e38, 1e307]), ("lgamma", "u10", [1e30, 1e300]),
    ("tgamma", "u10", [30.0, 170.0]),
];

pub fn run(lowering: &Lowering) {
    for operation in lowering.module.declarations() {
        let Some((name, _)) = math_name(operation) else { continue };
        for call in operation.call_sites() {
            call.set_callee(definition(&name, operation, level_of(call.function())));
        }
        operation.erase();
    }
}

fn definition(name: &str, operation: Function, level: Level) -> Function {
    let (module, ty) = (operation.module(), operation.value_type());
    let symbol = format!("hipspv.{}.{}", operation.name(), level as u32);
    helper(module, &symbol, ty, |builder, arguments| {
        set_level(builder.function(), level);
        // Calls to it may have been moved as if it had none, and `errno` is the worker's own.
        builder.function().attributes(Slot::Function).add("noinline");
        let from_c = || [in_each_lane(builder, name, ty.return_type(), arguments)];
        let Some(&(_, error, limits)) = SLEEF.iter().find(|it| it.0 == name) else {
            builder.ret(Some(from_c()[0]));
            return;
        };
        let x = arguments[0];
        let is_double = x.ty().scalar().kind() == TypeKind::Double;
        let (sleef_name, step) = sleef_name(name, error, x.ty(), level);
        let callee = import(builder, &sleef_name);
        let mut suits = builder.ne(builder.address_of(callee), 0);
        let limit = limits[usize::from(is_double)];
        if limit.is_finite() {
            let size = builder.intrinsic("llvm.fabs", x.ty(), &[x]);
            let is_past = builder.fcmp(FloatPredicate::OGT, size, x.ty().const_float(limit));
            let past = builder.bitcast(is_past, x.context().int(x.ty().lanes().unwrap_or(1)));
            suits = builder.and(suits, builder.eq(past, 0));
        }
        let [result] =
            builder.if_else(suits, || [in_steps(builder, callee, step, arguments)], from_c);
        builder.ret(Some(result));
    })
}

/// With the lanes that it takes at once.
fn sleef_name(name: &str, error: &str, ty: Type, level: Level) -> (String, u32) {
    let is_double = ty.scalar().kind() == TypeKind::Double;
    if ty.lanes().is_none() {
        return (format!("Sleef_{name}{}_{error}", if is_double { "" } else { "f" }), 1);
    }
    let (bits, extension) = match level {
        Level::Avx512 => (512, "avx512f"),
        Level::Avx2 => (256, "avx2"),
        // Only AArch64 has vector forms there.
        Level::Baseline => (128, "advsimd"),
    };
    let (letter, lanes) = if is_double { ('d', bits / 64) } else { ('f', bits / 32) };
    (format!("Sleef_{name}{letter}{lanes}_{error}{extension}"), lanes)
}

pub fn import(builder: &Builder, name: &str) -> Value {
    let (module, pointer) = (builder.module(), builder.context().pointer(Space::PRIVATE));
    let symbol = format!("{IMPORT_PREFIX}{name}");
    let slot = module.variable(&symbol).unwrap_or_else(|| {
        let slot = module.add_variable(&symbol, pointer, Space::PRIVATE);
        slot.set_initializer(pointer.zero());
        slot
    });
    builder.load(pointer, slot.value(), 8)
}

fn in_steps(builder: &Builder, callee: Value, step: u32, arguments: &[Value]) -> Value {
    let Some(lanes) = arguments[0].ty().lanes() else {
        return builder.call_pointer(arguments[0].ty(), callee, arguments).value();
    };
    let part = |first: u32| {
        let chosen: Vec<u32> = (first..first + step).collect();
        let parts: Vec<Value> =
            arguments.iter().map(|&it| builder.shuffle(it, it, &chosen)).collect();
        builder.call_pointer(parts[0].ty(), callee, &parts).value()
    };
    let parts: Vec<Value> = (0..lanes).step_by(step as usize).map(part).collect();
    super::vectorize::concatenate(builder, &parts)
}

fn in_each_lane(builder: &Builder, name: &str, result: Type, arguments: &[Value]) -> Value {
    let Some(lanes) = result.lanes() else { return from_c_library(builder, name, arguments) };
    let types = builder.context();
    let step = |[lane, all]: [Value; 2]| {
        let own: Vec<Value> =
            arguments.iter().map(|&it| builder.extract_element(it, lane)).collect();
        [
            builder.add(lane, 1),
            builder.insert_element(all, from_c_library(builder, name, &own), lane),
        ]
    };
    builder.while_loop([types.i32(0), result.zero()], |[lane, _]| builder.ult(lane, lanes), step)[1]
}

/// In `double`, unless the result is exact in either type.
fn from_c_library(builder: &Builder, name: &str, arguments: &[Value]) -> Value {
    let (ty, double) = (arguments[0].ty(), builder.context().double());
    let is_exact = !SLEEF.iter().any(|it| it.0 == name);
    let (used, suffix) = if is_exact && ty != double { (ty, "f") } else { (double, "") };
    let widen =
        |&it: &Value| if it.ty() == ty { builder.cast(Opcode::FPExt, it, used) } else { it };
    let arguments: Vec<Value> = arguments.iter().map(widen).collect();
    let signature = used.function(&arguments.iter().map(|it| it.ty()).collect::<Vec<_>>());
    let callee = declare(builder.module(), &format!("{C_PREFIX}{name}{suffix}"), signature);
    builder.cast(Opcode::FPTrunc, builder.call(callee, &arguments).value(), ty)
}
