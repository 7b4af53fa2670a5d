//! Gives `printf` and `__hipspv_eprintf` the meaning that they have in C, with CUDA's result.
//!
//! Under our contract they become records in a [`buffer`] that the runtime decodes.

pub mod buffer;
pub mod items;

use hipspv_abi::printf::buffer::Destination;
use hipspv_abi::symbols::PRINT_ERROR_FUNCTION;
use hipspv_llvm::{Builder, Call, Function, Module, Opcode, Slot, Type, Value};

use crate::diagnostic::quoted;
use crate::lowering::Lowering;
use crate::rewrite::symbols::helper;

/// The value of a call whose format is null.
pub const NULL_FORMAT_RESULT: i32 = -1;

pub fn run(lowering: &Lowering) {
    let named = ["printf", PRINT_ERROR_FUNCTION].map(|name| lowering.module.function(name));
    let functions: Vec<Function> =
        named.into_iter().flatten().filter(|f| f.is_declaration()).collect();
    functions.iter().for_each(|&function| check_only_called(lowering, function));
    let calls = calls_in_module_order(lowering, &functions);
    if !calls.is_empty() {
        lower_calls(lowering, &functions, &calls);
    }
}

fn lower_calls(lowering: &Lowering, functions: &[Function], calls: &[Call]) {
    let error_function = lowering.module.function(PRINT_ERROR_FUNCTION);
    // A driver's printf takes the name, with another type.
    functions.iter().for_each(|function| function.set_name(""));
    let mut sound = Vec::new();
    for &call in calls {
        if call.arguments().first().is_none_or(|format| format.ty().space().is_none()) {
            lowering.error(call, "this call to printf has no format", "declare printf as C does");
        } else if call.called_function() == error_function {
            sound.push((call, Destination::Error));
        } else {
            sound.push((call, Destination::Output));
        }
    }
    lowering.contract.lower_printf(lowering, &sound);
    erase_calls(calls);
    functions.iter().for_each(|function| function.erase());
}

fn check_only_called(lowering: &Lowering, function: Function) {
    if !function.is_address_taken() {
        return;
    }
    let is_call = |user: &Value| {
        user.as_call().is_some_and(|call| !call.arguments().contains(&function.value()))
    };
    for user in function.users().into_iter().filter(|user| !is_call(user)) {
        let problem = format!("the address of {} is taken", quoted(function));
        lowering.error(user, problem, "call it directly, or through a function of your own");
    }
}

/// The order of use lists differs between bitcode and text.
pub fn calls_in_module_order(lowering: &Lowering, callees: &[Function]) -> Vec<Call> {
    if !callees.iter().any(|callee| callee.has_uses()) {
        return Vec::new();
    }
    let calls = lowering.module.find(Opcode::Call).into_iter().filter_map(|it| it.as_call());
    calls.filter(|call| call.called_function().is_some_and(|f| callees.contains(&f))).collect()
}

/// `result` is an `i32`, whatever the program declared.
pub fn set_result(builder: &Builder, call: Call, result: Value) {
    if call.ty().int_width().is_some() {
        call.replace_uses_with(builder.resize_signed(result, call.ty()));
    } else if call.has_uses() {
        call.replace_uses_with(call.ty().zero());
    }
}

/// Also erases what only computed their operands, which leaves their literals unused.
pub fn erase_calls(calls: &[Call]) {
    for call in calls {
        let operands = call.arguments().into_iter().filter_map(Value::as_instruction);
        call.erase();
        operands.for_each(|operand| operand.erase_if_dead());
    }
}

/// A number or an address as an `i64`; a floating-point number by its bits as a `double`.
pub fn as_word(builder: &Builder, value: Value) -> Value {
    let (ty, word) = (value.ty(), builder.context().int(64));
    match ty.int_width() {
        Some(1) => builder.resize(value, word),
        Some(_) => builder.resize_signed(value, word),
        None if ty.space().is_some() => builder.address_of(value),
        None if ty.is_floating() => builder.bitcast(as_double(builder, value), word),
        None => word.zero(),
    }
}

pub fn as_int(builder: &Builder, value: Value) -> Value {
    let int = builder.context().int(32);
    if value.ty() == int { value } else { builder.resize(as_word(builder, value), int) }
}

pub fn as_double(builder: &Builder, value: Value) -> Value {
    let double = builder.context().double();
    if !value.ty().is_floating() {
        return builder.bitcast(as_word(builder, value), double);
    }
    let is_wider = builder.module().bit_size_of(value.ty()) > 64;
    builder.cast(if is_wider { Opcode::FPTrunc } else { Opcode::FPExt }, value, double)
}

/// The length of a string as an `i32`, reading no more than `limit` bytes. `text` may be null
/// if that is zero.
fn string_length(builder: &Builder, text: Value, limit: Value) -> Value {
    let types = builder.context();
    let name = format!("hipspv.printf.length.p{}", space_number(text));
    let ty = types.int(32).function(&[text.ty(), types.int(32)]);
    let length = helper(builder.module(), &name, ty, |builder, parameters| {
        let goes_on = |[index]: [Value; 1]| {
            let is_not_end = || [builder.ne(byte_at(builder, parameters[0], index), 0)];
            builder.if_else(builder.ult(index, parameters[1]), is_not_end, || [types.bool(false)])
                [0]
        };
        let [length] = builder.while_loop([types.i32(0)], goes_on, |[i]| [builder.add(i, 1)]);
        builder.ret(Some(length));
    });
    builder.call(length, &[text, limit]).value()
}

fn space_number(pointer: Value) -> u32 {
    pointer.ty().space().expect("a pointer").0
}

/// `index` is an unsigned `i32`.
fn byte_address(builder: &Builder, text: Value, index: Value) -> Value {
    builder.offset(text, builder.resize(index, builder.context().int(64)))
}

fn byte_at(builder: &Builder, text: Value, index: Value) -> Value {
    builder.load(builder.context().int(8), byte_address(builder, text, index), 1)
}

/// A helper that many calls share. Drivers compile much faster if they do not inline it.
fn shared_helper(
    module: Module,
    name: &str,
    ty: Type,
    body: impl FnOnce(&Builder, &[Value]),
) -> Function {
    let function = helper(module, name, ty, body);
    function.attributes(Slot::Function).add("noinline");
    function
}
