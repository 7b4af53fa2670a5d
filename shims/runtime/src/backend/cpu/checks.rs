//! Connects code that checks itself to the [checker](crate::check).

use super::capabilities::LEVEL;
use super::fibres::Fibre;
use crate::check::{self, block::Checker};
use hipspv_abi::check::{Function, HAS_REPORTED};
use hipspv_abi::native::Thread;

/// What the checker needs on a kernel's stack, to write a report.
pub const STACK_BYTES: usize = 48 << 10;

/// The best for this processor.
pub fn function(is_checked: bool, is_debugged: bool) -> Function {
    match *LEVEL {
        _ if !is_checked => ignore,
        _ if is_debugged => for_debugger,
        #[cfg(target_arch = "x86_64")]
        hipspv_abi::native::Level::Avx512 => for_avx512,
        #[cfg(target_arch = "x86_64")]
        hipspv_abi::native::Level::Avx2 => for_avx2,
        _ => for_baseline,
    }
}

/// For a module with checks in a program without.
unsafe extern "C" fn ignore(_: *mut Thread, _: u32, _: u32, _: *const u64, _: *const u64) -> u64 {
    0
}

unsafe extern "C" fn for_debugger(
    thread: *mut Thread,
    place: u32,
    lanes: u32,
    subjects: *const u64,
    details: *const u64,
) -> u64 {
    let before = check::findings();
    // SAFETY: it has the same contract.
    let answer = unsafe { for_baseline(thread, place, lanes, subjects, details) };
    if check::findings() == before { answer } else { answer | HAS_REPORTED }
}

macro_rules! functions {
    ($($(#[$each:meta])* $name:ident,)*) => {$(
        $(#[$each])*
        unsafe extern "C" fn $name(
            thread: *mut Thread,
            place: u32,
            lanes: u32,
            subjects: *const u64,
            details: *const u64,
        ) -> u64 {
            // SAFETY: the thread is a fibre's, whose home has a checker while a checked launch runs.
            // The ABI gives the arrays their length.
            unsafe {
                let checker = &mut *(*(*thread.cast::<Fibre>()).home).checker.cast::<Checker>();
                checker.answer((*thread).index, place, lanes, [&*subjects.cast(), &*details.cast()])
            }
        }
    )*};
}

functions! {
    for_baseline,
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    for_avx2,
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,lzcnt,popcnt")]
    for_avx512,
}
