//! Programs built from SPIR-V, or from what the driver made of it earlier.

use super::kernel::{self, Kernel};
use super::memory::Kind;
use super::{Device, interface, quirks, text};
use crate::backend::spirv::{Abilities, Built, Compiler, refusal};
use crate::binary::Signature;
use crate::error::{Code, Result};
use hipspv_cache::{Cache, Key, Shelf};
use hipspv_target::Feature;
use opencl_sys::*;
use std::ffi::CString;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::ptr::null_mut;
use std::sync::Arc;
use std::time::Duration;

/// The folder's number changes with the format.
const PROGRAMS: Shelf = Shelf {
    folder: "programs-1",
    suffix: "",
    max_bytes: 256 << 20,
    max_files: 4096,
    grace: Duration::ZERO,
};

owner!(Handle, cl_program, clReleaseProgram);

struct Program {
    handle: Handle,
    device: &'static Device,
}

impl Compiler for Device {
    fn abilities(&self) -> &Abilities {
        &self.abilities
    }

    fn build(&'static self, spirv: Vec<u32>) -> Result<Arc<dyn Built>> {
        let spirv = quirks::adapt(spirv, &self.abilities.faults)?;
        let spirv: Vec<u8> = spirv.iter().flat_map(|word| word.to_ne_bytes()).collect();
        Ok(Arc::new(Program { handle: Handle::load_or_build(self, &spirv)?, device: self }))
    }
}

impl Built for Program {
    fn kernel(
        self: Arc<Self>,
        symbol: &str,
        name: &str,
        signature: &Signature,
    ) -> Result<(Arc<dyn interface::Kernel>, u64)> {
        let (device, symbol) = (
            self.device,
            CString::new(quirks::adapted_name(symbol, &self.device.abilities.faults))
                .map_err(|_| Code::NotFound)?,
        );
        // SAFETY: the program is valid and the name is terminated.
        let handle = unsafe { create!(clCreateKernel(self.handle.0, symbol.as_ptr())) }
            .map(kernel::Handle)
            .map_err(|error| refusal(error, &self.handle.log(device)))?;
        let tells = device.capabilities.is_gpu && device.own_memory == Kind::Usm;
        let spilled =
            tells.then(|| handle.info(device, CL_KERNEL_SPILL_MEM_SIZE_INTEL).ok()).flatten();
        Ok((Arc::new(Kernel::new(handle, self, device, name, signature)?), spilled.unwrap_or(0)))
    }
}

impl Handle {
    fn load_or_build(device: &Device, spirv: &[u8]) -> Result<Self> {
        let cache =
            Cache::of_user(PROGRAMS).filter(|_| device.abilities.faults.has(Feature::IntelNoCache));
        let Some((cache, compiler)) = cache.and_then(|it| Some((it, compiler_identity(device)?)))
        else {
            return Self::build(device, spirv);
        };
        let key = Key::new(&[compiler.as_bytes(), spirv]);
        if let Some(Ok(program)) = cache.load(key).map(|binary| Self::from_binary(device, &binary))
        {
            return Ok(program);
        }
        let program = Self::build(device, spirv)?;
        if let Ok(binary) = program.binary() {
            let _ = cache.store(key, &binary);
        }
        Ok(program)
    }

    fn build(device: &Device, spirv: &[u8]) -> Result<Self> {
        let (bytes, size) = (spirv.as_ptr().cast(), spirv.len());
        // SAFETY: `bytes` is valid for `size` bytes.
        let program = unsafe { create!(clCreateProgramWithIL(device.context.raw, bytes, size)) };
        Self(program.map_err(|error| refusal(error, ""))?).built(device)
    }

    /// `binary` is what [`Self::binary`] gave for a device of the same [`compiler_identity`].
    fn from_binary(device: &Device, binary: &[u8]) -> Result<Self> {
        // SAFETY: each list holds one element, and the device belongs to the context.
        let program = unsafe {
            create!(clCreateProgramWithBinary(
                device.context.raw,
                1,
                &device.raw,
                &binary.len(),
                &mut binary.as_ptr(),
                null_mut()
            ))
        };
        Self(program?).built(device)
    }

    fn built(self, device: &Device) -> Result<Self> {
        let options = device.build_options.as_ptr();
        // SAFETY: the list holds one device, which belongs to the context.
        unsafe { checked!(clBuildProgram(self.0, 1, &device.raw, options, None, null_mut())) }
            .map_err(|error| refusal(error, &self.log(device)))?;
        Ok(self)
    }

    /// The code for the one device that it was built for.
    fn binary(&self) -> Result<Vec<u8>> {
        // SAFETY: the program is valid, and the macro passes the size of its own buffer.
        let sizes = unsafe { query!([usize], clGetProgramInfo(self.0, CL_PROGRAM_BINARY_SIZES)) }?;
        let mut binaries: Vec<_> = sizes.into_iter().map(|size| vec![0u8; size]).collect();
        let mut places: Vec<_> = binaries.iter_mut().map(Vec::as_mut_ptr).collect();
        let (size, list) = (size_of_val(&places[..]), places.as_mut_ptr().cast());
        // SAFETY: the list holds, for each device, as much room as the driver asked for.
        unsafe { checked!(clGetProgramInfo(self.0, CL_PROGRAM_BINARIES, size, list, null_mut())) }?;
        binaries.into_iter().find(|binary| !binary.is_empty()).ok_or(Code::NotFound.into())
    }

    fn log(&self, device: &Device) -> String {
        // SAFETY: program and device are valid, and the macro passes the size of its own buffer.
        let log = unsafe {
            query!([u8], clGetProgramBuildInfo(self.0, device.raw, CL_PROGRAM_BUILD_LOG))
        };
        text(&log.unwrap_or_default())
    }
}

/// All that decides what the driver makes of a module.
fn compiler_identity(device: &Device) -> Option<String> {
    // SAFETY: the device is valid, and the macro passes the size of its own buffer.
    let info = |name| Some(text(&unsafe { query!([u8], clGetDeviceInfo(device.raw, name)) }.ok()?));
    let vendor = info(CL_DEVICE_VENDOR)?;
    let versions = [info(CL_DEVICE_VERSION)?, info(CL_DRIVER_VERSION)?];
    // Virtual machines give different processors one name, and may share a home folder.
    let mut processor =
        BufReader::new(File::open("/proc/cpuinfo").ok()?).lines().map_while(|line| line.ok());
    let features = processor.find(|line| line.starts_with("flags"))?;
    let mut settings: Vec<_> = std::env::vars_os()
        .filter(|(name, _)| name.as_encoded_bytes().starts_with(b"CL_CONFIG_"))
        .collect();
    settings.sort();
    Some(format!(
        "{:?}",
        (vendor, &device.capabilities.name, versions, features, settings, &device.build_options)
    ))
}
