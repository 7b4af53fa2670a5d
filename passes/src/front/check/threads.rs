//! Tells the runtime where threads wait for each other, order their accesses, and use the heap.

use hipspv_abi::check::Event;
use hipspv_abi::symbols::{BALLOT_SYNC_FUNCTION, FREE_FUNCTION, MALLOC_FUNCTION};
use hipspv_llvm::{AtomicOrdering, Builder, Instruction, Opcode};

use super::places::Places;
use crate::rewrite::threads::call_collective;
use crate::vocabulary::{BARRIER, Operation};

pub fn check(code: &[Instruction], places: &mut Places) {
    for &instruction in code {
        let is_call_to =
            |name: &str| instruction.as_call().is_some_and(|it| it.callee().name() == name);
        let before = || Builder::before(instruction);
        let after = || Builder::after(instruction);
        let (b, event, words) = match Operation::called_by(instruction) {
            Some(BARRIER) => (after(), Event::Barrier, Vec::new()),
            Some(Operation::Collective(kind)) if kind.is_masked() => {
                let (mask, yes) = (instruction.operand(0), instruction.context().i32(1));
                let came =
                    call_collective(&before(), BALLOT_SYNC_FUNCTION, mask.ty(), &[mask, yes]);
                (after(), Event::WarpFunction, vec![mask, came])
            }
            Some(Operation::Fence) => (before(), Event::Fence, Vec::new()),
            _ if releases(instruction) => (before(), Event::Fence, Vec::new()),
            _ if is_call_to(MALLOC_FUNCTION) => {
                let b = after();
                let words = vec![b.address_of(instruction.value()), instruction.operand(0)];
                (b, Event::Allocate, words)
            }
            _ if is_call_to(FREE_FUNCTION) => {
                (before(), Event::Free, vec![before().address_of(instruction.operand(0))])
            }
            _ => continue,
        };
        places.call(&b, places.at(instruction, event), b.context().bool(true), &words);
    }
}

fn releases(instruction: Instruction) -> bool {
    use AtomicOrdering::{AcquireRelease, Release, SequentiallyConsistent};
    let orders = match instruction.opcode() {
        Opcode::Fence => instruction.sync_scope() != "singlethread",
        opcode => matches!(opcode, Opcode::Store | Opcode::AtomicRmw),
    };
    orders && matches!(instruction.ordering(), Release | AcquireRelease | SequentiallyConsistent)
}
