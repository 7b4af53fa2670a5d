//! Makes kernels check themselves, under `--sanitize`. Only native code does.
//!
//! 1. [`inline`] brings a kernel's code into one function, before any access is optimised away.
//! 2. [`run`] adds [`calls`] to the runtime at its [`places`]. [`objects`] tells what each of the
//!    [`accesses`] may reach, so that [`bounds`] can be tested in line. [`quiet`] finds the reads that
//!    no write can race with, which then need no call. [`origins`] follows values that nothing wrote.
//! 3. The optimiser runs as usual, and the CPU tail spells the calls out.

mod accesses;
mod bounds;
pub mod calls;
pub mod inline;
mod objects;
mod origins;
mod places;
mod quiet;
mod threads;

use hipspv_abi::check::{ATTRIBUTE, PLACES, Place, encode_places};
use hipspv_llvm::{Function, Module, Slot};

use self::accesses::Access;
use self::objects::Objects;
use self::places::Places;
use crate::analysis::call_graph::reaching_operation;
use crate::analysis::names::is_library_function;
use crate::lowering::Lowering;
use crate::rewrite::library;
use crate::rewrite::symbols::add_word_annotation;
use crate::vocabulary::YIELD;

pub fn is_asked_for(module: Module) -> bool {
    module.definitions().iter().any(|it| it.attributes(Slot::Function).string(ATTRIBUTE).is_some())
}

/// Whether this run of the pipeline adds the checks.
pub fn is_on(lowering: &Lowering) -> bool {
    lowering.is_cpu_pipeline && is_asked_for(lowering.module)
}

/// The rest manages the heap and launches, and is trusted.
fn is_programs_own(function: Function) -> bool {
    !function.is_declaration()
        && !is_library_function(function)
        && !library::LAUNCH.provides(function)
}

pub fn run(lowering: &Lowering) {
    if !is_on(lowering) {
        return;
    }
    let spinning = reaching_operation(lowering.module, |it| it == YIELD);
    let mut all: Vec<Place> = Vec::new();
    for function in lowering.module.definitions().into_iter().filter(|&it| is_programs_own(it)) {
        function.remove_unreachable_blocks();
        let code: Vec<_> = function.instructions().collect();
        let mut objects = Objects::default();
        let may_spin = spinning.contains(&function);
        let accesses: Vec<Access> =
            code.iter().flat_map(|&it| Access::all_of(it, &mut objects, may_spin)).collect();
        let places = &mut Places::new(function, &mut all);
        let loaded = bounds::check(function, &accesses, &objects, places);
        origins::follow(&code, &accesses, loaded, places);
        threads::check(&code, places);
    }
    add_word_annotation(lowering, PLACES, &encode_places(&all));
}
