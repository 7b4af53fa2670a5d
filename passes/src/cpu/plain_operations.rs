//! Turns the operations that a CPU needs no library for into ordinary code.

use hipspv_abi::native::LINES;
use hipspv_llvm::{
    Builder, Call, DebugDetail, FloatPredicate, Function, Opcode, Type, TypeKind, Value,
};

use crate::diagnostic::quoted;
use crate::lowering::Lowering;
use crate::rewrite::library;
use crate::rewrite::symbols::add_word_annotation;
use crate::vocabulary::{FAST_PREFIX, Operation, math_name};

pub fn run(lowering: &Lowering) {
    let module = lowering.module;
    if module.debug_detail() != DebugDetail::None {
        add_word_annotation(lowering, LINES, &[0]);
    } else if !lowering.wants_remarks() {
        module.strip_debug_info();
    }
    for function in module.declarations().into_iter().filter(|it| it.has_uses()) {
        let operation = Operation::in_own_spelling(function);
        if operation != Operation::of(function) {
            let problem = format!("{} exists only in SPIR-V", quoted(function));
            lowering.error(function, problem, "compile its source again with this release");
        } else if operation == Some(Operation::Fence) {
            function.call_sites().into_iter().for_each(fence);
        } else if math_name(function).is_some_and(|(name, _)| name.starts_with(FAST_PREFIX)) {
            for call in function.call_sites() {
                call.arguments().last().inspect(|&&otherwise| call.replace_with(otherwise));
            }
        } else if let Some(is_signed) = saturating_cast(function) {
            for call in function.call_sites() {
                let builder = Builder::before(*call);
                call.replace_with(saturate(&builder, call.operand(0), call.ty(), is_signed));
            }
        }
    }
    library::MATH.link(module);
    lowering.stock.run(module, "always-inline");
}

/// One thread of the host runs all of a block, so a fence for the block holds only the compiler.
fn fence(call: Call) {
    let builder = Builder::before(*call);
    if call.operand(0).is_zero() {
        builder.signal_fence()
    } else {
        builder.fence()
    }
    call.erase();
}

/// Whether it gives a signed number, if it is such a cast. LLVM's own have no vector form on x86.
fn saturating_cast(function: Function) -> Option<bool> {
    let is_word = matches!(function.return_type().int_width(), Some(32 | 64));
    let name = math_name(function).map(|(name, _)| name);
    match function.intrinsic_name().or(name.as_deref()).filter(|_| is_word)? {
        "llvm.fptosi.sat" | "to_int_sat" | "to_long_sat" => Some(true),
        "llvm.fptoui.sat" | "to_uint_sat" | "to_ulong_sat" => Some(false),
        _ => None,
    }
}

fn saturate(builder: &Builder, mut number: Value, to: Type, is_signed: bool) -> Value {
    if matches!(number.ty().kind(), TypeKind::Half | TypeKind::BFloat) {
        number = builder.cast(Opcode::FPExt, number, number.context().float());
    }
    let end = 1_i128 << (to.int_width().expect("it is a word") - u32::from(is_signed));
    let is = |predicate, bound: i128| {
        builder.fcmp(predicate, number, number.ty().const_float(bound as f64))
    };
    let opcode = if is_signed { Opcode::FPToSI } else { Opcode::FPToUI };
    let least = if is_signed { -end } else { 0 };
    let mut result = builder.cast(opcode, number, to);
    result = builder.select(is(FloatPredicate::OGT, least), result, to.const_int(least));
    result = builder.select(is(FloatPredicate::OGE, end), to.const_int(end - 1), result);
    if is_signed { builder.select(is(FloatPredicate::ORD, 0), result, 0) } else { result }
}
