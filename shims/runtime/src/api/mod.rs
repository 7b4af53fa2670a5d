//! The exported functions, as `hip_runtime_api.h` declares them. [`cuda`] adds CUDA's.
//!
//! They share one safety contract, which is HIP's: a pointer that the runtime cannot look up, such
//! as one for a result, is null or valid for what the function does with it.

#![allow(non_snake_case, non_upper_case_globals)]

mod aliases;
mod array;
mod capture;
mod context;
mod cuda;
mod device;
mod errors;
mod event;
mod fill;
mod function;
mod graph;
mod hints;
mod launch;
mod library_support;
mod mapped;
mod memory;
mod module;
mod node;
mod nvtx;
mod peer;
mod pointer;
mod pool;
mod properties;
mod registration;
mod rtc;
mod stream;
mod symbol;
mod texel;
mod texture;
mod transfer;
mod unsupported;
mod virtual_memory;
mod volume;

use crate::core::exit;
use crate::core::profile::{self, Kind};
use crate::core::runtime::NULL_IS_PER_THREAD;
use crate::core::sequence::is_stream_thread;
use crate::error::{Code, Result, report};
use crate::sync::lock;
use std::cell::Cell;
use std::ffi::{CStr, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::NonNull;
use std::sync::{Arc, Mutex};

/// `hipError_t`.
type Status = i32;
const SUCCESS: Status = 0;

thread_local! {
    static LAST_ERROR: Cell<Status> = const { Cell::new(SUCCESS) };
}

/// Runs the body of an exported function.
fn entry<Body: FnOnce() -> Result>(body: Body) -> Status {
    let checked_body = || {
        if is_stream_thread() {
            return Err(Code::NotSupported.because("a host callback must not call HIP"));
        }
        profile::timed(Kind::Call, name_of_call::<Body>, body)
    };
    let outcome = catch_unwind(AssertUnwindSafe(checked_body))
        .unwrap_or_else(|_| Err(Code::Unknown.because("internal error in the runtime")));
    NULL_IS_PER_THREAD.set(false);
    let Err(error) = outcome else { return SUCCESS };
    if let Some(explanation) = error.explanation {
        explain(explanation);
    }
    if error.code != Code::NotReady {
        LAST_ERROR.set(error.code as Status);
        crate::check::note_failed_call(error.code);
    }
    error.code as Status
}

/// A closure's type is named after the function in which it is written.
fn name_of_call<Body>() -> Arc<str> {
    let mut parts =
        std::any::type_name::<Body>().split('<').next().unwrap_or_default().rsplit("::");
    parts.find(|part| !part.starts_with('{')).unwrap_or_default().into()
}

/// Runs the body of a function that releases something. A static destructor may call it after the
/// driver has shut down, when the end of the process is about to do the job.
fn release(body: impl FnOnce() -> Result) -> Status {
    if exit::has_shut_down() { SUCCESS } else { entry(body) }
}

/// A program that ignores errors meets the same one many times over, and is told once.
fn explain(explanation: Arc<str>) {
    static PREVIOUS: Mutex<Option<Arc<str>>> = Mutex::new(None);
    if lock(&PREVIOUS).replace(explanation.clone()).as_ref() != Some(&explanation) {
        report(explanation);
    }
}

/// A C pointer through which a function returns a `T`.
#[repr(transparent)]
pub struct Out<T>(Option<NonNull<T>>);

impl<T> Out<T> {
    /// Checks the pointer before computing the value, so that nothing is made only to be lost.
    fn set(&self, compute: impl FnOnce() -> Result<T>) -> Result {
        let place = self.0.ok_or(Code::InvalidValue)?;
        let value = compute()?;
        // SAFETY: only C callers make an `Out`, under the contract above.
        unsafe { place.write_unaligned(value) };
        Ok(())
    }

    /// For a pointer whose type depends on another argument.
    fn cast<U>(&self) -> Out<U> {
        Out(self.0.map(NonNull::cast))
    }

    fn is_null(&self) -> bool {
        self.0.is_none()
    }

    fn set_if_wanted(&self, value: T) -> Result {
        if self.is_null() { Ok(()) } else { self.set(|| Ok(value)) }
    }
}

impl<T: Copy> Out<T> {
    /// For an array of `count` elements, or a null one that asks only how many there are.
    fn set_all(&self, count: &Out<usize>, values: &[T]) -> Result
    where
        T: Default,
    {
        let Some(first) = self.0 else { return count.set(|| Ok(values.len())) };
        let room = count.get()?;
        for index in 0..room {
            // SAFETY: only C callers make an `Out`, under the contract above.
            unsafe { first.add(index).write(values.get(index).copied().unwrap_or_default()) };
        }
        count.set(|| Ok(values.len().min(room)))
    }

    /// For a pointer through which the caller passes a value.
    fn get(&self) -> Result<T> {
        // SAFETY: only C callers make an `Out`, under the contract above.
        Ok(unsafe { self.0.ok_or(Code::InvalidValue)?.read_unaligned() })
    }
}

/// A C array that the caller passes, with its length in another argument.
#[repr(transparent)]
pub struct List<T>(*const T);

impl<T> List<T> {
    fn get(&self, count: usize) -> Result<&[T]> {
        if count == 0 {
            return Ok(&[]);
        }
        Code::InvalidValue
            .unless(!self.0.is_null() && count <= isize::MAX as usize / size_of::<T>())?;
        // SAFETY: only C callers make a `List`, under the contract above.
        Ok(unsafe { std::slice::from_raw_parts(self.0, count) })
    }
}

/// A C string that the caller passes.
#[repr(transparent)]
pub struct Text(*const c_char);

impl Text {
    fn bytes(&self) -> Result<&[u8]> {
        Code::InvalidValue.unless(!self.0.is_null())?;
        // SAFETY: only C callers make a `Text`, under the contract above.
        Ok(unsafe { CStr::from_ptr(self.0) }.to_bytes())
    }

    fn name(&self) -> Result<String> {
        Ok(String::from_utf8_lossy(self.bytes()?).into_owned())
    }
}
