//! The intrinsics that rules cannot express: they take pointers, or an operand chooses the code.

use hipspv_llvm::{Builder, Call, Module, Opcode, TypeKind, Value};

use crate::analysis::call_graph::calls_to_declarations;

pub fn expand(builder: &Builder, name: &str, call: Call) -> Option<Value> {
    let operand = |index| call.operand(index);
    Some(match name {
        "llvm.is.fpclass" => is_in_classes(builder, operand(0), operand(1).as_u64()?)?,
        // The size is unknown: zero is the lower bound, and all ones the upper.
        "llvm.objectsize" => call.ty().const_int(if operand(1).is_zero() { -1 } else { 0 }),
        // An offset keeps the pointer's origin, which a round trip through an integer would hide.
        "llvm.ptrmask" if operand(1).ty().int_width() == Some(64) => {
            let address = builder.address_of(operand(0));
            builder.offset(operand(0), builder.sub(builder.and(address, operand(1)), address))
        }
        _ => return None,
    })
}

/// Tests the bits, so that a device which flushes subnormal numbers still tells them from zero.
fn is_in_classes(builder: &Builder, number: Value, classes: u64) -> Option<Value> {
    let (width, fraction) = match number.ty().scalar().kind() {
        TypeKind::Half => (16, 10),
        TypeKind::Float => (32, 23),
        TypeKind::Double => (64, 52),
        _ => return None,
    };
    let bits = builder.bitcast(number, number.ty().with_scalar(builder.context().int(width)));
    let (sign, normal) = (1_u64 << (width - 1), 1_u64 << fraction);
    let (infinity, magnitude) = (sign - normal, builder.and(bits, sign - 1));
    let quiet = infinity + normal / 2;
    // A range of magnitudes, and the bits of `classes` that choose it if positive and if negative.
    let ranges = [
        (0..1, 6, 5),
        (1..normal, 7, 4),
        (normal..infinity, 8, 3),
        (infinity..infinity + 1, 9, 2),
        (infinity + 1..quiet, 0, 0),
        (quiet..sign, 1, 1),
    ];
    let tests = ranges.into_iter().filter_map(|(range, positive, negative)| {
        let (tested, start) = match (classes >> positive & 1, classes >> negative & 1) {
            (1, 1) => (magnitude, range.start),
            (1, _) => (bits, range.start),
            (_, 1) => (bits, sign + range.start),
            _ => return None,
        };
        Some(builder.ult(builder.sub(tested, start), range.end - range.start))
    });
    let never = number.ty().with_scalar(builder.context().int(1)).zero();
    Some(tests.reduce(|any, test| builder.or(any, test)).unwrap_or(never))
}

/// NVIDIA's Vulkan driver counts the bits of the whole register that holds a narrow number, even once
/// that has been extended. Here the others are shifted out.
pub fn widen_bit_counts(module: Module) {
    for call in calls_to_declarations(module, |it| it.starts_with("llvm.ctpop.i")) {
        let number = call.operand(0);
        let narrow =
            if number.operator() == Some(Opcode::ZExt) { number.operand(0) } else { number };
        let Some(bits @ (8 | 16)) = narrow.ty().int_width() else { continue };
        let (builder, word) = (Builder::before(*call), module.context().int(32));
        let top = builder.shl(builder.resize(narrow, word), 32 - bits);
        call.replace_with(builder.resize(builder.intrinsic("llvm.ctpop", word, &[top]), call.ty()));
    }
}
