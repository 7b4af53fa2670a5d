//! The calls to the runtime. Until the forms are made, each is one instruction for one thread:
//!
//! ```llvm
//! %is_unwritten = call i1 @hipspv.check(ptr %thread, i32 PLACE, i1 %is_wanted, i64 %subject, i64 %detail)
//! ```

use std::mem::offset_of;

use hipspv_abi::check::HAS_REPORTED;
use hipspv_abi::native::Thread;
use hipspv_llvm::{Builder, Call, Function, Slot, Space, Value};

use crate::{Map, debug};
use crate::cpu::forms::WARP_SIZE;
use crate::lowering::Lowering;
use crate::rewrite::hidden::HiddenValue;
use crate::rewrite::symbols::declare;

/// The hidden value that is the runtime's [`Thread`].
pub const THREAD: &str = "thread";
const CHECK: &str = "hipspv.check";
/// Has the same operands, and gives the whole answer.
const REACH: &str = "hipspv.check.reach";

pub struct Operands {
    pub thread: Value,
    pub place: Value,
    pub is_wanted: Value,
    pub words: [Value; 2],
}

pub fn thread(b: &Builder) -> Value {
    HiddenValue::new(THREAD, b.context().pointer(Space::PRIVATE)).get(b)
}

pub fn insert(b: &Builder, thread: Value, place: u32, is_wanted: Value, words: &[Value]) -> Value {
    let long = b.context().int(64);
    let word = |at: usize| words.get(at).map_or(long.zero(), |&it| b.resize(it, long));
    call(b, CHECK, 1, [thread, b.context().i32(place), is_wanted, word(0), word(1)])
}

pub fn insert_reach(b: &Builder, thread: Value, place: u32, address: Value) -> Value {
    let types = b.context();
    call(b, REACH, 64, [thread, types.i32(place), types.bool(true), address, types.i64(0)])
}

fn call(b: &Builder, name: &str, bits: u32, operands: [Value; 5]) -> Value {
    let ty = b.context().int(bits).function(&operands.map(Value::ty));
    let call = b.call(declare(b.module(), name, ty), &operands);
    call.attributes(Slot::Function).add("nomerge");
    call.value()
}

pub fn is_marker(function: Function) -> bool {
    function.name_starts_with(CHECK)
}

pub fn asks_reach(call: Call) -> bool {
    call.callee().name_starts_with(REACH)
}

impl Operands {
    pub fn of(call: Call) -> Option<Self> {
        let &[thread, place, is_wanted, subject, detail] = &call.arguments()[..] else {
            return None;
        };
        let words = [subject, detail];
        is_marker(call.called_function()?).then_some(Self { thread, place, is_wanted, words })
    }
}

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
    let is_stepped = debug::is_on(module);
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
                    debug::stop_if(b, b.ne(b.and(answer, HAS_REPORTED), 0));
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
