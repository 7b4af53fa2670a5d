//! Lowers `abort()`, failed assertions and traps, none of which a kernel can simply call.
//!
//! An aborting thread returns through every caller, and its kernel stores the reason in a flag that
//! the runtime reads. Helpers tell their callers through a private cell of the thread, so a thread
//! that did not abort is never turned back:
//!
//! ```llvm
//! call void @check(i32 %x)
//! %reason = load i32, ptr %abort_reason     ; zero unless @check aborted
//! ; if it is not zero: a helper returns, and a kernel stores it in the flag and returns
//! ```
//!
//! The rest of the launch follows by reading that flag: a block does as it starts, and a thread does
//! wherever it might otherwise wait for the aborted one, or loop for ever ([`followers`]).

pub mod followers;

use hipspv_abi::descriptor::Hidden;
use hipspv_abi::symbols::AbortReason;
use hipspv_abi::{chipstar, symbols};
use hipspv_llvm::{Attributes, Builder, Call, Function, Opcode, Slot, Space, Value};

use crate::analysis::call_graph;
use crate::analysis::names::PLACEHOLDER_PREFIX;
use crate::lowering::Lowering;
use crate::rewrite::hidden::{HiddenValue, role_name};
use crate::rewrite::symbols::declare;

const TRAPS: [&str; 7] = [
    chipstar::ABORT_FUNCTION,
    "abort",
    "llvm.trap",
    "llvm.debugtrap",
    "llvm.ubsantrap",
    "__cxa_pure_virtual",
    "__cxa_deleted_virtual",
];

pub fn is_abort(symbol: &str) -> bool {
    symbol == symbols::ABORT_FUNCTION || TRAPS.contains(&symbol)
}

/// Inserts an abort for this pass to lower. What follows it in the block is never reached.
pub fn insert_abort(builder: &Builder, reason: AbortReason) {
    let types = builder.context();
    let ty = types.void().function(&[types.int(32)]);
    let abort = declare(builder.module(), symbols::ABORT_FUNCTION, ty);
    builder.call(abort, &[types.i32(reason as u32)]);
}

pub fn run(lowering: &Lowering) {
    let aborts = call_graph::calls_to_declarations(lowering.module, is_abort);
    if !aborts.is_empty() {
        lower_aborts(lowering, &aborts);
    }
    for function in lowering.module.declarations() {
        if !function.has_uses() && is_abort(&function.name()) {
            function.erase();
        }
    }
    // While the flag exists, chipStar's runtime reads it back after every launch.
    if let Some(flag) = lowering.module.variable(chipstar::ABORT_FLAG) {
        flag.remove_dead_constant_users();
        if !flag.has_uses() {
            flag.erase();
        }
    }
}

fn lower_aborts(lowering: &Lowering, aborts: &[Call]) {
    let exit = Exit::new(lowering);
    let aborting = call_graph::with_callers(aborts.iter().map(|abort| abort.function()));
    let kernels: Vec<Function> = aborting.iter().copied().filter(|it| it.is_kernel()).collect();
    let calls: Vec<Call> = aborting.iter().flat_map(|function| function.call_sites()).collect();
    let unwinding = call_graph::with_callers(calls.iter().map(|call| call.function()));
    for &kernel in unwinding.iter().filter(|function| function.is_kernel()) {
        exit.provide_cell(kernel);
    }
    for &abort in aborts {
        let builder = Builder::before(*abort);
        builder.cut();
        exit.leave(&builder, reason(lowering, abort));
        abort.erase();
    }
    for call in calls {
        allow_early_return(|slot| call.attributes(slot), call.arguments().len());
        call.remove_metadata(lowering.types.metadata_kind("range"));
        exit.follow_callee(call);
    }
    for function in aborting {
        allow_early_return(|slot| function.attributes(slot), function.parameter_count());
        function.remove_unreachable_blocks();
    }
    followers::add(lowering, &kernels);
}

fn reason(lowering: &Lowering, abort: Call) -> Value {
    let stated = abort.arguments().first().and_then(|reason| reason.as_u64());
    let stated = stated.filter(|_| abort.callee().name() == symbols::ABORT_FUNCTION);
    let reason = stated.and_then(|flag| AbortReason::from_flag(flag as u32));
    lowering.types.i32(reason.unwrap_or(AbortReason::Trap) as u32)
}

/// Drops the promises that a return with a meaningless result breaks.
fn allow_early_return(attributes: impl Fn(Slot) -> Attributes, parameter_count: usize) {
    attributes(Slot::Function).remove("noreturn");
    attributes(Slot::Function).remove("memory");
    attributes(Slot::Return).clear();
    for index in 0..parameter_count {
        attributes(Slot::Parameter(index)).remove("returned");
    }
}

/// The way out of a kernel.
struct Exit<'a> {
    lowering: &'a Lowering<'a>,
    cell: HiddenValue,
}

impl<'a> Exit<'a> {
    fn new(lowering: &'a Lowering<'a>) -> Self {
        let cell = HiddenValue::new("abort_reason", lowering.types.pointer(Space::PRIVATE));
        Self { lowering, cell }
    }

    fn provide_cell(&self, kernel: Function) {
        let builder = Builder::at_entry(kernel);
        let cell = builder.alloca(self.lowering.types.int(32), 4);
        builder.store(self.lowering.types.i32(0), cell, 4);
        self.cell.provide(&builder, cell);
    }

    /// Records the reason and ends the block with a return.
    fn leave(&self, builder: &Builder, reason: Value) {
        let in_kernel = builder.function().is_kernel();
        let place = if in_kernel {
            self.lowering.contract.abort_flag(self.lowering, builder)
        } else {
            self.cell.get(builder)
        };
        builder.store(reason, place, 4);
        builder.ret_zero();
    }

    /// Leaves after `call` if the callee aborted.
    fn follow_callee(&self, call: Call) {
        let never_returned = call.next().is_some_and(|next| next.opcode() == Opcode::Unreachable);
        let builder = Builder::after(*call);
        let reason = builder.load(self.lowering.types.int(32), self.cell.get(&builder), 4);
        let rest = builder.cut();
        if !never_returned {
            let aborted = builder.block().new_block_after("aborted");
            builder.branch_if(builder.ne(reason, 0), aborted, rest);
            builder.move_to_end(aborted);
        }
        if builder.function().is_kernel() {
            self.leave(&builder, reason);
        } else {
            builder.ret_zero();
        }
    }
}

fn is_flag(pointer: Value) -> bool {
    let name = pointer.as_call().map_or(pointer, Call::callee).name();
    name == chipstar::ABORT_FLAG
        || name.strip_prefix(PLACEHOLDER_PREFIX) == Some(role_name(Hidden::AbortFlag))
}
