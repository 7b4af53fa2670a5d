//! Builds each of a module's kernels when it is first used, in the best form that the device takes.

use super::abilities::Abilities;
use super::part::{Origin, Part};
use super::source::Source;
use super::{
    atomics, capabilities, constant_addresses, emulation, half, llvmpipe, needs, null_pointers,
    stacks, variables, volatile,
};
use crate::backend::interface::{self, Allocation, Device, Kernel};
use crate::binary::{Binary, Interface, Signature, specialize};
use crate::error::{Code, Error, Result};
use crate::sync::lock;
use hipspv_abi::symbols::*;
use hipspv_target::Feature;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

/// A driver's compiler for one device.
pub trait Compiler: Device {
    fn abilities(&self) -> &Abilities;

    fn build(&'static self, spirv: Vec<u32>) -> Result<Arc<dyn Built>>;
}

pub trait Built: Send + Sync {
    /// The kernel at the entry point `symbol`, and how many bytes of registers it spills to memory.
    fn kernel(
        self: Arc<Self>,
        symbol: &str,
        name: &str,
        signature: &Signature,
    ) -> Result<(Arc<dyn Kernel>, u64)>;
}

/// Some kernels as the driver has built them.
struct Unit {
    built: Arc<dyn Built>,
    /// Holds the variables that the driver could not.
    variables: Option<Box<dyn Allocation>>,
}

/// A kernel's name, or an empty one for those that are built together, and the size of its stack.
type Key = (String, usize);

pub struct Program {
    compiler: &'static dyn Compiler,
    binary: Arc<Binary>,
    /// `None` if we cannot read the module, and the device needs no change to it.
    source: Option<Source>,
    /// The driver gets the module as it is, unless a kernel needs more stack.
    is_whole: bool,
    units: Mutex<HashMap<Key, Arc<OnceLock<Result<Unit>>>>>,
}

impl Program {
    pub fn load(compiler: &'static dyn Compiler, binary: &Arc<Binary>) -> Result<Self> {
        let device = compiler.abilities();
        needs::check_module(&binary.interface, device)?;
        let takes_all = [
            Feature::Fp64,
            Feature::Denormals,
            Feature::ExactDivision,
            Feature::CoherentVolatile,
            Feature::ProgramScopeVariables,
            Feature::ZeroIsNull,
        ]
        .into_iter()
        .all(|it| device.has(it));
        let source = match Source::read(&binary.spirv) {
            Err(_) if takes_all => None,
            source => Some(
                source.map_err(|error| error.context("cannot fit the module to this device"))?,
            ),
        };
        // A debugger needs what copying would lose.
        let is_whole = takes_all && source.as_ref().is_none_or(|it| it.had_debug_information);
        Ok(Self { compiler, binary: binary.clone(), source, is_whole, units: Mutex::default() })
    }

    fn form(
        &self,
        symbol: &str,
        name: &str,
        signature: &Signature,
    ) -> Result<(Arc<dyn Kernel>, u64)> {
        needs::check_kernel(&self.binary.interface, signature, self.compiler.abilities())?;
        let key = self.key(symbol, signature.stack_bytes)?;
        let unit = lock(&self.units).entry(key.clone()).or_default().clone();
        let Unit { built, variables } =
            unit.get_or_init(|| self.build(&key)).as_ref().map_err(Error::clone)?;
        let indirect_access = signature.indirect_access || variables.is_some();
        built.clone().kernel(symbol, name, &Signature { indirect_access, ..signature.clone() })
    }

    fn key(&self, symbol: &str, stack_bytes: usize) -> Result<Key> {
        // Kernels that share a variable inside the module must share the module.
        let is_apart = self.source.as_ref().is_some_and(|source| !source.has_state(symbol));
        match (is_apart, stack_bytes) {
            (false, 1..) => Err(Code::NotSupported.because(
                "this device cannot enlarge the stack of a kernel whose module stores its variables",
            )),
            (true, _) if !self.is_whole || stack_bytes != 0 => Ok((symbol.to_owned(), stack_bytes)),
            _ => Ok(Key::default()),
        }
    }

    fn build(&self, key: &Key) -> Result<Unit> {
        let (interface, device) = (&self.binary.interface, self.compiler.abilities());
        let (mut spirv, used, variables) = match &self.source {
            None => (self.binary.spirv.clone(), Vec::new(), None),
            Some(source) if self.is_whole && key.0.is_empty() => {
                let (mut part, mut origin) = (Part::new(source, false), Origin::new(source, true));
                source.kernels().try_for_each(|it| part.add_kernel(&mut origin, it))?;
                (self.binary.spirv.clone(), capabilities::settle(&mut part), None)
            }
            Some(source) => {
                let (mut part, variables) = self.fit(source, key)?;
                let used = capabilities::settle(&mut part);
                // This comes last, since llvmpipe knows a thread's lane but claims no sub-groups.
                if device.faults.has(Feature::LlvmpipeIdleLoads) {
                    llvmpipe::mask_loads(&mut part)?;
                }
                (part.assemble(), used, variables)
            }
        };
        needs::check_instructions(interface, &used, device)?;
        for (number, value) in [
            (FAST_MATHS_SPECIALIZATION, device.has(Feature::FastMaths)),
            (FAST_SINE_SPECIALIZATION, device.has(Feature::FastSine)),
            (SATURATING_CASTS_SPECIALIZATION, device.has(Feature::SaturatingCasts)),
            (INTEL_CPU_SPECIALIZATION, device.faults.has(Feature::IntelNegations)),
        ] {
            specialize(&mut spirv, number, value)?;
        }
        let built = self
            .compiler
            .build(spirv)
            .map_err(|error| needs::explain_refusal(error, interface, &used, device))?;
        Ok(Unit { built, variables })
    }

    fn fit(
        &self,
        source: &Source,
        (name, stack_bytes): &Key,
    ) -> Result<(Part, Option<Box<dyn Allocation>>)> {
        let device = self.compiler.abilities();
        let (mut part, mut origin) =
            (Part::new(source, !device.has(Feature::Fp64)), Origin::new(source, true));
        match name.is_empty() {
            false => part.add_kernel(&mut origin, name),
            true => source
                .kernels()
                .filter(|it| source.has_state(it))
                .try_for_each(|it| part.add_kernel(&mut origin, it)),
        }?;
        if let Some(function) = origin.copy_of(HALF_FMA).filter(|_| device.has(Feature::HalfFma)) {
            half::use_instruction(&mut part, function)?;
        }
        if *stack_bytes != 0 {
            stacks::enlarge(&mut part, *stack_bytes);
        }
        let variables = match device.has(Feature::ProgramScopeVariables) {
            true => None,
            false => variables::run(&mut part, self.compiler)?,
        };
        if !device.has(Feature::CoherentVolatile) {
            volatile::run(&mut part)?;
        }
        if !device.has(Feature::ZeroIsNull) {
            constant_addresses::run(&mut part);
            null_pointers::run(&mut part)?;
        }
        if device.faults.has(Feature::LlvmpipeCalledBarriers) {
            llvmpipe::inline_barriers(&mut part);
        }
        atomics::run(&mut part, device)?;
        let flushes = self.binary.interface.target.as_ref().is_some_and(|it| it.flushes_denormals);
        emulation::run(&mut part, device, flushes)?;
        Ok((part, variables))
    }

    /// The form that leaves barriers and warps to the device, if there is one and the device takes it.
    fn direct_form(&self, name: &str, signature: &Signature) -> Option<(Arc<dyn Kernel>, u64)> {
        let symbol = format!("{DIRECT_FORM_PREFIX}{name}");
        let mut own = self.binary.interface.signature(&symbol).ok()?;
        own.stack_bytes = signature.stack_bytes;
        // Such a device is given the masks, which only this form keeps.
        if self.compiler.abilities().has(Feature::IndependentThreads) {
            own.needs.as_mut()?.divergent_sub_groups = false;
        }
        let suits = self.compiler.abilities().has(Feature::SubGroupsSpanRows)
            && (&own.arguments, &own.supplied) == (&signature.arguments, &signature.supplied);
        suits.then(|| self.form(&symbol, name, &own).ok())?
    }
}

impl interface::Program for Program {
    fn interface(&self) -> &Interface {
        &self.binary.interface
    }

    fn kernel(&self, name: &str, signature: &Signature) -> Result<Arc<dyn Kernel>> {
        let portable = || self.form(name, name, signature);
        let (kernel, _) = match self.direct_form(name, signature) {
            None => portable()?,
            // Sub-groups of 32 leave each thread few registers, and the other form needs none.
            Some(direct) if direct.1 > 0 => {
                portable().ok().filter(|it| it.1 < direct.1).unwrap_or(direct)
            }
            Some(direct) => direct,
        };
        Ok(kernel)
    }
}

pub fn refusal(error: Error, log: &str) -> Error {
    let cause = error.explanation.unwrap_or_default();
    let log = if log.is_empty() { String::new() } else { format!(". Its log:\n{log}") };
    Code::InvalidImage.because(format_args!("the driver refused the module ({cause}){log}"))
}
