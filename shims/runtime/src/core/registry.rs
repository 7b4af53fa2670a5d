//! What Clang's generated constructors register: fat binaries, and the host addresses that stand
//! for their kernels and variables. Registering only takes notes; a module is read and built when
//! it is first used on a device. Our header has each constructor run twice, so registering
//! something again changes nothing.

use crate::backend;
use crate::binary::{Binary, has_annotation};
use crate::core::device::Device;
use crate::core::handles::{Handle, Handles};
use crate::core::kernel::Function;
use crate::core::memory::{Memory, MemoryKind};
use crate::core::module::Module;
use crate::core::runtime::{runtime, runtime_if_open};
use crate::core::variables::Symbol;
use crate::error::{Code, Result};
use crate::sync::{lock, read, write};
use hipspv_abi::native::STEPPING;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, RwLock};

static FAT_BINARIES: Handles<FatBinary> = Handles::new();
static KERNELS: Names<RegisteredKernel> = Names::new();
static VARIABLES: Names<RegisteredVariable> = Names::new();

/// Reads a fat binary's device code.
pub type Reader = Box<dyn Fn() -> Result<Binary> + Send + Sync>;

struct FatBinary {
    read: Reader,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// By device. A failure is kept, since building again would only repeat it.
    modules: BTreeMap<usize, Result<Arc<Module>>>,
    managed: BTreeMap<String, ManagedVariable>,
    /// The host addresses that it registered.
    addresses: BTreeSet<usize>,
    /// It has been looked at for a debugger's sake.
    is_offered: bool,
}

struct ManagedVariable {
    memory: Memory,
    initial_value: &'static [u8],
}

struct RegisteredKernel {
    name: String,
    functions: Mutex<BTreeMap<usize, Result<Arc<Function>>>>,
}

enum RegisteredVariable {
    Device { name: String },
    Managed(Symbol),
}

/// By host address. Several fat binaries register the same address for a template or an inline
/// variable; the earliest that is still loaded serves it.
struct Names<T>(RwLock<BTreeMap<usize, Vec<Arc<Entry<T>>>>>);

struct Entry<T> {
    owner: Arc<FatBinary>,
    item: T,
}

impl<T> Names<T> {
    const fn new() -> Self {
        Self(RwLock::new(BTreeMap::new()))
    }

    fn add(&self, owner: Arc<FatBinary>, address: usize, item: T) {
        if lock(&owner.state).addresses.insert(address) {
            write(&self.0).entry(address).or_default().push(Arc::new(Entry { owner, item }));
        }
    }

    fn get(&self, address: usize) -> Option<Arc<Entry<T>>> {
        read(&self.0).get(&address)?.first().cloned()
    }

    fn remove(&self, owner: &Arc<FatBinary>, addresses: &BTreeSet<usize>) {
        let mut names = write(&self.0);
        for address in addresses {
            let Some(entries) = names.get_mut(address) else { continue };
            entries.retain(|entry| !Arc::ptr_eq(&entry.owner, owner));
            if entries.is_empty() {
                names.remove(address);
            }
        }
    }
}

impl FatBinary {
    fn module(&self, device: &'static Device) -> Result<Arc<Module>> {
        let State { modules, managed, .. } = &mut *lock(&self.state);
        let build = || {
            let module = Module::build(device, (self.read)()?)?;
            for (name, variable) in managed {
                module.bind_managed(name, variable.memory.address())?;
            }
            Ok(Arc::new(module))
        };
        modules.entry(device.index).or_insert_with(build).clone()
    }
}

impl ManagedVariable {
    fn initialize(&self) {
        let value = self.initial_value;
        // SAFETY: managed memory is host-accessible, and was allocated with this size.
        unsafe { value.as_ptr().copy_to(self.memory.address() as *mut u8, value.len()) };
    }
}

pub fn add_fat_binary(read: Reader) -> Handle {
    FAT_BINARIES.add(FatBinary { read, state: Mutex::default() })
}

pub fn remove_fat_binary(handle: Handle) -> Result {
    let owner = FAT_BINARIES.remove(handle)?;
    let addresses = std::mem::take(&mut lock(&owner.state).addresses);
    KERNELS.remove(&owner, &addresses);
    VARIABLES.remove(&owner, &addresses);
    // We must not wait: `dlclose` holds the loader's lock, which PoCL needs to start a kernel.
    if let Some(runtime) = runtime_if_open() {
        runtime.drop_when_idle(owner);
    }
    Ok(())
}

pub fn add_kernel(fat_binary: Handle, address: usize, name: String) -> Result {
    let kernel = RegisteredKernel { name, functions: Mutex::default() };
    KERNELS.add(FAT_BINARIES.get(fat_binary)?, address, kernel);
    Ok(())
}

pub fn add_variable(fat_binary: Handle, address: usize, name: String) -> Result {
    VARIABLES.add(FAT_BINARIES.get(fat_binary)?, address, RegisteredVariable::Device { name });
    Ok(())
}

/// Returns the address at which host and device find the variable.
pub fn add_managed_variable(
    fat_binary: Handle,
    name: String,
    initial_value: &'static [u8],
    alignment: usize,
) -> Result<usize> {
    let owner = FAT_BINARIES.get(fat_binary)?;
    if let Some(known) = lock(&owner.state).managed.get(&name) {
        return Ok(known.memory.address());
    }
    let size = initial_value.len();
    let memory = Memory::new(runtime()?.selected_device(), MemoryKind::Managed, size, alignment)?;
    let address = memory.address();
    let variable = ManagedVariable { memory, initial_value };
    variable.initialize();
    {
        let mut state = lock(&owner.state);
        // Under -fgpu-rdc, an earlier file's constructor may already have used the module.
        for module in state.modules.values().flatten() {
            module.bind_managed(&name, address)?;
        }
        state.managed.insert(name, variable);
    }
    VARIABLES.add(owner, address, RegisteredVariable::Managed(Symbol { address, size }));
    Ok(address)
}

/// Until a module is loaded, a debugger moves the breakpoints in its kernels to the host's next line.
pub fn load_steppable_modules() {
    for fat_binary in FAT_BINARIES.all() {
        let is_new = !std::mem::replace(&mut lock(&fat_binary.state).is_offered, true);
        if is_new
            && (fat_binary.read)()
                .is_ok_and(|it| it.native.as_deref().is_some_and(|it| has_annotation(it, STEPPING)))
        {
            backend::prefer_cpu();
            // Its first use reports a failure.
            let _ = runtime().and_then(|it| fat_binary.module(it.selected_device()));
        }
    }
}

/// Restores their initial values.
pub fn reset_managed_variables() {
    for fat_binary in FAT_BINARIES.all() {
        lock(&fat_binary.state).managed.values().for_each(ManagedVariable::initialize);
    }
}

pub fn function(address: usize, device: &'static Device) -> Result<Arc<Function>> {
    let entry = KERNELS.get(address).ok_or(Code::InvalidDeviceFunction)?;
    let RegisteredKernel { name, functions } = &entry.item;
    let load = || {
        let function = entry.owner.module(device).and_then(|module| Function::new(module, name));
        function.map(Arc::new).map_err(|error| {
            let error = match error.code {
                Code::NotFound => Code::InvalidDeviceFunction.because("its module lacks it"),
                _ => error,
            };
            error.context(format_args!("cannot load kernel {name}"))
        })
    };
    lock(functions).entry(device.index).or_insert_with(load).clone()
}

pub fn symbol(address: usize, device: &'static Device) -> Result<Symbol> {
    let entry = VARIABLES.get(address).ok_or(Code::InvalidSymbol)?;
    match &entry.item {
        RegisteredVariable::Managed(symbol) => Ok(*symbol),
        RegisteredVariable::Device { name } => {
            let variables = entry.owner.module(device).and_then(|module| module.variables());
            let variables = variables
                .map_err(|error| error.context(format_args!("cannot load variable {name}")))?;
            variables.symbol(name).ok_or(Code::InvalidSymbol.into())
        }
    }
}
