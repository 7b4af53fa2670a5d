//! Code for a thread's place in its block and warp, and for block-wide barriers.

use hipspv_llvm::{Builder, Function, Opcode, Slot, Type, Value};

use crate::rewrite::symbols::declare;

pub const LOCAL_ID: &str = "_Z12get_local_idj";
pub const SUB_GROUP_BARRIER: &str = "_Z17sub_group_barrierj";
pub const LOCAL_SIZE: &str = "_Z14get_local_sizej";
/// `CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE`.
pub const LOCAL_AND_GLOBAL_MEMORY: u32 = 3;

/// Warps are made of consecutive threads of the block, as in CUDA. All fields are `i32`.
#[derive(Clone, Copy)]
pub struct Place {
    /// The linear index in the block.
    pub thread: Value,
    pub lane: Value,
    /// The thread that is lane 0.
    pub first_thread: Value,
    /// How many lanes the warp has: a block's last one may be short.
    pub lanes: Value,
}

impl Place {
    pub fn compute(builder: &Builder, warp_size: u32) -> Self {
        let read = |symbol| [0, 1, 2].map(|axis| read_axis(builder, symbol, axis));
        let ([x, y, z], [width, height, depth]) = (read(LOCAL_ID), read(LOCAL_SIZE));
        let thread = builder.add(x, builder.mul(width, builder.add(y, builder.mul(height, z))));
        let lane = builder.and(thread, warp_size - 1);
        let first_thread = builder.sub(thread, lane);
        let remaining = builder.sub(builder.mul(builder.mul(width, height), depth), first_thread);
        let lanes = builder.select(builder.ult(remaining, warp_size), remaining, warp_size);
        Self { thread, lane, first_thread, lanes }
    }
}

/// What [`LOCAL_ID`] or [`LOCAL_SIZE`] gives, as an `i32`.
pub fn read_axis(builder: &Builder, symbol: &str, axis: u32) -> Value {
    let types = builder.context();
    let query = declare(builder.module(), symbol, types.int(64).function(&[types.int(32)]));
    query.attributes(Slot::Function).add_no_memory_access();
    query.attributes(Slot::Function).add("willreturn");
    query.attributes(Slot::Return).add("noundef");
    builder.resize(builder.call(query, &[types.i32(axis)]).value(), types.int(32))
}

/// Whether `value` is `threadIdx.x` or one of its kin, at any width.
pub fn is_thread_index(value: Value) -> bool {
    let wide = if value.operator() == Some(Opcode::Trunc) { value.operand(0) } else { value };
    wide.as_call().is_some_and(|call| call.callee().name() == LOCAL_ID)
}

/// Calls a built-in that threads run together.
pub fn call_collective(
    builder: &Builder,
    symbol: &str,
    result: Type,
    arguments: &[Value],
) -> Value {
    let parameters: Vec<Type> = arguments.iter().map(|argument| argument.ty()).collect();
    let callee: Function = declare(builder.module(), symbol, result.function(&parameters));
    callee.attributes(Slot::Function).add("convergent");
    builder.function().attributes(Slot::Function).add("convergent");
    builder.call(callee, arguments).value()
}

pub fn barrier(builder: &Builder) {
    let types = builder.context();
    call_collective(builder, "_Z7barrierj", types.void(), &[types.i32(LOCAL_AND_GLOBAL_MEMORY)]);
}

/// Builds `wait` between fences, without which LLVM moves accesses through `__restrict__` past it.
pub fn in_order(builder: &Builder, wait: impl FnOnce(&Builder)) {
    builder.signal_fence();
    wait(builder);
    builder.signal_fence();
}

/// Makes the lanes that are here together wait for each other.
pub fn sync_active_lanes(builder: &Builder) {
    let types = builder.context();
    let memory = types.i32(LOCAL_AND_GLOBAL_MEMORY);
    call_collective(builder, SUB_GROUP_BARRIER, types.void(), &[memory]);
}
