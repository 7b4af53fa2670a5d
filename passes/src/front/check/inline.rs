//! Inlines all that a budget allows, `__noinline__` or not. A pointer then shows which array it came
//! from, and a report can name the calls that led to it.

use hipspv_llvm::{Builder, Call, Function, Opcode, TypeKind, Value};

use super::accesses::Access;
use super::is_programs_own;
use super::objects::Objects;
use crate::analysis::call_graph;
use crate::analysis::worklist::Worklist;
use crate::front::optimize::allow_optimization;
use crate::lowering::Lowering;
use crate::rewrite::symbols::declare;
use crate::{Map, Set};

/// The instructions that one function may gain.
const BUDGET: usize = 30_000;
const PIN: &str = "hipspv.check.pin";

pub fn run(lowering: &Lowering) {
    if !super::is_on(lowering) {
        return;
    }
    let module = lowering.module;
    let own = || Vec::from_iter(module.definitions().into_iter().filter(|&it| is_programs_own(it)));
    for function in own() {
        allow_optimization(function);
        pin_arrays(function);
    }
    lowering.stock.run_on(&own(), "sroa");

    let recursive: Set<Function> = call_graph::cycles(module).into_iter().flatten().collect();
    let pointed_to = own().into_iter().filter(|it| it.is_address_taken());
    let mut roots = Worklist::from_iter(module.kernels().into_iter().chain(pointed_to));
    while let Some(root) = roots.visit() {
        inline_into(root, &recursive);
        roots.extend(root.calls().filter_map(own_callee));
    }
    lowering.stock.run(module, "globaldce");
    lowering.stock.run_on(&own(), "sroa,instsimplify");

    own().into_iter().for_each(hide_overruns);
    if let Some(pin) = module.function(PIN) {
        pin.call_sites().into_iter().for_each(|call| call.erase());
        pin.erase();
    }
}

fn own_callee(call: Call) -> Option<Function> {
    let callee = call.called_function().filter(|it| it.value_type() == call.function_type());
    callee.filter(|&it| is_programs_own(it) && !it.is_kernel())
}

fn inline_into(root: Function, recursive: &Set<Function>) {
    let (mut left, mut sizes) = (BUDGET, Map::<Function, usize>::default());
    let mut has_inlined = true;
    while std::mem::take(&mut has_inlined) {
        // From the last, so that each split of a block moves little.
        for call in Vec::from_iter(root.calls()).into_iter().rev() {
            let must_stay = |it: &Function| recursive.contains(it) || it.value_type().is_variadic();
            let Some(callee) = own_callee(call).filter(|it| !must_stay(it)) else { continue };
            let size = *sizes.entry(callee).or_insert_with(|| callee.instructions().count());
            if size <= left && call.inline() {
                (left, has_inlined) = (left - size, true);
            }
        }
    }
}

/// Keeps them in memory, since SROA would drop an access that it can see to be outside.
fn pin_arrays(function: Function) {
    let types = function.context();
    for alloca in function.find(Opcode::Alloca) {
        if alloca.allocated_type().contains(&|it| matches!(it.kind(), TypeKind::Array(..))) {
            let pin = declare(function.module(), PIN, types.void().function(&[alloca.ty()]));
            Builder::after(alloca).call(pin, &[alloca.value()]);
        }
    }
}

/// Makes the offset of such an access one that SROA cannot see.
fn hide_overruns(function: Function) {
    let (module, mut objects) = (function.module(), Objects::default());
    for instruction in Vec::from_iter(function.instructions()) {
        for access in Access::all_of(instruction, &mut objects, false) {
            let (base, offset) = module.base_and_offset(access.pointer());
            let size = local_size(base).zip(access.length.as_u64());
            if size.is_some_and(|(size, length)| (offset as u64).saturating_add(length) > size) {
                let b = Builder::before(instruction);
                let hidden = b.offset(access.pointer(), b.freeze(b.context().i64(0)));
                instruction.set_operand(access.operand, hidden);
            }
        }
    }
}

fn local_size(base: Value) -> Option<u64> {
    let alloca = base.as_instruction().filter(|it| it.opcode() == Opcode::Alloca)?;
    let element = alloca.function().module().size_of(alloca.allocated_type());
    element.checked_mul(alloca.operand(0).as_u64()?)
}
