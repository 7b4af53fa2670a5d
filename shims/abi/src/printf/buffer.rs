//! The printf buffer, version 1. All numbers are little-endian.
//!
//! The buffer starts with three `u64`s: the bytes reserved, the records dropped, and the capacity.
//! The records follow, in zeroed memory. A thread reserves its record with an atomic addition. If
//! that ends past the capacity it counts a drop, and if it starts before, writes the size [`FULL`].
//!
//! | Offset | A record holds |
//! |---|---|
//! | 0 | `u32` size, a multiple of eight; written first |
//! | 4 | `u32` format; written last, so [`UNFINISHED`] until then |
//! | 8 | `u32` number of slots |
//! | 12 | `u32` [`Destination`] |
//! | 16 | A `u64` slot for each argument, then the bytes of the strings |
//!
//! A slot holds an integer, an address, or the bits of a `double`. For a string it holds the offset
//! in the record, with the length in the upper half; for a null string, zero.

pub const VERSION: u32 = 1;
/// Followed by 0, 1, …: the variables whose words, joined, are a module's [`encode_formats`].
pub const FORMATS_PREFIX: &str = "__hipspv_printf_";

pub const RESERVED_OFFSET: u32 = 0;
pub const DROPPED_OFFSET: u32 = 8;
pub const CAPACITY_OFFSET: u32 = 16;
pub const RECORDS_OFFSET: u32 = 24;
/// Keeps every size and offset within a `u32`.
pub const MAX_CAPACITY: u32 = 1 << 31;

pub const FORMAT_OFFSET: u32 = 4;
pub const SLOT_COUNT_OFFSET: u32 = 8;
pub const DESTINATION_OFFSET: u32 = 12;
pub const SLOTS_OFFSET: u32 = 16;
pub const SLOT_SIZE: u32 = 8;

/// In place of a size: no record follows.
pub const FULL: u32 = u32::MAX;
pub const UNFINISHED: u32 = 0;
/// In place of a format's ID: the format is the string in the first slot.
pub const FORMAT_IN_RECORD: u32 = 1;
/// The lowest ID. A format's is its index in its module, plus the ID that the runtime passes.
pub const FIRST_FORMAT: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Destination {
    Output = 1,
    Error = 2,
}

/// [`VERSION`], then for each format its length and its bytes, padded to a whole word.
pub fn encode_formats<'a>(formats: impl IntoIterator<Item = &'a [u8]>) -> Vec<u32> {
    let mut words = vec![VERSION];
    for format in formats {
        words.push(format.len() as u32);
        let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte));
        words.extend(format.chunks(4).map(word));
    }
    words
}

pub fn decode_formats(words: &[u32]) -> Result<Vec<Vec<u8>>, &'static str> {
    let Some((&VERSION, mut rest)) = words.split_first() else {
        return Err("its printf records have a version that this runtime does not know");
    };
    let mut formats = Vec::new();
    while let Some((&length, after)) = rest.split_first() {
        let text;
        (text, rest) = after
            .split_at_checked(length.div_ceil(4) as usize)
            .ok_or("its printf formats are cut short")?;
        formats
            .push(text.iter().flat_map(|word| word.to_le_bytes()).take(length as usize).collect());
    }
    Ok(formats)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_stays_readable() {
        let words = [1, 5, 0x2520_6425, 0x73, 0];
        assert_eq!(encode_formats([b"%d %s".as_slice(), b""]), words);
        assert_eq!(decode_formats(&words), Ok(vec![b"%d %s".to_vec(), Vec::new()]));
    }

    #[test]
    fn other_versions_and_short_tables_are_refused() {
        for words in [&[][..], &[2], &[1, 5, 0], &[1, u32::MAX]] {
            assert!(decode_formats(words).is_err());
        }
    }
}
