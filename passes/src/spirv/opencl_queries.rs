//! Answers where a pointer points by OpenCL's casts, and what time it is by a counter.
//!
//! Few drivers have a clock. Each reading here is later than every one before it, so a loop that
//! waits for some time ends, and a difference is never negative.

use hipspv_llvm::{Builder, Linkage, Module, Space, Value};

use crate::lowering::Lowering;
use crate::rewrite::symbols::declare;
use crate::vocabulary::Query;

const CLOCK: &str = "hipspv.clock";
const TICKS_PER_READING: u64 = 1000;

pub fn run(lowering: &Lowering) {
    let Lowering { module, types, .. } = *lowering;
    for (call, query) in Query::calls_in(module) {
        let builder = Builder::before(*call);
        call.replace_with(match query {
            Query::IsIn(space) => {
                let name = if space == Space::LOCAL { "__to_local" } else { "__to_private" };
                let cast =
                    declare(module, name, types.pointer(space).function(&[call.operand(0).ty()]));
                let pointer = builder.call(cast, &[call.operand(0)]).value();
                builder.ne(pointer, pointer.ty().zero())
            }
            Query::Cycles | Query::Nanoseconds => {
                builder.atomic_add(clock(module), types.i64(TICKS_PER_READING))
            }
        });
    }
}

fn clock(module: Module) -> Value {
    let new = || {
        let counter = module.add_variable(CLOCK, module.context().int(64), Space::GLOBAL);
        counter.set_initializer(module.context().i64(0));
        counter.set_linkage(Linkage::Internal);
        counter
    };
    module.variable(CLOCK).unwrap_or_else(new).value()
}
