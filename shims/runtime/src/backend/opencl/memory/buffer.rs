//! OpenCL's buffers.

use super::DRIVER_ALIGNMENT;
use crate::backend::opencl::{Context, Device};
use crate::error::{Code, Result};
use opencl_sys::*;
use std::io;
use std::ptr::null_mut;

const WITH_ADDRESS: [cl_mem_properties; 3] = [0x5000, CL_TRUE as _, 0];
/// How many buffers to try for one whose addresses the host does not use.
const ATTEMPTS: usize = 16;

owner!(
    /// It lasts until the last command that uses it is done.
    Buffer,
    cl_mem,
    clReleaseMemObject
);

impl Buffer {
    pub fn with_copy_of(context: &Context, bytes: &[u8]) -> Result<Self> {
        let flags = CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR;
        // SAFETY: the driver only reads `bytes`, and only during the call.
        unsafe { create!(clCreateBuffer(context.raw, flags, bytes.len(), bytes.as_ptr() as _)) }
            .map(Self)
    }

    /// Another name for `size` bytes of shared virtual memory, which kernels only read.
    ///
    /// # Safety
    /// They must stay allocated while a command uses the buffer.
    pub unsafe fn over(context: &Context, address: usize, size: usize) -> Result<Self> {
        let flags = CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR;
        // SAFETY: the caller's promise.
        unsafe { create!(clCreateBuffer(context.raw, flags, size, address as _)) }.map(Self)
    }

    fn with_address(context: &Context, size: usize) -> Result<(Self, usize)> {
        // SAFETY: the list ends with zero, and the macro passes the size of its own buffer.
        unsafe {
            let wishes = WITH_ADDRESS.as_ptr();
            let buffer = create!(clCreateBufferWithProperties(
                context.raw,
                wishes,
                CL_MEM_READ_WRITE,
                size,
                null_mut()
            ));
            let buffer = Self(buffer.map_err(|_| Code::OutOfMemory)?);
            let address = query!(usize, clGetMemObjectInfo(buffer.0, CL_MEM_DEVICE_ADDRESS_EXT))?;
            Ok((buffer, address))
        }
    }
}

/// A buffer that kernels reach by its address.
///
/// On a device with addresses of its own, the same ones are taken on the host. So no pointer of the
/// host's can pass for the device's, and memory for both has a mirror there.
pub struct Addressed {
    pub buffer: Buffer,
    pub base: usize,
    /// The first address in use.
    pub start: usize,
    reserved_bytes: usize,
}

impl Addressed {
    pub fn new(device: &Device, size: usize, for_host: bool) -> Result<Self> {
        // SAFETY: it only asks.
        let page = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize;
        let unit = if device.has_own_addresses { page } else { DRIVER_ALIGNMENT };
        let size = size
            .checked_next_multiple_of(unit)
            .filter(|&it| it <= isize::MAX as usize)
            .ok_or(Code::OutOfMemory)?;
        let mut unsuitable = Vec::new();
        while unsuitable.len() < ATTEMPTS {
            let (buffer, base) = Buffer::with_address(device.context, size + unit)?;
            let start = base.next_multiple_of(unit);
            let reserved_bytes = match device
                .has_own_addresses
                .then(|| reserve(start, size, for_host))
            {
                Some(Ok(())) => size,
                Some(Err(error)) if for_host || error.kind() == io::ErrorKind::AlreadyExists => {
                    unsuitable.push(buffer);
                    continue;
                }
                // The host can have no such address.
                _ => 0,
            };
            return Ok(Self { buffer, base, start, reserved_bytes });
        }
        Err(Code::OutOfMemory.because("the driver gives addresses that the host cannot set aside"))
    }
}

fn reserve(start: usize, size: usize, is_used: bool) -> io::Result<()> {
    let access = if is_used { libc::PROT_READ | libc::PROT_WRITE } else { libc::PROT_NONE };
    let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_FIXED_NOREPLACE;
    // SAFETY: it replaces nothing.
    match unsafe { libc::mmap(start as _, size, access, flags, -1, 0) } {
        libc::MAP_FAILED => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

impl Drop for Addressed {
    fn drop(&mut self) {
        if self.reserved_bytes != 0 {
            // SAFETY: the mapping is ours.
            unsafe { libc::munmap(self.start as _, self.reserved_bytes) };
        }
    }
}
