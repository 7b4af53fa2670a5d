//! A module's device variables. Under both contracts they share one allocation.

use crate::binary::Contract;
use crate::core::abort::AbortFlag;
use crate::core::kernel::Kernel;
use crate::core::memory::{Memory, MemoryKind};
use crate::core::module::Module;
use crate::error::{Code, Result};
use hipspv_abi::{chipstar, symbols};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Symbol {
    pub address: usize,
    pub size: usize,
}

struct Place {
    offset: usize,
    size: usize,
    /// Under chipStar's contract, it asks for its own initialising kernel.
    has_initializer: bool,
}

#[derive(Default)]
pub struct Variables {
    block: Option<Arc<Memory>>,
    places: BTreeMap<String, Place>,
    /// Under chipStar's contract, where any kernel of a module with this flag may abort.
    pub abort_flag: Option<AbortFlag>,
}

impl Variables {
    pub fn allocate(module: &Module) -> Result<Self> {
        let (places, size, alignment) = match &module.interface().contract {
            Contract::ChipStar => ask_shadow_kernels(module)?,
            Contract::Hipspv { module, variables } => {
                let places = variables.iter().map(|(name, variable)| {
                    let (offset, size) = (variable.offset as usize, variable.size as usize);
                    (name.clone(), Place { offset, size, has_initializer: false })
                });
                let alignment = module.variable_block_alignment as usize;
                (places.collect(), module.variable_block_size as usize, alignment)
            }
        };
        if size == 0 && places.is_empty() {
            return Ok(Self::default());
        }
        let block = Arc::new(Memory::new(module.device, MemoryKind::Device, size, alignment)?);
        let abort_flag = places
            .get(chipstar::ABORT_FLAG)
            .filter(|_| matches!(module.interface().contract, Contract::ChipStar))
            .map(|place| AbortFlag { memory: block.clone(), offset: place.offset });
        Ok(Self { block: Some(block), places, abort_flag })
    }

    pub fn initialize(&self, module: &Module) -> Result {
        self.block.as_ref().map_or(Ok(()), |block| block.clear())?;
        let run = |name: &str, argument| run_once(module, self, name, argument);
        let run_if_present = |name: &str, argument| {
            if module.interface().has_kernel(name) { run(name, argument) } else { Ok(()) }
        };
        if let Contract::Hipspv { .. } = module.interface().contract {
            return run_if_present(symbols::INIT_VARIABLES, 0);
        }
        // Initial values may hold other variables' addresses, so all are bound first.
        for (name, place) in &self.places {
            let bind = format!("{}{name}", chipstar::VARIABLE_BIND_PREFIX);
            run_if_present(&bind, self.block_address() + place.offset)?;
        }
        if module.interface().has_kernel(chipstar::INIT_ALL_VARIABLES) {
            run(chipstar::INIT_ALL_VARIABLES, 0)?;
        } else {
            for (name, place) in self.places.iter().filter(|(_, place)| place.has_initializer) {
                let init = format!("{}{name}", chipstar::VARIABLE_INIT_PREFIX);
                run(&init, self.block_address() + place.offset)?;
            }
        }
        run_if_present(chipstar::RESET_NON_SYMBOLS, 0)
    }

    /// Null if there are no variables.
    pub fn block_address(&self) -> usize {
        self.block.as_ref().map_or(0, |block| block.address())
    }

    pub fn symbol(&self, name: &str) -> Option<Symbol> {
        let place = self.places.get(name)?;
        Some(Symbol { address: self.block_address() + place.offset, size: place.size })
    }

    /// Sets a pointer variable. One that no kernel uses may be absent.
    pub fn store_address(&self, name: &str, address: usize) -> Result {
        match (&self.block, self.places.get(name)) {
            (Some(block), Some(place)) if place.size == size_of::<usize>() => {
                block.write(place.offset, &address.to_ne_bytes())
            }
            (_, Some(_)) => {
                Err(Code::InvalidImage.because(format_args!("{name} is not a pointer")))
            }
            _ => Ok(()),
        }
    }
}

/// Returns the places, and the size and alignment of their block.
fn ask_shadow_kernels(module: &Module) -> Result<(BTreeMap<String, Place>, usize, usize)> {
    let (mut places, mut end, mut block_alignment) = (BTreeMap::new(), 0usize, 1);
    for kernel in module.interface().kernel_names() {
        let Some(name) = kernel.strip_prefix(chipstar::VARIABLE_INFO_PREFIX) else { continue };
        let [size, alignment, has_initializer] =
            if name == chipstar::DEVICE_HEAP { [8, 8, 0] } else { ask(module, kernel)? };
        let offset =
            end.checked_next_multiple_of(alignment).filter(|_| alignment.is_power_of_two());
        let (offset, next) =
            offset.and_then(|offset| Some((offset, offset.checked_add(size)?))).ok_or_else(
                || Code::InvalidImage.because(format_args!("{kernel} reports no layout")),
            )?;
        places
            .insert(name.to_owned(), Place { offset, size, has_initializer: has_initializer != 0 });
        (end, block_alignment) = (next, block_alignment.max(alignment));
    }
    Ok((places, end, block_alignment))
}

fn ask(module: &Module, info_kernel: &str) -> Result<[usize; 3]> {
    let mut fields = [[0; size_of::<usize>()]; 3];
    let answer = Memory::zeroed(module.device, size_of_val(&fields), 1)?;
    run_once(module, &Variables::default(), info_kernel, answer.address())?;
    answer.read(0, fields.as_flattened_mut())?;
    Ok(fields.map(usize::from_ne_bytes))
}

/// Runs one thread of a kernel that takes no argument, or one address.
fn run_once(module: &Module, variables: &Variables, name: &str, argument: usize) -> Result {
    Kernel::new(module, name)
        .and_then(|kernel| kernel.run_for_runtime(variables, argument))
        .map_err(|error| match error.code {
            Code::NotFound => Code::InvalidImage.because(format_args!("{name} is missing")),
            _ => error.context(name),
        })
}
