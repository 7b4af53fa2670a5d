//! The functions of `hiprtc.h` and `nvrtc.h`, which need no device.

use super::{Out, Text};
use crate::core::handles::{Handle, Handles};
use crate::core::rtc::{Failure, File, Language, Program, Result};
use crate::sync::lock;
use hipspv_abi::text_image;
use hipspv_c_types::*;
use std::ffi::{c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;

static PROGRAMS: Handles<Mutex<Program>> = Handles::new();

/// Runs the body of an exported function, and gives a `hiprtcResult`.
fn entry(body: impl FnOnce() -> Result) -> c_int {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or(Err(Failure::Internal));
    outcome.map_or_else(|failure| failure as c_int, |()| 0)
}

fn with_program(handle: Handle, body: impl FnOnce(&mut Program) -> Result) -> c_int {
    entry(|| body(&mut lock(&*PROGRAMS.get(handle).or(Err(Failure::InvalidProgram))?)))
}

fn bytes(text: &Text) -> Result<&[u8]> {
    text.bytes().or(Err(Failure::InvalidInput))
}

fn give<T>(place: Out<T>, value: T) -> Result {
    place.set(|| Ok(value)).or(Err(Failure::InvalidInput))
}

/// # Safety
/// `list` must be null or hold `count` strings.
unsafe fn strings<'a>(list: *const Text, count: c_int) -> Result<Vec<&'a [u8]>> {
    let count = usize::try_from(count).ok().filter(|&count| count == 0 || !list.is_null());
    // SAFETY: the caller's promise.
    (0..count.ok_or(Failure::InvalidInput)?).map(|at| bytes(unsafe { &*list.add(at) })).collect()
}

/// # Safety
/// `buffer` must be null or have room for `contents`.
unsafe fn fill(buffer: *mut u8, contents: &[u8]) -> Result {
    if buffer.is_null() {
        return if contents.is_empty() { Ok(()) } else { Err(Failure::InvalidInput) };
    }
    // SAFETY: the caller's promise.
    unsafe { buffer.copy_from_nonoverlapping(contents.as_ptr(), contents.len()) };
    Ok(())
}

macro_rules! name_of {
    ($prefix:literal, $result:expr) => {
        name_of!($prefix, $result, SUCCESS ERROR_OUT_OF_MEMORY ERROR_PROGRAM_CREATION_FAILURE
            ERROR_INVALID_INPUT ERROR_INVALID_PROGRAM ERROR_INVALID_OPTION ERROR_COMPILATION
            ERROR_BUILTIN_OPERATION_FAILURE ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION
            ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION ERROR_NAME_EXPRESSION_NOT_VALID
            ERROR_INTERNAL_ERROR)
    };
    ($prefix:literal, $result:expr, $($name:ident)*) => {
        [$(concat!($prefix, "_", stringify!($name), "\0")),*].get($result as usize).copied()
    };
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcGetErrorString(result: hiprtcResult) -> *const c_char {
    let linking = (result == HIPRTC_ERROR_LINKING).then_some("HIPRTC_ERROR_LINKING\0");
    name_of!("HIPRTC", result).or(linking).unwrap_or("Invalid HIPRTC error code\0").as_ptr().cast()
}

#[unsafe(no_mangle)]
extern "C" fn nvrtcGetErrorString(result: hiprtcResult) -> *const c_char {
    name_of!("NVRTC", result).unwrap_or("NVRTC_ERROR unknown\0").as_ptr().cast()
}

#[unsafe(no_mangle)]
extern "C" fn nvrtcVersion(major: Out<c_int>, minor: Out<c_int>) -> c_int {
    entry(|| {
        give(major, __HIPSPV_CUDA_MAJOR as c_int).and(give(minor, __HIPSPV_CUDA_MINOR as c_int))
    })
}

/// The version of the interface, which HIP has kept at 9.0.
#[unsafe(no_mangle)]
extern "C" fn hiprtcVersion(major: Out<c_int>, minor: Out<c_int>) -> c_int {
    entry(|| give(major, 9).and(give(minor, 0)))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hiprtcCreateProgram(
    handle: Out<Handle>,
    source: Text,
    name: Text,
    header_count: c_int,
    texts: *const Text,
    names: *const Text,
) -> c_int {
    // SAFETY: the API's contract.
    unsafe { create(Language::Hip, handle, source, name, header_count, texts, names) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn nvrtcCreateProgram(
    handle: Out<Handle>,
    source: Text,
    name: Text,
    header_count: c_int,
    texts: *const Text,
    names: *const Text,
) -> c_int {
    // SAFETY: the API's contract.
    unsafe { create(Language::Cuda, handle, source, name, header_count, texts, names) }
}

/// # Safety
/// The lists must be as for [`strings`].
unsafe fn create(
    language: Language,
    handle: Out<Handle>,
    source: Text,
    name: Text,
    header_count: c_int,
    texts: *const Text,
    names: *const Text,
) -> c_int {
    entry(|| {
        if handle.is_null() {
            return Err(Failure::InvalidProgram);
        }
        let file = |(name, text): (&[u8], &[u8])| File { name: name.into(), text: text.into() };
        let name = bytes(&name).ok().filter(|name| !name.is_empty());
        let source = file((name.unwrap_or(b"default_program"), bytes(&source)?));
        // SAFETY: the API's contract.
        let (names, texts) =
            unsafe { (strings(names, header_count)?, strings(texts, header_count)?) };
        let program =
            Program::new(language, source, names.into_iter().zip(texts).map(file).collect())?;
        give(handle, PROGRAMS.add(Mutex::new(program)))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcDestroyProgram(handle: Option<&mut Handle>) -> c_int {
    entry(|| {
        let handle = std::mem::take(handle.ok_or(Failure::InvalidInput)?);
        PROGRAMS.remove(handle).map(drop).or(Err(Failure::InvalidProgram))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcAddNameExpression(handle: Handle, expression: Text) -> c_int {
    with_program(handle, |program| program.add_name_expression(bytes(&expression)?))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hiprtcCompileProgram(
    handle: Handle,
    count: c_int,
    options: *const Text,
) -> c_int {
    // SAFETY: the API's contract.
    with_program(handle, |program| program.compile(&unsafe { strings(options, count) }?))
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcGetLoweredName(
    handle: Handle,
    expression: Text,
    name: Out<*const c_char>,
) -> c_int {
    with_program(handle, |program| give(name, program.lowered_name(bytes(&expression)?)?.as_ptr()))
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcGetProgramLogSize(handle: Handle, size: Out<usize>) -> c_int {
    with_program(handle, |program| give(size, program.log().len()))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hiprtcGetProgramLog(handle: Handle, log: *mut u8) -> c_int {
    // SAFETY: the API's contract.
    with_program(handle, |program| unsafe { fill(log, program.log()) })
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcGetCodeSize(handle: Handle, size: Out<usize>) -> c_int {
    with_program(handle, |program| give(size, program.code()?.len()))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hiprtcGetCode(handle: Handle, code: *mut u8) -> c_int {
    // SAFETY: the API's contract.
    with_program(handle, |program| unsafe { fill(code, program.code()?) })
}

fn as_text(program: &Program) -> Result<String> {
    Ok(text_image::encode(program.code()?) + "\0")
}

#[unsafe(no_mangle)]
extern "C" fn nvrtcGetPTXSize(handle: Handle, size: Out<usize>) -> c_int {
    with_program(handle, |program| give(size, as_text(program)?.len()))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn nvrtcGetPTX(handle: Handle, text: *mut u8) -> c_int {
    // SAFETY: the API's contract.
    with_program(handle, |program| unsafe { fill(text, as_text(program)?.as_bytes()) })
}
