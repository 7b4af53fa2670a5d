//! Keeps the outer loops of a huge module's huge kernels from being unrolled.
//!
//! Libraries of templates put `#pragma unroll` on every loop of kernels that come in hundreds. The
//! time to build a kernel grows faster than its size, and such a source would take many minutes.

use hipspv_llvm::{Function, Instruction, Metadata, Opcode, Phi, Value};

use crate::Map;
use crate::analysis::call_graph::callees_first;
use crate::analysis::induction::{counters, exiting_blocks};
use crate::analysis::loops::{Loop, Loops};
use crate::front::deferred_optimization::pending_level;
use crate::lowering::Lowering;

// In instructions, before the optimiser has folded the copies' indices.
const HUGE_MODULE: u64 = 100_000;
const HUGE_FUNCTION: u64 = 4_000;
const LARGEST_NEST: u64 = 500;

const HINTS: &str = "llvm.loop";

pub fn run(lowering: &Lowering) {
    if pending_level(lowering.module).is_none() {
        return;
    }
    let mut sizes: Map<Function, u64> = Map::default();
    let mut nests = Vec::new();
    let uncalled = lowering.module.definitions().into_iter().filter(|it| !it.has_uses());
    for function in callees_first(lowering.module).into_iter().flatten().chain(uncalled) {
        let (size, latches) = measure(function, &sizes);
        sizes.insert(function, size);
        nests.extend((size > HUGE_FUNCTION && !latches.is_empty()).then_some((function, latches)));
    }
    let kernels = sizes.iter().filter(|(function, _)| function.is_kernel());
    if kernels.fold(0, |sum: u64, (_, &size)| sum.saturating_add(size)) <= HUGE_MODULE {
        return;
    }
    for (function, latches) in nests {
        latches.iter().for_each(|latch| latch.remove_metadata(lowering.types.metadata_kind(HINTS)));
        lowering.remark(function, || "its largest loops are not unrolled, to save time".into());
    }
}

/// The function's size once all is unrolled and inlined, and the latches of the loops that are to blame.
fn measure(function: Function, callees: &Map<Function, u64>) -> (u64, Vec<Instruction>) {
    let weight = |it: Instruction| {
        let callee = it.as_call().and_then(|call| callees.get(&call.called_function()?));
        callee.copied().unwrap_or(1)
    };
    if !function.instructions().any(asks_to_unroll) {
        return (function.instructions().map(weight).fold(0, u64::saturating_add), Vec::new());
    }
    let loops = Loops::of(function);
    let mut sizes: Map<Option<Loop>, u64> = Map::default();
    let mut grow = |of: Option<Loop>, by: u64| {
        let size = sizes.entry(of).or_default();
        *size = size.saturating_add(by);
        *size
    };
    for &block in &loops.blocks {
        block.instructions().for_each(|it| _ = grow(loops.innermost(block), weight(it)));
    }
    let mut blamed = Vec::new();
    for inner in loops.shallow().collect::<Vec<_>>().into_iter().rev() {
        let latches = loops.latches(inner).into_iter().filter_map(|it| it.terminator());
        let asking: Vec<Instruction> = latches.filter(|&it| asks_to_unroll(it)).collect();
        // A count that is unknown here is often a constant once the optimiser has run.
        let copies = if asking.is_empty() { 1 } else { trips(&loops, inner).unwrap_or(4) };
        let size = grow(Some(inner), 0).saturating_mul(copies);
        blamed.extend(asking.into_iter().filter(|_| copies > 1 && size > LARGEST_NEST));
        grow(loops.around(loops.header(inner)).nth(1), size);
    }
    (grow(None, 0), blamed)
}

fn asks_to_unroll(latch: Instruction) -> bool {
    let is_request = |hint: Metadata| {
        let name = hint.operands().first().and_then(|it| it.as_string()).unwrap_or_default();
        matches!(&name[..], b"llvm.loop.unroll.enable" | b"llvm.loop.unroll.full")
    };
    latch.opcode() == Opcode::Br
        && latch.metadata(HINTS).is_some_and(|it| it.operands().into_iter().any(is_request))
}

/// Roughly, for a counter whose start, step and limit are constants.
fn trips(loops: &Loops, of: Loop) -> Option<u64> {
    let constant = |it: Instruction| it.operands().into_iter().find_map(Value::as_i64);
    let count = |counter: Phi| {
        let values = || counter.incoming().into_iter().map(|(value, _)| value);
        let start = values().find_map(Value::as_i64)?;
        let step = values().find_map(|it| constant(it.as_instruction()?))?;
        let exits = exiting_blocks(loops, of).into_iter().filter_map(|it| it.terminator());
        let mut tests = exits.filter_map(|exit| exit.condition()?.as_instruction());
        let limit = constant(tests.find(|test| test.operands().contains(&counter))?)?;
        (step != 0).then(|| limit.abs_diff(start).div_ceil(step.unsigned_abs()).max(1))
    };
    counters(loops, of, Value::is_constant).into_iter().find_map(count)
}
