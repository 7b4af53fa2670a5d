//! The calls to the runtime. Until the forms are made, each is one instruction for one thread:
//!
//! ```llvm
//! %is_unwritten = call i1 @hipspv.check(ptr %thread, i32 PLACE, i1 %is_wanted, i64 %subject, i64 %detail)
//! ```

use hipspv_llvm::{Builder, Call, Function, Slot, Space, Value};

use crate::rewrite::hidden::HiddenValue;
use crate::rewrite::symbols::declare;

/// The hidden value that is the runtime's [`Thread`](hipspv_abi::native::Thread).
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
