//! A kernel, and the forms of it that this processor can run.

use super::capabilities::LEVEL;
use super::interface::{self, KernelLimits, Shape};
use super::program::address_in;
use crate::binary::{Passing, Signature, Supplied};
use crate::check;
use crate::error::{Code, Result};
use hipspv_abi::descriptor::Hidden;
use hipspv_abi::native::{Block, Fit, Form, Forms, Level, Schedule, Thread, form_symbol};
use libloading::os::unix::Library;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex};

pub type Entry = unsafe extern "C" fn(*const Block, *const u8, *mut u8, *mut Thread);

/// Far above CUDA's 512 KiB, which a build without optimisation may need several times over.
const MAX_PRIVATE_BYTES: u32 = 32 << 20;
/// Rows of at most so many threads leave a vector too empty to pay.
const NARROW_ROW: u32 = 2;

#[derive(Default)]
pub struct Kernel {
    pub name: String,
    pub shared_bytes: usize,
    pub may_wait: bool,
    pub flushes_denormals: bool,
    /// The word of its arguments that holds the address of the abort flag.
    pub abort_word: Option<usize>,
    /// How many of its blocks an earlier launch needed to run at once.
    pub blocks_at_once: AtomicUsize,
    /// The stops at which lanes have waited in vain for others that were spinning.
    pub impatient_stops: Mutex<Vec<u32>>,
    /// If its module checks itself.
    pub checks: Option<Arc<check::launch::Module>>,
    /// It was built to be stepped through, and a debugger is attached.
    pub is_debugged: bool,
    private_bytes: u32,
    forms: Vec<(Form, Entry)>,
    _library: Option<Arc<Library>>,
}

impl Kernel {
    pub fn new(
        library: Arc<Library>,
        name: &str,
        signature: &Signature,
        forms: Forms,
    ) -> Result<Self> {
        let Forms { shared_bytes, private_bytes, may_wait, flushes_denormals, all } = forms;
        if private_bytes > MAX_PRIVATE_BYTES {
            return Err(Code::LaunchOutOfResources.because(format_args!(
                "each thread needs {private_bytes} bytes of local memory, and can have {MAX_PRIVATE_BYTES}"
            )));
        }
        let with_entry = |(index, form)| {
            let address = address_in(&library, &form_symbol(name, index))?;
            // SAFETY: the ABI gives every form this type.
            Ok((form, unsafe { std::mem::transmute::<usize, Entry>(address) }))
        };
        let usable = all.into_iter().enumerate().filter(|(_, form)| form.level <= *LEVEL);
        let handles =
            signature.arguments.iter().filter(|it| !matches!(it.passing, Passing::Packed { .. }));
        let flag =
            signature.supplied.iter().position(|it| *it == Supplied::Role(Hidden::AbortFlag));
        Ok(Self {
            name: name.to_owned(),
            shared_bytes: shared_bytes as usize,
            may_wait,
            flushes_denormals,
            abort_word: flag.map(|place| handles.count() + place),
            blocks_at_once: AtomicUsize::new(1),
            impatient_stops: Mutex::default(),
            checks: None,
            is_debugged: false,
            private_bytes,
            forms: usable.map(with_entry).collect::<Result<_>>()?,
            _library: Some(library),
        })
    }

    pub fn of_host(name: String, entry: Entry) -> Self {
        let form = Form {
            level: Level::Baseline,
            lanes: 1,
            fit: Fit::AnyRows,
            schedule: Schedule::Once,
            needs_small_grid: false,
            stack_kib: MAX_PRIVATE_BYTES >> 10,
        };
        Self { name, forms: vec![(form, entry)], ..Self::default() }
    }

    pub fn form(&self, shape: Shape) -> Result<(Form, Entry)> {
        let mut fitting = self.forms.iter().filter(|(form, _)| form.fits(shape.grid, shape.block));
        let is_plain_loop = |(form, _): &&(Form, Entry)| {
            shape.block[0] <= NARROW_ROW && (form.lanes, form.schedule) == (1, Schedule::Once)
        };
        let found = fitting.clone().find(is_plain_loop).or_else(|| fitting.next());
        found
            .copied()
            .ok_or_else(|| Code::InvalidImage.because("a kernel has no form for its launch"))
    }
}

impl interface::Kernel for Kernel {
    fn name(&self) -> &str {
        &self.name
    }

    fn limits(&self) -> KernelLimits {
        KernelLimits {
            max_threads: 1024,
            shared_bytes: self.shared_bytes as u64,
            warps_span_rows: true,
        }
    }

    fn private_bytes(&self) -> Result<u64> {
        Ok(self.private_bytes.into())
    }
}
