//! Device code comes as a pointer without a length. The process's memory map bounds it, so that a
//! damaged offset is an error instead of a crash.

use crate::binary::Binary;
use crate::error::{Code, Result};

/// # Safety
/// The image at `address` must not change or go away during the call.
pub unsafe fn parse_image_at(address: usize) -> Result<Binary> {
    let map = std::fs::read("/proc/self/maps").map_err(|error| {
        Code::Unknown.because(format_args!("cannot read /proc/self/maps: {error}"))
    })?;
    let size = readable_bytes(&String::from_utf8_lossy(&map), address);
    if size == 0 {
        return Err(Code::InvalidImage.because("the device code is at an invalid address"));
    }
    // SAFETY: the bytes are mapped and readable, and the parser stays within a sound image.
    Binary::parse_prefix(unsafe { std::slice::from_raw_parts(address as *const u8, size) })
}

/// How many bytes can be read from `address` on. Each line starts with `start-end permissions`.
fn readable_bytes(map: &str, address: usize) -> usize {
    let readable = map.lines().filter_map(|line| {
        let (start, end) = line.split_once(" r")?.0.split_once('-')?;
        Some(usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?)
    });
    readable.fold(address, |end, range| if range.contains(&end) { range.end } else { end })
        - address
}

#[cfg(test)]
mod tests {
    #[test]
    fn adjacent_readable_mappings_are_joined() {
        let map = "1000-2000 r--p 0 0:0 0 /a rb\n2000-3000 rw-p 0\n3000-4000 ---p 0 /c rd\n4000-5000 r--p";
        let sizes =
            [0xFFF, 0x1800, 0x3000, 0x4FFF].map(|address| super::readable_bytes(map, address));
        assert_eq!(sizes, [0, 0x1800, 0, 1]);
    }
}
