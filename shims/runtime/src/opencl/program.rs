//! Programs built from SPIR-V, or from what the driver made of it earlier.

use super::{Context, Device, Kernel, text};
use crate::error::{Code, Result};
use opencl_sys::*;
use std::ffi::CString;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::ptr::null_mut;

owner!(Program, cl_program, clReleaseProgram);

impl Program {
    pub fn build(context: &Context, device: &Device, spirv: &[u8]) -> Result<Self> {
        let (bytes, size) = (spirv.as_ptr().cast(), spirv.len());
        // SAFETY: `bytes` is valid for `size` bytes.
        let program = unsafe { create!(clCreateProgramWithIL(context.raw, bytes, size)) };
        Self(program.map_err(|error| refusal(error, ""))?).built(device)
    }

    /// `binary` is what [`Self::binary`] gave for a device of the same [`compiler_identity`].
    pub fn from_binary(context: &Context, device: &Device, binary: &[u8]) -> Result<Self> {
        // SAFETY: each list holds one element, and the device belongs to the context.
        let program = unsafe {
            create!(clCreateProgramWithBinary(
                context.raw,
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
    pub fn binary(&self) -> Result<Vec<u8>> {
        // SAFETY: the program is valid, and the macro passes the size of its own buffer.
        let sizes = unsafe { query!([usize], clGetProgramInfo(self.0, CL_PROGRAM_BINARY_SIZES)) }?;
        let mut binaries: Vec<_> = sizes.into_iter().map(|size| vec![0u8; size]).collect();
        let mut places: Vec<_> = binaries.iter_mut().map(Vec::as_mut_ptr).collect();
        let (size, list) = (size_of_val(&places[..]), places.as_mut_ptr().cast());
        // SAFETY: the list holds, for each device, as much room as the driver asked for.
        unsafe { checked!(clGetProgramInfo(self.0, CL_PROGRAM_BINARIES, size, list, null_mut())) }?;
        binaries.into_iter().find(|binary| !binary.is_empty()).ok_or(Code::NotFound.into())
    }

    pub fn kernel(&self, device: &Device, name: &str) -> Result<Kernel> {
        let terminated = CString::new(name).map_err(|_| Code::NotFound)?;
        // SAFETY: the program is valid and the name is terminated.
        unsafe { create!(clCreateKernel(self.0, terminated.as_ptr())) }
            .map(|raw| Kernel::new(raw, name))
            .map_err(|error| refusal(error, &self.log(device)))
    }

    fn log(&self, device: &Device) -> String {
        // SAFETY: program and device are valid, and the macro passes the size of its own buffer.
        let log = unsafe {
            query!([u8], clGetProgramBuildInfo(self.0, device.raw, CL_PROGRAM_BUILD_LOG))
        };
        text(&log.unwrap_or_default())
    }
}

fn refusal(error: crate::error::Error, log: &str) -> crate::error::Error {
    let cause = error.explanation.unwrap_or_default();
    let log = if log.is_empty() { String::new() } else { format!(". Its log:\n{log}") };
    Code::InvalidImage.because(format_args!("the driver refused the module ({cause}){log}"))
}

/// All that decides what the driver makes of a module, if its programs are worth keeping: that is,
/// for Intel's CPU driver, which has no cache of its own.
pub fn compiler_identity(device: &Device) -> Option<String> {
    if device.is_pocl || !device.is_cpu {
        return None;
    }
    // SAFETY: the device is valid, and the macro passes the size of its own buffer.
    let info = |name| Some(text(&unsafe { query!([u8], clGetDeviceInfo(device.raw, name)) }.ok()?));
    let vendor = info(CL_DEVICE_VENDOR).filter(|vendor| vendor.starts_with("Intel"))?;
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
        (vendor, &device.name, versions, features, settings, &device.build_options)
    ))
}
