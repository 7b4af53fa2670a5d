//! Finds and reads the records in a copy of the buffer, with no trust in the bytes.

#![forbid(unsafe_code)]

use hipspv_abi::printf::buffer::*;
use hipspv_abi::printf::format::{self, Class, Conversion, Count, Piece};
use std::ops::Range;

#[derive(Debug, PartialEq, Eq)]
pub struct Damaged;

fn word(bytes: &[u8], offset: usize) -> Option<u32> {
    bytes.get(offset..)?.first_chunk().copied().map(u32::from_le_bytes)
}

/// How far a buffer has been printed. Offsets count from its first record.
#[derive(Default)]
pub struct Unread {
    /// Records before `next` that were still being written.
    gaps: Vec<Range<usize>>,
    next: usize,
}

impl Unread {
    pub fn start(&self) -> usize {
        self.gaps.first().map_or(self.next, |gap| gap.start)
    }

    pub fn has_no_gaps(&self) -> bool {
        self.gaps.is_empty()
    }

    /// Adds the place in `bytes` of each record that has been finished since the last call. `bytes`
    /// runs from `start` to the end of what is reserved. False if a size is missing or impossible.
    pub fn take_finished(
        &mut self,
        bytes: &[u8],
        start: usize,
        finished: &mut Vec<Range<usize>>,
    ) -> bool {
        let end = start + bytes.len();
        let is_through = loop {
            let size = word(bytes, self.next - start).unwrap_or(0);
            if size == FULL {
                self.next = end;
            }
            let after = self.next + size as usize;
            if self.next == end || size < SLOTS_OFFSET || after > end {
                break self.next == end;
            }
            self.gaps.push(self.next..after);
            self.next = after;
        };
        let is_finished = |record: &mut Range<usize>| {
            record.end <= end
                && word(bytes, record.start - start + FORMAT_OFFSET as usize) != Some(UNFINISHED)
        };
        finished.extend(
            self.gaps.extract_if(.., is_finished).map(|at| at.start - start..at.end - start),
        );
        is_through
    }
}

pub struct Record<'a> {
    pub destination: Destination,
    bytes: &'a [u8],
    format: &'a [u8],
    slots: &'a [[u8; SLOT_SIZE as usize]],
}

/// A piece of output. Conversions have no `*`.
pub enum Part<'a> {
    Text(&'a [u8]),
    Number(Conversion, u64),
    String(Conversion, Option<&'a [u8]>),
}

impl<'a> Record<'a> {
    /// `formats` is by ID, from [`FIRST_FORMAT`].
    pub fn parse(bytes: &'a [u8], formats: &'a [Vec<u8>]) -> Result<Self, Damaged> {
        let field = |offset: u32| word(bytes, offset as usize).ok_or(Damaged);
        let is_error = field(DESTINATION_OFFSET)? == Destination::Error as u32;
        let destination = if is_error { Destination::Error } else { Destination::Output };
        let slots = bytes[SLOTS_OFFSET as usize..].as_chunks().0;
        let slots = slots.get(..field(SLOT_COUNT_OFFSET)? as usize).ok_or(Damaged)?;
        let mut record = Self { destination, bytes, format: b"", slots };
        let format = match field(FORMAT_OFFSET)? {
            FORMAT_IN_RECORD => {
                let first;
                (first, record.slots) = slots.split_first().ok_or(Damaged)?;
                record.string(u64::from_le_bytes(*first))
            }
            id => formats.get(id.wrapping_sub(FIRST_FORMAT) as usize).map(Vec::as_slice),
        };
        Ok(Self { format: format.ok_or(Damaged)?, ..record })
    }

    /// `None` for null, and for a number that the program passed in place of a string.
    fn string(&self, slot: u64) -> Option<&'a [u8]> {
        let (offset, length) = (slot as u32 as usize, (slot >> 32) as usize);
        self.bytes.get(offset..offset + length).filter(|_| offset >= SLOTS_OFFSET as usize)
    }

    /// A directive that is malformed, or that lacks an argument, is printed as it stands.
    pub fn parts(&self) -> impl Iterator<Item = Part<'a>> {
        let mut rest = self.slots;
        format::pieces(self.format).map(move |piece| {
            let directive = match piece {
                Piece::Text(text) => return Part::Text(text),
                Piece::Directive(directive) => directive,
            };
            let taken;
            (taken, rest) = rest.split_at(directive.arguments.min(rest.len()));
            let conversion = directive.conversion.filter(Conversion::is_in_cuda);
            let part = conversion.and_then(|conversion| self.convert(conversion, taken));
            part.unwrap_or(Part::Text(directive.source))
        })
    }

    fn convert(&self, mut conversion: Conversion, slots: &[[u8; 8]]) -> Option<Part<'a>> {
        let mut values = slots.iter().copied().map(u64::from_le_bytes);
        if conversion.width == Count::Star {
            conversion.set_width(values.next()? as i32);
        }
        if conversion.precision == Count::Star {
            conversion.set_precision(values.next()? as i32);
        }
        let value = values.next()?;
        Some(match conversion.class() {
            Class::Nothing => Part::Text(b""),
            Class::String => Part::String(conversion, self.string(value)),
            _ => Part::Number(conversion, value),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record(format: u32, slots: &[u64], strings: &[u8]) -> Vec<u8> {
        let size = (16 + 8 * slots.len() + strings.len()).next_multiple_of(8);
        let header = [size as u32, format, slots.len() as u32, 1];
        let mut bytes: Vec<u8> = header.iter().flat_map(|word| word.to_le_bytes()).collect();
        bytes.extend(slots.iter().flat_map(|slot| slot.to_le_bytes()).chain(strings.to_vec()));
        bytes.resize(size, 0);
        bytes
    }

    fn describe(bytes: &[u8]) -> Result<String, Damaged> {
        let formats = [b"%*d %s %d".to_vec()];
        let describe = |part| match part {
            Part::Text(text) => text.escape_ascii().to_string(),
            Part::Number(conversion, number) => format!("{conversion}={number}"),
            Part::String(_, text) => text.unwrap_or(b"null").escape_ascii().to_string(),
        };
        Ok(Record::parse(bytes, &formats)?.parts().map(describe).collect())
    }

    #[test]
    fn version_1_stays_readable() {
        assert_eq!(
            describe(&record(2, &[-4i64 as u64, 7, 2 << 32 | 40], b"hi")).unwrap(),
            "%-4d=7 hi %d"
        );
        assert_eq!(describe(&record(1, &[5 << 32 | 40, 9, 0], b"%n|%s")).unwrap(), "|null");
    }

    #[test]
    fn unfinished_records_are_taken_later_and_once() {
        let mut bytes =
            [record(2, &[], b""), record(0, &[1], b""), record(2, &[], b""), vec![0; 8]].concat();
        let (mut unread, mut found) = (Unread::default(), Vec::new());
        assert!(!unread.take_finished(&bytes, 0, &mut found));
        assert_eq!((found, unread.start()), (vec![0..16, 40..56], 16));
        bytes[20] = 2;
        bytes[56..60].copy_from_slice(&FULL.to_le_bytes());
        let mut found = Vec::new();
        assert!(unread.take_finished(&bytes[16..], 16, &mut found));
        assert_eq!((found.len(), &found[0], unread.start()), (1, &(0..24), 64));
    }

    #[test]
    fn no_damaged_byte_makes_the_reader_panic() {
        let sound =
            [record(2, &[3, 7, 2 << 32 | 40], b"hi"), record(1, &[2 << 32 | 24], b"%s")].concat();
        let mut refused = 0;
        for (index, byte) in (0..sound.len()).flat_map(|i| (0..=255).map(move |byte| (i, byte))) {
            let (mut bytes, mut found) = (sound.clone(), Vec::new());
            bytes[index] = byte;
            Unread::default().take_finished(&bytes, 0, &mut found);
            refused += found.into_iter().filter(|at| describe(&bytes[at.clone()]).is_err()).count();
        }
        assert!(refused > 0);
    }
}
