//! Turns the [checks](crate::front::check::calls) into calls through the thread's pointer.

use std::mem::offset_of;

use hipspv_abi::check::HAS_REPORTED;
use hipspv_abi::native::Thread;
use hipspv_llvm::{Builder, Function, Space, Value};

use super::debug_lines::stop_if;
use super::forms::WARP_SIZE;
use crate::Map;
use crate::front::check::calls::{Operands, is_marker};
use crate::front::debug_variables;
use crate::lowering::Lowering;

/// Calls the runtime for `lanes`, whose subjects and details lie in `arrays`.
pub fn call_runtime(
    b: &Builder,
    [thread, place, lanes]: [Value; 3],
    [subjects, details]: [Value; 2],
) -> Value {
    let (types, field) = (b.context(), b.offset(thread, offset_of!(Thread, check) as u64));
    let callee = b.load(types.pointer(Space::PRIVATE), field, 8);
    b.call_pointer(types.int(64), callee, &[thread, place, lanes, subjects, details]).value()
}

/// The optimiser has found that these never call.
pub fn erase_unwanted(function: Function) {
    for call in function.calls() {
        if Operands::of(call).is_some_and(|it| it.is_wanted.is_zero()) {
            call.replace_with(call.ty().zero());
        }
    }
}

/// Spells out the calls that are made for one thread.
pub fn run(lowering: &Lowering) {
    let Lowering { module, types, .. } = *lowering;
    let is_stepped = debug_variables::is_on(module);
    let mut arrays: Map<Function, [Value; 2]> = Map::default();
    for marker in module.declarations().into_iter().filter(|&it| is_marker(it)) {
        for call in marker.call_sites().into_iter().rev() {
            let Some(Operands { thread, place, is_wanted, words }) = Operands::of(call) else {
                continue;
            };
            let b = &Builder::before(*call);
            let array = || b.alloca(types.int(64).array(WARP_SIZE.into()), 8);
            let arrays = *arrays.entry(call.function()).or_insert_with(|| [array(), array()]);
            let ask = || {
                words.into_iter().zip(arrays).for_each(|(word, to)| _ = b.store(word, to, 8));
                let answer = call_runtime(b, [thread, place, types.i32(1)], arrays);
                if is_stepped {
                    stop_if(b, b.ne(b.and(answer, HAS_REPORTED), 0));
                }
                [b.resize(answer, call.ty())]
            };
            let is_always = is_wanted == types.bool(true);
            let [answer] =
                if is_always { ask() } else { b.if_else(is_wanted, ask, || [call.ty().zero()]) };
            call.replace_with(answer);
        }
        marker.erase();
    }
}
