//! Runs rows of the pass table: options, tracing, verification and error reporting, written once.

use std::cell::RefCell;
use std::sync::Once;

use hipspv_llvm::plugin::{StockPasses, catch_panic};
use hipspv_llvm::{Module, Space};

use crate::chipstar::ChipStar;
use crate::diagnostic::Diagnostics;
use crate::front::deferred_optimization;
use crate::lowering::{Contract, Lowering};
use crate::markers::{self, ContractName};
use crate::options::{Options, VerifyMode};
use crate::own_contract::Hipspv;
use crate::spirv::opencl_builtins;
use crate::table::{self, Pass, Stage};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// `hip-post-link-passes`.
    PostLink,
    /// `hip-cpu-passes`.
    Cpu,
    /// `hip-post-link-passes` at the end of Clang's pipeline, which also sees host code and partial modules.
    InsideClang,
    /// Its first passes, at the start of Clang's pipeline.
    BeforeClang,
    /// The printf binding, at the start of Clang's pipeline, since the stock one comes soon after.
    AmdgpuInsideClang,
    Single,
}

/// One mention of the pipeline or of a pass. The host runs its passes in order, through [`Self::run`].
pub struct Pipeline {
    kind: Kind,
    passes: Vec<&'static Pass>,
    /// `<…>`, or nothing.
    parameters: RefCell<String>,
    /// `None` while the remaining passes have nothing to do.
    progress: RefCell<Option<Progress>>,
}

struct Progress {
    options: Options,
    contract: &'static dyn Contract,
    verify_mode: VerifyMode,
    only_verify: bool,
    diagnostics: Diagnostics,
}

impl Pipeline {
    /// Reads `name` or `name<parameters>`, if the name is one of ours.
    pub fn parse(text: &str) -> Option<Self> {
        let (name, parameters) = text.split_at(text.find('<').unwrap_or(text.len()));
        if name == table::PIPELINE_NAME {
            return Some(Self::new(Kind::PostLink, table::pipeline().collect(), parameters));
        }
        if name == table::CPU_PIPELINE_NAME {
            return Some(Self::new(Kind::Cpu, table::cpu_pipeline().collect(), parameters));
        }
        let passes = table::named(name);
        (!passes.is_empty()).then(|| Self::new(Kind::Single, passes, parameters))
    }

    pub fn inside_clang() -> Self {
        Self::new(Kind::InsideClang, table::pipeline().collect(), "")
    }

    pub fn before_clang() -> Self {
        Self::new(Kind::BeforeClang, table::before_optimizer(), "")
    }

    pub fn amdgpu_inside_clang() -> Self {
        Self::new(Kind::AmdgpuInsideClang, table::named(table::AMDGPU_PRINTF_NAME), "")
    }

    fn new(kind: Kind, passes: Vec<&'static Pass>, parameters: &str) -> Self {
        Self { kind, passes, parameters: parameters.to_owned().into(), progress: None.into() }
    }

    /// LLVM cuts pipeline text at every comma, also between `<` and `>`.
    pub fn awaits_parameters(&self) -> bool {
        let parameters = self.parameters.borrow();
        !parameters.is_empty() && !parameters.ends_with('>')
    }

    pub fn continue_parameters(&self, after_comma: &str) {
        self.parameters.borrow_mut().extend([",", after_comma]);
    }

    pub fn pass_names(&self) -> impl Iterator<Item = &'static str> {
        self.passes.iter().map(|pass| pass.name)
    }

    /// False if the module is not one to work on, and so is untouched.
    pub fn run(&self, index: usize, module: Module, stock: &StockPasses) -> bool {
        let mut outcome = Ok(());
        if let Err(panic) = catch_panic(|| outcome = self.step(index, module, stock)) {
            outcome = Err(self.internal_error(index, &panic));
        }
        let has_run = outcome.is_err() || self.progress.borrow().is_some();
        if let Err(message) = outcome {
            self.progress.take();
            module.report_error(&message);
        }
        has_run
    }

    fn step(&self, index: usize, module: Module, stock: &StockPasses) -> Result<(), String> {
        if index == 0 {
            hipspv_llvm::plugin::resume();
            let progress = self.begin(module).map_err(|error| format!("hipspv: {error}"))?;
            self.progress.replace(progress);
        }
        let progress = self.progress.borrow();
        let Some(Progress { options, contract, verify_mode, only_verify, diagnostics }) =
            &*progress
        else {
            return Ok(());
        };
        let pass = self.passes[index];
        let is_wanted = pass.quirk.is_none_or(|quirk| options.device.has(quirk))
            && !(pass.is_in_front() && markers::is_past_front(module));
        if is_wanted && (!only_verify || pass.stage == Stage::Verifying) {
            log::debug!("running {}", pass.name);
            let (types, contract) = (module.context(), *contract);
            let is_cpu_pipeline =
                self.kind == Kind::Cpu || (self.kind == Kind::Single && pass.acts_only_for_cpu());
            let lowering =
                Lowering { module, types, options, contract, stock, is_cpu_pipeline, diagnostics };
            (pass.run)(&lowering);
            // What a pass of the front leaves by itself is fit for a SPIR-V producer too.
            let is_alone = self.kind == Kind::Single && !pass.is_only_for_cpu();
            if self.kind != Kind::Cpu && (pass.is_for_spirv() || is_alone) {
                opencl_builtins::run(&lowering);
            }
            if *verify_mode != VerifyMode::Off {
                module.verify().map_err(|error| self.internal_error(index, &error))?;
            }
            if *verify_mode == VerifyMode::All {
                eprintln!("hipspv: the module is valid after {}", pass.name);
            }
        }
        let next = self.passes.get(index + 1).map(|next| next.stage);
        let next_tolerates_errors =
            pass.stage != Stage::Guarding && matches!(next, Some(Stage::Early | Stage::Guarding));
        if next_tolerates_errors { Ok(()) } else { diagnostics.take_report().map_or(Ok(()), Err) }
    }

    fn begin(&self, module: Module) -> Result<Option<Progress>, String> {
        static LOGGER: Once = Once::new();
        LOGGER.call_once(|| env_logger::init_from_env("HIPSPV_LOG"));
        let triple = module.triple();
        let is_spirv = triple.starts_with("spirv64");
        let applies = match self.kind {
            Kind::InsideClang => is_spirv && !markers::is_relocatable(module),
            Kind::BeforeClang => is_spirv && !markers::is_lowered(module)?,
            Kind::AmdgpuInsideClang => triple.starts_with("amdgcn"),
            Kind::PostLink | Kind::Cpu | Kind::Single => true,
        };
        if !applies {
            return Ok(None);
        }
        let options = self.options(module)?;
        let is_whole = matches!(self.kind, Kind::PostLink | Kind::Cpu);
        if self.kind == Kind::Cpu && markers::is_lowered(module)? {
            return Err("this module is lowered for SPIR-V already".to_owned());
        }
        if is_whole && !is_spirv {
            let is_cpu = self.kind == Kind::Cpu;
            let name = if is_cpu { table::CPU_PIPELINE_NAME } else { table::PIPELINE_NAME };
            return Err(format!(
                "{name} needs a module for spirv64, and this one is for '{triple}'"
            ));
        }
        if is_whole && !has_spirv64_layout(module) {
            return Err(
                "the module's data layout is not spirv64's, which is little-endian and has \
                        64-bit pointers"
                    .to_owned(),
            );
        }
        if self.kind == Kind::BeforeClang {
            deferred_optimization::mark_as_written(module);
        }
        Ok(Some(Progress {
            contract: match options.contract.unwrap_or(ContractName::of(module)?) {
                ContractName::ChipStar if self.kind != Kind::Cpu => &ChipStar,
                _ => &Hipspv,
            },
            options,
            verify_mode: VerifyMode::read()?,
            only_verify: matches!(self.kind, Kind::PostLink | Kind::InsideClang)
                && markers::is_lowered(module)?,
            diagnostics: Diagnostics::default(),
        }))
    }

    fn options(&self, module: Module) -> Result<Options, String> {
        let parameters = self.parameters.borrow();
        if self.awaits_parameters() {
            return Err(format!("the options '{parameters}' lack their closing '>'"));
        }
        let parameters = parameters.trim_start_matches('<').trim_end_matches('>');
        Options::read(&markers::recorded_device(module)?, parameters)
    }

    fn internal_error(&self, index: usize, cause: &str) -> String {
        let quote = |word: std::ffi::OsString| {
            let word = word.to_string_lossy().into_owned();
            shlex::try_quote(&word).map_or_else(|_| word.clone(), String::from)
        };
        let options = quote(std::env::var_os("HIPSPV_OPTIONS").unwrap_or_default());
        let command: Vec<String> = std::env::args_os().map(quote).collect();
        format!(
            "hipspv: internal error in {}: {}\nnote: please report it; --save-temps keeps the input \
             of this command, which reproduces it:\n  HIPSPV_OPTIONS={options} {}",
            self.passes[index].name,
            cause.trim_end(),
            command.join(" ")
        )
    }
}

fn has_spirv64_layout(module: Module) -> bool {
    let spaces = [Space::PRIVATE, Space::GLOBAL, Space::CONSTANT, Space::LOCAL, Space::GENERIC];
    module.is_little_endian()
        && spaces.into_iter().all(|space| module.size_of(module.context().pointer(space)) == 8)
}
