//! A queue that puts a mark on each side of its launches, copies and fills.

use super::{Kind, Profile, Span, Track};
use crate::backend::interface::{End, Event, Image, Kernel, Queue, Shape, Value};
use crate::error::Result;
use crate::sync::lock;
use std::collections::VecDeque;
use std::sync::Arc;

struct Timed {
    profile: &'static Profile,
    inner: Box<dyn Queue>,
    device: usize,
    id: usize,
    pending: VecDeque<Pending>,
}

struct Pending {
    kind: Kind,
    name: Arc<str>,
    queued: i64,
    marks: [Box<dyn Event>; 2],
}

/// The queue of that stream, as it is unless there is a profile.
pub fn timed(mut inner: Box<dyn Queue>, device: usize, id: usize) -> Result<Box<dyn Queue>> {
    let Some(profile) = super::get() else { return Ok(inner) };
    inner.start_timing()?;
    Ok(Box::new(Timed { profile, inner, device, id, pending: VecDeque::new() }))
}

impl Timed {
    fn around(
        &mut self,
        kind: Kind,
        name: String,
        command: impl FnOnce(&mut dyn Queue) -> Result,
    ) -> Result {
        let (queued, before) = (self.profile.now(), self.inner.mark()?);
        command(&mut *self.inner)?;
        let marks = [before, self.inner.mark()?];
        self.pending.push_back(Pending { kind, name: name.into(), queued, marks });
        Ok(())
    }

    fn collect(&mut self) {
        while self.pending.front().is_some_and(|it| it.marks[1].has_ended().unwrap_or(true)) {
            let Some(Pending { kind, name, queued, marks }) = self.pending.pop_front() else {
                break;
            };
            // Work that failed may have no times.
            let [Ok(start), Ok(end)] = marks.map(|it| it.nanoseconds().map(|it| it as i64)) else {
                continue;
            };
            let track = Track::Stream { device: self.device, id: self.id };
            self.profile.add(Span { kind, name, track, start, end });
            let mut record = lock(&self.profile.record);
            let offset = record.offsets.entry(self.device).or_insert(i64::MIN);
            *offset = (queued - start).max(*offset);
        }
    }
}

impl Queue for Timed {
    unsafe fn copy(&mut self, to: usize, from: usize, size: usize) -> Result {
        // SAFETY: the caller's promise.
        self.around(Kind::Copy, format!("copy {size} bytes"), |it| unsafe {
            it.copy(to, from, size)
        })
    }

    unsafe fn fill(&mut self, to: usize, pattern: &[u8], size: usize) -> Result {
        let name = format!("fill {size} bytes");
        // SAFETY: the caller's promise.
        self.around(Kind::Copy, name, |it| unsafe { it.fill(to, pattern, size) })
    }

    fn refresh(&mut self, image: &dyn Image) -> Result {
        self.around(Kind::Copy, "copy to a texture".into(), |it| it.refresh(image))
    }

    fn launch(&mut self, kernel: Arc<dyn Kernel>, shape: Shape, values: Vec<Value>) -> Result {
        self.around(Kind::Kernel, kernel.name().into(), |it| it.launch(kernel, shape, values))
    }

    fn mark(&mut self) -> Result<Box<dyn Event>> {
        self.inner.mark()
    }

    fn wait_for(&mut self, event: &dyn Event) -> Result {
        self.inner.wait_for(event)
    }

    fn start_timing(&mut self) -> Result {
        self.inner.start_timing()
    }

    fn flush(&mut self) -> Result {
        self.inner.flush()
    }

    fn depth(&self) -> usize {
        self.inner.depth()
    }

    fn end(&self) -> Result<Option<End>> {
        self.inner.end()
    }

    fn reach(&mut self, commands: u64) -> Result {
        let outcome = self.inner.reach(commands);
        self.collect();
        outcome
    }
}
