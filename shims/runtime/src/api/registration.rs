//! The functions that Clang's generated constructors and destructors call.

use super::mapped::parse_image_at;
use super::{Out, Status, Text, entry};
use crate::core::handles::Handle;
use crate::core::runtime::runtime_if_open;
use crate::core::{architecture, exit, registry};
use crate::error::Code;

#[derive(Clone, Copy)]
#[repr(C)]
struct FatBinaryWrapper {
    magic: u32,
    version: u32,
    image: usize,
}

/// A bad fat binary still gets a handle, so that each use of its kernels reports the fault.
#[unsafe(no_mangle)]
extern "C" fn __hipRegisterFatBinary(wrapper: Option<&FatBinaryWrapper>) -> Handle {
    const MAGIC: u32 = u32::from_be_bytes(*b"HIPF");
    let wrapper = wrapper.copied();
    let read = move || match wrapper {
        // SAFETY: the image is part of the program or library, which unregisters it before it goes.
        Some(FatBinaryWrapper { magic: MAGIC, version: 1, image }) => unsafe {
            parse_image_at(image)
        },
        _ => Err(Code::InvalidImage.because("the fat binary's wrapper is not HIP's")),
    };
    let mut handle = 0;
    entry(|| {
        exit::finish_work_at_exit();
        handle = registry::add_fat_binary(Box::new(read));
        Ok(())
    });
    handle
}

#[unsafe(no_mangle)]
extern "C" fn __hipUnregisterFatBinary(fat_binary: Handle) {
    // At exit it stays, for static destructors that run later.
    if !exit::is_exiting() {
        entry(|| registry::remove_fat_binary(fat_binary));
    }
}

/// Our headers call this with the `__CUDA_ARCH__` of each CUDA source.
#[unsafe(no_mangle)]
extern "C" fn __hipRegisterArchitecture(architecture: u32) {
    architecture::note_code_for(architecture);
}

/// Our headers call this before any other, in each source that was compiled with `--sanitize`.
#[unsafe(no_mangle)]
extern "C" fn __hipStartChecks() {
    if runtime_if_open().is_none() {
        crate::check::start();
    }
}

/// Our headers call this after each source that was compiled with `-g` has registered its kernels.
#[unsafe(no_mangle)]
extern "C" fn __hipPrepareDebugging() {
    if *crate::debugger::IS_ATTACHED {
        registry::load_steppable_modules();
    }
}

/// Clang passes more arguments to this and the next, none of which tells us anything.
#[unsafe(no_mangle)]
extern "C" fn __hipRegisterFunction(fat_binary: Handle, address: usize, name: Text) -> Status {
    entry(|| registry::add_kernel(fat_binary, address, name.name()?))
}

#[unsafe(no_mangle)]
extern "C" fn __hipRegisterVar(fat_binary: Handle, address: usize, name: Text) {
    entry(|| registry::add_variable(fat_binary, address, name.name()?));
}

/// Host code reaches the variable through `pointer`.
#[unsafe(no_mangle)]
unsafe extern "C" fn __hipRegisterManagedVar(
    fat_binary: Handle,
    pointer: Out<usize>,
    initial_value: *const u8,
    name: Text,
    size: usize,
    alignment: u32,
) {
    entry(|| {
        Code::InvalidValue.unless(!initial_value.is_null() && alignment.is_power_of_two())?;
        // Without a device the host can still use the variable, and live to report the error.
        pointer.set(|| Ok(initial_value as usize))?;
        // SAFETY: Clang passes a global of this size, which lasts as long as the fat binary.
        let value = unsafe { std::slice::from_raw_parts(initial_value, size) };
        pointer.set(|| {
            registry::add_managed_variable(fat_binary, name.name()?, value, alignment as usize)
        })
    });
}
