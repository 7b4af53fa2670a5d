//! The end of the process: queued kernels finish, their output and aborts are reported, and no
//! call reaches a driver whose own destructors have run.
//!
//! Drivers register destructors as late as their first compilation, and those run before an
//! `atexit` handler of ours. The main thread's thread-local destructors run before them all, so
//! that is where we first wait.

use crate::core::runtime::runtime_if_open;
use crate::core::sequence::is_stream_thread;
use std::sync::atomic::{AtomicBool, Ordering};

static EXITING: AtomicBool = AtomicBool::new(false);
static SHUT_DOWN: AtomicBool = AtomicBool::new(false);

pub fn is_exiting() -> bool {
    EXITING.load(Ordering::Relaxed)
}

pub fn has_shut_down() -> bool {
    SHUT_DOWN.load(Ordering::Relaxed)
}

pub fn is_main_thread() -> bool {
    // SAFETY: neither function has preconditions.
    unsafe { libc::gettid() == libc::getpid() }
}

/// Has an effect only on the main thread.
pub fn finish_work_at_exit() {
    struct Guard;
    impl Drop for Guard {
        fn drop(&mut self) {
            finish_work();
        }
    }
    thread_local!(static GUARD: Guard = const { Guard });

    if !is_exiting() && is_main_thread() {
        let _ = GUARD.try_with(|_| ());
    }
}

/// To be called once the driver is loaded, so that our handler runs before the driver's.
pub fn shut_down_before_driver() {
    extern "C" fn shut_down() {
        finish_work();
        SHUT_DOWN.store(true, Ordering::Relaxed);
    }
    finish_work_at_exit();
    // SAFETY: this library is never unloaded, so the handler stays valid.
    unsafe { libc::atexit(shut_down) };
}

/// Makes every later call behave as it does after the driver has shut down.
pub fn abandon_driver() {
    EXITING.store(true, Ordering::Relaxed);
    SHUT_DOWN.store(true, Ordering::Relaxed);
}

fn finish_work() {
    EXITING.store(true, Ordering::Relaxed);
    if let Some(runtime) = runtime_if_open().filter(|_| !is_stream_thread()) {
        // A panic has printed its message, and must not turn the exit into an abort.
        let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            runtime.wait_for_all_devices();
        }));
    }
}
