//! Turns a kernel's bad access into an error of its launch. Any other signal goes to the handler that
//! the host had.

use super::fibres::Home;
use super::mapping::Mapping;
use super::{guarded, switch};
use crate::check;
use crate::error::Result;
use crate::sync::lock;
use libc::{SA_ONSTACK, SA_SIGINFO, c_int, c_void, sigaction, siginfo_t};
use std::mem::zeroed;
use std::ptr::{null, null_mut};
use std::sync::{LazyLock, Mutex, OnceLock};

pub const SIGNALS: [c_int; 4] = [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE];
const SIGNAL_STACK_SIZE: usize = 128 << 10;

type Handler = unsafe extern "C" fn(c_int, *mut siginfo_t, *mut c_void);

/// A host that installs a handler after ours may call ours from it. So ours go on top again as
/// another function, which has its own successors, and no chain is a circle.
const HANDLERS: [Handler; 8] = [
    handle::<0>,
    handle::<1>,
    handle::<2>,
    handle::<3>,
    handle::<4>,
    handle::<5>,
    handle::<6>,
    handle::<7>,
];
static REPLACED: [[OnceLock<sigaction>; HANDLERS.len()]; SIGNALS.len()] =
    [const { [const { OnceLock::new() }; _] }; _];

/// Gives a worker's [`Home`]. A handler cannot use a thread-local variable, which may allocate.
static HOME: LazyLock<libc::pthread_key_t> = LazyLock::new(|| {
    let mut key = 0;
    // SAFETY: `key` is a place for the result.
    assert_eq!(unsafe { libc::pthread_key_create(&mut key, None) }, 0);
    key
});

#[derive(Clone, Copy)]
pub struct Fault {
    pub signal: c_int,
    /// The processor gives none for one that is out of all range, or misaligned.
    pub address: Option<usize>,
}

/// Gives the calling thread a stack for signals, which it must keep, since a fibre's may be full.
pub fn protect_thread(home: *mut Home) -> Result<Mapping> {
    let stack = Mapping::new(SIGNAL_STACK_SIZE)?;
    let description = libc::stack_t { ss_sp: stack.address as _, ss_flags: 0, ss_size: stack.size };
    // SAFETY: the stack is mapped, and the key is valid.
    unsafe {
        libc::sigaltstack(&description, null_mut());
        libc::pthread_setspecific(*HOME, home.cast());
    }
    Ok(stack)
}

fn current(signal: c_int) -> sigaction {
    // SAFETY: all zeros is a valid action, and this only reads.
    unsafe {
        let mut action = zeroed();
        sigaction(signal, null(), &mut action);
        action
    }
}

fn is_ours(action: &sigaction) -> bool {
    HANDLERS.iter().any(|&handler| handler as usize == action.sa_sigaction)
}

/// Installs our handlers, or does so again if the host has replaced them.
pub fn catch_faults() {
    static INSTALLING: Mutex<()> = Mutex::new(());
    if is_ours(&current(libc::SIGSEGV)) {
        return;
    }
    let _alone = lock(&INSTALLING);
    LazyLock::force(&HOME);
    for (signal, replaced) in SIGNALS.into_iter().zip(&REPLACED) {
        let theirs = current(signal);
        let suits = |slot: &OnceLock<sigaction>| {
            slot.get_or_init(|| theirs).sa_sigaction == theirs.sa_sigaction
        };
        if !is_ours(&theirs)
            && let Some(layer) = replaced.iter().position(suits)
        {
            let flags = SA_SIGINFO | SA_ONSTACK | (theirs.sa_flags & libc::SA_NODEFER);
            let ours =
                sigaction { sa_sigaction: HANDLERS[layer] as usize, sa_flags: flags, ..theirs };
            // SAFETY: this library is never unloaded, so the handler stays valid.
            unsafe { sigaction(signal, &ours, null_mut()) };
        }
    }
}

unsafe extern "C" fn handle<const LAYER: usize>(
    signal: c_int,
    info: *mut siginfo_t,
    context: *mut c_void,
) {
    // SAFETY: the system passes valid records, and a worker's home lasts as long as it does.
    unsafe {
        let home = libc::pthread_getspecific(*HOME).cast::<Home>();
        let is_fault = !info.is_null() && (*info).si_code > 0;
        if is_fault && !home.is_null() && (*home).is_away {
            let address = ((*info).si_code != libc::SI_KERNEL).then(|| (*info).si_addr() as usize);
            (*home).fault = Some(Fault { signal, address });
            return switch::resume_after_signal(&mut *context.cast(), &raw mut (*home).fibre);
        }
        if is_fault && check::is_on() && guarded::open_for_host((*info).si_addr() as usize) {
            let code = switch::interrupted_at(&*context.cast());
            return check::note_host_access((*info).si_addr() as usize, code);
        }
        let row = SIGNALS.iter().position(|&it| it == signal).unwrap_or(0);
        let Some(theirs) = REPLACED[row][LAYER].get() else { return };
        if matches!(theirs.sa_sigaction, libc::SIG_DFL | libc::SIG_IGN) {
            // A fault happens again as soon as we return.
            sigaction(signal, theirs, null_mut());
            if !is_fault {
                libc::raise(signal);
            }
            return;
        }
        if theirs.sa_flags & libc::SA_RESETHAND != 0 {
            libc::signal(signal, libc::SIG_DFL);
        }
        // A handler that takes only the number ignores the other two registers.
        std::mem::transmute::<usize, Handler>(theirs.sa_sigaction)(signal, info, context);
    }
}
