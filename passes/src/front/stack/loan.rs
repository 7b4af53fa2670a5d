//! Borrows a larger stack from the runtime's [table](hipspv_abi::stacks), if the launch has one.
//!
//! A larger private array would not do: its size is fixed with the code, and a CPU driver keeps
//! those of a whole block on the stack of one of its own threads.

use hipspv_abi::descriptor::Hidden;
use hipspv_abi::stacks::offsets;
use hipspv_llvm::{AtomicOrdering, Builder, Function, Module, Opcode, Space, Value};

use crate::rewrite::hidden::HiddenValue;
use crate::rewrite::symbols::helper;
use crate::rewrite::threads::{Place, read_axis};
use crate::vocabulary::Index;

/// A function that returns the size, so that a tail can leave that to the runtime.
pub const OWN_SIZE: &str = "hipspv.stack.own_size";

/// Returns the base and the size of the thread's stack: its own, or one that is given back when the
/// kernel returns.
pub fn borrow_if_larger(
    builder: &Builder,
    [own, own_size]: [Value; 2],
    alignment: u32,
) -> [Value; 2] {
    let (module, types) = (builder.module(), builder.context());
    let table = HiddenValue::from_runtime(types, Hidden::Stacks).get(builder);
    let (start, size) = (builder.alloca(types.int(64), 8), builder.alloca(types.int(32), 4));
    let ty = own_size.ty().function(&[]);
    let own_size = helper(module, OWN_SIZE, ty, |builder, _| _ = builder.ret(Some(own_size)));
    builder.store(builder.call(own_size, &[]).value(), size, 4);
    builder.store(types.i64(0), start, 8);
    let arguments = [table, start, size, types.i32(alignment)];
    let slot = builder.call(borrow_function(module), &arguments).value();
    for ret in builder.function().find(Opcode::Ret) {
        Builder::before(ret).call(give_back_function(module), &[table, slot]);
    }
    let start = builder.load(types.int(64), start, 8);
    let base = builder.select(builder.eq(start, 0), own, builder.pointer_to(start, Space::PRIVATE));
    [base, builder.load(types.int(32), size, 4)]
}

/// Adds to a slot's counter, and returns what it held.
fn count(b: &Builder, table: Value, slot: Value, amount: i64) -> Value {
    let offset = b.add(b.mul(b.resize(slot, b.context().int(64)), 4), offsets::COUNTERS);
    let old = b.atomic_add(b.offset(table, offset), slot.ty().const_int(amount));
    old.as_instruction().inspect(|add| add.set_ordering(AtomicOrdering::AcquireRelease));
    old
}

/// `i32 (table, i64 *start, i32 *size, i32 alignment)`: the slot, or -1 and no change.
fn borrow_function(module: Module) -> Function {
    let types = module.context();
    let (i32, i64, cell) = (types.int(32), types.int(64), types.pointer(Space::PRIVATE));
    let ty = i32.function(&[types.pointer(Space::GLOBAL), cell, cell, i32]);
    helper(module, "hipspv.stack.borrow", ty, |b, parameters| {
        let &[table, start, size, alignment] = parameters else { unreachable!() };
        let (none, word) = (i32.const_int(-1), |offset| b.load(i32, b.offset(table, offset), 4));
        let borrow = || {
            let (lent_size, columns) = (word(offsets::STACK_SIZE), word(offsets::COLUMNS));
            let is_larger = b.ult(b.add(b.load(i32, size, 4), alignment), lent_size);
            let rows = b.select(is_larger, word(offsets::ROWS), 0);
            // Blocks that run together then seldom try the same row.
            let (first_row, column) = (read_axis(b, Index::Block, 0), Place::compute(b, 1).thread);
            let [_, slot] = b.while_loop(
                [i32.zero(), none],
                |[tried, slot]| b.and(b.ult(tried, rows), b.eq(slot, none)),
                |[tried, _]| {
                    let slot = b.add(b.mul(b.urem(b.add(first_row, tried), rows), columns), column);
                    let is_taken = b.ne(count(b, table, slot, 1), 0);
                    b.if_then(is_taken, || _ = count(b, table, slot, -1));
                    [b.add(tried, 1), b.select(is_taken, none, slot)]
                },
            );
            b.if_then(b.ne(slot, none), || {
                let stacks = b.load(i64, b.offset(table, offsets::STACKS), 8);
                let first = b.add(stacks, b.mul(b.resize(slot, i64), b.resize(lent_size, i64)));
                let gap = b.and(b.neg(b.resize(first, i32)), b.sub(alignment, 1));
                b.store(b.add(first, b.resize(gap, i64)), start, 8);
                b.store(b.sub(lent_size, gap), size, 4);
            });
            [slot]
        };
        let [slot] = b.if_else(b.eq(b.address_of(table), 0), || [none], borrow);
        b.ret(Some(slot));
    })
}

/// `void (table, i32 slot)`
fn give_back_function(module: Module) -> Function {
    let types = module.context();
    let ty = types.void().function(&[types.pointer(Space::GLOBAL), types.int(32)]);
    helper(module, "hipspv.stack.give_back", ty, |b, parameters| {
        let (table, slot) = (parameters[0], parameters[1]);
        b.if_then(b.ne(slot, -1), || _ = count(b, table, slot, -1));
        b.ret(None);
    })
}
