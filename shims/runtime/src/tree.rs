//! Finds the rest of the tree that holds this library.

use std::ffi::{CStr, OsStr};
use std::mem::MaybeUninit;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

pub fn path_of(part: &str) -> Option<PathBuf> {
    Some(this_library()?.ancestors().nth(2)?.join(part))
}

pub fn this_library() -> Option<PathBuf> {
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
