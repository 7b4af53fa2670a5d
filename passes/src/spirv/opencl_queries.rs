//! Answers where a pointer points by OpenCL's casts, and what time it is by a counter.
//!
//! It also leaves the size of a thread's own stack for the runtime to raise.
//!
//! Few drivers have a clock. Each reading here is later than every one before it, so a loop that
//! waits for some time ends, and a difference is never negative.

use hipspv_abi::symbols::STACK_SIZE_SPECIALIZATION;
use hipspv_llvm::{Builder, Linkage, Module, Opcode, Space, Value};

use crate::front::stack::loan::OWN_SIZE;
use crate::lowering::Lowering;
use crate::rewrite::symbols::declare;
use crate::spirv::quirks::specialization;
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
    for ret in module.function(OWN_SIZE).into_iter().flat_map(|it| it.find(Opcode::Ret)) {
        let size = specialization::of_value(
            &Builder::before(ret),
            STACK_SIZE_SPECIALIZATION,
            ret.operand(0),
        );
        ret.set_operand(0, size);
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
