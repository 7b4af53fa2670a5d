//! Streams, with the null stream's ordering: it waits for the blocking streams, and they for it.
//!
//! Each stream counts its submissions, so that a wait is queued only where there is something new
//! to wait for. A program with one stream queues none.

use crate::callback::Callbacks;
use crate::capture::Membership;
use crate::device::Device;
use crate::error::{Code, Result};
use crate::opencl::{Marker, Queue};
use crate::staging::Snapshots;
use crate::sync::{lock, read, write};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{AcqRel, Acquire};
use std::sync::{Mutex, OnceLock, RwLock};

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
    pub callbacks: Callbacks,
    pub snapshots: Snapshots,
    first_queue: Queue,
    /// Takes over at the first timed event. Until then, a CPU need not read its clock for each
    /// command. A GPU's first queue is timed already.
    timed_queue: OnceLock<Queue>,
    /// Shared while commands are being queued, and exclusive while the host stands in for one or
    /// the queue changes.
    entrance: RwLock<()>,
    submitted: AtomicU64,
    /// How many submissions the host knows to be done.
    finished: AtomicU64,
    /// How many of the null stream's submissions this one is ordered after.
    follows_null: AtomicU64,
    /// How many of this stream's submissions the null stream is ordered after.
    precedes_null: AtomicU64,
    /// The marker that `is_done` is polling, and the submissions before it.
    polled: Mutex<Option<(Marker, u64)>>,
}

impl Stream {
    pub fn new(device: &'static Device, kind: StreamKind) -> Result<Self> {
        Ok(Self {
            device,
            kind,
            capture: Membership::default(),
            callbacks: Callbacks::default(),
            snapshots: Snapshots::default(),
            first_queue: Queue::new(device.context, device.driver, device.driver.is_gpu)?,
            timed_queue: OnceLock::new(),
            entrance: RwLock::new(()),
            submitted: AtomicU64::new(0),
            finished: AtomicU64::new(0),
            follows_null: AtomicU64::new(0),
            precedes_null: AtomicU64::new(0),
            polled: Mutex::new(None),
        })
    }

    fn queue(&self) -> &Queue {
        self.timed_queue.get().unwrap_or(&self.first_queue)
    }

    /// Makes later markers tell when they were reached.
    pub fn start_timing(&self) -> Result {
        if self.device.driver.is_gpu || self.timed_queue.get().is_some() {
            return Ok(());
        }
        let queue = Queue::new(self.device.context, self.device.driver, true)?;
        let _entrance = write(&self.entrance);
        if self.timed_queue.get().is_none() {
            queue.wait_for(&self.first_queue.mark()?)?;
            self.timed_queue.get_or_init(|| queue);
            self.submitted.fetch_add(1, AcqRel);
        }
        Ok(())
    }

    /// Queues commands in their place among the streams, and starts them.
    pub fn submit<T>(&self, enqueue: impl FnOnce(&Queue) -> Result<T>) -> Result<T> {
        self.take_place()?;
        let _entrance = read(&self.entrance);
        let outcome = enqueue(self.queue());
        self.submitted.fetch_add(1, AcqRel);
        self.queue().flush()?;
        outcome
    }

    /// Queues commands, and waits for them even if only some could be queued.
    pub fn run(&self, enqueue: impl FnOnce(&Queue) -> Result) -> Result {
        let outcome = self.submit(enqueue);
        self.drain().and(outcome)
    }

    /// Has the host do a command's work at once, if nothing comes before it. Says whether it did.
    pub fn run_on_host_if_idle(&self, work: impl FnOnce()) -> Result<bool> {
        self.take_place()?;
        let entrance = self.entrance.try_write();
        Ok((entrance.is_ok() && self.is_known_idle()).then(work).is_some())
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
        let submitted = other.submitted.load(Acquire);
        if submitted > followed.load(Acquire).max(other.finished.load(Acquire)) {
            let _entrance = read(&self.entrance);
            self.queue().wait_for(&other.queue().mark()?)?;
            self.submitted.fetch_add(1, AcqRel);
            followed.fetch_max(submitted, AcqRel);
        }
        Ok(())
    }

    /// Marks the end of what is queued here, without ordering this stream after any other.
    pub fn mark_end(&self) -> Result<Marker> {
        self.queue().mark()
    }

    /// Waits for what is queued here, and does nothing else.
    pub fn drain(&self) -> Result {
        let submitted = self.submitted.load(Acquire);
        if submitted > self.finished.load(Acquire) {
            self.queue().finish()?;
            self.finished.fetch_max(submitted, AcqRel);
        }
        Ok(())
    }

    fn prepare_to_wait(&self) -> Result {
        match self.kind {
            StreamKind::Null => self.take_place(),
            _ => self.capture.forbid(Code::StreamCaptureUnsupported),
        }
    }

    pub fn synchronize(&self) -> Result {
        self.prepare_to_wait()?;
        self.drain()?;
        self.device.host_has_synchronized()
    }

    /// Whether the host has seen all submissions finish. Does not ask the driver.
    pub fn is_known_idle(&self) -> bool {
        self.finished.load(Acquire) >= self.submitted.load(Acquire)
    }

    /// Whether `synchronize` would return at once.
    pub fn is_done(&self) -> Result<bool> {
        self.prepare_to_wait()?;
        let mut polled = lock(&self.polled);
        while !self.is_known_idle() {
            let submitted = self.submitted.load(Acquire);
            let (marker, before) = match polled.take() {
                Some(earlier) if earlier.1 > self.finished.load(Acquire) => earlier,
                _ => (self.queue().mark()?, submitted),
            };
            if !marker.is_reached()? {
                *polled = Some((marker, before));
                return Ok(false);
            }
            self.finished.fetch_max(before, AcqRel);
        }
        Ok(true)
    }
}
