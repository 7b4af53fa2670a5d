//! Events, which are made by the pool and used again, and the times at which they are reached.

use super::api::{self, Handle};
use super::device::Device;
use super::memory::Allocation;
use crate::backend::interface::{self, Reach};
use crate::error::{Code, Result};
use crate::sync::lock;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

const IN_POOL: u32 = 256;
const HOST_VISIBLE: u32 = 1;
const HOST_SCOPE: u32 = 1 << 2;

/// Those that are not in use, none of them signalled. Their pools last as long as the process.
#[derive(Default)]
pub struct Events(Mutex<Vec<Slot>>);

#[derive(Clone, Copy)]
pub struct Slot {
    pub raw: Handle,
    /// Where the device can write the time, in the host's memory.
    pub ticks: usize,
}

/// It goes back to its device when it is dropped, so no queued command may then name it.
pub struct Event {
    device: &'static Device,
    pub slot: Slot,
    made: Instant,
}

impl Event {
    pub fn new(device: &'static Device) -> Result<Arc<Self>> {
        let mut free = lock(&device.events.0);
        if free.is_empty() {
            *free = new_pool(device)?;
        }
        Ok(Arc::new(Self {
            device,
            slot: free.pop().ok_or(Code::OutOfMemory)?,
            made: Instant::now(),
        }))
    }
}

fn new_pool(device: &Device) -> Result<Vec<Slot>> {
    let times = Allocation::new(device, IN_POOL as usize * size_of::<u64>(), 8, Reach::Pinned)?;
    let times = Box::leak(Box::new(times)).address;
    let description =
        api::EventPoolDescription { flags: HOST_VISIBLE, count: IN_POOL, ..Default::default() };
    // SAFETY: the context is valid. With no list of devices, all of them can wait for these.
    let pool =
        unsafe { get!(zeEventPoolCreate(device.context, &description, 0, std::ptr::null())) }?;
    let slot = |index| {
        let description = api::EventDescription {
            index,
            signal_scope: HOST_SCOPE,
            wait_scope: HOST_SCOPE,
            ..Default::default()
        };
        // SAFETY: the pool has this index, and no other event has it.
        let raw = unsafe { get!(zeEventCreate(pool, &description)) }?;
        Ok(Slot { raw, ticks: times + index as usize * size_of::<u64>() })
    };
    (0..IN_POOL).map(slot).collect()
}

impl Drop for Event {
    fn drop(&mut self) {
        // SAFETY: the event is valid, and nothing uses it.
        if unsafe { call!(zeEventHostReset(self.slot.raw)) } == api::SUCCESS {
            lock(&self.device.events.0).push(self.slot);
        }
    }
}

impl interface::Event for Arc<Event> {
    fn wait(&self) -> Result {
        // SAFETY: the event is valid.
        unsafe { checked!(zeEventHostSynchronize(self.slot.raw, u64::MAX)) }
    }

    fn has_ended(&self) -> Result<bool> {
        // SAFETY: the event is valid.
        match unsafe { call!(zeEventQueryStatus(self.slot.raw)) } {
            api::NOT_READY => Ok(false),
            status => super::check("zeEventQueryStatus", status).map(|()| true),
        }
    }

    fn nanoseconds(&self) -> Result<u64> {
        // SAFETY: the slot's memory is the host's, and is never freed.
        let ticks = unsafe { (self.slot.ticks as *const u64).read_volatile() };
        Ok(self.device.clock.nanoseconds(ticks, self.made))
    }
}

/// The device's counter, which wraps within minutes on some GPUs.
pub struct Clock {
    start: Instant,
    ticks_at_start: u64,
    nanoseconds_in_tick: u64,
    mask: u64,
}

impl Clock {
    pub fn new(device: Handle, properties: &api::DeviceProperties) -> Result<Self> {
        // SAFETY: the device is valid.
        let ticks_at_start = unsafe { get!(zeDeviceGetGlobalTimestamps(device, &mut 0)) }?;
        let mask = u64::MAX >> (64 - properties.tick_bits.clamp(1, 64));
        let nanoseconds_in_tick = properties.nanoseconds_in_tick.max(1);
        Ok(Self { start: Instant::now(), ticks_at_start, nanoseconds_in_tick, mask })
    }

    /// Since the start. The host's clock tells how often the counter had wrapped when the command was
    /// `queued`. Its margin allows for a tick that is no whole number of nanoseconds.
    fn nanoseconds(&self, ticks: u64, queued: Instant) -> u64 {
        let elapsed = queued.duration_since(self.start);
        let earliest = elapsed.saturating_sub(elapsed / 64 + Duration::from_secs(1));
        let earliest = earliest.as_nanos() as u64 / self.nanoseconds_in_tick;
        let later = ticks.wrapping_sub(self.ticks_at_start).wrapping_sub(earliest) & self.mask;
        (earliest + later).wrapping_mul(self.nanoseconds_in_tick)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_count_the_wraps() {
        let clock = Clock {
            start: Instant::now(),
            ticks_at_start: 4_000_000_000,
            nanoseconds_in_tick: 50,
            mask: u32::MAX.into(),
        };
        for seconds in [0, 20, 215, 1000] {
            let ticks = (clock.ticks_at_start + (seconds + 3) * 20_000_000) & clock.mask;
            let queued = clock.start + Duration::from_secs(seconds);
            assert_eq!(clock.nanoseconds(ticks, queued), (seconds + 3) * 1_000_000_000);
        }
    }
}
