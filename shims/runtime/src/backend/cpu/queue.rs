//! Commands in order. The host has a [`Queue`], and one worker at a time works down its [`Line`].

use super::fibres::Room;
use super::interface::{self, End, Image, Shape, Value, own};
use super::job::{Job, Work};
use super::launch::Launch;
use super::{delegate, faults, guarded, pool};
use crate::check;
use crate::error::{Code, Error, Result};
use crate::sync::{lock, wait_while};
use std::any::Any;
use std::collections::VecDeque;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, SeqCst};
use std::sync::{Arc, Condvar, LazyLock, Mutex};
use std::time::{Duration, Instant};

/// How long a worker stays with a line that has run dry, since launches come in bursts.
const LINGER_TIME: Duration = Duration::from_micros(20);
/// How long the host looks for the end of its commands before it sleeps.
const WAIT_TIME: Duration = Duration::from_micros(50);

enum Command {
    Work(Work),
    Delegated(delegate::Task),
    Mark(Arc<Mark>),
    WaitFor(Arc<Mark>),
}

#[derive(Default)]
struct Mark(Mutex<MarkState>);

#[derive(Default)]
struct MarkState {
    nanoseconds: Option<u64>,
    /// The lines that have stopped for it.
    followers: Vec<Arc<Line>>,
}

/// The host and the worker each write their own cache lines.
#[derive(Default)]
#[repr(align(64))]
struct Apart<T>(T);

#[derive(Default)]
pub struct Line {
    inbox: Apart<Mutex<Inbox>>,
    queued: Apart<AtomicU64>,
    /// What the worker has taken from the inbox.
    batch: Apart<Mutex<VecDeque<Command>>>,
    done: Apart<AtomicU64>,
    /// The complement of the least count that a sleeping thread waits for.
    awaited: AtomicU64,
    /// After a failure, no work before this count starts.
    dropped_until: AtomicU64,
    failure: Mutex<Option<Error>>,
    has_progressed: Condvar,
    delegate: Mutex<Option<Box<dyn interface::Queue>>>,
}

#[derive(Default)]
struct Inbox {
    commands: VecDeque<Command>,
    /// A worker has the line, or will have.
    is_served: bool,
}

impl Line {
    /// Runs commands until there is none, or until another worker or a mark is to go on.
    pub fn advance(self: Arc<Self>, worker: usize, room: &mut Room) {
        while let Some(command) = self.next_command() {
            let is_dropped = self.done.0.load(Relaxed) < self.dropped_until.load(Relaxed);
            match command {
                Command::Work(_) | Command::Delegated(_) if is_dropped => self.finish(Ok(())),
                Command::Work(work) if !work.is_shared() => {
                    self.finish(work.run(0..work.units(), room, &|| false))
                }
                Command::Work(work) => {
                    let job = Arc::new(Job::new(work, self.clone()));
                    pool::share(&job);
                    if Self::take_part(job, worker, room).is_none() {
                        return;
                    }
                }
                Command::Delegated(task) => {
                    check::regions::note_unchecked_launch();
                    self.finish(task.run(&mut lock(&self.delegate)));
                }
                Command::Mark(mark) => {
                    static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
                    let reached = MarkState {
                        nanoseconds: Some(ORIGIN.elapsed().as_nanos() as u64),
                        followers: Vec::new(),
                    };
                    let followers = std::mem::replace(&mut *lock(&mark.0), reached).followers;
                    self.finish(followers.into_iter().try_for_each(pool::start));
                }
                Command::WaitFor(mark) => {
                    let mut state = lock(&mark.0);
                    if state.nanoseconds.is_none() {
                        lock(&self.batch.0).push_front(Command::WaitFor(mark.clone()));
                        return state.followers.push(self);
                    }
                    self.finish(Ok(()));
                }
            }
        }
    }

    /// The worker that ends the job gets its line.
    pub fn take_part(job: Arc<Job>, worker: usize, room: &mut Room) -> Option<Arc<Self>> {
        let outcome = job.help(worker, room)?;
        pool::withdraw(&job);
        job.line.finish(outcome);
        Some(job.line.clone())
    }

    fn next_command(&self) -> Option<Command> {
        let mut batch = lock(&self.batch.0);
        if batch.is_empty() {
            let (done, news) = (self.done.0.load(Relaxed), pool::NEWS.load(Relaxed));
            pool::watch(LINGER_TIME, || {
                self.queued.0.load(Relaxed) > done || pool::NEWS.load(Relaxed) != news
            });
            let mut inbox = lock(&self.inbox.0);
            std::mem::swap(&mut *batch, &mut inbox.commands);
            inbox.is_served = !batch.is_empty();
            drop(inbox);
            // The host may have set a handler of its own just before it queued these.
            if !batch.is_empty() {
                faults::catch_faults();
            }
        }
        batch.pop_front()
    }

    fn finish(&self, outcome: Result) {
        if check::is_on() {
            guarded::note_done();
        }
        if let Err(error) = outcome {
            let mut failure = lock(&self.failure);
            failure.get_or_insert(error);
            self.dropped_until.store(u64::MAX, Relaxed);
        }
        if self.done.0.fetch_add(1, SeqCst) + 1 >= !self.awaited.load(SeqCst) {
            let _asleep = lock(&self.failure);
            self.awaited.store(0, SeqCst);
            self.has_progressed.notify_all();
        }
    }

    fn wait_for(&self, count: u64) {
        if self.done.0.load(Acquire) < count
            && !pool::watch(WAIT_TIME, || self.done.0.load(Acquire) >= count)
        {
            drop(wait_while(&self.has_progressed, lock(&self.failure), |_| {
                self.awaited.fetch_max(!count, SeqCst);
                self.done.0.load(SeqCst) < count
            }));
        }
    }
}

#[derive(Default)]
pub struct Queue {
    line: Arc<Line>,
    queued: u64,
    /// How many commands have been seen to end.
    seen: u64,
}

impl Queue {
    fn add(&mut self, command: Command) -> Result {
        let mut inbox = lock(&self.line.inbox.0);
        if !inbox.is_served {
            pool::start(self.line.clone())?;
            inbox.is_served = true;
        }
        if check::is_on() {
            guarded::note_queued(matches!(command, Command::Work(_) | Command::Delegated(_)));
        }
        inbox.commands.push_back(command);
        drop(inbox);
        self.queued += 1;
        self.line.queued.0.store(self.queued, Relaxed);
        Ok(())
    }

    fn point(&self, mark: Option<Arc<Mark>>) -> Box<dyn interface::Event> {
        Box::new(Event { line: self.line.clone(), count: self.queued, mark })
    }
}

impl interface::Queue for Queue {
    unsafe fn copy(&mut self, to: usize, from: usize, size: usize) -> Result {
        self.add(Command::Work(Work::Copy { to, from, size }))
    }

    unsafe fn fill(&mut self, to: usize, pattern: &[u8], size: usize) -> Result {
        self.add(Command::Work(Work::Fill { to, pattern: pattern.into(), size }))
    }

    fn refresh(&mut self, image: &dyn Image) -> Result {
        self.add(Command::Delegated(delegate::Task::refresh(image)))
    }

    fn launch(
        &mut self,
        kernel: Arc<dyn interface::Kernel>,
        shape: Shape,
        values: Vec<Value>,
    ) -> Result {
        self.add(match (kernel as Arc<dyn Any + Send + Sync>).downcast() {
            Ok(kernel) => Command::Work(Work::Launch(Launch::new(kernel, shape, values))),
            Err(other) => Command::Delegated(delegate::Task::launch(own(&*other), shape, values)),
        })
    }

    fn mark(&mut self) -> Result<Box<dyn interface::Event>> {
        let mark = Arc::new(Mark::default());
        self.add(Command::Mark(mark.clone()))?;
        Ok(self.point(Some(mark)))
    }

    fn wait_for(&mut self, event: &dyn interface::Event) -> Result {
        self.add(Command::WaitFor(own::<Event>(event).mark.clone().ok_or(Code::InvalidHandle)?))
    }

    fn start_timing(&mut self) -> Result {
        Ok(())
    }

    fn flush(&mut self) -> Result {
        Ok(())
    }

    fn depth(&self) -> usize {
        (self.queued - self.seen) as usize
    }

    fn end(&self) -> Result<Option<End>> {
        Ok((self.seen < self.queued)
            .then(|| End { event: self.point(None), commands: self.queued }))
    }

    fn reach(&mut self, commands: u64) -> Result {
        self.line.wait_for(commands.min(self.queued));
        self.seen = self.line.done.0.load(Acquire);
        if check::is_on() {
            guarded::close_if_idle();
        }
        if self.line.dropped_until.load(Relaxed) != u64::MAX {
            return Ok(());
        }
        let mut failure = lock(&self.line.failure);
        self.line.dropped_until.store(self.queued, Relaxed);
        failure.take().map_or(Ok(()), Err)
    }
}

struct Event {
    line: Arc<Line>,
    count: u64,
    mark: Option<Arc<Mark>>,
}

impl interface::Event for Event {
    fn wait(&self) -> Result {
        self.line.wait_for(self.count);
        Ok(())
    }

    fn has_ended(&self) -> Result<bool> {
        Ok(self.line.done.0.load(Acquire) >= self.count)
    }

    fn nanoseconds(&self) -> Result<u64> {
        self.mark.as_ref().and_then(|mark| lock(&mark.0).nanoseconds).ok_or(Code::NotReady.into())
    }
}
