//! Streams, with the null stream's ordering: it waits for the blocking streams, and they for it.
//!
//! Each stream counts its jobs, so that a wait is queued only where there is something new to wait
//! for. A program with one stream queues none.

use crate::backend::interface::Queue;
use crate::core::abort::AbortFlag;
use crate::core::capture::Membership;
use crate::core::device::Device;
use crate::core::handles::{self, Handle};
use crate::core::marker::Marker;
use crate::core::memory::Memory;
use crate::core::sequence::{Job, Sequence};
use crate::core::staging::Snapshots;
use crate::error::{Code, Result};
use std::collections::BTreeMap;
use std::sync::atomic::Ordering::{AcqRel, Acquire};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, OnceLock};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StreamKind {
    Null,
    Blocking,
    NonBlocking,
}

pub struct Stream {
    pub device: &'static Device,
    pub kind: StreamKind,
    pub capture: Membership,
    pub snapshots: Snapshots,
    /// The program has let go of it, and the device keeps it until it is idle.
    pub is_destroyed: AtomicBool,
    pub id: Handle,
    /// The hints that the program has given, by their numbers.
    pub attributes: Mutex<BTreeMap<u32, [u8; 64]>>,
    sequence: Sequence,
    grid_barrier: OnceLock<Result<Memory>>,
    jobs: AtomicU64,
    /// How many of the null stream's jobs this one is ordered after.
    follows_null: AtomicU64,
    /// How many of this stream's jobs the null stream is ordered after.
    precedes_null: AtomicU64,
}

impl Stream {
    pub fn new(device: &'static Device, kind: StreamKind) -> Result<Self> {
        let id = handles::unused();
        Ok(Self {
            device,
            kind,
            capture: Membership::default(),
            snapshots: Snapshots::default(),
            is_destroyed: AtomicBool::new(false),
            id,
            attributes: Mutex::default(),
            sequence: Sequence::new(device, id)?,
            grid_barrier: OnceLock::new(),
            jobs: AtomicU64::new(0),
            follows_null: AtomicU64::new(0),
            precedes_null: AtomicU64::new(0),
        })
    }

    /// Makes later markers tell when they were reached.
    pub fn start_timing(&self) -> Result {
        self.sequence.start_timing()
    }

    /// Has `commands` queue work: at once, later on another thread, or never if the device fails.
    pub fn submit(
        &self,
        commands: impl FnOnce(&mut dyn Queue) -> Result + Send + 'static,
    ) -> Result {
        self.submit_with_flag(commands, None)
    }

    /// Likewise, for work that may abort and say so in `flag`.
    pub fn submit_with_flag(
        &self,
        commands: impl FnOnce(&mut dyn Queue) -> Result + Send + 'static,
        flag: Option<AbortFlag>,
    ) -> Result {
        self.add_in_place(Job::Work(Box::new(commands), flag))
    }

    pub fn mark(&self) -> Result<Marker> {
        let (marker, placement) = Marker::unplaced();
        self.add_in_place(Job::Mark(placement)).map(|()| marker)
    }

    /// Marks the end of what is queued here, without ordering this stream after any other.
    pub fn mark_end(&self) -> Result<Marker> {
        let (marker, placement) = Marker::unplaced();
        self.sequence.add(Job::Mark(placement)).map(|()| marker)
    }

    pub fn wait_for(&self, marker: Marker) -> Result {
        self.add_in_place(Job::WaitFor(marker))
    }

    /// The function is told whether the work before it succeeded.
    pub fn call(&self, function: impl FnOnce(Result) + Send + 'static) -> Result {
        self.add_in_place(Job::HostFunction(Box::new(function)))
    }

    /// Has `work` run when the stream gets here. The stream goes on once all that it queues has ended.
    pub fn nest(&self, work: impl FnOnce(&Arc<Self>) -> Result + Send + 'static) -> Result {
        let device = self.device;
        self.call(move |before| {
            let inner = before.and_then(|()| Self::new(device, StreamKind::NonBlocking));
            device.failure.note(inner.map(Arc::new).and_then(|inner| {
                let outcome = work(&inner);
                inner.drain();
                outcome
            }));
        })
    }

    /// The counter at which the blocks of the next launch meet.
    pub fn grid_barrier(&self) -> Result<usize> {
        let memory =
            self.grid_barrier.get_or_init(|| Memory::zeroed(self.device, size_of::<u32>(), 1));
        let address = memory.as_ref().map_err(Clone::clone)?.address();
        // SAFETY: the stream keeps the memory, and is kept until it is idle.
        self.submit(move |queue| unsafe { queue.fill(address, &[0], size_of::<u32>()) })?;
        Ok(address)
    }

    /// Has the host do a command's work at once, if nothing comes before it. Says whether it did.
    pub fn run_on_host_if_idle(&self, work: impl FnOnce()) -> Result<bool> {
        self.take_place()?;
        Ok(self.sequence.run_if_idle(work))
    }

    fn add_in_place(&self, job: Job) -> Result {
        self.take_place()?;
        self.add(job)
    }

    fn add(&self, job: Job) -> Result {
        let outcome = self.sequence.add(job);
        self.jobs.fetch_add(1, AcqRel);
        outcome
    }

    fn take_place(&self) -> Result {
        self.capture.forbid(Code::StreamCaptureUnsupported)?;
        match self.kind {
            StreamKind::NonBlocking => Ok(()),
            StreamKind::Blocking => self.follow(&*self.device.null_stream()?, &self.follows_null),
            StreamKind::Null => {
                let streams = self.device.streams();
                let mut blocking =
                    streams.iter().filter(|other| other.kind == StreamKind::Blocking);
                blocking.try_for_each(|other| {
                    other.capture.forbid(Code::StreamCaptureImplicit)?;
                    self.follow(other, &other.precedes_null)
                })
            }
        }
    }

    fn follow(&self, other: &Self, followed: &AtomicU64) -> Result {
        let jobs = other.jobs.load(Acquire);
        if jobs > followed.load(Acquire) {
            if !other.is_idle() {
                self.add(Job::WaitFor(other.mark_end()?))?;
            }
            followed.fetch_max(jobs, AcqRel);
        }
        Ok(())
    }

    /// Waits for what is queued here, and does nothing else. A failure stays with the device.
    pub fn drain(&self) {
        self.sequence.drain();
    }

    fn prepare_to_wait(&self) -> Result {
        match self.kind {
            StreamKind::Null => self.take_place(),
            _ => self.capture.forbid(Code::StreamCaptureUnsupported),
        }
    }

    pub fn synchronize(&self) -> Result {
        self.prepare_to_wait()?;
        self.drain();
        self.device.host_has_synchronized()
    }

    /// Whether what is queued here has ended. Tells the device of a failure, and never waits.
    pub fn is_idle(&self) -> bool {
        self.sequence.is_idle()
    }

    /// Whether `synchronize` would return at once.
    pub fn is_done(&self) -> Result<bool> {
        self.prepare_to_wait()?;
        Ok(self.is_idle())
    }
}
