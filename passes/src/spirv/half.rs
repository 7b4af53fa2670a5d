//! Computes `half` in `float`, on devices without the feature `fp16`.
//!
//! ```llvm
//! %s = fadd half %a, %b   ; becomes fptrunc (fadd (fpext %a), (fpext %b))
//! ```
//!
//! `float` has more than twice the digits, so rounding twice gives what rounding once would. Values
//! are still moved as `half`, and converted to and from `float` one at a time: drivers turn the
//! conversion of a vector into a built-in, which PoCL lacks for `half`.

use hipspv_abi::symbols::HALF_FMA;
use hipspv_llvm::FloatPredicate::{OGT, ONE};
use hipspv_llvm::{Builder, Function, Instruction, Kinds, Linkage, Opcode, Type, TypeKind, Value};
use hipspv_target::Feature;

use crate::lowering::Lowering;
use crate::rewrite::aggregates::from_members;
use crate::rewrite::calls::{self, field, lane_by_lane, lane_type};
use crate::rewrite::symbols::{declare, helper};
use crate::vocabulary::opencl::{is_builtin, unqualified_name};

pub fn run(lowering: &Lowering) {
    if lowering.options.device.has(Feature::Fp16) {
        return;
    }
    let mut work = lowering.module.find(Kinds::HALF);
    work.retain(|&instruction| computes_in_half(instruction));
    for instruction in work {
        let builder = &Builder::before(instruction);
        let operands = match instruction.as_call() {
            Some(call) => call.arguments(),
            None => instruction.operands().to_vec(),
        };
        let scalar = |lane: &[Value]| match instruction.intrinsic_name() {
            Some("llvm.fma") if lowering.options.device.has(Feature::DirectForms) => {
                builder.call(replaceable_fma(lowering, instruction), lane).value()
            }
            _ => compute(lowering, builder, instruction, lane),
        };
        calls::replace(instruction, lane_by_lane(builder, instruction.ty(), &operands, scalar));
    }
}

/// A function that the runtime knows by its name, and replaces by a device's instruction.
fn replaceable_fma(lowering: &Lowering, original: Instruction) -> Function {
    let half = lowering.types.half();
    let function = helper(lowering.module, HALF_FMA, half.function(&[half; 3]), |builder, lane| {
        builder.ret(Some(compute(lowering, builder, original, lane)));
    });
    function.set_linkage(Linkage::External);
    function
}

pub fn is_half(ty: Type) -> bool {
    ty.scalar().kind() == TypeKind::Half
}

fn computes_in_half(instruction: Instruction) -> bool {
    use Opcode::*;
    let takes_half = || instruction.operand_count() > 0 && is_half(instruction.operand(0).ty());
    let is_float = |ty: Type| ty.kind() == TypeKind::Float;
    match instruction.opcode() {
        FNeg | FAdd | FSub | FMul | FDiv | FRem | FCmp | FPToSI | FPToUI => takes_half(),
        SIToFP | UIToFP => is_half(instruction.ty()),
        FPExt => takes_half() && !is_float(instruction.ty()),
        FPTrunc => is_half(instruction.ty()) && !is_float(instruction.operand(0).ty()),
        Call if takes_half() => {
            instruction.as_call().and_then(|call| call.called_function()).is_some_and(can_widen)
        }
        _ => false,
    }
}

/// Whether the function's overload for `float` gives its meaning for `half` too.
fn can_widen(callee: Function) -> bool {
    if let Some(name) = callee.intrinsic_name() {
        return name != "llvm.is.fpclass" && !name.starts_with("llvm.experimental.");
    }
    const DEPEND_ON_THE_FORMAT: [&str; 6] =
        ["nextafter", "isnormal", "select", "bitselect", "convert_", "__spirv_"];
    let symbol = callee.name();
    let is_plain = |ty: &Type| ty.lanes().is_none() && ty.space().is_none();
    callee.is_declaration()
        && is_builtin(&symbol)
        && callee.value_type().parameter_types().iter().all(is_plain)
        && unqualified_name(&symbol)
            .is_some_and(|name| !DEPEND_ON_THE_FORMAT.iter().any(|start| name.starts_with(start)))
}

/// One lane of `original`.
fn compute(lowering: &Lowering, builder: &Builder, original: Instruction, lane: &[Value]) -> Value {
    let callee = original.as_call().and_then(|call| call.called_function());
    let intrinsic = original.intrinsic_name();
    // The sum of an exact product needs more digits than any single operation.
    let is_fused = intrinsic == Some("llvm.fma") && lowering.options.device.has(Feature::Fp64);
    let wide = if is_fused { lowering.types.double() } else { lowering.types.float() };
    let widen = |&value: &Value| {
        let extend = |value, to| builder.cast(Opcode::FPExt, value, to);
        if is_half(value.ty()) {
            extend(extend(value, lowering.types.float()), wide)
        } else {
            value
        }
    };
    let operands: Vec<Value> = lane.iter().map(widen).collect();
    let result = lane_type(original.ty());
    let widened = |ty| if is_half(ty) { wide } else { ty };
    let wide_result = match result.fields().into_iter().map(widened).collect::<Vec<_>>() {
        fields if fields.is_empty() => widened(result),
        fields => lowering.types.structure(&fields, false),
    };

    let value = match (original.opcode(), intrinsic, callee) {
        (_, Some(name), _) => builder.intrinsic(name, wide_result, &operands),
        (_, _, Some(builtin)) => {
            let types: Vec<Type> = operands.iter().map(|operand| operand.ty()).collect();
            let symbol = builtin.name().replace("Dh", "f");
            let overload = declare(lowering.module, &symbol, wide_result.function(&types));
            overload.copy_attributes(builtin, &[]);
            builder.call(overload, &operands).value()
        }
        (Opcode::FNeg, ..) => builder.fneg(operands[0]),
        (Opcode::FCmp, ..) => builder.fcmp(original.float_predicate(), operands[0], operands[1]),
        (Opcode::FPTrunc, ..) => operands[0],
        (opcode, ..) if opcode.is_cast() => builder.cast(opcode, operands[0], wide_result),
        (opcode, ..) => builder.binary(opcode, operands[0], operands[1]),
    };
    let narrowed = |value, ty| if is_half(ty) { round_to_half(builder, value) } else { value };
    if !result.is_aggregate() {
        return narrowed(value, result);
    }
    let fields = (0..).zip(result.fields());
    let fields: Vec<Value> =
        fields.map(|(index, ty)| narrowed(field(builder, value, index), ty)).collect();
    from_members(builder, result, &fields)
}

fn round_to_half(builder: &Builder, value: Value) -> Value {
    let types = builder.context();
    let mut single = builder.cast(Opcode::FPTrunc, value, types.float());
    if single != value {
        // Rounds to the odd neighbour, which is never a tie for the second rounding.
        let back = builder.cast(Opcode::FPExt, single, value.ty());
        let size = |value: Value| builder.intrinsic("llvm.fabs", value.ty(), &[value]);
        let one_if = |condition| builder.resize(condition, types.int(32));
        let grew = one_if(builder.fcmp(OGT, size(back), size(value)));
        let towards_zero = builder.sub(builder.bitcast(single, types.int(32)), grew);
        let odd = builder.or(towards_zero, one_if(builder.fcmp(ONE, back, value)));
        single = builder.bitcast(odd, types.float());
    }
    builder.cast(Opcode::FPTrunc, single, types.half())
}
