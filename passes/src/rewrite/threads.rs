//! Code for a thread's place in its block and warp, and for block-wide barriers.

use hipspv_llvm::{Builder, Function, Opcode, Slot, Type, Value};

use crate::rewrite::symbols::declare;
use crate::vocabulary::{self, BARRIER, Index, Operation, SYNC_ACTIVE_LANES};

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
        let read = |index| [0, 1, 2].map(|axis| read_axis(builder, index, axis));
        let ([x, y, z], [width, height, depth]) = (read(Index::Thread), read(Index::BlockSize));
        let thread = builder.add(x, builder.mul(width, builder.add(y, builder.mul(height, z))));
        let lane = builder.and(thread, warp_size - 1);
        let first_thread = builder.sub(thread, lane);
        let remaining = builder.sub(builder.mul(builder.mul(width, height), depth), first_thread);
        let lanes = builder.select(builder.ult(remaining, warp_size), remaining, warp_size);
        Self { thread, lane, first_thread, lanes }
    }
}

/// As an `i32`.
pub fn read_axis(builder: &Builder, index: Index, axis: u32) -> Value {
    let (types, symbol) = (builder.context(), Operation::Index(index).symbol());
    let query = declare(builder.module(), symbol, types.int(64).function(&[types.int(32)]));
    query.attributes(Slot::Function).add_no_memory_access();
    query.attributes(Slot::Function).add("willreturn");
    query.attributes(Slot::Return).add("noundef");
    builder.resize(builder.call(query, &[types.i32(axis)]).value(), types.int(32))
}

/// Whether `value` is `threadIdx.x` or one of its kin, at any width.
pub fn is_thread_index(value: Value) -> bool {
    let wide = if value.operator() == Some(Opcode::Trunc) { value.operand(0) } else { value };
    Operation::called_by(wide) == Some(Operation::Index(Index::Thread))
}

/// Calls a function that threads run together.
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

/// Calls an operation that takes nothing, and that threads run together.
pub fn wait(builder: &Builder, operation: Operation) -> Value {
    let ty = vocabulary::type_of(builder.context(), operation.symbol()).expect("it has a symbol");
    call_collective(builder, operation.symbol(), ty.return_type(), &[])
}

pub fn barrier(builder: &Builder) {
    wait(builder, BARRIER);
}

/// Builds `wait` between fences, without which LLVM moves accesses through `__restrict__` past it.
pub fn in_order(builder: &Builder, wait: impl FnOnce(&Builder)) {
    builder.signal_fence();
    wait(builder);
    builder.signal_fence();
}

/// Makes the lanes that are here together wait for each other.
pub fn sync_active_lanes(builder: &Builder) {
    wait(builder, SYNC_ACTIVE_LANES);
}
