//! A device's sticky error: the first abort of a kernel, or failure of the driver at queued work.
//!
//! From when the runtime learns of it, the device starts no more work. The program is told only by
//! a call that waits, so that which call fails does not depend on timing.

use crate::error::{Error, Result, report};
use crate::sync::lock;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};

#[derive(Default)]
pub struct Failure {
    error: Mutex<Option<Error>>,
    has_happened: AtomicBool,
    is_announced: AtomicBool,
}

impl Failure {
    pub fn note(&self, outcome: Result) {
        if let Err(error) = outcome {
            let mut known = lock(&self.error);
            let says_more = |known: &Error| known.code == error.code && known.explanation.is_none();
            if known.as_ref().is_none_or(says_more) {
                *known = Some(error);
            }
            self.has_happened.store(true, Release);
        }
    }

    pub fn has_happened(&self) -> bool {
        self.has_happened.load(Acquire)
    }

    pub fn announce(&self) {
        if let Some(error) = &*lock(&self.error)
            && !self.is_announced.swap(true, Release)
        {
            report(error.explanation.as_deref().unwrap_or("the driver failed at queued work"));
        }
    }

    /// The error, once it is announced.
    pub fn check(&self) -> Result {
        let code = self.is_announced.load(Acquire).then(|| Some(lock(&self.error).as_ref()?.code));
        code.flatten().map_or(Ok(()), |code| Err(code.into()))
    }

    pub fn reset(&self) {
        let mut error = lock(&self.error);
        self.is_announced.store(false, Release);
        self.has_happened.store(false, Release);
        *error = None;
    }
}
