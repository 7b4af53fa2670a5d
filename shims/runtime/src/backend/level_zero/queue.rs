//! Immediate command lists.
//!
//! Commands start as they are appended, and need not keep their order. So each signals an event that
//! the next waits for. The driver holds no references, so a queue keeps all that a command uses until
//! that has ended.

use super::api::{self, Handle};
use super::device::Device;
use super::event::Event;
use super::image::Image;
use super::kernel::Kernel;
use crate::backend::interface::{self, End, Event as _, Shape, Texels, Value, own};
use crate::error::Result;
use std::collections::VecDeque;
use std::sync::Arc;

const ASYNCHRONOUS: u32 = 2;

owner!(List, zeCommandListDestroy);

pub struct Queue {
    device: &'static Device,
    list: List,
    pending: VecDeque<Command>,
    /// How many commands have left `pending`.
    ended: u64,
    is_timed: bool,
}

struct Command {
    event: Arc<Event>,
    _awaited: Vec<Arc<Event>>,
    _used: Box<dyn Send>,
}

/// Appends a command that follows the last, and any others given, and that keeps `used`.
macro_rules! append {
    ($queue:ident, $used:expr, $name:ident($($argument:expr),*) $(, $other:expr)?) => {
        $queue.append($used, [$($other)?].into(), |list, signal, awaited| {
            checked!($name(list, $($argument,)* signal.slot.raw, awaited.len() as u32, awaited.as_ptr()))
        })
    };
}

impl Queue {
    pub fn new(device: &'static Device) -> Result<Self> {
        let description = api::QueueDescription {
            group: device.queue_group,
            mode: ASYNCHRONOUS,
            ..Default::default()
        };
        // SAFETY: context and device are valid, and the device has the group.
        let list = List(unsafe {
            get!(zeCommandListCreateImmediate(device.context, device.raw, &description))
        }?);
        Ok(Self { device, list, pending: VecDeque::new(), ended: 0, is_timed: false })
    }

    fn append(
        &mut self,
        used: impl Send + 'static,
        mut awaited: Vec<Arc<Event>>,
        call: impl FnOnce(Handle, &Event, &[Handle]) -> Result,
    ) -> Result {
        awaited.extend(self.pending.back().map(|last| last.event.clone()));
        let event = Event::new(self.device)?;
        call(self.list.0, &event, &Vec::from_iter(awaited.iter().map(|it| it.slot.raw)))?;
        self.pending.push_back(Command { event, _awaited: awaited, _used: Box::new(used) });
        Ok(())
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        let _ = interface::Queue::finish(self);
    }
}

impl interface::Queue for Queue {
    unsafe fn copy(&mut self, to: usize, from: usize, size: usize) -> Result {
        // SAFETY: the caller's promise.
        unsafe { append!(self, (), zeCommandListAppendMemoryCopy(to, from, size)) }
    }

    unsafe fn fill(&mut self, to: usize, pattern: &[u8], size: usize) -> Result {
        let pattern = pattern.to_vec();
        let (bytes, period) = (pattern.as_ptr(), pattern.len());
        // SAFETY: the caller's promise, and the pattern is kept.
        unsafe { append!(self, pattern, zeCommandListAppendMemoryFill(to, bytes, period, size)) }
    }

    fn refresh(&mut self, image: &dyn interface::Image) -> Result {
        let &Image { ref raw, texels: Texels { rows, format, width, height }, .. } = own(image);
        let rows_at_once = if rows.pitch == width * format.texel_size { height } else { 1 };
        (0..height).step_by(rows_at_once).try_for_each(|y| {
            let (from, region) = (
                rows.address + y * rows.pitch,
                [0, y, 0, width, rows_at_once, 1].map(|it| it as u32),
            );
            // SAFETY: the region lies in the image, and the texels are still allocated.
            unsafe {
                append!(
                    self,
                    raw.clone(),
                    zeCommandListAppendImageCopyFromMemory(raw.0, from, &region)
                )
            }
        })
    }

    fn launch(
        &mut self,
        kernel: Arc<dyn interface::Kernel>,
        shape: Shape,
        values: Vec<Value>,
    ) -> Result {
        let mut images = Vec::new();
        for value in &values {
            let Value::Image(image) = value else { continue };
            if own::<Image>(&**image).is_linear {
                self.refresh(&**image)?;
            }
            images.push(image.clone());
        }
        own::<Kernel>(&*kernel).with_arguments(shape, &values, |raw, copies| {
            let used = (kernel.clone(), copies, images);
            // SAFETY: every argument is set. What the kernel does is the program's business.
            unsafe {
                match shape.is_cooperative {
                    true => append!(
                        self,
                        used,
                        zeCommandListAppendLaunchCooperativeKernel(raw, &shape.grid)
                    ),
                    false => append!(self, used, zeCommandListAppendLaunchKernel(raw, &shape.grid)),
                }
            }
        })
    }

    fn mark(&mut self) -> Result<Box<dyn interface::Event>> {
        // SAFETY: the list and the events are valid, and each event has a place for its time.
        unsafe {
            match self.is_timed {
                false => append!(self, (), zeCommandListAppendBarrier()),
                true => self.append((), Vec::new(), |list, signal, awaited| {
                    let (slot, count) = (signal.slot, awaited.len() as u32);
                    checked!(zeCommandListAppendWriteGlobalTimestamp(
                        list,
                        slot.ticks,
                        slot.raw,
                        count,
                        awaited.as_ptr()
                    ))
                }),
            }
        }?;
        Ok(self.end()?.expect("it was just queued").event)
    }

    fn wait_for(&mut self, event: &dyn interface::Event) -> Result {
        // SAFETY: the list and the events are valid.
        unsafe { append!(self, (), zeCommandListAppendBarrier(), own::<Arc<Event>>(event).clone()) }
    }

    fn start_timing(&mut self) -> Result {
        self.is_timed = true;
        Ok(())
    }

    fn flush(&mut self) -> Result {
        Ok(())
    }

    fn depth(&self) -> usize {
        self.pending.len()
    }

    fn end(&self) -> Result<Option<End>> {
        let commands = self.ended + self.pending.len() as u64;
        Ok(self.pending.back().map(|last| End { event: Box::new(last.event.clone()), commands }))
    }

    fn reach(&mut self, awaited: u64) -> Result {
        let mut outcome = Ok(());
        while let Some(Command { event, .. }) = self.pending.front() {
            let its_own = match event.has_ended() {
                Ok(false) if self.ended >= awaited => break,
                Ok(false) => event.wait(),
                ended => ended.map(drop),
            };
            outcome = outcome.and(its_own);
            self.pending.pop_front();
            self.ended += 1;
        }
        outcome
    }
}
