//! Connects the device library's `malloc` and `free` to the heap that our runtime allocates.

use hipspv_abi::descriptor::Hidden;
use hipspv_abi::symbols::HEAP_FUNCTION;
use hipspv_llvm::Builder;

use crate::contract::Contract;
use crate::lowering::Lowering;
use crate::rewrite::hidden::HiddenValue;

pub fn run(lowering: &Lowering) {
    let Some(function) = lowering.module.function(HEAP_FUNCTION) else { return };
    let heap = HiddenValue::from_runtime(lowering.types, Hidden::Heap);
    for call in function.call_sites() {
        if lowering.contract == Contract::ChipStar {
            let problem = "malloc, free, new and delete on the device need hipspv's runtime";
            lowering.error(call, problem, "drop contract=chipstar, or allocate with hipMalloc");
        } else {
            call.replace_with(heap.get(&Builder::before(*call)));
        }
    }
}
