//! Finds the PoCL that the tree carries.
//!
//! PoCL has the paths of its own files compiled in, and a tree can be moved. So the tree's copy
//! looks for them under `/proc/self/fd/900`, and we open its folder under that number.

use std::ffi::{CStr, OsStr};
use std::fs::File;
use std::mem::MaybeUninit;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

/// `scripts/tooling/pocl.py` has the same number. It is under the usual limit of 1,024.
const DESCRIPTOR: libc::c_int = 900;

/// The path of the ICD loader that comes with it.
pub fn loader() -> Option<PathBuf> {
    let folder = File::open(this_library()?.parent()?.join("../libexec/hipspv/pocl")).ok()?;
    // The copy stays open across `exec`, for the linker that PoCL runs. If the number is taken,
    // that is by a parent process which did the same, or else the loader will not be found.
    // SAFETY: F_DUPFD takes a free number, so that what we close is ours.
    unsafe {
        let copy = libc::fcntl(folder.as_raw_fd(), libc::F_DUPFD, DESCRIPTOR);
        if copy > DESCRIPTOR {
            libc::close(copy);
        }
    }
    Some(format!("/proc/self/fd/{DESCRIPTOR}/lib/libOpenCL.so.1").into())
}

fn this_library() -> Option<PathBuf> {
    let mut place = MaybeUninit::uninit();
    // SAFETY: on success `dladdr` fills `place`, with a name that lasts while we are loaded.
    let name = unsafe {
        if libc::dladdr(this_library as *const libc::c_void, place.as_mut_ptr()) == 0 {
            return None;
        }
        CStr::from_ptr(place.assume_init().dli_fname)
    };
    Path::new(OsStr::from_bytes(name.to_bytes())).canonicalize().ok()
}
