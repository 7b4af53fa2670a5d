//! Checks the module against the target description, so that a producer or a driver never
//! meets what it cannot take. LLVM's own rules are left to its verifier, which `opt` runs.

mod types;

use hipspv_llvm::{Call, Function, Instruction, Kinds, Opcode, Space, demangle};
use hipspv_target::{Callee, Feature};

use crate::diagnostic::quoted;
use crate::front::input_checks;
use crate::lowering::Lowering;
use crate::rewrite::symbols::MISTYPED;
use crate::spirv::address_casts::can_be_generic;
use crate::spirv::half::is_half;
use crate::spirv::intrinsics;
use crate::spirv::warps::sub_group_size;
use crate::vocabulary::opencl::unqualified_name;

/// For what an earlier pass should have removed.
const UNLOWERED: &str = "run all of hip-post-link-passes; if you did, please report this";

pub fn run(lowering: &Lowering) {
    let module = lowering.module;
    types::check(lowering);
    let never_legal = Opcode::Freeze | Opcode::VAArg | Opcode::Other | Kinds::FUNCTION_ADDRESS;
    let suspects = Kinds::ATOMIC | Kinds::DYNAMIC_ALLOCA | Kinds::IRREGULAR_CALL;
    for instruction in module.find(never_legal | suspects | Opcode::AddrSpaceCast | Opcode::Store) {
        check_instruction(lowering, instruction);
    }
    for function in module.definitions() {
        check_definition(lowering, function);
    }
    for function in module.declarations() {
        check_declaration(lowering, function);
    }
    check_mistyped(lowering);
}

fn check_mistyped(lowering: &Lowering) {
    let entries = lowering.module.named_metadata(MISTYPED).into_iter().flat_map(|it| it.operands());
    for name in entries.filter_map(|entry| String::from_utf8(entry.as_string()?).ok()) {
        let Some(symbol) = lowering.module.global(&format!("{MISTYPED}{name}")) else { continue };
        let name = demangle(&name);
        let problem = format!("the module's '{name}' has the name of a built-in, but not its type");
        lowering.error(symbol, problem, input_checks::RESERVED_NAME_REMEDY);
    }
    lowering.module.erase_named_metadata(MISTYPED);
}

fn check_definition(lowering: &Lowering, function: Function) {
    if function.value_type().is_variadic() {
        lowering.error(function, "SPIR-V has no variadic functions", UNLOWERED);
    }
    let size = sub_group_size::required_by(function).and_then(Feature::for_sub_group_size);
    let device = lowering.options.device;
    // A device with no sub-groups at all is reported at the warp function.
    if let Some(feature) = size.filter(|&size| !device.has(size) && device.has(Feature::SubGroups))
    {
        lowering.lacks(function, feature);
    }
}

fn check_declaration(lowering: &Lowering, function: Function) {
    let (device, symbol) = (lowering.options.device, function.name());
    let refuse = |report: &dyn Fn(Call)| function.call_sites().into_iter().for_each(report);
    if function.is_intrinsic() {
        if !intrinsics::is_native(device, function) {
            let problem = format!("the intrinsic '{symbol}' cannot be lowered to SPIR-V");
            refuse(&|call| lowering.error(call, &problem, "write it without this built-in"));
        }
    } else if let Some(feature) = device.missing(needs(lowering, function, &symbol)) {
        refuse(&|call| lowering.lacks(call, feature));
    }
}

/// The features that a call to a built-in needs.
fn needs(lowering: &Lowering, builtin: Function, symbol: &str) -> &'static [Feature] {
    let Some(name) = unqualified_name(symbol) else { return &[] };
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
    let ty = builtin.value_type();
    let uses_half = || is_half(ty.return_type()) || ty.parameter_types().into_iter().any(is_half);
    match Callee::named(name) {
        Some(described) if !described.requires.is_empty() => described.requires,
        _ if starts(&["sub_group_shuffle"]) => &[Feature::SubGroupShuffle],
        _ if starts(&["sub_group_ballot", "sub_group_inverse_ballot"]) => {
            &[Feature::SubGroupBallot]
        }
        _ if starts(&["sub_group_non_uniform", "sub_group_elect", "sub_group_clustered"]) => {
            &[Feature::SubGroups, Feature::Spirv13]
        }
        _ if starts(&["intel_sub_group_"]) => &[Feature::IntelSubGroups],
        _ if name.contains("sub_group") => &[Feature::SubGroups],
        _ if lowering.contract.checks_half() && uses_half() => &[Feature::Fp16],
        _ => &[],
    }
}

fn check_instruction(lowering: &Lowering, instruction: Instruction) {
    let unlowered = |what| lowering.error(instruction, format!("SPIR-V has no {what}"), UNLOWERED);
    let mut values = instruction.operands();
    let callee = instruction.as_call().and_then(|_| values.pop());
    match instruction.opcode() {
        Opcode::Freeze => unlowered("'freeze'"),
        Opcode::VAArg => unlowered("'va_arg'"),
        Opcode::CmpXchg | Opcode::AtomicRmw | Opcode::Fence => unlowered("atomics like LLVM's"),
        Opcode::Alloca if instruction.operand(0).as_u64().is_none() => {
            unlowered("'alloca' of a size that varies")
        }
        Opcode::Other => {
            let problem = format!("'{:?}' cannot be lowered to SPIR-V", instruction.value());
            lowering.error(instruction, problem, "write it another way");
        }
        Opcode::AddrSpaceCast => check_cast(lowering, instruction),
        Opcode::Store if instruction.operand(1).ty().space() == Some(Space::CONSTANT) => {
            lowering.error(instruction, "this writes to constant memory", "write to a copy");
        }
        Opcode::Call if callee.and_then(|callee| callee.as_function()).is_none() => {
            unlowered("calls through pointers, and no inline assembly")
        }
        _ => {}
    }
    if let Some(function) = values.into_iter().find_map(|value| value.as_function()) {
        let problem = format!("SPIR-V has no address for the function {}", quoted(function));
        lowering.error(instruction, problem, UNLOWERED);
    }
}

fn check_cast(lowering: &Lowering, cast: Instruction) {
    let (from, to) = (cast.operand(0).ty(), cast.ty());
    let is_legal = |generic: hipspv_llvm::Type, specific| {
        generic.space() == Some(Space::GENERIC) && can_be_generic(specific)
    };
    if !is_legal(from, to) && !is_legal(to, from) {
        let problem = format!("SPIR-V has no cast from '{from}' to '{to}'");
        let remedy = "only private, global and shared pointers become generic; copy the data there";
        lowering.error(cast, problem, remedy);
    }
}
