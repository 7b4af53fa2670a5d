//! Shuffles whose lanes each have their own source. Most sources prove constant once the vector form
//! is simplified, so each is a call until then.

use hipspv_llvm::{Builder, Call, Function, Slot, Value};

use crate::lowering::Lowering;
use crate::rewrite::symbols::declare;

const MARKER: &str = "hipspv.permute";

/// Each of `sources` is a lane of `words`.
pub fn insert(builder: &Builder, words: Value, sources: Value) -> Value {
    let marker = declare(builder.module(), MARKER, words.ty().function(&[words.ty(); 2]));
    marker.attributes(Slot::Function).add_no_memory_access();
    marker.attributes(Slot::Function).add("willreturn");
    builder.call(marker, &[words, sources]).value()
}

pub fn lower(lowering: &Lowering, function: Function) {
    let Some(marker) = lowering.module.function(MARKER) else { return };
    lowering.stock.run_on(&[function], "instsimplify");
    let mut cell = None;
    for call in marker.call_sites() {
        call.replace_with(permute(call, &mut cell));
    }
    marker.erase();
}

fn permute(call: Call, cell: &mut Option<Value>) -> Value {
    let (b, words, sources) = (Builder::before(*call), call.operand(0), call.operand(1));
    let lanes = words.ty().lanes().expect("it is a vector");
    let known = |lane| Some(sources.constant_element(lane)?.as_u64()? as u32);
    if let Some(sources) = (0..lanes).map(known).collect::<Option<Vec<u32>>>() {
        return b.shuffle(words, words, &sources);
    }
    let cell = *cell.get_or_insert_with(|| b.alloca(words.ty(), 64));
    b.store(words, cell, 64);
    let places = b.gep(words.ty().scalar(), cell, &[b.and(b.freeze(sources), lanes - 1)]);
    b.masked_load(words.ty(), places, 4, b.context().int(1).vector(lanes).const_int(1))
}
