//! Finds the reads that no write of the same kernel can race with.
//!
//! A shared array is quiet between two barriers if nothing writes to it there. A variable is quiet if
//! the kernel never writes to it by name. Of an argument, only the runtime can tell whether it points
//! into the same allocation as one that is written through.

use hipspv_abi::check::Effect;
use hipspv_llvm::{Function, Instruction};

use super::accesses::Access;
use super::is_programs_own;
use super::objects::{Object, Storage};
use crate::analysis::worklist::closure;
use crate::vocabulary::{BARRIER, Operation};
use crate::{Map, Set};

/// The positions in `accesses` of the quiet ones.
pub fn reads(function: Function, accesses: &[Access]) -> Set<usize> {
    let calls_helper = function.calls().any(|it| it.called_function().is_none_or(is_programs_own));
    let writes = || accesses.iter().filter(|it| it.effect.writes());
    if !function.is_kernel() || calls_helper || writes().any(|it| it.objects.is_none()) {
        return Set::default();
    }
    let written: Set<Object> = writes().flat_map(objects).collect();
    let noisy = racing_between_barriers(function, accesses);
    let is_quiet = |&(at, access): &(usize, &Access)| {
        access.effect == Effect::Read
            && match access.storage() {
                Some(Storage::Shared) => !noisy.contains(&at),
                Some(_) => !objects(access).any(|it| written.contains(&it)),
                None => false,
            }
    };
    accesses.iter().enumerate().filter(is_quiet).map(|it| it.0).collect()
}

fn objects(access: &Access) -> impl Iterator<Item = Object> {
    access.objects.iter().flat_map(|all| all.iter().copied())
}

fn racing_between_barriers(kernel: Function, accesses: &[Access]) -> Set<usize> {
    let mut shared: Map<Instruction, Vec<usize>> = Map::default();
    for (at, access) in accesses.iter().enumerate() {
        if access.storage() == Some(Storage::Shared) {
            shared.entry(access.instruction).or_default().push(at);
        }
    }
    let is_barrier = |it: &Instruction| Operation::called_by(*it) == Some(BARRIER);
    let run_from = |first: Instruction| {
        std::iter::successors(Some(first), |it| it.next()).take_while(|it| !is_barrier(it))
    };
    let after_barriers = kernel.calls().map(|it| *it).filter(is_barrier).filter_map(|it| it.next());
    let mut noisy = Set::default();
    for start in kernel.entry().instructions().take(1).chain(after_barriers) {
        let starts = closure([start], |first| {
            let next = run_from(first).last().map(Instruction::successors).unwrap_or_default();
            next.into_iter().filter_map(|block| block.instructions().next())
        });
        let code = starts.into_iter().flat_map(run_from);
        let found: Vec<usize> = code.filter_map(|it| shared.get(&it)).flatten().copied().collect();
        let writes = found.iter().map(|&at| &accesses[at]).filter(|it| it.effect.writes());
        let written: Set<Object> = writes.flat_map(objects).collect();
        let races = |&at: &usize| objects(&accesses[at]).any(|it| written.contains(&it));
        noisy.extend(found.into_iter().filter(races));
    }
    noisy
}
