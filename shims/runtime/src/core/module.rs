//! A module built for one device.

use crate::backend::interface::Program;
use crate::binary::{Binary, Interface};
use crate::core::architecture;
use crate::core::device::Device;
use crate::core::profile::{self, Kind};
use crate::core::variables::Variables;
use crate::error::Result;
use crate::sync::lock;
use std::sync::{Arc, Mutex};

pub struct Module {
    pub device: &'static Device,
    pub program: Box<dyn Program>,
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
    pub fn build(device: &'static Device, binary: Binary) -> Result<Self> {
        let load = || device.backend.load(&Arc::new(binary));
        let program = profile::timed(Kind::Compilation, || "load a module".into(), load)?;
        program.interface().architecture().inspect(|&it| architecture::note_code_for(it));
        let first_format_id = device.output.register(&program.interface().formats);
        Ok(Self { device, program, first_format_id, state: Mutex::default() })
    }

    pub fn interface(&self) -> &Interface {
        self.program.interface()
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
