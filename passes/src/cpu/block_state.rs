//! Gives shared variables their places in the memory that the runtime has for each block.
//!
//! Each kernel has its own layout, so a helper is told its variables' addresses, and the indices
//! that it reads, through [hidden parameters](crate::rewrite::hidden).

use hipspv_abi::descriptor::{Hidden, Needs, SHARED_PADDING};
use hipspv_abi::native::SHARED_ALIGNMENT;
use hipspv_abi::symbols::NEEDS_DESCRIPTOR_PREFIX;
use hipspv_llvm::{Builder, Function, Space, Value, Variable};

use crate::Map;
use crate::analysis::call_graph::{calls_to_operations, with_callers};
use crate::diagnostic::quoted;
use crate::front::descriptors::is_programs_own;
use crate::lowering::Lowering;
use crate::rewrite::globals::replace_in_functions;
use crate::rewrite::hidden::HiddenValue;
use crate::rewrite::symbols::add_word_annotation;
use crate::vocabulary::Operation;

/// The hidden value that is the start of the block's memory.
pub const SHARED_MEMORY: &str = "shared_memory";
/// On a kernel: the bytes before its dynamic shared memory.
pub const SIZE_METADATA: &str = "hipspv.shared_bytes";
/// Arrays start on a cache line, so that no vector lies across two.
const CACHE_LINE: u64 = 64;

pub fn run(lowering: &Lowering) {
    lay_out_shared_memory(lowering);
    pass_indices(lowering);
}

fn kernels_that_need(
    lowering: &Lowering,
    value: &HiddenValue,
) -> impl Iterator<Item = Function> + use<> {
    let users = with_callers([value.placeholder(lowering.module)]);
    users.into_iter().filter(|function| function.is_kernel())
}

#[derive(Default)]
struct Layout {
    size: u64,
    needs: Needs,
}

fn extend(size: &mut u64, bytes: u64, alignment: u64) -> u64 {
    let start = size.checked_next_multiple_of(alignment).unwrap_or(u64::MAX);
    *size = start.saturating_add(bytes);
    start
}

fn lay_out_shared_memory(lowering: &Lowering) {
    let (module, types) = (lowering.module, lowering.types);
    let hidden = |name: String| HiddenValue::new(name, types.pointer(Space::LOCAL));
    let shared = module.variables().into_iter().filter(|it| it.space() == Space::LOCAL);
    let variables: Map<Value, (Variable, HiddenValue)> = (shared.enumerate())
        .map(|(number, it)| (it.value(), (it, hidden(format!("shared.{number}")))))
        .collect();
    replace_in_functions(variables.keys().copied(), |builder, it| variables[&it].1.get(builder));

    let provide = |kernel, value: &HiddenValue, offset: u64| {
        let builder = Builder::at_entry(kernel);
        let start = hidden(SHARED_MEMORY.into()).get(&builder);
        value.provide(&builder, builder.gep(types.int(8), start, &[types.i64(offset)]));
    };
    let mut layouts: Map<Function, Layout> = Map::default();
    for (variable, address) in variables.values() {
        let (size, alignment) = (variable.size(), u64::from(variable.alignment()));
        if alignment > SHARED_ALIGNMENT.into() {
            let problem = format!("{} cannot be aligned to {alignment} bytes", quoted(*variable));
            lowering.error(*variable, problem, &format!("ask for at most {SHARED_ALIGNMENT}"));
        }
        for kernel in kernels_that_need(lowering, address) {
            let layout = layouts.entry(kernel).or_default();
            let placed = alignment.max(if size < CACHE_LINE { 4 } else { CACHE_LINE });
            provide(kernel, address, extend(&mut layout.size, size, placed));
            if is_programs_own(*variable) {
                extend(&mut layout.needs.shared_bytes, size, alignment);
            }
        }
        variable.erase();
    }
    for (role, alignment) in
        [(Hidden::DynamicShared, 128), (Hidden::PaddedDynamicShared, SHARED_PADDING)]
    {
        let dynamic = HiddenValue::from_runtime(types, role);
        for kernel in kernels_that_need(lowering, &dynamic) {
            let size = &mut layouts.entry(kernel).or_default().size;
            provide(kernel, &dynamic, extend(size, 0, alignment.into()));
        }
    }
    for (kernel, Layout { size, needs }) in layouts {
        let size = u32::try_from(size).unwrap_or(u32::MAX);
        kernel.set_metadata(SIZE_METADATA, types.metadata_numbers(&[size]));
        let name = format!("{NEEDS_DESCRIPTOR_PREFIX}{}", kernel.name());
        add_word_annotation(lowering, &name, &needs.encode());
    }
}

fn pass_indices(lowering: &Lowering) {
    let mut passed: Map<(Function, Value), HiddenValue> = Map::default();
    for call in calls_to_operations(lowering.module, |it| matches!(it, Operation::Index(_))) {
        let (Some(query), axis) = (call.called_function(), call.operand(0)) else { continue };
        let Some(number) = axis.as_u64().filter(|&it| it < 3) else {
            let problem = "the axis of an index is not a constant below 3";
            return lowering.error(call, problem, "read threadIdx and its kin by name");
        };
        if !call.function().is_kernel() {
            let new = || HiddenValue::new(format!("{}.{number}", query.name()), call.ty());
            let value = passed.entry((query, axis)).or_insert_with(new);
            call.replace_with(value.get(&Builder::before(*call)));
        }
    }
    for ((query, axis), value) in passed {
        for builder in kernels_that_need(lowering, &value).map(Builder::at_entry) {
            value.provide(&builder, builder.call(query, &[axis]).value());
        }
    }
}
