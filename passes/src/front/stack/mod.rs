//! Gives each thread an explicit stack, for the two things that a device's lack of one forbids:
//! [`recursion`], and `alloca` of run-time size.
//!
//! The stack is a private array of `stack-size` bytes in each kernel that needs it, or under
//! our contract a larger one on [`loan`] from the runtime. A push that does not fit aborts before
//! anything is written.

mod frame;
pub mod loan;
mod recursion;

use hipspv_abi::stacks::MAX_STACK_SIZE;
use hipspv_abi::symbols::AbortReason;
use hipspv_llvm::{Builder, Function, Instruction, Kinds, Opcode, Operand, Space, Value};

use crate::analysis::call_graph;
use crate::front::abort::insert_abort;
use crate::lowering::Lowering;
use crate::rewrite::hidden::HiddenValue;
use crate::rewrite::symbols::helper;

pub fn run(lowering: &Lowering) {
    let mut stack = Stack::new(lowering);
    for function in lowering.module.functions_with(Kinds::DYNAMIC_ALLOCA) {
        lower_dynamic_allocas(&mut stack, function);
    }
    recursion::lower(lowering, &mut stack);
    stack.provide(lowering);
}

/// Positions in the stack are `i32` offsets from its base.
struct Stack {
    /// The largest that a push has asked for.
    alignment: u32,
    base: HiddenValue,
    /// A cell with the offset of the first free byte.
    top: HiddenValue,
    /// An `i32` number of bytes.
    size: HiddenValue,
}

impl Stack {
    const PUSH: &str = "hipspv.stack.push";

    fn new(lowering: &Lowering) -> Self {
        let private = |name| HiddenValue::new(name, lowering.types.pointer(Space::PRIVATE));
        Self {
            alignment: 16,
            base: private("stack"),
            top: private("stack_top"),
            size: HiddenValue::new("stack_size", lowering.types.int(32)),
        }
    }

    fn address(&self, builder: &Builder, offset: Value) -> Value {
        builder.offset(self.base.get(builder), builder.resize(offset, builder.context().int(64)))
    }

    fn top(&self, builder: &Builder) -> Value {
        builder.load(builder.context().int(32), self.top.get(builder), 4)
    }

    fn set_top(&self, builder: &Builder, offset: Value) {
        builder.store(offset, self.top.get(builder), 4);
    }

    /// Reserves an `i64` number of bytes, and returns their offset.
    fn push(&mut self, builder: &Builder, bytes: impl Operand, alignment: u32) -> Value {
        self.alignment = self.alignment.max(alignment);
        let (i32, i64) = (builder.context().int(32), builder.context().int(64));
        let push =
            helper(builder.module(), Self::PUSH, i32.function(&[i64, i32]), |b, parameters| {
                let (bytes, alignment) = (parameters[0], parameters[1]);
                let start = b.and(b.add(self.top(b), b.sub(alignment, 1)), b.neg(alignment));
                let end = b.add(b.resize(start, i64), bytes);
                let size = b.resize(self.size.get(b), i64);
                let overflows = b.or(b.ult(size, bytes), b.ult(size, end));
                b.if_then(overflows, || insert_abort(b, AbortReason::StackOverflow));
                self.set_top(b, b.resize(end, i32));
                b.ret(Some(start));
            });
        builder.call(push, &[bytes.of_type(i64), i32.const_int(alignment)]).value()
    }

    fn provide(&self, lowering: &Lowering) {
        let users = call_graph::with_callers(lowering.module.function(Self::PUSH));
        for &kernel in users.iter().filter(|function| function.is_kernel()) {
            let (builder, types) = (Builder::at_entry(kernel), lowering.types);
            let top = builder.alloca(types.int(32), 4);
            builder.store(types.i32(0), top, 4);
            self.top.provide(&builder, top);
            let size = lowering.options.stack_size;
            let base = builder.alloca(types.int(8).array(size), self.alignment);
            let own = [base, types.int(32).const_int(size)];
            let [base, size] = match lowering.contract.lends_stacks() {
                true => loan::borrow_if_larger(&builder, own, self.alignment),
                false => own,
            };
            self.base.provide(&builder, base);
            self.size.provide(&builder, size);
        }
    }
}

/// Lifetime markers may name only an `alloca`.
fn replace_alloca(alloca: Instruction, address: Value) {
    let users = alloca.users().into_iter().filter_map(Value::as_instruction);
    users.filter(|user| user.is_lifetime_marker()).for_each(|marker| marker.erase());
    alloca.replace_with(address);
}

fn lower_dynamic_allocas(stack: &mut Stack, function: Function) {
    let (module, i64) = (function.module(), function.context().int(64));
    let top_at_entry = stack.top(&Builder::at_entry(function));
    for alloca in function.find(Kinds::DYNAMIC_ALLOCA) {
        let builder = Builder::before(alloca);
        // A count too large to multiply must still be too large to push.
        let (count, limit) = (builder.resize(alloca.operand(0), i64), MAX_STACK_SIZE + 1);
        let count = builder.select(builder.ult(count, limit), count, limit);
        let bytes = builder.mul(count, module.size_of(alloca.allocated_type()));
        let offset = stack.push(&builder, bytes, alloca.alignment());
        replace_alloca(alloca, stack.address(&builder, offset));
    }
    for instruction in function.find(Opcode::Ret | Opcode::Call) {
        if instruction.opcode() == Opcode::Ret {
            stack.set_top(&Builder::before(instruction), top_at_entry);
        } else if instruction.intrinsic_name() == Some("llvm.stacksave") {
            let builder = Builder::before(instruction);
            instruction.replace_with(builder.cast(
                Opcode::IntToPtr,
                builder.resize(stack.top(&builder), i64),
                instruction.ty(),
            ));
        } else if instruction.intrinsic_name() == Some("llvm.stackrestore") {
            let builder = Builder::before(instruction);
            let saved = builder.address_of(instruction.operand(0));
            stack.set_top(&builder, builder.resize(saved, top_at_entry.ty()));
            instruction.erase();
        }
    }
}
