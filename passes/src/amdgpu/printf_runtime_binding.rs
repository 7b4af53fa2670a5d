//! Binds `printf` to the buffer of ROCm's runtime, as `amdgpu-printf-runtime-binding` does.
//!
//! ```llvm
//! %record = call ptr addrspace(1) @__printf_alloc(i32 8)
//! ; unless it is null: store the format's ID, then each argument, padded to four bytes
//! !llvm.printf.fmts = !{!{!"1:1:4:%d\5Cn"}}     ; ID, argument count, sizes, format
//! ```
//!
//! `docs/internals/printf.md` lists where this differs from the stock pass.

use hipspv_abi::printf::format::{self, Piece};
use hipspv_llvm::{Builder, Call, Function, Module, Opcode, Slot, Space, Value};

use crate::Set;
use crate::analysis::literals::Literals;
use crate::front::printf::{NULL_FORMAT_RESULT, calls_in_module_order, erase_calls, set_result};
use crate::lowering::Lowering;

const FORMATS: &str = "llvm.printf.fmts";
const ALLOCATE: &str = "__printf_alloc";
const WORD_SIZE: u32 = 4;
/// The runtime reads a word of zeros as a null pointer.
const EMPTY_STRING: u32 = 0xFFFF_FF00;
const UNKNOWN_STRING: &[u8] = b"???";

pub fn run(lowering: &Lowering) {
    let calls = calls_with_operands_in_registers(lowering);
    if calls.is_empty() {
        return;
    }
    let Some(allocate) = declare_allocator(lowering) else { return };
    let literals = Literals::new(lowering.module);
    let mut id = last_id(lowering.module);
    for &call in &calls {
        let builder = Builder::before(*call);
        let literal = literals.only(call.operand(0));
        if literal.is_none() {
            let problem = "on AMDGPU, a printf format must be a constant string";
            lowering.error(call, problem, "give each literal a call of its own");
        }
        let result = literal.and_then(|literal| literal.text).map(|format| {
            id = id.wrapping_add(1);
            let arguments = stored_arguments(&builder, &literals, call, &format);
            describe(lowering.module, id, &arguments, &format);
            write_record(&builder, allocate, id, &arguments.concat())
        });
        set_result(&builder, call, result.unwrap_or(lowering.types.i32(NULL_FORMAT_RESULT)));
    }
    erase_calls(&calls);
}

fn calls_to_bind(lowering: &Lowering) -> Vec<Call> {
    let (module, triple) = (lowering.module, lowering.module.triple());
    let applies =
        (triple.starts_with("amdgcn") || triple.is_empty()) && module.flag("openmp").is_none();
    let Some(printf) =
        module.function("printf").filter(|printf| applies && printf.is_declaration())
    else {
        return Vec::new();
    };
    let mut calls = calls_in_module_order(lowering, &[printf]);
    calls.retain(|call| {
        let attributes = [call.attributes(Slot::Function), printf.attributes(Slot::Function)];
        let has = |name| attributes.iter().any(|attributes| attributes.has(name));
        (!has("nobuiltin") || has("builtin")) && !call.arguments().is_empty()
    });
    calls
}

/// Inside Clang this pass runs before any other, while local variables are still in memory.
fn calls_with_operands_in_registers(lowering: &Lowering) -> Vec<Call> {
    let calls = calls_to_bind(lowering);
    let is_computed =
        |operand: &Value| operand.ty().space().is_some() && operand.as_instruction().is_some();
    let unclear = calls.iter().filter(|call| call.arguments().iter().any(is_computed));
    let callers: Set<Function> = unclear.map(|call| call.function()).collect();
    if callers.is_empty() {
        return calls;
    }
    lowering.stock.run_on(&Vec::from_iter(callers), "sroa,early-cse,sccp");
    calls_to_bind(lowering)
}

fn declare_allocator(lowering: &Lowering) -> Option<Function> {
    let Lowering { module, types, .. } = *lowering;
    let ty = types.pointer(Space::GLOBAL).function(&[types.int(32)]);
    let Some(existing) = module.global(ALLOCATE) else {
        let allocate = module.add_function(ALLOCATE, ty);
        allocate.attributes(Slot::Function).add("nounwind");
        return Some(allocate);
    };
    if existing.value_type() != ty {
        lowering.error(existing, format!("printf needs the name '{ALLOCATE}'"), "rename it");
    }
    existing.as_function().filter(|function| function.value_type() == ty)
}

fn last_id(module: Module) -> u32 {
    let entries = module.named_metadata(FORMATS);
    let ids = entries.iter().filter_map(|entry| {
        let text = entry.operands().first()?.as_string()?;
        String::from_utf8_lossy(&text).split(':').next()?.parse().ok()
    });
    ids.fold(entries.len() as u32, u32::max)
}

/// For each argument, the values that go into the record.
fn stored_arguments(
    builder: &Builder,
    literals: &Literals,
    call: Call,
    format: &[u8],
) -> Vec<Vec<Value>> {
    let mut letters = Vec::new();
    for piece in format::pieces(format) {
        if let Piece::Directive(directive) = piece {
            // All but the last argument of a directive are for its stars.
            let count = directive.arguments;
            letters.extend(
                (1..=count).map(|nth| directive.source.last().copied().filter(|_| nth == count)),
            );
        }
    }
    let letters = letters.into_iter().chain(std::iter::repeat(None));
    let stored = |(&argument, letter): (&Value, Option<u8>)| match letter {
        Some(b's') if argument.ty().space().is_some() => {
            let text = literals.only(argument).and_then(|literal| literal.text);
            string_words(text.as_deref().unwrap_or(UNKNOWN_STRING))
                .map(|word| builder.context().i32(word))
                .collect()
        }
        Some(b'f') => vec![widen(builder, as_float(argument).unwrap_or(argument), false)],
        _ => vec![widen(builder, argument, letter.is_some_and(|letter| b"xXuo".contains(&letter)))],
    };
    call.arguments()[1..].iter().zip(letters).map(stored).collect()
}

/// `text` and its NUL.
fn string_words(text: &[u8]) -> impl Iterator<Item = u32> {
    let (whole, rest) = text.as_chunks();
    let last = rest.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte));
    whole.iter().copied().map(u32::from_le_bytes).chain([if text.is_empty() {
        EMPTY_STRING
    } else {
        last
    }])
}

/// The `float` that a `double` is known to equal.
fn as_float(value: Value) -> Option<Value> {
    let types = value.context();
    if value.ty() != types.double() {
        return None;
    }
    if value.operator() == Some(Opcode::FPExt) {
        return Some(value.operand(0)).filter(|source| source.ty() == types.float());
    }
    let exact =
        value.as_f64().filter(|&number| f64::from(number as f32).to_bits() == number.to_bits());
    exact.map(|number| types.float().const_float(number))
}

/// Gives 32-bit elements to a number or vector whose size is not a whole number of words.
fn widen(builder: &Builder, value: Value, is_unsigned: bool) -> Value {
    let (module, types, ty) = (builder.module(), builder.context(), value.ty());
    if module.size_of(ty).is_multiple_of(WORD_SIZE.into()) || ty.is_aggregate() {
        return value;
    }
    let bits =
        builder.bitcast(value, ty.with_scalar(types.int(module.bit_size_of(ty.scalar()) as u32)));
    let wide = ty.with_scalar(types.int(32));
    if is_unsigned { builder.resize(bits, wide) } else { builder.resize_signed(bits, wide) }
}

fn size_in_record(module: Module, values: &[Value]) -> u64 {
    values.iter().map(|value| module.size_of(value.ty()).next_multiple_of(WORD_SIZE.into())).sum()
}

fn describe(module: Module, id: u32, arguments: &[Vec<Value>], format: &[u8]) {
    let mut text = format!("{id}:{}:", arguments.len()).into_bytes();
    for values in arguments {
        text.extend(format!("{}:", size_in_record(module, values)).bytes());
    }
    for byte in format {
        text.extend(match byte {
            0x07 => b"\\a",
            0x08 => b"\\b",
            0x0b => b"\\v",
            0x0c => b"\\f",
            b'\n' => b"\\n",
            b'\r' => b"\\r",
            b':' => b"\\72".as_slice(),
            _ => std::slice::from_ref(byte),
        });
    }
    let types = module.context();
    module.add_named_metadata(FORMATS, types.metadata_node(&[types.metadata_string(&text)]));
}

/// Returns the call's value: zero, or -1 if there was no room.
fn write_record(builder: &Builder, allocate: Function, id: u32, values: &[Value]) -> Value {
    let (module, types) = (builder.module(), builder.context());
    let values = [&[types.i32(id)], values].concat();
    let record = builder.call(allocate, &[types.i32(size_in_record(module, &values))]).value();
    let has_room = builder.ne(record, record.ty().zero());
    builder.if_then(has_room, || {
        let mut offset = 0;
        for &value in &values {
            builder.store(value, builder.offset(record, offset), WORD_SIZE);
            offset += size_in_record(module, &[value]);
        }
    });
    builder.select(has_room, types.i32(0), -1)
}
