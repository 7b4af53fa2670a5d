//! Gives a launch more workers when those that it has seem to wait for blocks that have not started.
//!
//! Its thread sleeps while no launch has blocks that may wait for each other.

use super::job::Job;
use super::pool::{self, MAX_EXTRA_WORKERS};
use crate::sync::{lock, wait_while};
use libc::c_void;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Condvar, Mutex, Weak};
use std::time::Duration;

/// A launch that starts no block in this time gets twice the workers.
const TICK: Duration = Duration::from_millis(4);

struct State {
    /// Each with the blocks that had not started at the last tick.
    jobs: Vec<(Weak<Job>, u64)>,
    has_thread: bool,
}

static STATE: Mutex<State> = Mutex::new(State { jobs: Vec::new(), has_thread: false });
static HAS_JOBS: Condvar = Condvar::new();

pub fn watch_over(job: &Arc<Job>) {
    let mut state = lock(&STATE);
    state.jobs.push((Arc::downgrade(job), u64::MAX));
    state.has_thread = state.has_thread || pool::spawn(keep_watch, 0);
    if state.jobs.len() == 1 {
        HAS_JOBS.notify_one();
    }
}

extern "C" fn keep_watch(_: *mut c_void) -> *mut c_void {
    loop {
        let mut stalled = Vec::new();
        let mut state = wait_while(&HAS_JOBS, lock(&STATE), |state| state.jobs.is_empty());
        state.jobs.retain_mut(|(job, before)| {
            let Some(job) = job.upgrade() else { return false };
            let unclaimed = job.unclaimed();
            if std::mem::replace(before, unclaimed) == unclaimed {
                stalled.push(job);
            }
            unclaimed > 0
        });
        drop(state);
        for job in stalled {
            let workers = (2 * job.workers.load(Relaxed)).clamp(8, MAX_EXTRA_WORKERS);
            job.least_workers.fetch_max(workers, Relaxed);
            job.work.waiting().inspect(|it| it.kernel.blocks_at_once.store(workers, Relaxed));
            pool::reinforce(&job);
        }
        std::thread::sleep(TICK);
    }
}
