//! Plans and tables, which are made on first use and kept for all threads.

use realfft::{ComplexToReal, RealFftPlanner, RealToComplex};
use rustfft::num_complex::Complex;
use rustfft::{Fft, FftDirection, FftNum, FftPlanner};
use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

pub struct Planners<T: FftNum> {
    complex: FftPlanner<T>,
    real: RealFftPlanner<T>,
    roots: BTreeMap<(usize, bool), Arc<Roots<T>>>,
}

pub trait Number: FftNum + Default {
    fn planners() -> MutexGuard<'static, Planners<Self>>;
}

macro_rules! numbers {
    ($($type:ty)*) => {$(
        impl Number for $type {
            fn planners() -> MutexGuard<'static, Planners<Self>> {
                static PLANNERS: LazyLock<Mutex<Planners<$type>>> = LazyLock::new(|| {
                    let (complex, real) = (FftPlanner::new(), RealFftPlanner::new());
                    Mutex::new(Planners { complex, real, roots: BTreeMap::new() })
                });
                PLANNERS.lock().unwrap_or_else(PoisonError::into_inner)
            }
        }
    )*};
}
numbers!(f32 f64);

pub fn complex<T: Number>(length: usize, is_inverse: bool) -> Arc<dyn Fft<T>> {
    let direction = if is_inverse { FftDirection::Inverse } else { FftDirection::Forward };
    T::planners().complex.plan_fft(length, direction)
}

pub fn from_real<T: Number>(length: usize) -> Arc<dyn RealToComplex<T>> {
    T::planners().real.plan_fft_forward(length)
}

pub fn to_real<T: Number>(length: usize) -> Arc<dyn ComplexToReal<T>> {
    T::planners().real.plan_fft_inverse(length)
}

/// The roots of unity of a long transform. Each is a product of one from each table.
pub struct Roots<T> {
    fine: Vec<Complex<T>>,
    coarse: Vec<Complex<T>>,
    order: usize,
}

const FINE: usize = 1024;
/// Roots are made for so many places at once, so that the products take vector instructions.
const RUN: usize = 32;

impl<T: Number> Roots<T> {
    pub fn of(order: usize, is_inverse: bool) -> Arc<Self> {
        let root = |power: usize| {
            let angle = TAU * power as f64 / order as f64 * if is_inverse { 1.0 } else { -1.0 };
            let part = |value| T::from_f64(value).unwrap_or_default();
            Complex::new(part(angle.cos()), part(angle.sin()))
        };
        let make = || {
            let coarse = (0..order).step_by(FINE).map(root).collect();
            Arc::new(Self { fine: (0..FINE).map(root).collect(), coarse, order })
        };
        T::planners().roots.entry((order, is_inverse)).or_insert_with(make).clone()
    }

    fn power(&self, power: usize) -> Complex<T> {
        let power = power % self.order;
        self.coarse[power / FINE] * self.fine[power % FINE]
    }

    /// Multiplies each element by the root of its place times `step`.
    pub fn turn(&self, line: &mut [Complex<T>], step: usize) {
        let within: [_; RUN] = std::array::from_fn(|place| self.power(place * step));
        for (number, run) in line.chunks_mut(RUN).enumerate() {
            let first = self.power(number * RUN * step);
            run.iter_mut().zip(within).for_each(|(value, root)| *value = *value * (first * root));
        }
    }
}
