//! Stream capture: work is added to a graph instead of being queued.

use crate::core::graph::{Graph, Work};
use crate::core::handles::Handle;
use crate::core::stream::{Stream, StreamKind};
use crate::error::{Code, Result};
use crate::sync::lock;
use hipspv_c_types::hipGraphNodeType;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, Weak};

pub struct Capture {
    pub id: u64,
    graph: Weak<Graph>,
    /// Holds the graph until the program has it, unless that was there before.
    own_graph: Mutex<Option<Arc<Graph>>>,
    /// The only thread that may end it.
    owner: Option<libc::pid_t>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The first began the capture. None is left once it has ended.
    members: Vec<Member>,
    is_invalidated: bool,
}

struct Member {
    stream: Arc<Stream>,
    /// The nodes that its next one will depend on.
    ends: Vec<Handle>,
}

/// What an event that is recorded in a capture stands for.
#[derive(Clone)]
pub struct Point {
    capture: Arc<Capture>,
    ends: Vec<Handle>,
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
    kind: hipGraphNodeType,
    step: impl Fn(&Arc<Stream>) -> Result + Send + Sync + 'static,
) -> Result {
    match stream.capture.get() {
        Some(capture) => capture.add(stream, Work::new(kind, step)),
        None => step(stream),
    }
}

impl Capture {
    pub fn begin(
        stream: &Arc<Stream>,
        given: Option<&Arc<Graph>>,
        ends: Vec<Handle>,
        any_thread_may_end: bool,
    ) -> Result {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        Code::StreamCaptureUnsupported.unless(stream.kind != StreamKind::Null)?;
        let graph = given.cloned().unwrap_or_else(Graph::new);
        graph.check_nodes(&ends)?;
        let members = vec![Member { stream: stream.clone(), ends }];
        let capture = Arc::new(Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            graph: Arc::downgrade(&graph),
            own_graph: Mutex::new(given.is_none().then_some(graph)),
            owner: (!any_thread_may_end).then(this_thread),
            state: Mutex::new(State { members, ..State::default() }),
        });
        Code::IllegalState.unless(stream.capture.enter(&capture))
    }

    pub fn end(&self, stream: &Arc<Stream>) -> Result {
        if lock(&self.state).index_of(stream)? != 0 {
            self.invalidate(Code::StreamCaptureUnmatched)?;
        }
        Code::StreamCaptureWrongThread
            .unless(self.owner.is_none_or(|owner| owner == this_thread()))?;
        let State { members, is_invalidated } = self.disband();
        Code::StreamCaptureInvalidated.unless(!is_invalidated)?;
        let joined = self.graph()?.ancestors(&members[0].ends);
        let mut ends = members.iter().flat_map(|member| &member.ends);
        Code::StreamCaptureUnjoined.unless(ends.all(|end| joined.contains(end)))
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

    pub fn graph(&self) -> Result<Arc<Graph>> {
        self.graph.upgrade().ok_or(Code::StreamCaptureInvalidated.into())
    }

    pub fn take_own_graph(&self) -> Option<Arc<Graph>> {
        lock(&self.own_graph).take()
    }

    pub fn is_invalidated(&self) -> bool {
        lock(&self.state).is_invalidated
    }

    /// Always fails with `code`.
    pub fn invalidate(&self, code: Code) -> Result {
        lock(&self.state).is_invalidated = true;
        Err(code.into())
    }

    /// Lends the nodes that the stream's next one will depend on.
    pub fn with_ends<T>(
        &self,
        stream: &Arc<Stream>,
        act: impl FnOnce(&mut Vec<Handle>) -> Result<T>,
    ) -> Result<T> {
        let mut state = lock(&self.state);
        Code::StreamCaptureInvalidated.unless(!state.is_invalidated)?;
        let index = state.index_of(stream)?;
        act(&mut state.members[index].ends)
    }

    pub fn add(&self, stream: &Arc<Stream>, work: Work) -> Result {
        self.with_ends(stream, |ends| {
            self.graph()?.add(ends.clone(), work).map(|node| *ends = vec![node])
        })
    }

    pub fn point(self: Arc<Self>, stream: &Arc<Stream>) -> Result<Point> {
        Ok(Point { ends: self.with_ends(stream, |ends| Ok(ends.clone()))?, capture: self })
    }
}

pub fn add_ends(ends: &mut Vec<Handle>, more: &[Handle]) {
    ends.extend(more);
    ends.sort_unstable();
    ends.dedup();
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
            state.members.push(Member { stream: stream.clone(), ends: Vec::new() });
            state.members.len() - 1
        });
        add_ends(&mut state.members[index].ends, &self.ends);
        Ok(())
    }
}

impl State {
    fn index_of(&self, stream: &Arc<Stream>) -> Result<usize> {
        let index = self.members.iter().position(|member| Arc::ptr_eq(&member.stream, stream));
        index.ok_or(Code::IllegalState.into())
    }
}

/// Unlike Rust's thread IDs, this works in static destructors.
fn this_thread() -> libc::pid_t {
    // SAFETY: the function has no preconditions.
    unsafe { libc::gettid() }
}
