//! Modules that the program loads itself.

use super::launch::{ArgumentPointers, launch_or_capture};
use super::mapped::parse_image_at;
use super::{Out, Status, Text, entry, release};
use crate::backend::interface::Shape;
use crate::binary::Binary;
use crate::core::handles::{Handle, Handles};
use crate::core::kernel::Function;
use crate::core::module::Module;
use crate::core::runtime::{current_device, runtime, stream};
use crate::error::{Code, Result};
use crate::sync::lock;
use std::collections::HashMap;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::sync::{Arc, Mutex};

static MODULES: Handles<Loaded> = Handles::new();
pub static FUNCTIONS: Handles<Function> = Handles::new();

struct Loaded {
    module: Arc<Module>,
    functions: Mutex<HashMap<String, Handle>>,
}

fn load(handle: Out<Handle>, parse: impl FnOnce() -> Result<Binary>) -> Status {
    entry(|| {
        handle.set(|| {
            let device = current_device()?;
            let module = parse().and_then(|binary| Module::build(device, binary));
            let module = Arc::new(module.map_err(|error| error.context("cannot load a module"))?);
            Ok(MODULES.add(Loaded { module, functions: Mutex::default() }))
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipModuleLoad(handle: Out<Handle>, path: Text) -> Status {
    load(handle, || {
        let image = std::fs::read(OsStr::from_bytes(path.bytes()?));
        Binary::parse(&image.map_err(|_| Code::FileNotFound)?)
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hipModuleLoadData(handle: Out<Handle>, image: usize) -> Status {
    load(handle, || {
        Code::InvalidValue.unless(image != 0)?;
        // SAFETY: the API's contract.
        unsafe { parse_image_at(image) }
    })
}

/// As in HIP, the options are ignored: there is no compiler here for them to steer.
#[unsafe(no_mangle)]
unsafe extern "C" fn hipModuleLoadDataEx(
    handle: Out<Handle>,
    image: usize,
    _count: u32,
    _options: usize,
    _values: usize,
) -> Status {
    // SAFETY: the API's contract.
    unsafe { hipModuleLoadData(handle, image) }
}

#[unsafe(no_mangle)]
extern "C" fn hipModuleUnload(handle: Handle) -> Status {
    release(|| {
        let loaded = MODULES.remove(handle)?;
        runtime()?.wait_for_all_devices();
        for &function in lock(&loaded.functions).values() {
            FUNCTIONS.remove(function)?;
        }
        loaded.module.device.usable().map(drop)
    })
}

fn loaded(handle: Handle) -> Result<Arc<Loaded>> {
    current_device()?;
    MODULES.get(handle)
}

#[unsafe(no_mangle)]
extern "C" fn hipModuleGetFunction(handle: Out<Handle>, module: Handle, name: Text) -> Status {
    entry(|| {
        handle.set(|| {
            let (loaded, name) = (loaded(module)?, name.name()?);
            let mut functions = lock(&loaded.functions);
            if let Some(&known) = functions.get(&name) {
                return Ok(known);
            }
            let function = Function::new(loaded.module.clone(), &name)
                .map_err(|error| error.context(format_args!("cannot load kernel {name}")))?;
            Ok(*functions.entry(name).or_insert(FUNCTIONS.add(function)))
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipModuleGetGlobal(
    pointer: Out<usize>,
    size: Out<usize>,
    module: Handle,
    name: Text,
) -> Status {
    entry(|| {
        let (variables, name) = (loaded(module)?.module.variables()?, name.name()?);
        // nvcc does not mangle the name of a static variable.
        let as_static = || variables.symbol(&format!("_ZL{}{name}", name.len()));
        let symbol = variables.symbol(&name).or_else(as_static).ok_or(Code::NotFound)?;
        pointer.set_if_wanted(symbol.address)?;
        size.set_if_wanted(symbol.size)
    })
}

/// The buffer that `extra` names, in pairs of a key and a value.
///
/// # Safety
/// The list must end with the end key, and its values must be valid.
unsafe fn extra_buffer<'a>(mut extra: *const usize) -> Result<&'a [u8]> {
    const BUFFER_POINTER: usize = 1;
    const BUFFER_SIZE: usize = 2;
    /// HIP's and CUDA's.
    const ENDS: [usize; 2] = [3, 0];
    let (mut buffer, mut size) = (0, None);
    // SAFETY: the caller's promise.
    unsafe {
        loop {
            match *extra {
                BUFFER_POINTER => buffer = *extra.add(1),
                BUFFER_SIZE => size = (*extra.add(1) as *const usize).as_ref().copied(),
                key if ENDS.contains(&key) => break,
                _ => return Err(Code::InvalidValue.into()),
            }
            extra = extra.add(2);
        }
        let size = size.filter(|&size| buffer != 0 && isize::try_from(size).is_ok());
        Ok(std::slice::from_raw_parts(buffer as *const u8, size.ok_or(Code::InvalidValue)?))
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hipModuleLaunchKernel(
    function: Handle,
    grid_x: u32,
    grid_y: u32,
    grid_z: u32,
    block_x: u32,
    block_y: u32,
    block_z: u32,
    shared_bytes: u32,
    on: Handle,
    arguments: ArgumentPointers,
    extra: *const usize,
) -> Status {
    let (grid, block) = ([grid_x, grid_y, grid_z], [block_x, block_y, block_z]);
    let shape = Shape { grid, block, shared_bytes: shared_bytes as usize, is_cooperative: false };
    // SAFETY: the API's contract.
    entry(|| unsafe { launch(function, FUNCTIONS.get(function)?, shape, on, arguments, extra) })
}

#[unsafe(no_mangle)]
extern "C" fn hipModuleLaunchCooperativeKernel(
    function: Handle,
    grid_x: u32,
    grid_y: u32,
    grid_z: u32,
    block_x: u32,
    block_y: u32,
    block_z: u32,
    shared_bytes: u32,
    on: Handle,
    arguments: ArgumentPointers,
) -> Status {
    let (grid, block) = ([grid_x, grid_y, grid_z], [block_x, block_y, block_z]);
    let shape = Shape { grid, block, shared_bytes: shared_bytes as usize, is_cooperative: true };
    // SAFETY: there is no `extra`.
    entry(|| unsafe {
        launch(function, FUNCTIONS.get(function)?, shape, on, arguments, std::ptr::null())
    })
}

/// # Safety
/// `extra` must be null, or as for [`extra_buffer`].
pub unsafe fn launch(
    kernel: usize,
    function: Arc<Function>,
    shape: Shape,
    on: Handle,
    arguments: ArgumentPointers,
    extra: *const usize,
) -> Result {
    let stream = stream(on)?;
    if extra.is_null() {
        return launch_or_capture(kernel, function, &stream, shape, &mut |index, argument| {
            arguments.get(index, argument)
        });
    }
    Code::InvalidValue.unless(arguments.is_null())?;
    // SAFETY: the caller's promise.
    let buffer = unsafe { extra_buffer(extra) }?;
    let mut end = 0usize;
    launch_or_capture(kernel, function, &stream, shape, &mut |_, argument| {
        let start = end.next_multiple_of(argument.alignment);
        end = start + argument.size;
        buffer.get(start..end).ok_or(Code::InvalidValue.into())
    })
}
