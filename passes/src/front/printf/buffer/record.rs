//! Generates the functions that write records, in the layout of [`hipspv_abi::printf::buffer`].

use hipspv_abi::descriptor::Hidden;
use hipspv_abi::printf::buffer::*;
use hipspv_llvm::{AtomicOrdering, Builder, Value};

use crate::front::printf::{byte_address, byte_at, shared_helper, space_number, string_length};
use crate::rewrite::hidden::HiddenValue;

/// SPIR-V allows a function 255. A longer record is written in place.
const MAX_WRITER_PARAMETERS: usize = 200;

/// All the threads that a GPU runs at once can add this much to 2 GiB, and stay under 4.
const MAX_UNCHECKED_BYTES: u32 = 4096;

#[derive(Clone, Copy)]
pub enum Operand {
    /// An `i64`.
    Word(Value),
    /// A string of at most `limit` bytes, or only an address if that `i64` is negative.
    Pointer { pointer: Value, limit: Value },
}

/// Appends a record. Without the `index` of a format in the module's table, the first operand is
/// the format.
pub fn write(builder: &Builder, index: Option<u32>, to: Destination, operands: &[Operand]) {
    let types = builder.context();
    let mut name =
        format!("hipspv.printf.{}", if index.is_some() { "literal" } else { "computed" });
    let mut arguments = vec![types.i32(index.unwrap_or(0)), types.i32(to as u32)];
    for &operand in operands {
        match operand {
            Operand::Word(word) => {
                name += ".w";
                arguments.push(word);
            }
            Operand::Pointer { pointer, limit } => {
                name += &format!(".p{}", space_number(pointer));
                arguments.extend([pointer, limit]);
            }
        }
    }
    let build = |builder: &Builder, given: &[Value]| {
        let first_id = || HiddenValue::from_runtime(types, Hidden::FirstFormatId).get(builder);
        let format =
            index.map_or(types.i32(FORMAT_IN_RECORD), |_| builder.add(first_id(), given[0]));
        build_writer(builder, format, given[1], &given[2..]);
    };
    if arguments.len() > MAX_WRITER_PARAMETERS {
        return build(builder, &arguments);
    }
    let ty = types.void().function(&arguments.iter().map(|a| a.ty()).collect::<Vec<_>>());
    let writer = shared_helper(builder.module(), &name, ty, |builder, parameters| {
        build(builder, parameters);
        builder.ret(None);
    });
    builder.call(writer, &arguments);
}

/// Bytes to copy into the record.
struct Text {
    source: Value,
    offset: Value,
    length: Value,
}

fn build_writer(builder: &Builder, format: Value, destination: Value, operands: &[Value]) {
    let types = builder.context();
    let count = operands.iter().filter(|operand| operand.ty().space().is_none()).count() as u32;
    let mut size = types.i64(SLOTS_OFFSET + count * SLOT_SIZE);
    let (mut slots, mut texts) = (Vec::new(), Vec::new());
    let mut operands = operands.iter().copied();
    while let Some(source) = operands.next() {
        if source.ty().space().is_none() {
            slots.push(source);
            continue;
        }
        let limit = operands.next().expect("a limit follows each pointer");
        let address = builder.address_of(source);
        let is_string = builder.and(builder.not(builder.slt(limit, 0)), builder.ne(address, 0));
        let limit = builder.select(is_string, builder.resize(limit, types.int(32)), 0);
        let length = string_length(builder, source, limit);
        let wide_length = builder.resize(length, types.int(64));
        slots.push(builder.select(
            is_string,
            builder.or(size, builder.shl(wide_length, 32)),
            address,
        ));
        texts.push(Text { source, offset: size, length });
        size = builder.add(size, wide_length);
    }
    let size = builder.and(builder.add(size, SLOT_SIZE - 1), -i64::from(SLOT_SIZE));
    let buffer = HiddenValue::from_runtime(types, Hidden::PrintfBuffer).get(builder);
    let start = reserve(builder, buffer, size);
    builder.if_then(builder.ne(start, 0), || {
        let record = builder.offset(buffer, start);
        builder.store(types.i32(count), builder.offset(record, SLOT_COUNT_OFFSET), 4);
        builder.store(destination, builder.offset(record, DESTINATION_OFFSET), 4);
        for (index, slot) in (0..).zip(slots) {
            builder.store(
                slot,
                builder.offset(record, SLOTS_OFFSET + index * SLOT_SIZE),
                SLOT_SIZE,
            );
        }
        for Text { source, offset, length } in texts {
            let target = builder.offset(record, offset);
            builder.for_range(0, length, |index| {
                builder.store(
                    byte_at(builder, source, index),
                    byte_address(builder, target, index),
                    1,
                );
            });
        }
        let finish = builder.store(format, builder.offset(record, FORMAT_OFFSET), 4);
        finish.set_ordering(AtomicOrdering::Release);
    });
}

/// Returns the record's offset in the buffer, or zero if it does not fit.
fn reserve(builder: &Builder, buffer: Value, size: Value) -> Value {
    let types = builder.context();
    let ty = size.ty().function(&[buffer.ty(), size.ty()]);
    let reserve = shared_helper(builder.module(), "hipspv.printf.reserve", ty, |builder, given| {
        let &[buffer, size] = given else { unreachable!() };
        let capacity = builder.load(size.ty(), builder.offset(buffer, CAPACITY_OFFSET), 8);
        let start = take(builder, builder.offset(buffer, RESERVED_OFFSET), size, capacity);
        let overflows = builder.ult(capacity, builder.add(start, size));
        let offset = builder.add(start, RECORDS_OFFSET);
        builder.if_then(builder.ult(start, capacity), || {
            let stated =
                builder.select(overflows, types.i32(FULL), builder.resize(size, types.int(32)));
            builder
                .store(stated, builder.offset(buffer, offset), 4)
                .set_ordering(AtomicOrdering::Monotonic);
        });
        builder.if_then(overflows, || {
            builder.atomic_add(builder.offset(buffer, DROPPED_OFFSET), types.i32(1));
        });
        builder.ret(Some(builder.select(overflows, types.i64(0), offset)));
    });
    builder.call(reserve, &[buffer, size]).value()
}

/// Adds to the count of reserved bytes, and returns what it was. Not every device has atomics of 64
/// bits, so this changes only the lower half, and stops at the capacity before that could wrap.
fn take(builder: &Builder, count: Value, size: Value, capacity: Value) -> Value {
    let int = builder.context().int(32);
    let capacity = builder.resize(capacity, int);
    let seen = builder.load(int, count, 8);
    seen.as_instruction().expect("a load").set_ordering(AtomicOrdering::Monotonic);
    let has_room = |taken| builder.ult(taken, capacity);
    let add = || [builder.atomic_add(count, builder.resize(size, int))];
    let swap = || {
        let is_open = |[old, is_done]: [Value; 2]| builder.and(has_room(old), builder.not(is_done));
        let [old, _] =
            builder.while_loop([seen, builder.context().bool(false)], is_open, |[old, _]| {
                let fits = builder.ult(size, builder.resize(builder.sub(capacity, old), size.ty()));
                let new =
                    builder.select(fits, builder.add(old, builder.resize(size, int)), capacity);
                let outcome = builder.compare_exchange(count, old, new);
                [0, 1].map(|member| builder.extract_value(outcome, member))
            });
        [old]
    };
    let is_small = builder.ult(size, MAX_UNCHECKED_BYTES);
    let [start] = builder.if_else(builder.and(has_room(seen), is_small), add, swap);
    builder.resize(start, size.ty())
}
