//! Stream capture: work is written down as a graph's steps instead of being queued.
//!
//! The order of the calls respects every dependency between the captured streams, so the steps are
//! simply kept in that order. Dependencies are tracked only to refuse a stream that was not joined.

use crate::core::graph::{Graph, Step};
use crate::core::stream::{Stream, StreamKind};
use crate::error::{Code, Result};
use crate::sync::lock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

pub struct Capture {
    pub id: u64,
    /// The only thread that may end it.
    owner: Option<libc::pid_t>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    steps: Vec<Step>,
    /// The first began the capture. None is left once it has ended.
    members: Vec<Member>,
    is_invalidated: bool,
}

struct Member {
    stream: Arc<Stream>,
    progress: Progress,
}

/// For each member, how many of its steps come before some point.
#[derive(Clone, Default)]
struct Progress(Vec<usize>);

/// What an event that is recorded in a capture stands for.
#[derive(Clone)]
pub struct Point {
    capture: Arc<Capture>,
    progress: Progress,
}

/// The capture that a stream is part of.
#[derive(Default)]
pub struct Membership {
    /// Spares other streams the lock.
    is_set: AtomicBool,
    capture: Mutex<Option<Arc<Capture>>>,
}

impl Membership {
    pub fn get(&self) -> Option<Arc<Capture>> {
        self.is_set.load(Ordering::Acquire).then(|| lock(&self.capture).clone())?
    }

    /// For a call that cannot be captured, and so spoils a capture.
    pub fn forbid(&self, code: Code) -> Result {
        self.get().map_or(Ok(()), |capture| capture.invalidate(code))
    }

    fn enter(&self, capture: &Arc<Capture>) -> bool {
        let mut current = lock(&self.capture);
        self.is_set.store(true, Ordering::Release);
        Arc::ptr_eq(current.get_or_insert_with(|| capture.clone()), capture)
    }

    fn leave(&self) {
        let mut current = lock(&self.capture);
        self.is_set.store(false, Ordering::Release);
        *current = None;
    }
}

/// Runs `step` now, or keeps it if the stream is being captured.
pub fn issue(
    stream: &Arc<Stream>,
    step: impl Fn(&Arc<Stream>) -> Result + Send + Sync + 'static,
) -> Result {
    match stream.capture.get() {
        Some(capture) => capture.add(stream, Arc::new(step)),
        None => step(stream),
    }
}

impl Capture {
    pub fn begin(stream: &Arc<Stream>, any_thread_may_end: bool) -> Result {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        Code::StreamCaptureUnsupported.unless(stream.kind != StreamKind::Null)?;
        let members = vec![Member { stream: stream.clone(), progress: Progress::default() }];
        let capture = Arc::new(Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            owner: (!any_thread_may_end).then(this_thread),
            state: Mutex::new(State { members, ..State::default() }),
        });
        Code::IllegalState.unless(stream.capture.enter(&capture))
    }

    pub fn end(&self, stream: &Arc<Stream>) -> Result<Graph> {
        if lock(&self.state).index_of(stream)? != 0 {
            self.invalidate(Code::StreamCaptureUnmatched)?;
        }
        Code::StreamCaptureWrongThread
            .unless(self.owner.is_none_or(|owner| owner == this_thread()))?;
        let State { steps, members, is_invalidated } = self.disband();
        Code::StreamCaptureInvalidated.unless(!is_invalidated)?;
        let is_joined = |(index, member): (usize, &Member)| {
            member.progress.of(index) == members[0].progress.of(index)
        };
        Code::StreamCaptureUnjoined.unless(members.iter().enumerate().all(is_joined))?;
        Ok(Graph::new(steps))
    }

    /// For a stream that is being destroyed. Without the one that began it, a capture is over.
    pub fn lose(&self, stream: &Arc<Stream>) {
        if lock(&self.state).index_of(stream) == Ok(0) {
            self.disband();
        }
        stream.capture.leave();
    }

    fn disband(&self) -> State {
        let state = std::mem::take(&mut *lock(&self.state));
        state.members.iter().for_each(|member| member.stream.capture.leave());
        state
    }

    pub fn is_invalidated(&self) -> bool {
        lock(&self.state).is_invalidated
    }

    /// Always fails with `code`.
    pub fn invalidate(&self, code: Code) -> Result {
        lock(&self.state).is_invalidated = true;
        Err(code.into())
    }

    pub fn add(&self, stream: &Arc<Stream>, step: Step) -> Result {
        let mut state = lock(&self.state);
        Code::StreamCaptureInvalidated.unless(!state.is_invalidated)?;
        let index = state.index_of(stream)?;
        let progress = &mut state.members[index].progress;
        progress.raise(index, progress.of(index) + 1);
        state.steps.push(step);
        Ok(())
    }

    pub fn point(self: Arc<Self>, stream: &Arc<Stream>) -> Result<Point> {
        let progress = {
            let state = lock(&self.state);
            Code::StreamCaptureInvalidated.unless(!state.is_invalidated)?;
            state.members[state.index_of(stream)?].progress.clone()
        };
        Ok(Point { capture: self, progress })
    }
}

impl Point {
    /// `None` once it has ended.
    pub fn capture(&self) -> Option<&Capture> {
        let is_active = !lock(&self.capture.state).members.is_empty();
        is_active.then_some(&self.capture)
    }

    /// Orders the stream after this point, which draws it into the capture.
    pub fn hold_back(&self, stream: &Arc<Stream>) -> Result {
        let mut state = lock(&self.capture.state);
        let Some(origin) = state.members.first() else { return Ok(()) };
        let refusal = if stream.kind == StreamKind::Null {
            Some(Code::StreamCaptureImplicit)
        } else if stream.device != origin.stream.device {
            Some(Code::StreamCaptureUnsupported)
        } else {
            (!stream.capture.enter(&self.capture)).then_some(Code::StreamCaptureMerge)
        };
        if let Some(code) = refusal {
            state.is_invalidated = true;
            return Err(code.into());
        }
        let index = state.index_of(stream).unwrap_or_else(|_| {
            state.members.push(Member { stream: stream.clone(), progress: Progress::default() });
            state.members.len() - 1
        });
        for (member, &steps) in self.progress.0.iter().enumerate() {
            state.members[index].progress.raise(member, steps);
        }
        Ok(())
    }
}

impl State {
    fn index_of(&self, stream: &Arc<Stream>) -> Result<usize> {
        let index = self.members.iter().position(|member| Arc::ptr_eq(&member.stream, stream));
        index.ok_or(Code::IllegalState.into())
    }
}

impl Progress {
    fn of(&self, member: usize) -> usize {
        self.0.get(member).copied().unwrap_or(0)
    }

    fn raise(&mut self, member: usize, steps: usize) {
        self.0.resize(self.0.len().max(member + 1), 0);
        self.0[member] = self.0[member].max(steps);
    }
}

/// Unlike Rust's thread IDs, this works in static destructors.
fn this_thread() -> libc::pid_t {
    // SAFETY: the function has no preconditions.
    unsafe { libc::gettid() }
}
