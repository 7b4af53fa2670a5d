//! Lowers function pointers and virtual calls, which SPIR-V has only as a vendor extension.
//!
//! The module is whole, so every target is known. Each function whose address is taken gets a
//! number, which stands for the address everywhere, also on the host. A call through a pointer
//! goes to the dispatcher of its type, which switches on the number and aborts if it knows none:
//!
//! ```llvm
//! %r = call i32 %f(i32 %x)    ; becomes call i32 @hipspv.dispatch(i32 %f.number, i32 %x)
//! ```
//!
//! Numbers are hashes of names rather than a count. A pointer that comes from another module then
//! reaches the same inline function here, or aborts, instead of calling an unrelated function.

use std::hash::BuildHasher;

use hipspv_abi::symbols::AbortReason;
use hipspv_llvm::{Builder, Call, Function, Kinds, Module, Opcode, Slot, Type, Value};

use crate::front::abort::insert_abort;
use crate::lowering::Lowering;
use crate::rewrite::symbols::helper;
use crate::{Map, Set};

pub fn run(lowering: &Lowering) {
    let module = lowering.module;
    let is_indirect =
        |call: &Call| call.called_function().is_none() && !call.callee().is_inline_assembly();
    let irregular = module.find(Kinds::IRREGULAR_CALL).into_iter().filter_map(|it| it.as_call());
    let calls: Vec<Call> = irregular.filter(is_indirect).collect();
    let targets = number_targets(module);
    let mut dispatchers: Map<Type, Function> = Map::default();
    for call in calls {
        let (ty, index) = (call.function_type(), dispatchers.len());
        let targets = targets.get(&ty).map_or(&[][..], Vec::as_slice);
        let dispatcher =
            *dispatchers.entry(ty).or_insert_with(|| dispatcher(module, index, ty, targets));
        let builder = Builder::before(*call);
        // A cast to the generic space may tag the upper half.
        let number = builder.resize(builder.address_of(call.callee()), lowering.types.int(32));
        let arguments: Vec<Value> = [number].into_iter().chain(call.arguments()).collect();
        call.replace_with(builder.call(dispatcher, &arguments));
    }
}

/// Replaces every address of a function by its number, and returns the callable ones by type.
fn number_targets(module: Module) -> Map<Type, Vec<(u32, Function)>> {
    let (mut targets, mut taken) = (Map::<Type, Vec<_>>::default(), Set::default());
    for function in module.functions() {
        if !function.is_address_taken() {
            continue;
        }
        let direct_calls = function.call_sites();
        let number =
            (0..).map(|attempt| hash(function, attempt)).find(|&number| taken.insert(number));
        let number = number.expect("a module has fewer functions than numbers");
        let as_pointer = |ty: Type| module.context().i64(number).const_to_pointer(ty);
        let is_cast = |user: &Value| user.operator() == Some(Opcode::AddrSpaceCast);
        for cast in function.users().into_iter().filter(is_cast) {
            cast.replace_uses_with(as_pointer(cast.ty()));
        }
        function.remove_dead_constant_users();
        function.replace_uses_with(as_pointer(function.ty()));
        direct_calls.into_iter().for_each(|call| call.set_callee(function));
        if !function.is_kernel() {
            targets.entry(function.value_type()).or_default().push((number, function));
        }
    }
    targets
}

/// Never zero, and even: the lowest bit of a pointer to a member marks a virtual function.
fn hash(function: Function, attempt: u32) -> u32 {
    let name = function.name();
    // Two files may each have a static function of one name.
    let is_static = name.starts_with("_ZL") || name.contains("_GLOBAL__N");
    let file = is_static.then(|| function.module().source_file_name());
    let hash = rustc_hash::FxBuildHasher.hash_one((name, file, attempt));
    (hash >> 32) as u32 & !1 | 1 << 31
}

fn dispatcher(module: Module, index: usize, ty: Type, targets: &[(u32, Function)]) -> Function {
    let types = module.context();
    let parameters: Vec<Type> = [types.int(32)].into_iter().chain(ty.parameter_types()).collect();
    let (name, ty) = (format!("hipspv.dispatch.{index}"), ty.return_type().function(&parameters));
    helper(module, &name, ty, |builder, parameters| {
        let dispatcher = builder.function();
        dispatcher.attributes(Slot::Function).add("convergent");
        let (entry, unknown) = (builder.block(), dispatcher.append_block("unknown"));
        builder.move_to_end(unknown);
        insert_abort(builder, AbortReason::BadFunctionPointer);
        builder.unreachable();
        let arm = |&(number, target): &(u32, Function)| {
            let block = dispatcher.append_block("target");
            builder.move_to_end(block);
            let call = builder.call(target, &parameters[1..]);
            call.copy_callee_attributes(target);
            builder.ret((!call.ty().is_void()).then_some(call.value()));
            (types.i32(number), block)
        };
        let cases: Vec<_> = targets.iter().map(arm).collect();
        builder.move_to_end(entry);
        builder.switch(parameters[0], unknown, &cases);
    })
}
