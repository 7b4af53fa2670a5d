//! Finds the PoCL that the tree carries.
//!
//! PoCL has the paths of its own files compiled in, and a tree can be moved. So the tree's copy
//! looks for them under `/proc/self/fd/900`, and we open its folder under that number.

use std::fs::File;
use std::os::fd::AsRawFd;
use std::path::PathBuf;

/// `scripts/tooling/pocl.py` has the same number. It is under the usual limit of 1,024.
const DESCRIPTOR: libc::c_int = 900;

/// The path of the ICD loader that comes with it.
pub fn loader() -> Option<PathBuf> {
    let folder = File::open(crate::tree::path_of("libexec/hipspv/pocl")?).ok()?;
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
