//! Loads a module's native code into the process.

use super::interface;
use super::kernel::Kernel;
use super::mapping::PAGE;
use crate::binary::{Interface, Signature, has_annotation};
use crate::check;
use crate::debugger::IS_ATTACHED;
use crate::error::{Code, Error, Result, report};
use hipspv_abi::check::{PLACES, decode_places};
use hipspv_abi::native::{
    ANNOTATIONS, DEBUGGER, FORMS_PREFIX, Forms, IMPORT_PREFIX, LINES, STEPPING, decode_annotations,
};
use hipspv_cache::{Cache, Shelf};
use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::FromRawFd;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

/// Without it, kernels take their maths from the C library, a lane at a time.
static SLEEF: LazyLock<Option<Library>> = LazyLock::new(|| {
    // SAFETY: it is the tree's own copy.
    unsafe { Library::new(crate::tree::path_of("libexec/hipspv/sleef/libsleef.so")?) }.ok()
});

pub struct Program {
    library: Arc<Library>,
    interface: Interface,
    checks: Option<Arc<check::launch::Module>>,
}

fn refusal(cause: impl std::fmt::Display) -> Error {
    Code::InvalidImage.because(format_args!("cannot load its native code: {cause}"))
}

pub fn address_in(library: &Library, symbol: &str) -> Result<usize> {
    // SAFETY: only the address is taken.
    let found = unsafe { library.get::<*const u8>(symbol) };
    Ok(found.map_err(|_| refusal(format_args!("it lacks {symbol}")))?.into_raw() as usize)
}

impl Program {
    pub fn load(code: &[u8]) -> Result<Self> {
        let has_lines = has_annotation(code, LINES);
        let from_file = has_lines.then(|| open_from_file(code)).flatten();
        let library = from_file.map_or_else(|| open(code), Ok).map_err(refusal)?;
        let count = address_in(&library, ANNOTATIONS)? as *const u32;
        // SAFETY: the ABI puts so many words after the count.
        let words = unsafe { std::slice::from_raw_parts(count.add(1), *count as usize) };
        let annotations = decode_annotations(words).map_err(refusal)?;
        for symbol in annotations.keys() {
            let import = symbol.strip_prefix(IMPORT_PREFIX).and_then(|name| match name {
                DEBUGGER => IS_ATTACHED.then_some(1),
                _ => address_in(SLEEF.as_ref()?, name).ok(),
            });
            if let Some(function) = import {
                // SAFETY: the ABI has a pointer under this name, and no kernel of the module runs yet.
                unsafe { *(address_in(&library, symbol)? as *mut usize) = function };
            }
        }
        let places = annotations.get(PLACES).map(|it| decode_places(it).map_err(refusal));
        let checks = places.transpose()?.map(|places| {
            let start = start_of_image(count as usize);
            Arc::new(check::launch::Module::new(places, start..start + code.len() + 2 * PAGE))
        });
        if checks.is_some() && !check::is_on() {
            report(
                "a module was built with --sanitize and the program was not, so nothing is checked",
            );
        }
        let interface = Interface::of_native_code(annotations)?;
        Ok(Self { library: Arc::new(library), interface, checks })
    }
}

fn start_of_image(address: usize) -> usize {
    // SAFETY: all zeros is a valid record, which the call fills.
    unsafe {
        let mut found: libc::Dl_info = std::mem::zeroed();
        libc::dladdr(address as _, &mut found);
        found.dli_fbase as usize
    }
}

/// Profilers read the code's lines after the program has ended.
fn open_from_file(code: &[u8]) -> Option<Library> {
    const KEPT: Shelf = Shelf {
        folder: "native",
        suffix: ".so",
        max_bytes: 1 << 30,
        max_files: 256,
        grace: Duration::from_secs(3600),
    };
    let path = Cache::of_user(KEPT)?.file_with(code).ok()?;
    // SAFETY: the file holds the program's own code, which has no constructors.
    unsafe { Library::open(Some(path), RTLD_NOW | RTLD_LOCAL) }.ok()
}

fn open(code: &[u8]) -> io::Result<Library> {
    // SAFETY: the name is terminated.
    let descriptor = unsafe { libc::memfd_create(c"hipspv kernels".as_ptr(), libc::MFD_CLOEXEC) };
    if descriptor < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the descriptor is new, and ours.
    let mut file = unsafe { File::from_raw_fd(descriptor) };
    file.write_all(code)?;
    // The loader knows a library by its path, and descriptors recur. So each gets its own spelling.
    static COUNT: AtomicU64 = AtomicU64::new(1);
    let number = COUNT.fetch_add(1, Ordering::Relaxed);
    let detour: String =
        (0..=number.ilog2()).map(|bit| if number >> bit & 1 == 1 { "./" } else { "/" }).collect();
    // Not `self`, which a debugger would take for its own process.
    let process = std::fs::canonicalize("/proc/self")?;
    let path = format!("{}/fd/{detour}{descriptor}", process.display());
    // SAFETY: this is the program's own code, and it has no constructors.
    let library = unsafe { Library::open(Some(path), RTLD_NOW | RTLD_LOCAL) };
    library.map_err(|error| {
        io::Error::other(std::error::Error::source(&error).unwrap_or(&error).to_string())
    })
}

impl interface::Program for Program {
    fn interface(&self) -> &Interface {
        &self.interface
    }

    fn kernel(&self, name: &str, signature: &Signature) -> Result<Arc<dyn interface::Kernel>> {
        let forms =
            self.interface.annotation(&format!("{FORMS_PREFIX}{name}")).ok_or(Code::NotFound)?;
        let forms = Forms::decode(forms).map_err(refusal)?;
        let mut kernel = Kernel::new(self.library.clone(), name, signature, forms)?;
        kernel.checks = self.checks.clone();
        kernel.is_debugged = self.interface.annotation(STEPPING).is_some() && *IS_ATTACHED;
        Ok(Arc::new(kernel))
    }
}
