//! What an instruction does beyond its function: the carry flag, and `exit`.
//!
//! Programs wrap each instruction in a function of its own, and count on inlining. So those functions
//! are inlined until each chain of carries lies in one, and each `exit` in a kernel.

use hipspv_llvm::{Builder, Call, Function, Value};

use crate::analysis::call_graph::callees_first;
use crate::lowering::Lowering;
use crate::rewrite::symbols::declare;

const READ_CARRY: &str = "hipspv.carry.read";
const WRITE_CARRY: &str = "hipspv.carry.write";
/// `library/ptx/threads.h` calls it.
const END_THREAD: &str = "hipspv.end_thread";

pub fn read_carry(builder: &Builder) -> Value {
    let ty = builder.context().int(1).function(&[]);
    builder.call(declare(builder.module(), READ_CARRY, ty), &[]).value()
}

pub fn write_carry(builder: &Builder, carry: Value) {
    let ty = builder.context().void().function(&[carry.ty()]);
    builder.call(declare(builder.module(), WRITE_CARRY, ty), &[carry]);
}

pub fn run(lowering: &Lowering) {
    let module = lowering.module;
    let operations @ [read, write, end] =
        [READ_CARRY, WRITE_CARRY, END_THREAD].map(|it| module.function(it));
    if operations == [None; 3] {
        return;
    }
    let uses = |function: Function| -> Vec<Option<Function>> {
        let callees = function.calls().map(Call::called_function);
        callees.filter(|callee| callee.is_some() && operations.contains(callee)).collect()
    };
    for group in callees_first(module).into_iter().filter(|group| group.len() == 1) {
        let (function, uses) = (group[0], uses(group[0]));
        let is_open = !uses.is_empty()
            && (uses[0] == read || uses[uses.len() - 1] == write || uses.contains(&end));
        if is_open && !function.is_kernel() {
            let calls = function.call_sites().into_iter();
            calls.filter(|call| call.function() != function).for_each(|call| _ = call.inline());
        }
    }
    lowering.stock.run(module, "globaldce");

    let calls = |name| module.function(name).into_iter().flat_map(Function::call_sites);
    let mut flags = crate::Map::default();
    for call in calls(READ_CARRY).chain(calls(WRITE_CARRY)).collect::<Vec<_>>() {
        let (builder, bit) = (Builder::before(*call), lowering.types.int(1));
        let flag = *flags.entry(call.function()).or_insert_with(|| builder.alloca(bit, 1));
        match call.arguments()[..] {
            [carry] => _ = builder.store(carry, flag, 1),
            _ => call.replace_uses_with(builder.load(bit, flag, 1)),
        }
        call.erase();
    }
    for call in calls(END_THREAD).collect::<Vec<_>>() {
        if !call.function().is_kernel() {
            let problem = "the PTX instruction 'exit' is in a function that is recursive or called through a pointer";
            lowering.error(call, problem, "return to the kernel instead");
        }
        let builder = Builder::before(*call);
        builder.cut();
        builder.ret_zero();
        call.erase();
    }
}
