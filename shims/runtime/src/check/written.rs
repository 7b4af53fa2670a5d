//! Which bytes of an allocation have been written. Ranges are offsets, and lie inside it.

use super::zeroed::Zeroed;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicUsize};

const WHOLE: u8 = 0xf;

pub struct Written {
    size: usize,
    /// All bytes before this one are. Most allocations are written whole, and need no more.
    prefix: AtomicUsize,
    /// A byte for each word, with a bit for each of its bytes.
    words: OnceLock<Zeroed<AtomicU8>>,
}

/// The bits of the bytes in `range` that lie in this word.
#[inline(always)]
pub fn bits_in(word: usize, range: &Range<usize>) -> u8 {
    let [start, end] = [range.start.saturating_sub(4 * word), range.end.saturating_sub(4 * word)];
    (1 << end.min(4)) - (1 << start.min(end).min(4))
}

#[inline(always)]
pub fn words_of(range: &Range<usize>) -> Range<usize> {
    range.start / 4..range.end.div_ceil(4)
}

impl Written {
    pub fn new(size: usize, is_whole: bool) -> Self {
        Self {
            size,
            prefix: AtomicUsize::new(if is_whole { size } else { 0 }),
            words: OnceLock::new(),
        }
    }

    #[inline(always)]
    fn words(&self) -> &[AtomicU8] {
        let length = self.size.div_ceil(4);
        // SAFETY: the array is that long, and lasts as long as `self`.
        unsafe {
            std::slice::from_raw_parts(self.words.get_or_init(|| Zeroed::new(length)).start, length)
        }
    }

    /// How many bytes from the start are written. All calls together take one walk.
    pub fn prefix(&self) -> usize {
        let known = self.prefix.load(Relaxed);
        if known == self.size || self.words.get().is_none() {
            return known;
        }
        let is_whole = |(word, bits): &(usize, &AtomicU8)| {
            bits_in(*word, &(known..self.size)) & !bits.load(Relaxed) == 0
        };
        let words = (known / 4..).zip(&self.words()[known / 4..]).take_while(is_whole).count();
        let found = (4 * (known / 4 + words)).clamp(known, self.size);
        if found > known {
            self.prefix.fetch_max(found, Relaxed);
        }
        found
    }

    /// For a copy or a fill, which often is of the whole.
    pub fn add_at_once(&self, range: Range<usize>) {
        if range.start <= self.prefix() {
            self.prefix.fetch_max(range.end, Relaxed);
        } else {
            self.add(range);
        }
    }

    #[inline(always)]
    pub fn add(&self, range: Range<usize>) {
        if range.end <= self.prefix.load(Relaxed) {
            return;
        }
        let (words, inner) = (self.words(), range.start.div_ceil(4)..range.end / 4);
        if inner.end == inner.start + 1 {
            words[inner.start].store(WHOLE, Relaxed);
        } else if inner.start < inner.end {
            let inner = &words[inner];
            // SAFETY: they are atomics, and whoever else writes them only sets bits too.
            unsafe { inner.as_ptr().cast::<u8>().cast_mut().write_bytes(WHOLE, inner.len()) };
        }
        for edge in [range.start, range.end].into_iter().filter(|it| !it.is_multiple_of(4)) {
            let (word, bits) = (&words[edge / 4], bits_in(edge / 4, &range));
            if bits & !word.load(Relaxed) != 0 {
                word.fetch_or(bits, Relaxed);
            }
        }
    }

    /// A quick test, which may say no wrongly.
    #[inline(always)]
    pub fn is_known_before(&self, end: usize) -> bool {
        end <= self.prefix.load(Relaxed)
    }

    #[inline(always)]
    pub fn has_all(&self, range: Range<usize>) -> bool {
        let start = range.start.max(self.prefix.load(Relaxed));
        start >= range.end || self.lacks_none(start..range.end)
    }

    fn lacks_none(&self, range: Range<usize>) -> bool {
        let words = self.words();
        words_of(&range).all(|word| {
            let held = words[word].load(Relaxed);
            held == WHOLE || bits_in(word, &range) & !held == 0
        })
    }

    pub fn has_any(&self, range: Range<usize>) -> bool {
        range.start < self.prefix.load(Relaxed)
            || words_of(&range)
                .any(|word| bits_in(word, &range) & self.words()[word].load(Relaxed) != 0)
    }

    /// What was not written at the source stays as it was.
    pub fn add_copy(&self, to: usize, source: &Self, from: Range<usize>) {
        if source.has_all(from.clone()) {
            return self.add_at_once(to..to + from.len());
        }
        for word in words_of(&from) {
            let part = (4 * word).max(from.start)..(4 * word + 4).min(from.end);
            if source.has_any(part.clone()) {
                self.add(part.start - from.start + to..part.end - from.start + to);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_flag_for_each_byte() {
        const SIZE: usize = 43;
        let mut seed = 1_usize;
        let mut range = || {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let start = (seed >> 33) % SIZE;
            start..(start + 1 + (seed >> 50) % 9).min(SIZE)
        };
        for round in 0..200 {
            let (written, mut flags) = (Written::new(SIZE, false), [false; SIZE]);
            for _ in 0..30 {
                let (added, asked) = (range(), range());
                flags[added.clone()].fill(true);
                if round % 2 == 0 {
                    written.add(added)
                } else {
                    written.add_at_once(added)
                }
                assert_eq!(written.has_all(asked.clone()), !flags[asked.clone()].contains(&false));
                assert_eq!(written.has_any(asked.clone()), flags[asked].contains(&true));
                let prefix = flags.iter().take_while(|it| **it).count();
                assert!((prefix - prefix % 4..=prefix).contains(&written.prefix()));
            }
        }
    }
}
