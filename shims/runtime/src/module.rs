//! A module built for one device.

use crate::binary::{Binary, Interface, pocl_cuda, repeated_loads, specialize};
use crate::device::Device;
use crate::error::Result;
use crate::opencl::{Program, compiler_identity};
use crate::program_cache::{Key, ProgramCache};
use crate::sync::lock;
use crate::variables::Variables;
use crate::{architecture, features};
use hipspv_abi::symbols::{INTEL_CPU_SPECIALIZATION, POCL_SPECIALIZATION};
use std::sync::{Arc, Mutex};

pub struct Module {
    pub device: &'static Device,
    pub interface: Interface,
    pub program: Program,
    pub first_format_id: u32,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    variables: Option<Arc<Variables>>,
    /// [`Device::resets`] when the variables were last initialised.
    initialized_at: Option<u64>,
    /// The device's pointer variable for each `__managed__` one, and the address that it holds.
    managed: Vec<(String, usize)>,
}

impl Module {
    pub fn build(device: &'static Device, mut binary: Binary) -> Result<Self> {
        features::check_module(&binary.interface, device.driver)?;
        binary
            .interface
            .architecture()
            .inspect(|&built_for| architecture::note_code_for(built_for));
        specialize(&mut binary.spirv, INTEL_CPU_SPECIALIZATION, device.driver.is_intel_cpu)?;
        let is_pocl = device.driver.is_pocl_cpu();
        let knows_pocl = specialize(&mut binary.spirv, POCL_SPECIALIZATION, is_pocl)?;
        if is_pocl && !knows_pocl {
            binary.spirv = repeated_loads::forbid(&binary.spirv)?;
        }
        if device.driver.is_pocl_cuda {
            binary.spirv = pocl_cuda::adapt(&binary.spirv)?;
        }
        let program = load_or_build(device, &binary.spirv)
            .map_err(|error| features::explain_refusal(error, &binary.interface, device.driver))?;
        let first_format_id = device.output.register(&binary.interface.formats);
        Ok(Self {
            device,
            first_format_id,
            interface: binary.interface,
            program,
            state: Mutex::default(),
        })
    }

    /// Sets them up on first use, and again, in the same storage, after a reset of the device.
    pub fn variables(&self) -> Result<Arc<Variables>> {
        let mut state = lock(&self.state);
        let variables = match &state.variables {
            Some(variables) => variables.clone(),
            None => state.variables.insert(Arc::new(Variables::allocate(self)?)).clone(),
        };
        let resets = self.device.resets();
        if state.initialized_at != Some(resets) {
            variables.initialize(self)?;
            for (name, address) in &state.managed {
                variables.store_address(name, *address)?;
            }
            state.initialized_at = Some(resets);
        }
        Ok(variables)
    }

    pub fn bind_managed(&self, name: &str, address: usize) -> Result {
        let mut state = lock(&self.state);
        state.managed.push((name.to_owned(), address));
        state.variables.as_ref().map_or(Ok(()), |variables| variables.store_address(name, address))
    }
}

fn load_or_build(device: &Device, spirv: &[u32]) -> Result<Program> {
    let &Device { context, driver, .. } = device;
    let spirv: Vec<u8> = spirv.iter().flat_map(|word| word.to_ne_bytes()).collect();
    let Some((cache, compiler)) = ProgramCache::of_user().zip(compiler_identity(driver)) else {
        return Program::build(context, driver, &spirv);
    };
    let key = Key::new(&[compiler.as_bytes(), &spirv]);
    if let Some(Ok(program)) =
        cache.load(key).map(|binary| Program::from_binary(context, driver, &binary))
    {
        return Ok(program);
    }
    let program = Program::build(context, driver, &spirv)?;
    if let Ok(binary) = program.binary() {
        let _ = cache.store(key, &binary);
    }
    Ok(program)
}
