//! The executable and the shared libraries that the process has loaded.

use libc::{PT_DYNAMIC, c_int, c_void, dl_phdr_info};
use std::slice::from_raw_parts;

// Tags of a dynamic section's entries.
const END: usize = 0;
const FINALIZERS: usize = 26;
const FINALIZERS_SIZE: usize = 28;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Library {
    base: usize,
    /// The address of its dynamic section, which holds pairs of a tag and a value.
    entries: usize,
}

/// The executable comes first, and the rest in the order in which they were loaded.
pub fn loaded() -> Vec<Library> {
    unsafe extern "C" fn add(library: *mut dl_phdr_info, _: usize, list: *mut c_void) -> c_int {
        // SAFETY: the loader describes a library, and passes on the list below.
        unsafe {
            let dl_phdr_info { dlpi_addr: base, dlpi_phdr, dlpi_phnum, .. } = *library;
            let segments = from_raw_parts(dlpi_phdr, dlpi_phnum.into());
            let dynamic = segments.iter().find(|segment| segment.p_type == PT_DYNAMIC);
            (*list.cast::<Vec<Library>>()).extend(dynamic.map(|dynamic| Library {
                base: base as usize,
                entries: base.wrapping_add(dynamic.p_vaddr) as usize,
            }));
        }
        0
    }
    let mut list: Vec<Library> = Vec::new();
    // SAFETY: the list outlives the call.
    unsafe { libc::dl_iterate_phdr(Some(add), (&raw mut list).cast()) };
    list
}

impl Library {
    pub fn is_position_independent(self) -> bool {
        self.base != 0
    }

    /// Runs its destructor functions. If it is position-independent, one of those runs its static
    /// destructors and `atexit` handlers.
    ///
    /// # Safety
    /// It must be loaded still, and the process must be about to end.
    pub unsafe fn finalize(self) {
        // SAFETY: the loader has checked the section, and would call these functions likewise.
        unsafe {
            let entries = (0..).map(|index| *(self.entries as *const [usize; 2]).add(index));
            let entries = entries.take_while(|&[tag, _]| tag != END);
            let value = |wanted| entries.clone().find(|&[tag, _]| tag == wanted).map(|it| it[1]);
            if let Some((offset, size)) = value(FINALIZERS).zip(value(FINALIZERS_SIZE)) {
                let first = self.base.wrapping_add(offset) as *const extern "C" fn();
                let functions = from_raw_parts(first, size / size_of::<usize>());
                functions.iter().rev().for_each(|function| function());
            }
        }
    }
}
