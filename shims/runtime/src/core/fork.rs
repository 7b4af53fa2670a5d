//! A forked child has none of the driver's threads, so it must never wait for the driver.
//!
//! Nor may the driver's destructors run. Intel's wait for the work that was queued at the fork, and
//! for locks that its threads held. So a child's `exit` finalises every other library, and ends there.

use crate::core::exit;
use crate::core::libraries::{self, Library};
use crate::core::runtime::runtime_if_open;
use libc::{c_int, c_void};
use std::ptr::null_mut;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Queued work may itself be waiting for the program to go on.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

unsafe extern "C" {
    fn on_exit(handler: extern "C" fn(c_int, *mut c_void), argument: *mut c_void) -> c_int;
}

/// From the search for a GPU, and from opening a driver. A child could not take a lock.
static DRIVER_LIBRARIES: [OnceLock<Vec<Library>>; 2] = [const { OnceLock::new() }; 2];
static IS_CHILD: AtomicBool = AtomicBool::new(false);
/// Set in a child that must go on with the C library's `exit`.
static EXIT_STATUS: OnceLock<c_int> = OnceLock::new();

/// Keeps children from whatever `load` loads.
pub fn with_driver(load: &mut dyn FnMut()) {
    let earlier = libraries::loaded();
    load();
    let added = libraries::loaded().into_iter().filter(|library| !earlier.contains(library));
    let added: Vec<Library> = added.collect();
    DRIVER_LIBRARIES.iter().find(|batch| batch.set(added.clone()).is_ok());
}

fn driver_libraries() -> impl Iterator<Item = &'static Library> {
    DRIVER_LIBRARIES.iter().filter_map(OnceLock::get).flatten()
}

pub fn watch() {
    // SAFETY: this library is never unloaded, so the handlers stay valid.
    unsafe { libc::pthread_atfork(Some(before_fork), None, Some(in_child)) };
}

/// The latest handler runs first, and drivers keep adding theirs. The child cannot add ours, since
/// another thread may have held the list's lock.
extern "C" fn before_fork() {
    if driver_libraries().next().is_none() {
        return;
    }
    let_drivers_finish();
    // SAFETY: this library is never unloaded, so the handler stays valid.
    unsafe { on_exit(exit_child, null_mut()) };
}

/// A driver may compile a kernel on its own thread as it first runs, and register destructors
/// meanwhile. A child that was forked just then would wait in `exit` for the lock of their list.
fn let_drivers_finish() {
    // Any other thread may be the one whose work is queued.
    let may_wait = exit::is_main_thread() && !exit::is_exiting();
    let Some(runtime) = runtime_if_open().filter(|_| may_wait) else { return };
    let start = Instant::now();
    for device in runtime.devices.iter().filter(|device| device.capabilities.must_idle_at_fork) {
        while !device.is_idle() && start.elapsed() < LONGEST_WAIT {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

extern "C" fn in_child() {
    IS_CHILD.store(true, Ordering::Relaxed);
    exit::abandon_driver();
}

extern "C" fn exit_child(status: c_int, _: *mut c_void) {
    if !IS_CHILD.load(Ordering::Relaxed) {
        return;
    }
    let libraries = libraries::loaded();
    if !libraries.iter().all(|library| library.is_position_independent()) {
        // Only `exit` can find such an executable's handlers. It comes to the driver's destructor
        // functions after ours.
        EXIT_STATUS.get_or_init(|| status);
        return;
    }
    for library in
        libraries.into_iter().filter(|library| driver_libraries().all(|it| it != library))
    {
        // An earlier one's destructor may have unloaded it.
        if libraries::loaded().contains(&library) {
            // SAFETY: it is loaded, and the process ends below.
            unsafe { library.finalize() };
        }
    }
    end(status)
}

fn end(status: c_int) -> ! {
    // SAFETY: these are the last steps of `exit`.
    unsafe {
        libc::fflush(null_mut());
        libc::_exit(status)
    }
}

extern "C" fn end_child_before_driver() {
    EXIT_STATUS.get().inspect(|&&status| end(status));
}

#[used]
// SAFETY: the section holds pointers to functions without arguments.
#[unsafe(link_section = ".fini_array")]
static AT_UNLOAD: extern "C" fn() = end_child_before_driver;
