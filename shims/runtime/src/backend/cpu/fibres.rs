//! The stacks on which kernels run. One worker has all of a block's, and changes between them itself.

use super::faults::{self, Fault};
use super::kernel::Entry;
use super::mapping::{Mapping, PAGE};
use super::switch;
use crate::error::Result;
use hipspv_abi::native::{Block, Thread};
use std::ptr::null_mut;

/// Keeps the tops of the stacks out of one set of the cache.
const STAGGER: usize = 5 * 64;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Fibre {
    /// First, so that the pointer which a kernel is given is the fibre's too.
    pub thread: Thread,
    pub stack_pointer: usize,
    /// Runs when this one waits.
    pub next: *mut Fibre,
    pub previous: *mut Fibre,
    pub home: *mut Home,
    pub has_ended: bool,
}

/// The worker's own stack, and what its fibres are to run.
pub struct Home {
    pub fibre: Fibre,
    /// A fibre is running.
    pub is_away: bool,
    pub fault: Option<Fault>,
    pub entry: Option<Entry>,
    pub block: Block,
    /// How many blocks, from that one on, a fibre of [`run_blocks`] runs.
    pub blocks: u64,
    pub arguments: *const u8,
    pub shared: *mut u8,
    /// A [`Checker`](crate::check::block::Checker), during a launch that has one.
    pub checker: *mut (),
}

/// What a worker keeps from one launch to the next.
pub struct Room {
    pub home: *mut Home,
    pub arguments: Mapping,
    pub shared: Mapping,
    pub fibres: Vec<Fibre>,
    pub stacks: Mapping,
    stack_size: usize,
    signal_stack: Option<Mapping>,
}

impl Fibre {
    pub fn new(home: *mut Home, index: [u32; 3]) -> Self {
        let thread =
            Thread { wait: switch::to_next as *const () as usize, index, ..Thread::default() };
        Self {
            thread,
            stack_pointer: 0,
            next: null_mut(),
            previous: null_mut(),
            home,
            has_ended: false,
        }
    }
}

impl Room {
    /// For the calling thread, which never ends.
    pub fn new() -> Self {
        let home = Box::into_raw(Box::new(Home {
            fibre: Fibre::new(null_mut(), [0; 3]),
            is_away: false,
            fault: None,
            entry: None,
            block: Block::default(),
            blocks: 0,
            arguments: null_mut(),
            shared: null_mut(),
            checker: null_mut(),
        }));
        let (arguments, shared, stacks, fibres) = Default::default();
        Self { home, arguments, shared, fibres, stacks, stack_size: 0, signal_stack: None }
    }

    pub fn reserve_stacks(&mut self, size: usize) -> Result {
        if self.signal_stack.is_none() {
            self.signal_stack = Some(faults::protect_thread(self.home)?);
        }
        self.stack_size = size.next_multiple_of(PAGE) + STAGGER;
        self.stacks.reserve(self.stack_size * self.fibres.len())
    }

    pub fn fibre(&mut self, number: usize) -> *mut Fibre {
        assert!(number < self.fibres.len());
        self.fibres.as_mut_ptr().wrapping_add(number)
    }

    /// # Safety
    /// No other fibre may be using that stack.
    pub unsafe fn begin(&mut self, number: usize, stack: usize, start: Start) -> *mut Fibre {
        let fibre = self.fibre(number);
        assert!(stack < self.fibres.len());
        // SAFETY: `reserve_stacks` has mapped one for each fibre.
        unsafe {
            (*fibre).stack_pointer =
                switch::prepare(self.stacks.address + (stack + 1) * self.stack_size, start);
            (*fibre).has_ended = false;
        }
        fibre
    }

    /// Returns when a fibre comes back. After a fault, none of them may run again.
    ///
    /// # Safety
    /// The fibre must have begun and not ended, and the home must describe a valid launch.
    pub unsafe fn enter(&mut self, fibre: *mut Fibre) -> std::result::Result<(), Fault> {
        let home = self.home;
        // SAFETY: the caller's promise.
        unsafe {
            ((*home).fibre.next, (*home).is_away) = (fibre, true);
            switch::to_next(&raw mut (*home).fibre);
            (*home).is_away = false;
            (*home).fault.take().map_or(Ok(()), Err)
        }
    }
}

pub type Start = unsafe extern "C" fn(*mut Fibre) -> !;

pub fn advance(Block { index, grid, .. }: &mut Block) {
    for axis in 0..3 {
        index[axis] += 1;
        if index[axis] < grid[axis] {
            return;
        }
        index[axis] = 0;
    }
}

unsafe fn call_kernel(fibre: *mut Fibre) -> *mut Home {
    // SAFETY: the promise to `Room::enter`.
    unsafe {
        let home = (*fibre).home;
        if let Some(entry) = (*home).entry {
            entry(&raw const (*home).block, (*home).arguments, (*home).shared, fibre.cast());
        }
        home
    }
}

/// For a form that never waits.
pub unsafe extern "C" fn run_blocks(fibre: *mut Fibre) -> ! {
    // SAFETY: the promise to `Room::enter`.
    unsafe {
        let home = (*fibre).home;
        for _ in 0..(*home).blocks {
            advance(&mut (*call_kernel(fibre)).block);
        }
        switch::resume(&raw mut (*home).fibre)
    }
}

/// For fibres that form a ring. When a fibre's turn comes again, all others have waited or ended.
pub unsafe extern "C" fn run_in_ring(fibre: *mut Fibre) -> ! {
    // SAFETY: the promise to `Room::enter`. The ring holds only fibres that have not ended.
    unsafe {
        let home = call_kernel(fibre);
        let Fibre { next, previous, .. } = *fibre;
        ((*previous).next, (*next).previous) = (next, previous);
        switch::resume(if next == fibre { &raw mut (*home).fibre } else { next })
    }
}

/// For a fibre that goes home whenever it waits.
pub unsafe extern "C" fn run_alone(fibre: *mut Fibre) -> ! {
    // SAFETY: the promise to `Room::enter`.
    unsafe {
        let home = call_kernel(fibre);
        (*fibre).has_ended = true;
        switch::resume(&raw mut (*home).fibre)
    }
}
