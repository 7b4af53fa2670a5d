//! Runs some lines of a pass through RustFFT. `../../pass.h` explains the records.

mod plans;

use plans::{Number, Roots};
use rustfft::num_complex::Complex;
use std::array::from_fn;
use std::slice::{from_raw_parts, from_raw_parts_mut};

/// Lines that are not contiguous are copied so many at a time, since they share cache lines.
const GROUP: usize = 16;
/// Keeps the copies of a group's lines out of each other's sets of the cache.
const PADDING: usize = 8;

#[derive(Clone, Copy)]
#[repr(C)]
struct Axis {
    length: usize,
    input_step: usize,
    output_step: usize,
}

#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Kind {
    Complex,
    FromReal,
    ToReal,
}

#[repr(C)]
pub struct Pass {
    input: *const u8,
    output: *mut u8,
    along: Axis,
    across: [Axis; 3],
    kind: Kind,
    is_double: bool,
    is_inverse: bool,
    whole_length: usize,
}

/// # Safety
/// The pass's arrays must hold its lines, and no other thread may use the output of these.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hipspv_transform_lines(pass: &Pass, first: usize, count: usize) {
    let lines = Lines { pass, first, count };
    if pass.is_double { lines.transform::<f64>() } else { lines.transform::<f32>() }
}

/// Made only under the promise above.
struct Lines<'a> {
    pass: &'a Pass,
    first: usize,
    count: usize,
}

impl Lines<'_> {
    fn transform<T: Number>(&self) {
        let Pass { along: Axis { length, .. }, kind, is_inverse, whole_length, .. } = *self.pass;
        let half = length / 2 + 1;
        const FITS: &str = "the buffers have the plan's lengths";
        match kind {
            Kind::Complex => {
                let plan = plans::complex::<T>(length, is_inverse);
                let roots = (whole_length > 0).then(|| Roots::<T>::of(whole_length, is_inverse));
                let mut scratch = vec![Complex::default(); plan.get_immutable_scratch_len()];
                self.each([length; 2], |line, input, output| {
                    plan.process_immutable_with_scratch(input, output, &mut scratch);
                    roots.iter().for_each(|roots| roots.turn(output, line));
                });
            }
            Kind::FromReal => {
                let plan = plans::from_real::<T>(length);
                let (mut copy, mut scratch) = (plan.make_input_vec(), plan.make_scratch_vec());
                self.each([length, half], |_, input, output| {
                    copy.copy_from_slice(input);
                    plan.process_with_scratch(&mut copy, output, &mut scratch).expect(FITS);
                });
            }
            Kind::ToReal => {
                let plan = plans::to_real::<T>(length);
                let (mut copy, mut scratch) = (plan.make_input_vec(), plan.make_scratch_vec());
                self.each([half, length], |_, input, output| {
                    copy.copy_from_slice(input);
                    // These are their own mirror images.
                    copy[0].im = T::zero();
                    if length % 2 == 0 {
                        copy[half - 1].im = T::zero();
                    }
                    plan.process_with_scratch(&mut copy, output, &mut scratch).expect(FITS);
                });
            }
        }
    }

    fn start(&self, mut line: usize, step: fn(&Axis) -> usize) -> usize {
        let part = |axis: &Axis| {
            let place = line % axis.length;
            line /= axis.length;
            place * step(axis)
        };
        self.pass.across.iter().map(part).sum()
    }

    /// Gives `transform` each line's number, input and output, with a copy for a side that needs one.
    fn each<I: Copy + Default, O: Copy + Default>(
        &self,
        [taken, given]: [usize; 2],
        mut transform: impl FnMut(usize, &[I], &mut [O]),
    ) {
        let Pass { input, output, along: Axis { input_step, output_step, .. }, .. } = *self.pass;
        let (copies_input, copies_output) =
            (input_step != 1 || input == output.cast_const(), output_step != 1);
        let group = if input_step == 1 && output_step == 1 { 1 } else { GROUP.min(self.count) };
        let (input_pitch, output_pitch) = (taken + PADDING, given + PADDING);
        let mut inputs = vec![I::default(); usize::from(copies_input) * group * input_pitch];
        let mut outputs = vec![O::default(); usize::from(copies_output) * group * output_pitch];

        let end = self.first + self.count;
        for first in (self.first..end).step_by(group) {
            let count = group.min(end - first);
            let starts = |step| -> [usize; GROUP] {
                from_fn(|it| if it < count { self.start(first + it, step) } else { 0 })
            };
            let from = starts(|it| it.input_step).map(|it| input.cast::<I>().wrapping_add(it));
            let to = starts(|it| it.output_step).map(|it| output.cast::<O>().wrapping_add(it));
            let held: [_; GROUP] = from_fn(|it| inputs.as_mut_ptr().wrapping_add(it * input_pitch));
            let made: [_; GROUP] =
                from_fn(|it| outputs.as_mut_ptr().wrapping_add(it * output_pitch));
            // SAFETY: the lines are the caller's promise, and the copies have room for a group. A line
            // that is read in place lies apart from the output.
            unsafe {
                if copies_input {
                    copy_lines((&from[..count], input_step), (&held, 1), taken);
                }
                for line in 0..count {
                    let input = if copies_input { held[line].cast_const() } else { from[line] };
                    let output = if copies_output { made[line] } else { to[line] };
                    transform(
                        first + line,
                        from_raw_parts(input, taken),
                        from_raw_parts_mut(output, given),
                    );
                }
                if copies_output {
                    let made = made.map(<*mut O>::cast_const);
                    copy_lines((&made[..count], 1), (&to, output_step), given);
                }
            }
        }
    }
}

/// Each side is the starts of its lines, and the step along them.
unsafe fn copy_lines<T: Copy>(from: (&[*const T], usize), to: (&[*mut T], usize), length: usize) {
    // A run fills a cache line of the side that is contiguous.
    const RUN: usize = 8;
    let run = if (from.1, to.1) == (1, 1) { length } else { RUN };
    for first in (0..length).step_by(run) {
        for (source, target) in from.0.iter().zip(to.0) {
            for place in first..length.min(first + run) {
                // SAFETY: the caller's promise.
                unsafe { *target.add(place * to.1) = *source.add(place * from.1) };
            }
        }
    }
}
