//! Wraps each form in the function that the runtime calls.
//!
//! One that never waits loops over its block. Any other reads from the runtime which lanes it is.

use std::mem::offset_of;

use hipspv_abi::native::{Fit, Form, Schedule, Thread};
use hipspv_llvm::{Builder, Call, Function, Kinds, Opcode, Slot, Space, Value};

use super::forms::{self, Body};
use crate::analysis::call_graph;
use crate::lowering::Lowering;
use crate::vocabulary::Index;

const FOR_VECTORS: &str = "mem2reg,early-cse<memssa>,instcombine<no-verify-fixpoint>,adce,\
    simplifycfg,loop-mssa(loop-rotate,licm),instsimplify,simplifycfg";
const FOR_ONE_THREAD: &str =
    "early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,loop-mssa(loop-rotate,licm)";
/// For what a form calls in the C library.
const SPARE_STACK: u64 = 16 << 10;

pub fn run(lowering: &Lowering) {
    let module = lowering.module;
    let is_stepped = crate::front::debug_variables::is_on(module);
    let mut entries: Vec<Body> =
        Body::all(module).into_iter().map(|it| wrap(it, is_stepped)).collect();
    // One thread of the host runs all of a block.
    for atomic in module.find(Opcode::AtomicRmw | Opcode::CmpXchg) {
        if matches!(atomic.operand(0).ty().space(), Some(Space::LOCAL | Space::PRIVATE)) {
            atomic.make_plain();
        }
    }
    for (pipeline, has_lanes) in [(FOR_ONE_THREAD, false), (FOR_VECTORS, true)] {
        let chosen = entries.iter().filter(|it| (it.form.lanes > 1) == has_lanes);
        lowering.stock.run_on(&chosen.map(|it| it.function).collect::<Vec<_>>(), pipeline);
    }
    call_graph::calls_to_declarations(module, |it| it.starts_with("llvm.masked.gather"))
        .into_iter()
        .for_each(keep_address_near);
    let stacks = forms::deepest_stacks(module, frame_bound);
    for entry in &mut entries {
        let bytes = stacks[&entry.function].saturating_add(SPARE_STACK);
        entry.form.stack_kib = bytes.div_ceil(1024).try_into().unwrap_or(u32::MAX);
        entry.record();
    }
}

/// The code generator finds a gather's base and 32-bit offsets only in the gather's own block.
fn keep_address_near(gather: Call) {
    let mut user = *gather;
    for (operand, opcode) in [(0, Opcode::GetElementPtr), (1, Opcode::SExt)] {
        let source = user.operands().get(operand).and_then(|it| it.as_instruction());
        let Some(source) = source.filter(|it| it.opcode() == opcode) else { return };
        let copy = Builder::before(user).duplicate(source);
        user.set_operand(operand, copy);
        source.erase_if_dead();
        user = copy;
    }
}

/// As if the code generator spilled every value twice over, and copied every argument.
fn frame_bound(function: Function) -> u64 {
    let module = function.module();
    let values = function.find(Kinds::ALL).into_iter().filter(|it| it.ty().is_sized());
    let spill = |it: hipspv_llvm::Instruction| {
        2 * module.size_of(it.ty()).max(8 * u64::from(it.ty().lanes().unwrap_or(1)))
    };
    let copies = (0..function.parameter_count())
        .filter_map(|index| function.attributes(Slot::Parameter(index)).ty("byval"));
    let gaps = function.find(Opcode::Alloca).into_iter().map(|it| u64::from(it.alignment()));
    let parts = values.map(spill).chain(copies.map(|ty| module.size_of(ty))).chain(gaps);
    parts.chain([256]).fold(forms::local_bytes(function), u64::saturating_add)
}

/// A debugger needs the kernel to have a frame of its own.
fn wrap(body: Body, is_stepped: bool) -> Body {
    let Body { function: inner, form, .. } = body;
    let (module, types) = (inner.module(), inner.context());
    let passed = &inner.value_type().parameter_types()[..=forms::THREAD];
    let name = format!("{}.entry", inner.name());
    let function = module.add_function(&name, types.void().function(passed));
    function.attributes(Slot::Function).add("nounwind");
    let builder = &Builder::at_end(function.append_block("entry"));
    let width = forms::read_block(builder, Index::BlockSize, 0);
    let run = |indices: [Value; 3]| {
        builder.call(inner, &[&function.parameters()[..], &indices, &[width]].concat());
    };
    let places = || {
        let offsets = [0, 4, 8].map(|it| (offset_of!(Thread, index) + it) as u64);
        offsets.map(|offset| builder.offset(function.parameter(forms::THREAD), offset))
    };
    if form.schedule == Schedule::Once {
        // The checker reads there which lanes call it.
        let is_read = inner.parameter(forms::THREAD).has_uses();
        for_each_first_lane(builder, form, |indices| {
            if is_read {
                indices.into_iter().zip(places()).for_each(|(it, to)| _ = builder.store(it, to, 4));
            }
            run(indices);
        });
    } else {
        run(places().map(|place| forms::load_fixed(builder, types.int(32), place, 4)));
    }
    builder.ret(None);
    if is_stepped {
        body.forget();
    } else {
        assert!(
            inner.call_sites().into_iter().all(|call| call.inline()),
            "cannot inline {inner:?}"
        );
        function.take_debug_info(inner);
        inner.erase();
    }
    Body { function, ..body }
}

fn for_each_first_lane(builder: &Builder, form: Form, run: impl Fn([Value; 3])) {
    let zero = builder.context().i32(0);
    let steps = |end: Value, step: u32, body: &dyn Fn(Value)| {
        let advance = |[index]: [Value; 1]| {
            body(index);
            let next = builder.add(index, step);
            next.as_instruction().inspect(|it| it.promise_no_wrap());
            [next]
        };
        builder.while_loop([zero], |[index]| builder.ult(index, end), advance);
    };
    if form.fit == Fit::Linear {
        return steps(forms::threads_in_block(builder), form.lanes, &|first| {
            run([first, zero, zero])
        });
    }
    let [width, height, depth] =
        [0, 1, 2].map(|it| forms::read_block(builder, Index::BlockSize, it));
    steps(depth, 1, &|z| steps(height, 1, &|y| steps(width, form.lanes, &|x| run([x, y, z]))));
}
