//! What kernels print. A device's launches share a buffer, which is read when the host synchronises.
//!
//! Kernels on other streams may still be writing then. Finished records are printed regardless, but
//! the buffer can be emptied only once every launch that was given it is done. So that a device
//! which is never idle does not run out, such a buffer is retired, and later launches get a new one.

mod console;
mod driver;
mod records;

pub use driver::DriverOutput;

use crate::core::device::Device;
use crate::core::marker::Marker;
use crate::core::memory::Memory;
use crate::core::stream::Stream;
use crate::error::{Result, report};
use crate::sync::lock;

use hipspv_abi::printf::buffer::*;
use records::{Record, Unread};
use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// A buffer that cannot be emptied is retired once this fraction of it is taken.
const RETIRING_FRACTION: usize = 8;
/// How long a running thread may take from reserving its record to writing the size.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Output(Mutex<State>);

#[derive(Default)]
struct State {
    /// By ID, from [`FIRST_FORMAT`].
    formats: Vec<Vec<u8>>,
    /// Loading a module again takes no further IDs.
    first_ids: HashMap<Vec<Vec<u8>>, u32>,
    /// Oldest first. Launches get the last.
    buffers: Vec<Buffer>,
}

/// Keeps a buffer from being emptied while a launch is on its way to the queue.
pub struct Lease(Arc<Memory>);

struct Buffer {
    memory: Arc<Memory>,
    capacity: usize,
    /// Where launches that write here were queued.
    streams: Vec<Arc<Stream>>,
    /// Once it is retired: the end of those launches.
    ends: Option<Vec<Marker>>,
    unread: Unread,
    reported_drops: u64,
}

impl Lease {
    pub fn address(&self) -> usize {
        self.0.address()
    }
}

impl Output {
    /// Gives a module's formats their IDs, and returns the first.
    pub fn register(&self, table: &[Vec<u8>]) -> u32 {
        let State { formats, first_ids, .. } = &mut *lock(&self.0);
        *first_ids.entry(table.to_vec()).or_insert_with(|| {
            formats.extend_from_slice(table);
            FIRST_FORMAT + (formats.len() - table.len()) as u32
        })
    }

    pub fn lease(&self, device: &'static Device) -> Result<Lease> {
        let limit = lock(&device.limits).printf_buffer;
        let capacity = limit.min(MAX_CAPACITY as usize).next_multiple_of(SLOT_SIZE as usize);
        let buffers = &mut lock(&self.0).buffers;
        if buffers.last().is_none_or(|last| last.ends.is_some() || last.capacity != capacity) {
            buffers.push(Buffer::new(device, capacity)?);
        }
        Ok(Lease(buffers[buffers.len() - 1].memory.clone()))
    }

    /// To be called once the kernel is queued.
    pub fn watch(&self, lease: Lease, stream: &Arc<Stream>) {
        let buffers = &mut lock(&self.0).buffers;
        if let Some(buffer) =
            buffers.iter_mut().find(|buffer| Arc::ptr_eq(&buffer.memory, &lease.0))
            && !buffer.streams.iter().any(|known| Arc::ptr_eq(known, stream))
        {
            buffer.streams.push(stream.clone());
        }
        drop(lease);
    }

    /// Prints every finished record that has not been printed.
    pub fn collect(&self) -> Result {
        let State { formats, buffers, .. } = &mut *lock(&self.0);
        let mut index = 0;
        while index < buffers.len() {
            let is_current = index + 1 == buffers.len() && buffers[index].ends.is_none();
            let buffer = &mut buffers[index];
            let is_final = buffer.is_final()?;
            let is_untouched = buffer.streams.is_empty() && !buffer.is_leased();
            let taken = if is_untouched { 0 } else { buffer.print(formats, is_final)? };
            if is_final && !is_current {
                buffers.remove(index);
                continue;
            }
            if is_final {
                buffer.empty(taken)?;
            } else if !is_current || taken > buffer.capacity / RETIRING_FRACTION {
                buffer.retire()?;
            }
            index += 1;
        }
        Ok(())
    }

    /// The device must be idle. Modules outlive a reset, and so do their IDs.
    pub fn reset(&self) {
        lock(&self.0).buffers.clear();
    }
}

impl Buffer {
    fn new(device: &'static Device, capacity: usize) -> Result<Self> {
        let memory = Memory::zeroed(device, RECORDS_OFFSET as usize + capacity, 1)?;
        memory.write(CAPACITY_OFFSET as usize, &(capacity as u64).to_le_bytes())?;
        let (memory, unread) = (Arc::new(memory), Unread::default());
        Ok(Self { memory, capacity, streams: Vec::new(), ends: None, unread, reported_drops: 0 })
    }

    fn is_leased(&self) -> bool {
        Arc::strong_count(&self.memory) > 1
    }

    /// Whether nothing more can be written.
    fn is_final(&self) -> Result<bool> {
        let Some(ends) = &self.ends else {
            return Ok(!self.is_leased() && self.streams.iter().all(|stream| stream.is_idle()));
        };
        ends.iter().try_fold(true, |all, end| Ok(all && end.is_reached()?))
    }

    fn retire(&mut self) -> Result {
        if self.ends.is_none() && !self.is_leased() {
            self.ends =
                Some(self.streams.iter().map(|stream| stream.mark_end()).collect::<Result<_>>()?);
        }
        Ok(())
    }

    fn empty(&mut self, taken: usize) -> Result {
        if taken != 0 || self.reported_drops != 0 {
            let mut fresh = vec![0; RECORDS_OFFSET as usize + taken];
            fresh[CAPACITY_OFFSET as usize..][..8]
                .copy_from_slice(&(self.capacity as u64).to_le_bytes());
            self.memory.write(0, &fresh)?;
        }
        (self.streams, self.unread, self.reported_drops) = Default::default();
        Ok(())
    }

    /// Returns how many bytes are taken.
    fn print(&mut self, formats: &[Vec<u8>], is_final: bool) -> Result<usize> {
        let mut header = [0; RECORDS_OFFSET as usize];
        self.memory.read(0, &mut header)?;
        let field = |offset: u32| u64::from_le_bytes(header.as_chunks().0[offset as usize / 8]);
        let taken = field(RESERVED_OFFSET).min(self.capacity as u64) as usize;
        if !self.print_records(formats, taken, is_final)? {
            report("a kernel overwrote the printf buffer; some output is lost");
        }
        let drops = field(DROPPED_OFFSET).saturating_sub(self.reported_drops);
        if drops != 0 {
            self.reported_drops += drops;
            report(format_args!(
                "the printf buffer of {} bytes was full; calls dropped: {drops}. Raise \
                 hipLimitPrintfFifoSize, or synchronise more often",
                self.capacity
            ));
        }
        Ok(taken)
    }

    /// False if the records are damaged.
    fn print_records(&mut self, formats: &[Vec<u8>], taken: usize, is_final: bool) -> Result<bool> {
        let start = self.unread.start();
        let mut bytes = vec![0; taken.saturating_sub(start)];
        if bytes.is_empty() {
            return Ok(true);
        }
        let read = |bytes: &mut [u8]| self.memory.read(RECORDS_OFFSET as usize + start, bytes);
        let deadline = Instant::now() + PATIENCE;
        let mut finished = Vec::new();
        let mut is_sound = loop {
            read(&mut bytes)?;
            let is_through = self.unread.take_finished(&bytes, start, &mut finished);
            if is_through || is_final || Instant::now() > deadline {
                break !is_final || (is_through && self.unread.has_no_gaps());
            }
            std::thread::yield_now();
        };
        if !is_final && !finished.is_empty() {
            // A copy may have met a record's contents before they were written, and its format after.
            read(&mut bytes)?;
        }
        finished.sort_by_key(|range| range.start);

        let mut scratch = Vec::new();
        for range in finished {
            let record = Record::parse(&bytes[range], formats);
            is_sound &= record.map(|record| console::print(&record, &mut scratch)).is_ok();
        }
        console::flush();
        Ok(is_sound)
    }
}
