//! Writes records through the C library's streams, which keeps their place among the host's output.

use super::records::{Part, Record};
use hipspv_abi::printf::buffer::Destination;
use hipspv_abi::printf::format::{Class, Length};
use libc::{FILE, c_int, fprintf};
use std::io::Write;

unsafe extern "C" {
    static stdout: *mut FILE;
    static stderr: *mut FILE;
    fn flockfile(file: *mut FILE);
    fn funlockfile(file: *mut FILE);
}

pub fn flush() {
    // SAFETY: the C library keeps `stdout` valid.
    unsafe { libc::fflush(stdout) };
}

/// `scratch` saves an allocation for each record.
pub fn print(record: &Record, scratch: &mut Vec<u8>) {
    // SAFETY: the C library keeps both streams valid.
    unsafe {
        let file = if record.destination == Destination::Error {
            flush();
            stderr
        } else {
            stdout
        };
        flockfile(file);

        record.parts().for_each(|part| print_part(file, part, scratch));
        funlockfile(file);
    }
}

/// # Safety
/// `file` is open.
unsafe fn print_part(file: *mut FILE, part: Part, format: &mut Vec<u8>) {
    format.clear();
    if let Part::Number(conversion, _) | Part::String(conversion, _) = part {
        let _ = write!(format, "{conversion}\0");
    }
    let format = format.as_ptr().cast();
    // SAFETY: `format` is our own spelling of one conversion, which has no `*` and is not `%n`, and
    // the argument has the type that it asks for.
    unsafe {
        match part {
            Part::Text(text) => libc::fwrite(text.as_ptr().cast(), 1, text.len(), file) as c_int,
            Part::String(_, None) => fprintf(file, format, std::ptr::null::<u8>()),
            Part::String(_, Some(text)) => fprintf(file, format, [text, b"\0"].concat().as_ptr()),
            Part::Number(conversion, bits) => match (conversion.class(), conversion.length) {
                (Class::Float, _) => fprintf(file, format, f64::from_bits(bits)),
                (Class::Pointer, _) => fprintf(file, format, bits as *const u8),
                (Class::Signed | Class::Unsigned, Length::Long) => fprintf(file, format, bits),
                _ => fprintf(file, format, bits as c_int),
            },
        }
    };
}
