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

mod flow;
mod hazards;
mod locals;
mod offsets;
mod prepare;
mod rules;
mod shapes;
mod widen;

use hipspv_abi::native::{Fit, Form};
use hipspv_llvm::Function;

use self::shapes::Shapes;
pub use self::widen::concatenate;
use super::forms::{self, Body, WARP_SIZE, collective};
use super::order::Order;
use crate::lowering::Lowering;
use crate::vocabulary::Collective;

/// Where lanes do not meet, fewer at a time keep more values in registers, and fill narrower rows.
const HALF_WARP: u32 = 16;

pub fn run(lowering: &Lowering) {
    for body in Body::all(lowering.module) {
        if let Err(reason) = add_forms(lowering, &body) {
            lowering.remark(body.function, || {
                format!("a CPU runs one thread at a time, since {reason}")
            });
        }
    }
}

fn add_forms(lowering: &Lowering, body: &Body) -> Result<(), &'static str> {
    let kernel = body.function;
    hazards::check_kernel(kernel)?;
    let has = |test: fn(Collective) -> bool| kernel.calls().filter_map(collective).any(test);
    let has_rows = forms::INDICES[1..].iter().any(|&index| kernel.parameter(index).has_uses());
    let needs_warps = has(Collective::is_warp_function);
    // A turn costs the same however many lanes share it.
    let is_wide = needs_warps || (has(|it| it == Collective::Barrier) && !has_rows);
    let lanes = if is_wide { WARP_SIZE } else { HALF_WARP };
    let fit = if needs_warps { Fit::OneRowOrWhole } else { Fit::AnyRows };
    add_form(lowering, body, Form { lanes, fit, ..body.form })?;
    if needs_warps && has_rows {
        // Without it, only blocks of other shapes run one thread at a time.
        let _ = add_form(lowering, body, Form { lanes, fit: Fit::Linear, ..body.form });
    }
    Ok(())
}

fn add_form(lowering: &Lowering, body: &Body, mut form: Form) -> Result<(), &'static str> {
    let copy = body.function.duplicate();
    form.needs_small_grid = prepare::run(lowering, copy, form);
    let outcome = vectorize(copy, form).map(|(function, form)| {
        function.set_name(&format!("{}.lanes", body.kernel));
        Body { function, form, kernel: body.kernel.clone() }.record();
    });
    copy.erase();
    outcome
}

fn vectorize(function: Function, mut form: Form) -> Result<(Function, Form), &'static str> {
    hazards::check_types(function)?;
    let interleaved = locals::spread(function, form.lanes);
    let order = Order::of(function);
    let mut shapes = Shapes::of(function, &order, form);
    if form.fit != Fit::Linear {
        let narrower = Form { fit: Fit::WholeRows, ..form };
        let in_whole_rows = Shapes::of(function, &order, narrower);
        if in_whole_rows.uniform_count() > shapes.uniform_count() {
            (shapes, form) = (in_whole_rows, narrower);
        }
    }
    hazards::check_waits(&order, &shapes)?;
    Ok((widen::function(function, form, &order, &shapes, &interleaved), form))
}
