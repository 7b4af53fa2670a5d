//! Runs some of a launch's blocks on one worker.

use super::faults::Fault;
use super::fibres::{self, Fibre, Room};
use super::interface::{Shape, Value};
use super::kernel::Kernel;
use super::stops::Scheduler;
use super::{checks, switch};
use crate::check::{self, block::Checker};
use crate::error::{Code, Error, Result};
use hipspv_abi::check::SHARED_STATES;
use hipspv_abi::native::{
    Block, Fit, Form, SHARED_MARGIN, SHARED_WINDOW, STACKS_BEFORE_SHARED, Schedule, packed_offset,
};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

pub struct Launch {
    pub kernel: Arc<Kernel>,
    pub shape: Shape,
    pub values: Vec<Value>,
    checks: Option<Box<check::launch::Launch>>,
}

impl Launch {
    pub fn new(kernel: Arc<Kernel>, shape: Shape, values: Vec<Value>) -> Self {
        let mut launch = Self { kernel, shape, values, checks: None };
        let module = launch.kernel.checks.clone().filter(|_| check::is_on());
        launch.checks = module.map(|it| Box::new(check::launch::Launch::new(it, launch.blocks())));
        launch
    }

    pub fn blocks(&self) -> u64 {
        self.shape.grid.into_iter().map(u64::from).product()
    }

    /// `has_failed` tells of the blocks that other workers run.
    pub fn run(
        &self,
        blocks: Range<u64>,
        room: &mut Room,
        has_failed: &dyn Fn() -> bool,
    ) -> Result {
        let (form, entry) = self.kernel.form(self.shape)?;
        if self.checks.is_none() && blocks.start == 0 {
            check::regions::note_unchecked_launch();
        }
        self.furnish(room, form).map_err(|_| {
            Code::OutOfMemory
                .because(format_args!("kernel {} has no room for its stacks", self.kernel.name))
        })?;
        let (Shape { grid, block: size, .. }, first) = (self.shape, blocks.start);
        let [width, height, _] = grid.map(u64::from);
        let index =
            [first % width, first / width % height, first / width / height].map(|it| it as u32);
        // SAFETY: no fibre is running. The room has what the form needs, and the core has checked the
        // arguments against the kernel's descriptor.
        let outcome = unsafe {
            let home = &mut *room.home;
            (home.entry, home.block, home.blocks) =
                (Some(entry), Block { index, size, grid }, blocks.end - first);
            home.arguments = room.arguments.address as _;
            home.shared = (room.shared.address + STACKS_BEFORE_SHARED as usize) as _;
            *(room.shared.address as *mut [usize; 2]) = [room.stacks.address, room.stacks.size];
            switch::set_floating_point(self.kernel.flushes_denormals);
            let is_over = &|| has_failed() || self.has_aborted();
            match &self.checks {
                Some(checks) => self.run_checked(checks, blocks, form, room, is_over),
                None => self.run_on_fibres(form, room, is_over),
            }
        };
        switch::set_floating_point(false);
        outcome.map_err(|fault| self.error(fault))
    }

    unsafe fn run_checked(
        &self,
        checks: &check::launch::Launch,
        blocks: Range<u64>,
        form: Form,
        room: &mut Room,
        is_over: &dyn Fn() -> bool,
    ) -> std::result::Result<(), Fault> {
        let start = room.shared.address + STACKS_BEFORE_SHARED as usize;
        let size = (self.kernel.shared_bytes + self.shape.shared_bytes).min(SHARED_WINDOW as usize);
        let private = [&room.stacks, &room.arguments].map(|it| it.address..it.address + it.size);
        let mut checker = Checker::new(checks, &self.kernel.name, start..start + size, private);
        let checker = &raw mut checker;
        // SAFETY: the caller's promise. Only one fibre at a time uses the checker, and none outlives it.
        unsafe {
            ((*room.home).checker, (*room.home).blocks) = (checker.cast(), 1);
            for rank in blocks {
                (*checker).begin_block((*room.home).block, rank);
                self.run_on_fibres(form, room, is_over)?;
                if !self.has_aborted() {
                    (*checker).end_block();
                }
            }
        }
        Ok(())
    }

    unsafe fn run_on_fibres(
        &self,
        form: Form,
        room: &mut Room,
        is_over: &dyn Fn() -> bool,
    ) -> std::result::Result<(), Fault> {
        // SAFETY: the caller's promise. Each fibre has a stack of its own.
        unsafe {
            if form.schedule == Schedule::Once {
                let only = room.begin(0, 0, fibres::run_blocks);
                return room.enter(only);
            }
            let (count, mut scheduler) = (room.fibres.len(), None);
            for _ in 0..(*room.home).blocks {
                if form.schedule == Schedule::Stops {
                    scheduler
                        .get_or_insert_with(|| Scheduler::new(&self.kernel, is_over))
                        .run_block(room)?;
                } else {
                    let mut previous = room.fibre(count - 1);
                    for number in 0..count {
                        let fibre = room.begin(number, number, fibres::run_in_ring);
                        ((*previous).next, (*fibre).previous) = (fibre, previous);
                        previous = fibre;
                    }
                    room.enter((*previous).next)?;
                }
                fibres::advance(&mut (*room.home).block);
            }
        }
        Ok(())
    }

    fn furnish(&self, room: &mut Room, form: Form) -> Result {
        let [width, height, depth] = match (form.schedule, form.fit) {
            (Schedule::Once, _) => [1; 3],
            (_, Fit::Linear) => [self.shape.threads() as u32, 1, 1],
            _ => self.shape.block,
        };
        room.fibres.clear();
        for (y, z) in (0..depth).flat_map(|z| (0..height).map(move |y| (y, z))) {
            let firsts = (0..width).step_by(form.lanes as usize);
            room.fibres.extend(firsts.map(|x| Fibre::new(room.home, [x, y, z])));
        }
        let mut stack = (form.stack_kib as usize) << 10;
        let mut shared = STACKS_BEFORE_SHARED + SHARED_WINDOW + SHARED_MARGIN;
        if self.kernel.checks.is_some() {
            let function =
                checks::function(self.checks.is_some(), self.kernel.is_debugged) as usize;
            room.fibres.iter_mut().for_each(|it| it.thread.check = function);
            (stack, shared) = (stack + checks::STACK_BYTES, shared + SHARED_STATES);
        }
        room.reserve_stacks(stack)?;
        room.shared.reserve(shared as usize)?;

        let (packed, words) = match self.values.split_last() {
            Some((Value::CopyOf(packed), words)) => (&packed[..], words),
            other => (&[][..], other.map_or(&[][..], |it| it.1)),
        };
        let start = packed_offset(words.len());
        room.arguments.reserve(start + packed.len() + 1)?;
        // SAFETY: the mapping is this worker's, and that long.
        let arguments = unsafe {
            std::slice::from_raw_parts_mut(room.arguments.address as *mut u8, start + packed.len())
        };
        for (word, value) in arguments.as_chunks_mut::<8>().0.iter_mut().zip(words) {
            match value {
                Value::Address(address) => *word = address.to_ne_bytes(),
                Value::Bytes(bytes) => word[..bytes.len()].copy_from_slice(bytes),
                _ => unreachable!("native code takes only words"),
            }
        }
        arguments[start..].copy_from_slice(packed);
        Ok(())
    }

    fn has_aborted(&self) -> bool {
        let Some(&Value::Address(flag)) = self.kernel.abort_word.map(|at| &self.values[at]) else {
            return false;
        };
        // SAFETY: the core keeps the flag while the launch runs.
        unsafe { AtomicU32::from_ptr(flag as _) }.load(Ordering::Relaxed) != 0
    }

    fn error(&self, Fault { signal, address }: Fault) -> Error {
        let name = &self.kernel.name;
        let place = address.map(|it| format!(", at {it:#x}")).unwrap_or_default();
        match signal {
            libc::SIGSEGV | libc::SIGBUS => Code::IllegalAddress
                .because(format_args!("kernel {name} made a bad access to memory{place}")),
            _ => {
                Code::LaunchFailure.because(format_args!("kernel {name} met an illegal operation"))
            }
        }
    }
}
