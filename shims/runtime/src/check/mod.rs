//! The checker of a program that was built with `--sanitize`.
//!
//! The core lists each allocation among the [`regions`], which know what was [`written`]. Kernels call
//! the [`block`] that runs them, which checks their [`accesses`] and [`waits`]. Each access leaves
//! [`records`], in which later ones find [`races`]. A finding becomes a [`report`].

mod accesses;
pub mod block;
pub mod launch;
mod races;
mod records;
pub mod regions;
mod report;
pub mod trace;
mod waits;
mod written;
mod zeroed;

pub use self::report::findings;
use self::report::{Class, Report};
use self::trace::Trace;
use crate::error::{self, Code};
use std::ffi::{c_int, c_void};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

static IS_ON: AtomicBool = AtomicBool::new(false);

pub fn is_on() -> bool {
    IS_ON.load(Ordering::Relaxed)
}

/// Must come before the first allocation.
pub fn start() {
    unsafe extern "C" {
        fn on_exit(handler: extern "C" fn(c_int, *mut c_void), argument: *mut c_void) -> c_int;
    }
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        IS_ON.store(true, Ordering::Relaxed);
        report::read_settings();
        // SAFETY: this library is never unloaded, so the handler stays valid.
        unsafe { on_exit(finish, std::ptr::null_mut()) };
    });
}

/// Runs after the program's own destructors, since it was registered before them.
extern "C" fn finish(status: c_int, _: *mut c_void) {
    regions::report_leaks(|_| true);
    let count = findings();
    if count > 0 {
        error::report(format_args!("the checks found {count} error{}", report::plural(count)));
    }
    if count > 0 && status & 0xff == 0 {
        // SAFETY: the C library goes on with the remaining handlers, and takes the later status.
        unsafe { libc::exit(1) };
    }
}

pub fn note_failed_call(code: Code) {
    if Class::ApiErrors.is_wanted() {
        let [_, text] = error::describe(code as i32);
        let heading = format!("a call failed: {}", text.to_string_lossy());
        Report::on_host(Class::ApiErrors, heading, &Trace::of_caller()).print();
    }
}

/// The host has touched device memory by the instruction at `code`.
pub fn note_host_access(address: usize, code: usize) {
    let heading = "the host uses a pointer to device memory".to_owned();
    Report::on_host(Class::HostAccesses, heading, &Trace::of_fault(code))
        .with_address(address)
        .print();
}
