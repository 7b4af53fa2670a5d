//! Gives each vector form a copy for each level of x86-64 with wide vectors, up to its own.
//!
//! The form that runs one thread is for the baseline, so that any processor can run any launch. Where
//! later processors use it too, it gets a copy for AVX2, which has `fma` and rounding. They do for
//! blocks that no vector form fits, and for very narrow ones if it never waits.

use hipspv_abi::native::{Fit, Form, Level, Schedule};
use hipspv_llvm::{Call, Function, Linkage, Slot};
use hipspv_target::Host;

use super::forms::Body;
use crate::analysis::worklist::closure;
use crate::lowering::Lowering;
use crate::{Map, Set};

pub fn run(lowering: &Lowering) {
    let bodies = Body::all(lowering.module);
    // Every AArch64 processor has its vectors, and a debugger would stop in each copy.
    if lowering.options.host != Host::X86_64
        || crate::front::debug_variables::is_on(lowering.module)
    {
        let at_baseline =
            |body: Body| Body { form: Form { level: Level::Baseline, ..body.form }, ..body };
        return bodies.into_iter().for_each(|body| at_baseline(body).record());
    }
    let is_general = |it: &&Body| it.form.lanes > 1 && it.form.fit != Fit::WholeRows;
    let covered: Set<&str> =
        bodies.iter().filter(is_general).map(|it| it.kernel.as_str()).collect();
    for level in [Level::Avx512, Level::Avx2] {
        let is_copied = |body: &&Body| {
            let is_used = body.form.schedule == Schedule::Once || !covered.contains(&*body.kernel);
            body.form.level >= level || (level == Level::Avx2 && is_used)
        };
        let copied: Vec<&Body> = bodies.iter().filter(is_copied).collect();
        let copies = copy_with_helpers(copied.iter().map(|it| it.function), level);
        for body in copied {
            let (function, form) = (copies[&body.function], Form { level, ..body.form });
            Body { function, form, kernel: body.kernel.clone() }.record();
        }
    }
    bodies.iter().filter(|it| it.form.lanes > 1).for_each(|it| it.function.erase());
    lowering.stock.run(lowering.module, "globaldce");
}

fn copy_with_helpers(
    entries: impl Iterator<Item = Function>,
    level: Level,
) -> Map<Function, Function> {
    let helpers = |it: Function| {
        it.calls().filter_map(Call::called_function).filter(|callee| !callee.is_declaration())
    };
    let copies: Map<Function, Function> =
        closure(entries, helpers).into_iter().map(|it| (it, it.duplicate())).collect();
    for &copy in copies.values() {
        set_level(copy, level);
        for call in copy.calls() {
            if let Some(&callee) = call.called_function().and_then(|it| copies.get(&it)) {
                callee.set_linkage(Linkage::Internal);
                call.set_callee(callee);
            }
        }
    }
    copies
}

const PROCESSORS: [(Level, &str); 2] = [(Level::Avx2, "x86-64-v3"), (Level::Avx512, "x86-64-v4")];

pub fn level_of(function: Function) -> Level {
    let processor = function.attributes(Slot::Function).string("target-cpu");
    let known = PROCESSORS.iter().find(|it| Some(it.1) == processor.as_deref());
    known.map_or(Level::Baseline, |it| it.0)
}

pub fn set_level(function: Function, level: Level) {
    let Some((_, processor)) = PROCESSORS.iter().find(|it| it.0 == level) else { return };
    let attributes = function.attributes(Slot::Function);
    attributes.set_string("target-cpu", processor);
    // Without the first, LLVM makes a branch for each lane of a gather.
    attributes.set_string("target-features", "+fast-gather,-slow-3ops-lea");
    attributes.set_string("prefer-vector-width", "512");
    attributes.set_string("min-legal-vector-width", "512");
}
