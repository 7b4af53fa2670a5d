//! Connects the device library's `malloc` and `free` to the heap that the runtime allocates.

use hipspv_abi::symbols::HEAP_FUNCTION;

use crate::lowering::Lowering;

pub fn run(lowering: &Lowering) {
    let calls = lowering.module.function(HEAP_FUNCTION).into_iter().flat_map(|it| it.call_sites());
    calls.for_each(|call| lowering.contract.lower_heap(lowering, call));
}
