//! Spells the vocabulary's operations as OpenCL's built-ins, which the SPIR-V producers know.
//!
//! Any pass may call an operation, so the pipeline also runs this after each pass of this tail.
//! Shuffles, votes and yields stay, for the passes in `warps`.

use hipspv_abi::symbols::{FAST_MATHS_SPECIALIZATION, FAST_SINE_SPECIALIZATION};
use hipspv_llvm::{Builder, Call, Function, Slot, Value};

use crate::analysis::names::OWN_PREFIX;
use crate::lowering::Lowering;
use crate::rewrite::signature::{Parameter, SignatureChange};
use crate::rewrite::symbols::declare;
use crate::spirv::quirks::specialization;
use crate::vocabulary::opencl::INDICES;
use crate::vocabulary::{BARRIER, FAST_PREFIX, LANE, Operation, SYNC_ACTIVE_LANES, math_name};

pub const SUB_GROUP_BARRIER: &str = "_Z17sub_group_barrierj";
const FENCE: &str = "_Z22atomic_work_item_fencej12memory_order12memory_scope";
/// `CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE`.
const ALL_MEMORY: u32 = 3;
const SEQUENTIALLY_CONSISTENT: u32 = 5;
/// `memory_scope_work_group`. The device's scope and the system's follow it.
const WORK_GROUP_SCOPE: u32 = 1;

/// Parts of the names of mathematical functions, and OpenCL's for them.
const MATH_WORDS: [(&str, &str); 5] =
    [("mulhi", "mul_hi"), ("to_", "convert_"), ("_rz", "_rtz"), ("_ru", "_rtp"), ("_rd", "_rtn")];

pub fn run(lowering: &Lowering) {
    let types = lowering.types;
    let all_memory = |_: &Builder, _| [types.i32(ALL_MEMORY)];
    for function in lowering.module.declarations() {
        match Operation::in_own_spelling(function) {
            Some(Operation::Index(index)) => {
                let (_, name) = INDICES.iter().find(|it| it.0 == index).expect("each has one");
                rename(function, &mangled(name, "j"));
            }
            Some(Operation::Math) => {
                let Some((name, parameters)) = math_name(function) else { continue };
                if name.starts_with(FAST_PREFIX) {
                    choose_at_load(function, &name, &parameters);
                    continue;
                }
                let name = MATH_WORDS.iter().fold(name, |name, (own, its)| name.replace(own, its));
                rename(function, &mangled(&name, &parameters));
            }
            Some(LANE) => rename(function, "_Z22get_sub_group_local_idv"),
            Some(BARRIER) => replace(function, "_Z7barrierj", all_memory),
            Some(SYNC_ACTIVE_LANES) => replace(function, SUB_GROUP_BARRIER, all_memory),
            Some(Operation::Fence) => replace(function, FENCE, |builder, call| {
                let scope = builder.add(call.operand(0), WORK_GROUP_SCOPE);
                [types.i32(ALL_MEMORY), types.i32(SEQUENTIALLY_CONSISTENT), scope]
            }),
            _ => {}
        }
    }
}

/// The runtime decides between the device's instruction and the last operand.
fn choose_at_load(function: Function, name: &str, parameters: &str) {
    let is_sine = name.ends_with("sin") || name.ends_with("cos");
    let number = if is_sine { FAST_SINE_SPECIALIZATION } else { FAST_MATHS_SPECIALIZATION };
    let symbol =
        mangled(&name.replace(FAST_PREFIX, "native_"), parameters.get(1..).unwrap_or_default());
    for call in function.call_sites() {
        let (builder, arguments) = (Builder::before(*call), call.arguments());
        let Some((&otherwise, operands)) = arguments.split_last() else { return };
        let native = declare(
            builder.module(),
            &symbol,
            call.ty().function(&vec![call.ty(); operands.len()]),
        );
        native.attributes(Slot::Function).add_no_memory_access();
        let is_fast = specialization::constant(&builder, number, false);
        call.replace_with(builder.select(
            is_fast,
            builder.call(native, operands).value(),
            otherwise,
        ));
    }
    function.erase();
}

fn mangled(name: &str, parameters: &str) -> String {
    format!("_Z{}{name}{parameters}", name.len())
}

fn rename(function: Function, symbol: &str) {
    let module = function.module();
    let Some(holder) = module.global(symbol) else { return function.set_name(symbol) };
    if !holder.is_declaration() {
        // The program's own function, which the device library must not come to call.
        holder.set_name(&format!("{OWN_PREFIX}{symbol}"));
        return function.set_name(symbol);
    }
    function.replace_uses_with(declare(module, symbol, function.value_type()));
    function.erase();
}

/// Gives `function` another name, and these arguments as its `i32` parameters.
fn replace<const N: usize>(
    function: Function,
    symbol: &str,
    arguments: impl Fn(&Builder, Call) -> [Value; N],
) {
    let parameter = Parameter::New(function.context().int(32), String::new());
    let change = SignatureChange::begin(function, &vec![parameter; N]);
    change.new.attributes(Slot::Function).add("convergent");
    for call in function.call_sites() {
        let new = change.call_instead(call, arguments(&Builder::before(*call), call));
        new.set_tail(call.is_tail());
        call.replace_with(new);
    }
    rename(change.finish(), symbol);
}
