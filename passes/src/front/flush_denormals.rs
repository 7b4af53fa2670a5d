//! Makes `float` arithmetic take denormal numbers as zero, and give zero for them, under `-ftz`.
//!
//! ```llvm
//! %s = fadd float %a, %b   ; becomes flush(flush(%a) + flush(%b))
//! ```
//!
//! No driver promises to flush. An x86 processor does it for nothing, but for `double` too, so the
//! CPU tail leaves it to the processor only in a module that has none.

use hipspv_abi::symbols::INIT_VARIABLES;
use hipspv_llvm::{Builder, Function, Instruction, Module, Opcode, Slot, Type, TypeKind, Value};

use crate::Set;
use crate::lowering::Lowering;
use crate::vocabulary::Operation;

/// What Clang makes of `-fdenormal-fp-math-f32`.
const ATTRIBUTE: &str = "denormal-fp-math-f32";
/// On a kernel for which the processor is to flush.
const BY_PROCESSOR: &str = "hipspv-flushing-processor";

const SIGN: u32 = 1 << 31;
const EXPONENT: u32 = 0xff << 23;

fn asks_for_it(function: Function) -> bool {
    let mode = function.attributes(Slot::Function).string(ATTRIBUTE);
    mode.is_some_and(|mode| mode.starts_with("preserve-sign"))
}

pub fn is_in_every_kernel(module: Module) -> bool {
    let mut kernels = module.kernels();
    kernels.retain(|kernel| kernel.name() != INIT_VARIABLES);
    !kernels.is_empty() && kernels.into_iter().all(asks_for_it)
}

pub fn is_by_processor(kernel: Function) -> bool {
    kernel.attributes(Slot::Function).string(BY_PROCESSOR).is_some()
}

pub fn run(lowering: &Lowering) {
    lowering.module.definitions().into_iter().filter(|&it| asks_for_it(it)).for_each(flush_in);
}

pub fn run_for_cpu(lowering: &Lowering) {
    let (module, kernels) = (lowering.module, lowering.module.kernels());
    if !kernels.iter().all(|&kernel| asks_for_it(kernel)) || has_doubles(module) {
        return run(lowering);
    }
    kernels.iter().for_each(|it| it.attributes(Slot::Function).set_string(BY_PROCESSOR, ""));
}

/// One that was a `float` and is only stored, as for `printf`, cannot be denormal.
fn has_doubles(module: Module) -> bool {
    let is_double = |value: &Value| value.ty().scalar().kind() == TypeKind::Double;
    let mut all = module.definitions().into_iter().flat_map(Function::instructions);
    all.any(|it| computes(it) && it.operands().iter().any(is_double))
}

fn computes(instruction: Instruction) -> bool {
    use Opcode::{FAdd, FCmp, FDiv, FMul, FPExt, FPTrunc, FSub};
    const INTRINSICS: [&str; 7] = ["fma", "fmuladd", "sqrt", "minnum", "maxnum", "floor", "ceil"];
    let intrinsic = instruction.intrinsic_name().and_then(|name| name.strip_prefix("llvm."));
    matches!(instruction.opcode(), FAdd | FSub | FMul | FDiv | FCmp | FPExt | FPTrunc)
        || intrinsic.is_some_and(|name| INTRINSICS.contains(&name))
        || Operation::called_by(instruction) == Some(Operation::Math)
}

fn is_float(ty: Type) -> bool {
    ty.scalar().kind() == TypeKind::Float
}

fn flush_in(function: Function) {
    let mut flushed: Set<Value> = Set::default();
    for instruction in function.instructions().filter(|&it| computes(it)).collect::<Vec<_>>() {
        for (index, operand) in instruction.operands().into_iter().enumerate() {
            if is_float(operand.ty()) && !flushed.contains(&operand) {
                instruction.set_operand(index, flush(&Builder::before(instruction), operand));
            }
        }
        if is_float(instruction.ty()) {
            let users = instruction.users();
            let result = flush(&Builder::after(instruction), instruction.value());
            for user in users.into_iter().filter_map(Value::as_instruction) {
                user.replace_operand(instruction.value(), result);
            }
            flushed.insert(result);
        }
    }
}

fn flush(builder: &Builder, number: Value) -> Value {
    let bits = builder.bitcast(number, number.ty().with_scalar(builder.context().int(32)));
    let is_denormal = builder.eq(builder.and(bits, EXPONENT), 0);
    builder.bitcast(builder.select(is_denormal, builder.and(bits, SIGN), bits), number.ty())
}
