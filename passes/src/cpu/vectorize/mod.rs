//! Adds forms of a kernel in which each thread is a lane of a vector.
//!
//! 1. [`prepare`] brings a copy of the kernel into a plain form, and [`locals`] gives each lane its
//!    part of the local arrays.
//! 2. [`shapes`] finds how each value differs between lanes, and [`flow`] where lanes can be waiting
//!    while others run.
//! 3. [`widen`] writes the new function.
//!
//! Lanes that have parted wait for their turn, so they cannot step aside for each other. A kernel
//! that could need that keeps only the form that runs one thread.

mod aborts;
mod flow;
mod hazards;
mod line;
mod locals;
pub mod offsets;
mod prepare;
mod remarks;
mod rules;
mod shapes;
mod shuffles;
mod widen;

use hipspv_abi::native::{Fit, Form, Level};
use hipspv_llvm::Function;

use self::shapes::Shapes;
pub use self::widen::concatenate;
use super::forms::{self, Body, WARP_SIZE, collective};
use super::order::Order;
use crate::lowering::Lowering;
use crate::options::Native;
use crate::vocabulary::Collective;

/// Where lanes do not meet, fewer at a time keep more values in registers, and fill narrower rows.
const HALF_WARP: u32 = 16;
/// In instructions.
const SMALL_KERNEL: usize = 200;
/// A module's smallest kernels get every form, up to so many instructions in all. The others get one,
/// since each takes about as long to build as all else that is done to the kernel.
const BUDGET: usize = 2000;

pub fn run(lowering: &Lowering) {
    if crate::front::debug_variables::is_on(lowering.module) {
        return;
    }
    let mut bodies = Body::all(lowering.module);
    bodies.sort_by_cached_key(|body| body.function.instructions().count());
    let mut total = 0;
    for body in bodies {
        total += body.function.instructions().count();
        let is_thorough = total <= BUDGET || lowering.options.native == Native::All;
        if let Err(reason) = add_forms(lowering, &body, is_thorough) {
            lowering.remark(body.function, || {
                format!("a CPU runs one thread at a time, since {reason}")
            });
        }
    }
}

fn add_forms(lowering: &Lowering, body: &Body, is_thorough: bool) -> Result<(), &'static str> {
    let kernel = body.function;
    hazards::check_kernel(kernel)?;
    let has = |test: fn(Collective) -> bool| kernel.calls().filter_map(collective).any(test);
    let has_rows = forms::INDICES[1..].iter().any(|&index| kernel.parameter(index).has_uses());
    let needs_warps = has(Collective::is_warp_function);
    // A turn, and the scalar work of a small kernel, cost the same however many lanes share them.
    let gains_from_width = kernel.instructions().nth(SMALL_KERNEL).is_none()
        || (is_thorough && has(|it| it == Collective::Barrier));
    let least = if needs_warps { WARP_SIZE } else { HALF_WARP };
    let lanes = if gains_from_width && !has_rows { WARP_SIZE } else { least };
    let level = if is_thorough { Level::Avx512 } else { Level::Avx2 };
    add_form(lowering, body, Form { level, lanes, fit: Fit::WholeRows, ..body.form })?;
    // Blocks of other shapes are rare, so one instruction set must do for them.
    let fit = match (needs_warps, has_rows) {
        (false, _) => Fit::AnyRows,
        (true, false) => Fit::OneRowOrWhole,
        (true, true) => Fit::Linear,
    };
    // Warps of narrow rows are not so rare, and very slow one thread at a time.
    if is_thorough || (fit == Fit::Linear && kernel.instructions().nth(BUDGET / 2).is_none()) {
        let _ =
            add_form(lowering, body, Form { level: Level::Avx2, lanes: least, fit, ..body.form });
    }
    Ok(())
}

fn add_form(lowering: &Lowering, body: &Body, mut form: Form) -> Result<(), &'static str> {
    let copy = body.function.duplicate();
    form.needs_small_grid = prepare::run(lowering, copy, form);
    let outcome = vectorize(lowering, copy, form).map(|function| {
        shuffles::lower(lowering, function);
        function.set_name(&format!("{}.lanes", body.kernel));
        Body { function, form, kernel: body.kernel.clone() }.record();
    });
    copy.erase();
    outcome
}

fn vectorize(
    lowering: &Lowering,
    function: Function,
    form: Form,
) -> Result<Function, &'static str> {
    hazards::check_types(function)?;
    let interleaved = locals::spread(function, form.lanes);
    let order = Order::of(function);
    let shapes = Shapes::of(function, &order, form);
    hazards::check_waits(&order, &shapes)?;
    if form.fit == Fit::WholeRows && lowering.wants_remarks() {
        remarks::explain(lowering, function, &order, &shapes);
    }
    Ok(widen::function(function, form, &order, &shapes, &interleaved))
}
