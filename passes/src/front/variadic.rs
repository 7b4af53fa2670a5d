//! Gives variadic device functions a fixed parameter list, since SPIR-V has no other kind.
//!
//! The caller stores the extra arguments in a private buffer, in order, each at the next multiple
//! of its alignment, and passes the buffer's generic address. A `va_list` is a cursor into it. Our
//! headers' `va_arg` reads the same layout, because Clang 19 refuses its own in device code.

use hipspv_abi::descriptor::PackedLayout;
use hipspv_llvm::{
    Builder, Call, Function, Instruction, Kinds, Module, Opcode, Slot, Space, Value,
};

use crate::diagnostic::quoted;
use crate::lowering::Lowering;
use crate::rewrite::signature::{Parameter, SignatureChange};

pub fn run(lowering: &Lowering) {
    let module = lowering.module;
    for instruction in module.find(Opcode::VAArg | Kinds::VARIADIC_CALL) {
        match instruction.as_call() {
            Some(call) if needs_buffer(call) => pass_in_buffer(call),
            Some(_) => {}
            None => read_argument(lowering, instruction),
        }
    }
    for function in module.functions().into_iter().filter(|f| f.value_type().is_variadic()) {
        if !function.is_declaration() {
            take_buffer(function);
        } else if function.is_address_taken() {
            let problem =
                format!("the address of {} cannot be taken on the device", quoted(function));
            lowering.error(function, problem, "wrap it in a function with fixed parameters");
        }
    }
    for call in calls_to(module, "llvm.va_copy") {
        let builder = Builder::before(*call);
        builder.store(load_cursor(&builder, call.operand(1)), call.operand(0), 8);
        call.erase();
    }
    calls_to(module, "llvm.va_end").into_iter().for_each(|call| call.erase());
}

fn calls_to(module: Module, intrinsic: &str) -> Vec<Call> {
    let mut declarations = module.declarations();
    declarations.retain(|function| function.intrinsic_name() == Some(intrinsic));
    declarations.into_iter().flat_map(Function::call_sites).collect()
}

/// What is only declared, such as `printf`, has a lowering of its own.
fn needs_buffer(call: Call) -> bool {
    !call.callee().is_inline_assembly()
        && call.called_function().is_none_or(|callee| !callee.is_declaration())
}

fn pass_in_buffer(call: Call) {
    let builder = Builder::before(*call);
    let (module, mut arguments) = (builder.module(), call.arguments());
    let fixed = call.function_type().parameter_types().len();
    let (mut layout, mut buffer_alignment) = (PackedLayout::default(), 8);
    let extra: Vec<_> = (fixed..)
        .zip(arguments.split_off(fixed))
        .map(|(index, argument)| {
            let attributes = call.attributes(Slot::Parameter(index));
            let aggregate = attributes.ty("byval");
            let ty = aggregate.unwrap_or(argument.ty());
            let alignment =
                aggregate.and(attributes.alignment()).unwrap_or(module.alignment_of(ty));
            buffer_alignment = alignment.max(buffer_alignment);
            (argument, aggregate, alignment, layout.place(module.size_of(ty) as u32, alignment))
        })
        .collect();
    let buffer =
        builder.alloca(module.context().int(8).array(layout.size.max(1)), buffer_alignment);
    for (argument, aggregate, alignment, offset) in extra {
        let place = builder.offset(buffer, offset);
        match aggregate {
            Some(ty) => _ = builder.memcpy(place, argument, module.size_of(ty), alignment),
            None => _ = builder.store(argument, place, alignment),
        }
    }
    arguments.push(builder.to_space(buffer, Space::GENERIC));
    let fixed_call = builder.call_pointer(call.ty(), call.callee(), &arguments);
    fixed_call.copy_attributes(call, &(0..fixed).map(Some).collect::<Vec<_>>());
    fixed_call.attributes(Slot::Function).remove("memory");
    call.replace_with(fixed_call);
}

fn take_buffer(function: Function) {
    let buffer = Parameter::New(function.context().pointer(Space::GENERIC), "extra".to_owned());
    let parameters: Vec<Parameter> = Parameter::all_kept(function).chain([buffer]).collect();
    let function = SignatureChange::begin(function, &parameters).finish();
    let is_start = |call: &Call| call.intrinsic_name() == Some("llvm.va_start");
    for start in function.calls().filter(is_start) {
        Builder::before(*start).store(
            function.parameter(parameters.len() - 1),
            start.operand(0),
            8,
        );
        start.erase();
    }
}

fn load_cursor(builder: &Builder, list: Value) -> Value {
    builder.load(builder.context().pointer(Space::GENERIC), list, 8)
}

fn read_argument(lowering: &Lowering, read: Instruction) {
    let (builder, list, ty) = (Builder::before(read), read.operand(0), read.ty());
    // Clang asks for a struct and for a function pointer alike.
    if ty.space() == Some(Space::PRIVATE) {
        let problem = "Clang's va_arg of a struct or a function pointer cannot be lowered";
        return lowering.error(
            read,
            problem,
            "include hipspv's hip/hip_runtime.h, or pass a pointer",
        );
    }
    let (cursor, alignment) = (load_cursor(&builder, list), lowering.module.alignment_of(ty));
    let padding = builder.and(builder.neg(builder.address_of(cursor)), alignment - 1);
    let place = builder.offset(cursor, padding);
    builder.store(builder.offset(place, lowering.module.size_of(ty)), list, 8);
    read.replace_with(builder.load(ty, place, alignment));
}
