//! Connects the device library's `malloc` and `free` to the heap that our runtime allocates.

use hipspv_abi::descriptor::Hidden;
use hipspv_abi::symbols::{AbortReason, HEAP_FUNCTION};
use hipspv_llvm::Builder;

use crate::contract::Contract;
use crate::front::abort::insert_abort;
use crate::lowering::Lowering;
use crate::rewrite::hidden::HiddenValue;

pub fn run(lowering: &Lowering) {
    let Some(function) = lowering.module.function(HEAP_FUNCTION) else { return };
    let heap = HiddenValue::from_runtime(lowering.types, Hidden::Heap);
    for call in function.call_sites() {
        let builder = Builder::before(*call);
        if lowering.contract == Contract::Hipspv {
            call.replace_with(heap.get(&builder));
        } else if call.operand(0).is_zero() {
            // Every virtual destructor mentions `free`. Without `malloc`, no block can reach it.
            insert_abort(&builder, AbortReason::Trap);
            call.replace_with(call.ty().zero());
        } else {
            let problem = "malloc and new on the device need hipspv's runtime";
            lowering.error(call, problem, "drop contract=chipstar, or allocate with hipMalloc");
        }
    }
}
