//! Launching a kernel.

use crate::backend::interface::{self, Image, KernelLimits, Queue, Shape, Value};
use crate::binary::{Argument, Passing, Signature, Supplied};
use crate::core::abort::AbortFlag;
use crate::core::children::LaunchQueue;
use crate::core::device::Device;
use crate::core::hidden::{Shared, Supplier};
use crate::core::module::Module;
use crate::core::printf::Lease;
use crate::core::runtime::runtime;
use crate::core::shape::{self, WARP_SIZE, max_threads};
use crate::core::shared_memory::Budget;
use crate::core::stacks;
use crate::core::stream::Stream;
use crate::core::texture::Texture;
use crate::core::texture_images;
use crate::core::variables::Variables;
use crate::error::{Code, Result};
use crate::sync::lock;
use hipspv_abi::descriptor::Hidden;
use std::sync::{Arc, Mutex};

/// Gives the bytes of the argument at an index: exactly as many as it has.
pub type Arguments<'a> = dyn FnMut(usize, &Argument) -> Result<&'a [u8]> + 'a;

/// A kernel of the program's, with the module that it needs.
pub struct Function {
    pub module: Arc<Module>,
    pub preferences: Mutex<Preferences>,
    name: String,
    kernel: Kernel,
    /// The same with a larger stack of its own, for the last limit that needed one.
    enlarged: Mutex<Option<Arc<Kernel>>>,
}

/// What the program has asked for. No launch depends on it.
#[derive(Clone, Copy, Default)]
pub struct Preferences {
    pub max_dynamic_shared_bytes: Option<i32>,
    pub shared_memory_carveout: Option<i32>,
}

impl Function {
    pub fn new(module: Arc<Module>, name: &str) -> Result<Self> {
        let kernel = Kernel::new(&module, name)?;
        Ok(Self {
            module,
            preferences: Mutex::default(),
            name: name.to_owned(),
            kernel,
            enlarged: Mutex::default(),
        })
    }

    pub fn launch(&self, stream: &Arc<Stream>, shape: Shape, arguments: &mut Arguments) -> Result {
        if !self.kernel.signature.supplied.contains(&Supplied::Role(Hidden::Launches)) {
            return self.queue(stream, shape, 0, arguments);
        }
        let children = LaunchQueue::new(&self.module)?;
        self.queue(stream, shape, children.address(), arguments)?;
        children.serve(self.module.clone(), stream)
    }

    /// `launches` is the address of the queue for those that the kernel makes.
    pub fn queue(
        &self,
        stream: &Arc<Stream>,
        shape: Shape,
        launches: usize,
        arguments: &mut Arguments,
    ) -> Result {
        self.submit(stream, shape, launches, arguments)
            .map_err(|error| error.context(format_args!("cannot launch {}", self.name)))
    }

    fn submit(
        &self,
        stream: &Arc<Stream>,
        shape: Shape,
        launches: usize,
        arguments: &mut Arguments,
    ) -> Result {
        Code::InvalidHandle.unless(stream.device == self.module.device)?;
        self.check(shape)?;
        let grid_barrier = if shape.is_cooperative { stream.grid_barrier()? } else { 0 };
        let variables = self.module.variables()?;
        if self.module.interface().prints {
            stream.device.driver_output.before_launch();
        }
        let enlarged = self.with_larger_stack()?;
        let Launch { commands, abort_flag, printf_buffer } = enlarged
            .as_deref()
            .unwrap_or(&self.kernel)
            .prepare(&variables, shape, Shared { grid_barrier, launches }, arguments)?;
        let abort_flag = abort_flag.or_else(|| variables.abort_flag.clone());
        stream.submit_with_flag(|queue| commands.enqueue(queue), abort_flag)?;
        if let Some(buffer) = printf_buffer {
            stream.device.output.watch(buffer, stream);
        }
        Ok(())
    }

    fn with_larger_stack(&self) -> Result<Option<Arc<Kernel>>> {
        let signature = &self.kernel.signature;
        let has_stack = signature.supplied.contains(&Supplied::Role(Hidden::Stacks));
        let stack_bytes = if has_stack { stacks::own_bytes(self.module.device) } else { 0 };
        if stack_bytes == 0 {
            return Ok(None);
        }
        let mut enlarged = lock(&self.enlarged);
        if enlarged.as_ref().is_none_or(|it| it.signature.stack_bytes != stack_bytes) {
            let signature = Signature { stack_bytes, ..signature.clone() };
            *enlarged = Some(Arc::new(Kernel::load(&self.module, &self.name, signature)?));
        }
        Ok(enlarged.clone())
    }

    /// Checks a launch that is to be made later, and returns its arguments.
    pub fn copy_arguments(&self, shape: Shape, arguments: &mut Arguments) -> Result<Vec<Vec<u8>>> {
        self.check(shape)?;
        let all = self.kernel.signature.arguments.iter().enumerate();
        all.map(|(index, argument)| arguments(index, argument).map(<[u8]>::to_vec)).collect()
    }

    fn check(&self, shape: Shape) -> Result {
        self.kernel.check(shape)?;
        let blocks: u64 = shape.grid.into_iter().map(u64::from).product();
        let units = u64::from(self.module.device.capabilities.compute_units);
        let fits =
            || blocks <= units * self.resident_blocks(shape.threads(), shape.shared_bytes) as u64;
        Code::CooperativeLaunchTooLarge.unless(!shape.is_cooperative || fits())
    }

    /// The largest block that the device could run.
    fn largest_fitting_block(&self) -> usize {
        self.kernel.limits.max_threads.min(max_threads(self.module.device.capabilities))
    }

    /// The largest block that may be launched.
    pub fn largest_block(&self) -> usize {
        self.largest_fitting_block().min(self.kernel.signature.launch_bound.unwrap_or(usize::MAX))
    }

    /// Programs size grids by this whose blocks wait for each other, so it must not be too high.
    pub fn resident_blocks(&self, threads: usize, dynamic_bytes: usize) -> usize {
        let device = self.module.device.capabilities;
        if threads > self.largest_fitting_block() || dynamic_bytes > self.max_dynamic_shared_bytes()
        {
            return 0;
        }
        if !device.is_gpu {
            // A core runs one block to its end before it starts another.
            return 1;
        }
        let by_threads = max_threads(device) / threads.next_multiple_of(WARP_SIZE as usize);
        let shared_bytes = self.static_shared_bytes() + dynamic_bytes;
        by_threads.min(device.shared_memory as usize / shared_bytes.max(1)).max(1)
    }

    pub fn private_bytes(&self) -> Result<u64> {
        self.kernel.loaded.private_bytes()
    }

    pub fn max_dynamic_shared_bytes(&self) -> usize {
        self.kernel.shared_memory.max_dynamic_bytes
    }

    pub fn static_shared_bytes(&self) -> usize {
        self.kernel.shared_memory.static_bytes
    }
}

pub struct Kernel {
    device: &'static Device,
    signature: Signature,
    first_format_id: u32,
    limits: KernelLimits,
    shared_memory: Budget,
    loaded: Arc<dyn interface::Kernel>,
}

struct Launch {
    commands: Commands,
    abort_flag: Option<AbortFlag>,
    printf_buffer: Option<Lease>,
}

/// All that the back end is told of a launch. It borrows nothing, since its stream may hold it back.
struct Commands {
    kernel: Arc<dyn interface::Kernel>,
    shape: Shape,
    values: Vec<Value>,
    stale_images: Vec<Arc<dyn Image>>,
}

impl Kernel {
    pub fn new(module: &Module, name: &str) -> Result<Self> {
        Self::load(module, name, module.interface().signature(name)?)
    }

    fn load(module: &Module, name: &str, signature: Signature) -> Result<Self> {
        let loaded = module.program.kernel(name, &signature)?;
        let (&Module { device, first_format_id, .. }, limits) = (module, loaded.limits());
        let shared_memory = Budget::of(&signature, device.capabilities, limits.shared_bytes)?;
        Ok(Self { device, signature, first_format_id, limits, shared_memory, loaded })
    }

    /// Runs one thread of a kernel that takes no argument or one address, and waits for it.
    pub fn run_for_runtime(&self, variables: &Variables, address: usize) -> Result {
        let bytes = address.to_ne_bytes();
        let launch = self.prepare(
            variables,
            Shape::ONE_THREAD,
            Shared::default(),
            &mut |index, argument| {
                if (index, argument.passing) == (0, Passing::Pointer) {
                    return Ok(&bytes);
                }
                Err(Code::InvalidImage.because("it has unexpected parameters"))
            },
        )?;
        self.device.run_for_runtime(|queue| launch.commands.enqueue(queue))
    }

    fn check(&self, shape: Shape) -> Result {
        shape::check(shape, self.device.capabilities)?;
        if let Some(bound) = self.signature.launch_bound.filter(|&bound| shape.threads() > bound) {
            return Err(Code::InvalidValue.because(format_args!(
                "its __launch_bounds__ allow {bound} threads in a block, not {}",
                shape.threads()
            )));
        }
        if shape.threads() > self.limits.max_threads {
            return Err(Code::LaunchOutOfResources.because(format!(
                "the driver allows it only {} threads in a block, perhaps for its local arrays",
                self.limits.max_threads
            )));
        }
        Code::InvalidValue.unless(shape.shared_bytes <= self.shared_memory.max_dynamic_bytes)?;
        let warp_size = self.signature.sub_group_size;
        if !self.limits.warps_span_rows && shape::warps_span_rows(shape, warp_size) {
            let [x, y, z] = shape.block;
            return Err(Code::NotSupported.because(format_args!(
                "it uses warps, and this driver starts a new warp with each row of a {x}x{y}x{z} \
                 block (it lacks feature 'sub-groups-span-rows'); make the block one-dimensional, \
                 or its width a multiple of {warp_size}"
            )));
        }
        Ok(())
    }

    fn prepare(
        &self,
        variables: &Variables,
        shape: Shape,
        shared: Shared,
        arguments: &mut Arguments,
    ) -> Result<Launch> {
        let Self { device, signature, first_format_id, .. } = self;
        let mut packed = vec![0; signature.packed_size];
        let mut values = Vec::with_capacity(signature.arguments.len() + signature.supplied.len());
        let mut stale_images = Vec::new();
        for (index, argument) in signature.arguments.iter().enumerate() {
            let bytes = arguments(index, argument)?;
            match argument.passing {
                Passing::Value => values.push(Value::Bytes(bytes.into())),
                Passing::Pointer => values.push(Value::Address(address_in(bytes)?)),
                Passing::Spilled => values.push(Value::CopyOf(bytes.into())),
                Passing::Texture(dimensions) => {
                    let texture = Texture::for_argument(device, address_in(bytes)?)?;
                    stale_images.extend(texture_images::bind(&texture, dimensions, &mut values)?);
                }
                Passing::TextureHandle { is_pointer } => {
                    let handle = address_in(bytes)?;
                    if handle != 0 {
                        runtime()?.textures.get(handle)?;
                    }
                    values.push(match is_pointer {
                        true => Value::Address(handle),
                        false => Value::Bytes(handle.to_ne_bytes().into()),
                    });
                }
                Passing::Packed { offset } => {
                    packed[offset..][..bytes.len()].copy_from_slice(bytes);
                }
            }
        }
        let mut supplier = Supplier {
            device,
            variables,
            shape,
            shared,
            packed_arguments: packed,
            abort_flag: None,
            printf_buffer: None,
            first_format_id: *first_format_id,
        };
        for supplied in &signature.supplied {
            values.push(supplier.supply(supplied)?);
        }
        let commands = Commands { kernel: self.loaded.clone(), shape, values, stale_images };
        let Supplier { abort_flag, printf_buffer, .. } = supplier;
        Ok(Launch { commands, abort_flag, printf_buffer })
    }
}

impl Commands {
    fn enqueue(self, queue: &mut dyn Queue) -> Result {
        self.stale_images.iter().try_for_each(|image| queue.refresh(&**image))?;
        queue.launch(self.kernel, self.shape, self.values)
    }
}

fn address_in(bytes: &[u8]) -> Result<usize> {
    Ok(usize::from_ne_bytes(bytes.try_into().map_err(|_| Code::InvalidValue)?))
}
