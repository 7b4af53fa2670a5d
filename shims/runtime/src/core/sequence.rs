//! Hands one stream's jobs to the back end, in order.
//!
//! As a rule the caller does that at once. But nothing may start after a kernel has aborted, and
//! a queue cannot take a command back. So the jobs behind a kernel that can abort are *held* until it
//! has ended and its flag is read, and so are those behind a host function, or behind a wait for a
//! marker that is itself held. A thread of the stream's own releases them, and runs the host
//! functions; it starts with the first job that is held.

use crate::backend::interface::Queue;
use crate::core::abort::AbortFlag;
use crate::core::device::Device;
use crate::core::handles::Handle;
use crate::core::marker::{Marker, Placement};
use crate::core::profile;
use crate::error::{Code, Result};
use crate::sync::{lock, wait_while};
use std::cell::Cell;
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};

/// When a command fails, PoCL fails those behind it by recursion, which must fit its stack.
const MAX_DEPTH: usize = 8192;
/// What C gives a thread, and so what host functions may count on.
const THREAD_STACK_SIZE: usize = 8 << 20;

thread_local! {
    static IS_STREAM_THREAD: Cell<bool> = const { Cell::new(false) };
}

/// Such a thread must not wait for a device, which is waiting for it.
pub fn is_stream_thread() -> bool {
    IS_STREAM_THREAD.get()
}

pub type Commands = Box<dyn FnOnce(&mut dyn Queue) -> Result + Send>;

pub enum Job {
    /// Is dropped once the device has failed. The flag is the one that it may set.
    Work(Commands, Option<AbortFlag>),
    Mark(Placement),
    WaitFor(Marker),
    /// Is told whether the work before it succeeded.
    HostFunction(Box<dyn FnOnce(Result) + Send>),
}

pub struct Sequence(Arc<Shared>);

struct Shared {
    device: &'static Device,
    state: Mutex<State>,
    has_jobs: Condvar,
    has_released: Condvar,
}

struct State {
    queue: Box<dyn Queue>,
    /// That of the last command in the queue.
    unread_flag: Option<AbortFlag>,
    backlog: VecDeque<Job>,
    /// How many jobs were ever held, and how many of those the thread is through with.
    held: u64,
    released: u64,
    /// Taking it away ends the thread.
    thread: Option<JoinHandle<()>>,
}

type Locked<'a> = MutexGuard<'a, State>;

impl Sequence {
    pub fn new(device: &'static Device, stream: Handle) -> Result<Self> {
        let state = Mutex::new(State {
            queue: profile::queue::timed(device.backend.queue()?, device.index, stream)?,
            unread_flag: None,
            backlog: VecDeque::new(),
            held: 0,
            released: 0,
            thread: None,
        });
        let (has_jobs, has_released) = Default::default();
        Ok(Self(Arc::new(Shared { device, state, has_jobs, has_released })))
    }

    /// Never waits. An error of a job that was held becomes the device's.
    pub fn add(&self, job: Job) -> Result {
        let mut state = self.0.polled();
        let is_ready = match &job {
            Job::Work(..) | Job::Mark(_) => true,
            Job::WaitFor(marker) => marker.is_placed(),
            Job::HostFunction(_) => false,
        };
        if is_ready && state.held == state.released && state.takes_commands() {
            return self.0.enqueue(&mut state, job);
        }
        if state.thread.is_none() {
            state.thread = Some(self.start_thread()?);
        }
        state.backlog.push_back(job);
        state.held += 1;
        drop(state);
        self.0.has_jobs.notify_one();
        Ok(())
    }

    fn start_thread(&self) -> Result<JoinHandle<()>> {
        let shared = self.0.clone();
        let builder = thread::Builder::new().name("hip stream".into());
        builder.stack_size(THREAD_STACK_SIZE).spawn(move || shared.serve()).map_err(|error| {
            Code::OutOfMemory.because(format_args!("cannot start a thread for a stream: {error}"))
        })
    }

    pub fn start_timing(&self) -> Result {
        lock(&self.0.state).queue.start_timing()
    }

    /// Waits for the jobs so far. A failure stays with the device.
    pub fn drain(&self) {
        let state = lock(&self.0.state);
        let held = state.held;
        drop(self.0.finish(wait_while(&self.0.has_released, state, |now| now.released < held)));
    }

    pub fn is_idle(&self) -> bool {
        self.0.polled().is_idle()
    }

    /// Does `work` in a job's stead, if nothing comes before it. Says whether it did.
    pub fn run_if_idle(&self, work: impl FnOnce()) -> bool {
        let state = self.0.polled();
        (state.is_idle() && !self.0.device.has_failed()).then(work).is_some()
    }
}

impl Drop for Sequence {
    fn drop(&mut self) {
        let thread = lock(&self.0.state).thread.take();
        if let Some(thread) = thread {
            self.0.has_jobs.notify_one();
            // Else it could still be releasing the queue as the driver shuts down.
            if thread.thread().id() != thread::current().id() {
                let _ = thread.join();
            }
        }
    }
}

impl State {
    fn takes_commands(&self) -> bool {
        self.unread_flag.is_none() && self.queue.depth() < MAX_DEPTH
    }

    fn is_idle(&self) -> bool {
        self.held == self.released && self.queue.depth() == 0
    }
}

impl Shared {
    /// The state, once the device has been told of any failure of the commands that have ended.
    fn polled(&self) -> Locked<'_> {
        let mut state = lock(&self.state);
        self.device.failure.note(state.queue.poll());
        if state.queue.depth() == 0
            && let Some(flag) = state.unread_flag.take()
        {
            self.device.failure.note(flag.check());
        }
        state
    }

    /// Waits for what the driver has been given, and leaves the state to others meanwhile.
    fn finish<'a>(&'a self, mut state: Locked<'a>) -> Locked<'a> {
        match state.queue.end() {
            Ok(None) => drop(state),
            Ok(Some(end)) => {
                drop(state);
                self.device.failure.note(end.event.wait());
                self.device.failure.note(lock(&self.state).queue.reach(end.commands));
            }
            Err(error) => {
                self.device.failure.note(state.queue.finish().and(Err(error)));
                drop(state);
            }
        }
        self.polled()
    }

    fn enqueue(&self, state: &mut State, job: Job) -> Result {
        let queue = &mut *state.queue;
        let outcome = match job {
            Job::Work(..) if self.device.has_failed() => return Ok(()),
            Job::Work(commands, flag) => commands(queue).map(|()| state.unread_flag = flag),
            Job::Mark(placement) => {
                // Another queue may wait only for an event that has been flushed.
                let event = queue.mark()?;
                return queue.flush().map(|()| placement.place(event));
            }
            Job::WaitFor(marker) => queue.wait_for(marker.event()?),
            Job::HostFunction(_) => unreachable!("the stream's thread runs it"),
        };
        outcome.and(queue.flush())
    }

    fn serve(&self) {
        IS_STREAM_THREAD.set(true);
        let mut state = lock(&self.state);
        loop {
            state = wait_while(&self.has_jobs, state, |state| {
                state.backlog.is_empty() && state.thread.is_some()
            });
            let Some(job) = state.backlog.pop_front() else { return };
            drop(state);
            state = catch_unwind(AssertUnwindSafe(|| self.release(job))).unwrap_or_else(|_| {
                let error = Code::Unknown.because("internal error in the runtime");
                self.device.failure.note(Err(error));
                lock(&self.state)
            });
            state.released += 1;
            self.has_released.notify_all();
        }
    }

    /// Keeps the lock, so that whoever sees the job's commands end also sees it counted.
    fn release(&self, job: Job) -> Locked<'_> {
        if let Job::HostFunction(function) = job {
            drop(self.finish(lock(&self.state)));
            function(self.device.host_has_synchronized());
            return lock(&self.state);
        }
        if let Job::WaitFor(marker) = &job {
            // `enqueue` meets the error again.
            let _ = marker.event();
        }
        let mut state = self.polled();
        if !state.takes_commands() {
            state = self.finish(state);
        }
        self.device.failure.note(self.enqueue(&mut state, job));
        state
    }
}
