//! What a pass is given.

use hipspv_abi::printf::buffer::Destination;
use hipspv_llvm::plugin::StockPasses;
use hipspv_llvm::{Builder, Call, Context, Function, Module, Value, Variable};
use hipspv_target::Feature;

use crate::Set;
use crate::diagnostic::{Diagnostics, Remark};
use crate::options::Options;

/// The name that `-pass-remarks` selects.
const REMARK_PASS: &std::ffi::CStr = c"hip";

pub struct Lowering<'a> {
    pub module: Module,
    pub types: Context,
    pub options: &'a Options,
    pub contract: &'static dyn Contract,
    pub stock: &'a StockPasses,
    /// The pass is one of `hip-cpu-passes`, or is named alone and only has work there.
    pub is_cpu_pipeline: bool,
    pub(crate) diagnostics: &'a Diagnostics,
}

/// All that depends on the runtime which will load the module: ours, or chipStar's.
pub trait Contract {
    /// Whether an operation under this symbol will have a definition.
    fn can_call(&self, symbol: &str) -> bool;

    /// The address of the `i32` in which a kernel says why it aborted.
    fn abort_flag(&self, lowering: &Lowering, builder: &Builder) -> Value;

    /// Replaces a call by which the device library asks for the heap.
    fn lower_heap(&self, lowering: &Lowering, call: Call);

    /// Whether it has larger [stacks](hipspv_abi::stacks) for threads to borrow.
    fn lends_stacks(&self) -> bool;

    /// Whether it supplies what cooperative launches and launches from the device need.
    fn describes_launches(&self) -> bool;

    /// Whether it can run code for the host's processor.
    fn runs_native_code(&self) -> bool;

    /// Whether the runtime chooses among the forms of a kernel.
    fn chooses_forms(&self) -> bool;

    /// The bytes that it can add to dynamic shared memory, for a kernel to align that.
    fn shared_padding(&self) -> u32;

    /// Whether a call to a built-in on `half` needs the device to have that type.
    fn checks_half(&self) -> bool;

    /// Prints for each call and gives its users their result. The caller erases the calls.
    fn lower_printf(&self, lowering: &Lowering, calls: &[(Call, Destination)]);

    fn lower_textures(&self, lowering: &Lowering, fetches: &[Call]);

    fn lower_variables(&self, lowering: &Lowering, variables: &[Variable]);

    /// Gives a kernel's parameters the types from which it learns their sizes.
    fn adapt_parameters(&self, lowering: &Lowering, kernel: Function);

    fn spilling(&self) -> Spilling;

    /// Tells it how to launch the module's kernels.
    fn describe_kernels(&self, lowering: &Lowering);

    /// Tells it what the module as a whole may reach, if kernels do not say that for themselves.
    fn describe_reach(&self, lowering: &Lowering);
}

/// How a runtime passes arguments in memory.
pub struct Spilling {
    /// In one buffer for all, rather than one for each.
    pub shares_buffer: bool,
    /// The sizes of the arguments that it can move.
    pub sizes: std::ops::RangeInclusive<u64>,
    /// For a list that is too long even so.
    pub remedy: &'static str,
    pub spill: fn(&Lowering, Function, &Set<usize>),
}

impl Lowering<'_> {
    /// Records an error at an instruction, a parameter or a global. The pass goes on, and leaves
    /// valid IR, so that one run finds every independent error.
    pub fn error(&self, at: impl Into<Value>, problem: impl AsRef<str>, remedy: &str) {
        self.diagnostics.add(at.into(), problem.as_ref(), remedy);
    }

    pub fn wants_remarks(&self) -> bool {
        self.options.remarks || self.module.wants_remarks(REMARK_PASS)
    }

    /// Says what was done at an instruction or to a function, if the user asked to be told.
    pub fn remark(&self, at: impl Into<Value>, message: impl FnOnce() -> String) {
        if !self.wants_remarks() {
            return;
        }
        let at = at.into();
        let Some(Remark { position, text }) = self.diagnostics.new_remark(at, &message()) else {
            return;
        };
        if self.module.wants_remarks(REMARK_PASS) {
            self.module.remark(at, REMARK_PASS, "Lowering", &text);
        } else {
            eprintln!("{position}remark: {text} [-Rpass=hip]");
        }
    }

    /// Records that the code at `at` needs a feature which the device lacks.
    pub fn lacks(&self, at: impl Into<Value>, feature: Feature) {
        let (device, record) = (self.options.device.processor.name, feature.record());
        let (what, name) = (record.description, record.name);
        let problem = format!("this needs {what}, and device '{device}' lacks feature '{name}'");
        let remedy = format!("choose another device, or add features=+{name} if yours has it");
        self.error(at, problem, &remedy);
    }
}
