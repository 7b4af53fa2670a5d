//! What a pass is given.

use hipspv_llvm::plugin::StockPasses;
use hipspv_llvm::{Context, Module, Value};
use hipspv_target::Feature;

use crate::contract::Contract;
use crate::diagnostic::{Diagnostics, Remark};
use crate::options::Options;

/// The name that `-pass-remarks` selects.
const REMARK_PASS: &std::ffi::CStr = c"hip";

pub struct Lowering<'a> {
    pub module: Module,
    pub types: Context,
    pub options: &'a Options,
    pub contract: Contract,
    pub stock: &'a StockPasses,
    pub(crate) diagnostics: &'a Diagnostics,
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
