//! Answers where a pointer points by its origin or its address, and what time it is by the host's clocks.

use hipspv_abi::native::{SHARED_WINDOW, STACKS_BEFORE_SHARED};
use hipspv_llvm::{Builder, Opcode, Slot, Space, Value};

use super::block_state::SHARED_MEMORY;
use super::math_libraries::C_PREFIX;
use crate::lowering::Lowering;
use crate::rewrite::hidden::HiddenValue;
use crate::rewrite::symbols::{declare, helper};
use crate::vocabulary::Query;

const CLOCK_REALTIME: u32 = 0;

pub fn run(lowering: &Lowering) {
    let Lowering { module, types, .. } = *lowering;
    for (call, query) in Query::calls_in(module) {
        let builder = Builder::before(*call);
        let read = |name, body: fn(&Builder) -> Value| {
            let clock = helper(module, name, call.function_type(), |inner, _| {
                _ = inner.ret(Some(body(inner)))
            });
            clock.attributes(Slot::Function).add("noinline");
            builder.call(clock, &[]).value()
        };
        call.replace_with(match query {
            Query::IsIn(space) => match origin(call.operand(0)) {
                Space::GENERIC => lies_in(&builder, call.operand(0), space),
                known => types.bool(known == space),
            },
            Query::Cycles => read("hipspv.cycles", |it| {
                it.intrinsic("llvm.readcyclecounter", it.context().int(64), &[])
            }),
            Query::Nanoseconds => read("hipspv.nanoseconds", nanoseconds),
        });
    }
}

fn origin(mut pointer: Value) -> Space {
    let is_generic = |pointer: Value| pointer.ty().space() == Some(Space::GENERIC);
    while is_generic(pointer)
        && matches!(pointer.operator(), Some(Opcode::GetElementPtr | Opcode::AddrSpaceCast))
    {
        pointer = pointer.operand(0);
    }
    pointer.ty().space().expect("it is a pointer")
}

fn lies_in(builder: &Builder, pointer: Value, space: Space) -> Value {
    let types = builder.context();
    let shared = HiddenValue::new(SHARED_MEMORY, types.pointer(Space::LOCAL)).get(builder);
    let [start, size] = if space == Space::LOCAL {
        [builder.address_of(shared), types.i64(SHARED_WINDOW)]
    } else {
        let bounds = builder.sub(builder.address_of(shared), STACKS_BEFORE_SHARED);
        let bounds = builder.pointer_to(bounds, Space::GLOBAL);
        [0, 8].map(|offset| builder.load(types.int(64), builder.offset(bounds, offset), 8))
    };
    builder.ult(builder.sub(builder.address_of(pointer), start), size)
}

fn nanoseconds(builder: &Builder) -> Value {
    let (types, long) = (builder.context(), builder.context().int(64));
    let time = builder.alloca(long.array(2), 8);
    let ty = types.int(32).function(&[types.int(32), time.ty()]);
    let read = declare(builder.module(), &format!("{C_PREFIX}clock_gettime"), ty);
    builder.call(read, &[types.i32(CLOCK_REALTIME), time]);
    let [seconds, rest] = [0, 8].map(|offset| builder.load(long, builder.offset(time, offset), 8));
    builder.add(builder.mul(seconds, 1_000_000_000), rest)
}
