//! What the workers share of a module's checks, and of a launch's.

use super::records::BLOCK;
use super::report::Class;
use crate::sync::lock;
use hipspv_abi::check::Place;
use std::ops::Range;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::sync::{Arc, Mutex, OnceLock};

static NEXT_NUMBER: AtomicU64 = AtomicU64::new(1);

pub fn next_number() -> u64 {
    NEXT_NUMBER.load(Relaxed)
}

pub struct Module {
    pub places: Vec<Place>,
    /// For each place, the classes of which it has been the cause.
    reported: Vec<AtomicU32>,
    /// Holds its constants.
    pub image: Range<usize>,
}

impl Module {
    pub fn new(places: Vec<Place>, image: Range<usize>) -> Self {
        Self { reported: places.iter().map(|_| AtomicU32::new(0)).collect(), places, image }
    }

    pub fn may_report(&self, place: u32, class: Class) -> bool {
        class.is_wanted() && self.reported[place as usize].load(Relaxed) & class.bit() == 0
    }

    /// True once.
    pub fn claim(&self, place: u32, class: Class) -> bool {
        self.may_report(place, class)
            && self.reported[place as usize].fetch_or(class.bit(), Relaxed) & class.bit() == 0
    }

    /// The one nearest to `near` whose number leaves `remainder`.
    pub fn place_with(&self, remainder: u32, modulus: u32, near: u32) -> Option<&Place> {
        let numbers = (remainder..self.places.len() as u32).step_by(modulus as usize);
        numbers.min_by_key(|it| it.abs_diff(near)).map(|it| &self.places[it as usize])
    }
}

pub struct Launch {
    pub module: Arc<Module>,
    /// In the order in which launches are queued.
    pub number: u64,
    pub era: u64,
    /// The numbers that its blocks have in records. In a very large grid, some share one.
    pub serials: Range<u64>,
    /// The blocks that have done something after which another may rely on their accesses.
    released: OnceLock<Vec<AtomicBool>>,
}

impl Launch {
    pub fn new(module: Arc<Module>, blocks: u64) -> Self {
        static NEXT: Mutex<(u64, u64)> = Mutex::new((0, 1));
        let (count, mut next) = (blocks.clamp(1, BLOCK.last() - 1), lock(&NEXT));
        let (era, first) = if next.1 + count > BLOCK.last() { (next.0 + 1, 1) } else { *next };
        *next = (era, first + count);
        let (number, serials) = (NEXT_NUMBER.fetch_add(1, Relaxed), first..first + count);
        Self { module, number, era, serials, released: OnceLock::new() }
    }

    pub fn release(&self, serial: u64) {
        let all = || self.serials.clone().map(|_| AtomicBool::new(false)).collect();
        self.released.get_or_init(all)[(serial - self.serials.start) as usize].store(true, SeqCst);
    }

    pub fn has_released(&self, serial: u64) -> bool {
        self.released
            .get()
            .is_some_and(|all| all[(serial - self.serials.start) as usize].load(SeqCst))
    }
}
