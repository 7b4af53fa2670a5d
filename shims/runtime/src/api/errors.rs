//! Last and sticky errors, and their names.

use super::{LAST_ERROR, SUCCESS, Status};
use crate::core::runtime::runtime_if_open;
use crate::error::describe;
use std::ffi::c_char;

fn or_sticky(last: Status) -> Status {
    let sticky = runtime_if_open().and_then(|runtime| runtime.selected_device().usable().err());
    sticky.map_or(last, |error| error.code as Status)
}

#[unsafe(no_mangle)]
extern "C" fn hipGetLastError() -> Status {
    or_sticky(LAST_ERROR.replace(SUCCESS))
}

#[unsafe(no_mangle)]
extern "C" fn hipPeekAtLastError() -> Status {
    or_sticky(LAST_ERROR.get())
}

#[unsafe(no_mangle)]
extern "C" fn hipGetErrorName(error: Status) -> *const c_char {
    describe(error)[0].as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn hipGetErrorString(error: Status) -> *const c_char {
    describe(error)[1].as_ptr()
}
