//! The worker threads.
//!
//! A queue with work always gets one, so that streams overlap. Further ones join a job while there
//! are cores for them. A worker with nothing to do looks on for a moment, and then sleeps.

use super::capabilities::CORES;
use super::fibres::Room;
use super::job::Job;
use super::queue::Line;
use super::{faults, switch, watchdog};
use crate::error::{Code, Result};
use crate::sync::{lock, wait_while};
use libc::c_void;
use std::collections::VecDeque;
use std::mem::zeroed;
use std::ptr::null_mut;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// Beyond one for each core. It bounds the streams that overlap, and the blocks that run at once.
pub const MAX_EXTRA_WORKERS: usize = 256;
/// Kernels run on stacks of their own, but a delegate's driver may need this.
const STACK_SIZE: usize = 2 << 20;
/// Waking a sleeping thread takes about a tenth of this.
const WATCH_TIME: Duration = Duration::from_micros(200);

struct State {
    lines: VecDeque<Arc<Line>>,
    jobs: Vec<Arc<Job>>,
    workers: usize,
    idle: usize,
    sleeping: usize,
}

static STATE: Mutex<State> = Mutex::new(State {
    lines: VecDeque::new(),
    jobs: Vec::new(),
    workers: 0,
    idle: 0,
    sleeping: 0,
});
/// Counts the times that there was new work.
pub static NEWS: AtomicU64 = AtomicU64::new(0);
static HAS_NEWS: Condvar = Condvar::new();

/// Looks until `is_done` or for `limit`, and leaves the core to any thread that wants it.
pub fn watch(limit: Duration, is_done: impl Fn() -> bool) -> bool {
    let start = Instant::now();
    while !is_done() {
        if start.elapsed() > limit {
            return false;
        }
        std::thread::yield_now();
    }
    true
}

/// Fails only if there is no worker at all.
pub fn start(line: Arc<Line>) -> Result {
    let mut state = lock(&STATE);
    state.lines.push_back(line);
    call_workers(&mut state, 0);
    if state.workers == 0 {
        state.lines.clear();
        return Err(Code::OutOfMemory.because("cannot start a thread to run kernels"));
    }
    Ok(())
}

/// The caller works on it too.
pub fn share(job: &Arc<Job>) {
    let mut state = lock(&STATE);
    state.jobs.retain(|other| other.unclaimed() > 0);
    state.jobs.push(job.clone());
    recruit(&mut state, job);
    if job.work.waiting().is_some() {
        watchdog::watch_over(job);
    }
}

/// So that its kernel and its queue do not outlive their use.
pub fn withdraw(job: &Arc<Job>) {
    lock(&STATE).jobs.retain(|other| !Arc::ptr_eq(other, job));
}

/// To be called when the job has come to need more workers.
pub fn reinforce(job: &Job) {
    recruit(&mut lock(&STATE), job);
}

fn recruit(state: &mut State, job: &Job) {
    let lacking = job.least_workers.load(Relaxed).saturating_sub(job.workers.load(Relaxed));
    let helpers = CORES.saturating_sub(state.workers - state.idle).max(lacking);
    let useful = job.unclaimed().min(job.work.units() - 1);
    call_workers(state, helpers.min(useful.try_into().unwrap_or(usize::MAX)));
}

fn call_workers(state: &mut State, helpers: usize) {
    NEWS.fetch_add(1, Relaxed);
    let wanted = state.lines.len() + helpers;
    while state.idle < wanted
        && state.workers < *CORES + MAX_EXTRA_WORKERS
        && spawn(work, state.workers)
    {
        (state.workers, state.idle) = (state.workers + 1, state.idle + 1);
    }
    match wanted.saturating_sub(state.idle - state.sleeping) {
        0 => {}
        all if all >= state.sleeping => HAS_NEWS.notify_all(),
        some => (0..some).for_each(|_| HAS_NEWS.notify_one()),
    }
}

/// Not by `std`, whose threads take the loader's lock as they start. A library's constructor holds
/// that, and may wait for a kernel. The thread takes none of the signals that are meant for the host.
pub fn spawn(body: extern "C" fn(*mut c_void) -> *mut c_void, argument: usize) -> bool {
    // SAFETY: each call is given records that an earlier one has filled.
    unsafe {
        let (mut blocked, mut own, mut attributes, mut thread) = (zeroed(), zeroed(), zeroed(), 0);
        libc::sigfillset(&mut blocked);
        for signal in faults::SIGNALS.into_iter().chain([libc::SIGTRAP, libc::SIGPROF]) {
            libc::sigdelset(&mut blocked, signal);
        }
        libc::pthread_attr_init(&mut attributes);
        libc::pthread_attr_setstacksize(&mut attributes, STACK_SIZE);
        libc::pthread_attr_setdetachstate(&mut attributes, libc::PTHREAD_CREATE_DETACHED);
        libc::pthread_sigmask(libc::SIG_SETMASK, &blocked, &mut own);
        let mut status = libc::pthread_create(&mut thread, &attributes, body, argument as _);
        if status == libc::EINVAL {
            // The program's thread-local variables alone need more.
            status = libc::pthread_create(&mut thread, std::ptr::null(), body, argument as _);
        }
        libc::pthread_sigmask(libc::SIG_SETMASK, &own, null_mut());
        libc::pthread_attr_destroy(&mut attributes);
        status == 0
    }
}

extern "C" fn work(number: *mut c_void) -> *mut c_void {
    // SAFETY: the name is terminated, and short enough.
    unsafe { libc::prctl(libc::PR_SET_NAME, c"hip worker".as_ptr()) };
    switch::set_floating_point(false);
    let (number, room) = (number as usize, &mut Room::new());
    let mut state = lock(&STATE);
    loop {
        let has_core = state.workers - state.idle < *CORES;
        let wants_help = |job: &&Arc<Job>| {
            job.unclaimed() > 0
                && (has_core || job.workers.load(Relaxed) < job.least_workers.load(Relaxed))
        };
        if let Some(line) = state.lines.pop_front() {
            state = busy(state, || line.advance(number, room));
        } else if let Some(job) =
            state.jobs.iter().filter(wants_help).min_by_key(|it| it.workers.load(Relaxed)).cloned()
        {
            job.workers.fetch_add(1, Relaxed);
            state = busy(state, || {
                if let Some(line) = Line::take_part(job, number, room) {
                    line.advance(number, room);
                }
            });
        } else {
            state = wait_for_news(state);
        }
    }
}

fn busy(mut state: MutexGuard<State>, task: impl FnOnce()) -> MutexGuard<'static, State> {
    state.idle -= 1;
    drop(state);
    task();
    let mut state = lock(&STATE);
    state.idle += 1;
    state
}

fn wait_for_news(state: MutexGuard<State>) -> MutexGuard<'static, State> {
    let (known, has_core) = (NEWS.load(Relaxed), state.workers - state.sleeping <= *CORES);
    drop(state);
    if has_core {
        watch(WATCH_TIME, || NEWS.load(Relaxed) != known);
    }
    let mut state = lock(&STATE);
    state.sleeping += 1;
    state = wait_while(&HAS_NEWS, state, |_| NEWS.load(Relaxed) == known);
    state.sleeping -= 1;
    state
}
