//! What a pass is given.

use hipspv_llvm::plugin::StockPasses;
use hipspv_llvm::{Context, Module, Value};

use crate::contract::Contract;
use crate::diagnostic::Diagnostics;
use crate::options::Options;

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
}
