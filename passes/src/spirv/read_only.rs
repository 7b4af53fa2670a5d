//! Marks the `noalias` parameters that are only read. Together the two say that the memory does not
//! change while the function runs. Clang cannot tell, since it passes a kernel's pointers through
//! an integer.

use hipspv_llvm::{AtomicOrdering, Opcode, Slot, Value};

use crate::analysis::worklist::closure;
use crate::lowering::Lowering;

pub fn run(lowering: &Lowering) {
    for function in lowering.module.definitions() {
        for (index, parameter) in function.parameters().into_iter().enumerate() {
            let attributes = function.attributes(Slot::Parameter(index));
            let is_open = || {
                let stated = ["readonly", "readnone", "writeonly", "writable", "byval"];
                !stated.into_iter().any(|name| attributes.has(name))
            };
            if attributes.has("noalias") && is_open() && is_only_read(parameter) {
                attributes.add("readonly");
            }
        }
    }
}

fn is_only_read(parameter: Value) -> bool {
    let is_derived = |user: &Value| {
        use Opcode::{AddrSpaceCast, GetElementPtr, Phi, Select};
        matches!(user.operator(), Some(GetElementPtr | Phi | Select | AddrSpaceCast))
    };
    let pointers = closure([parameter], |pointer| pointer.users().into_iter().filter(is_derived));
    pointers.into_iter().all(|pointer| {
        pointer.users().into_iter().all(|user| match user.as_instruction() {
            Some(load) if load.opcode() == Opcode::Load => {
                !load.is_volatile() && load.ordering() == AtomicOrdering::NotAtomic
            }
            _ => {
                is_derived(&user)
                    || user.operator() == Some(Opcode::ICmp)
                    || user.as_call().is_some_and(|call| call.only_reads(pointer))
            }
        })
    })
}
