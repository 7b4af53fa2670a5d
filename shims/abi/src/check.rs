//! Native code that checks itself, as `--sanitize` builds it.
//!
//! The module lists its [`Place`]s under [`PLACES`]. At each of them, a form calls the [`Function`]
//! in its [`Thread`](crate::native::Thread).

use crate::descriptor::{Error, VERSION, body};
use crate::native::{SHARED_MARGIN, SHARED_WINDOW, Thread, numbered};

/// On the functions of a source that was compiled with `--sanitize`.
pub const ATTRIBUTE: &str = "hipspv-sanitize";
pub const PLACES: &str = "__hipspv_places";

/// Takes the number of a place, and a bit for each lane that is there, counted from the thread's
/// first. Each such lane has a subject and a detail, which the place's [`Event`] explains. Both arrays
/// have room for 32.
pub type Function = unsafe extern "C" fn(*mut Thread, u32, u32, *const u64, *const u64) -> u64;

/// In the answer to a module that is [stepped through](crate::native::STEPPING): stop here.
pub const HAS_REPORTED: u64 = 1 << 63;

/// So far after each byte of shared memory lies its state: zero once it is written, and all ones
/// before. Where an unwritten value was stored, each pair of bytes holds that value's [`origin`].
pub const SHARED_STATES: u32 = SHARED_WINDOW + 2 * SHARED_MARGIN;
pub const UNWRITTEN: u16 = u16::MAX;
pub const ORIGINS: u32 = UNWRITTEN as u32 - 1;

/// What goes along with a value that nothing wrote, to say where it was read. Others have zero.
pub fn origin(place: u32) -> u16 {
    (place % ORIGINS + 1) as u16
}

numbered! {
    Event {
        /// Comes before one. The subject is the address. The detail is the value that is stored, or
        /// the length if the place has no size. Gives the lanes whose bytes nothing wrote.
        Access = 0,
        /// An access is misaligned in an object, or leaves it. The subject is the offset, and the
        /// detail is the object's size.
        Outside = 1,
        /// The subject is the origin of a value that matters.
        Use = 2,
        /// Comes after an unwritten value is stored. The subject is the address, and the detail the
        /// origin.
        Spread = 3,
        /// Comes after one.
        Barrier = 4,
        /// Comes after one that has a mask, which is the subject. The detail has the lanes that came.
        WarpFunction = 5,
        Fence = 6,
        /// Comes after `malloc`, with its result and the size.
        Allocate = 7,
        /// Comes before `free`, with its argument.
        Free = 8,
        /// Comes as a block starts. The kernel may write to the allocation that holds the subject.
        MayWrite = 9,
        /// Gives how many bytes from the subject on may be read with no further call.
        Reach = 10,
        /// Is only named by origins: a shuffle that read an absent lane.
        Shuffle = 11,
        /// Like an access, for a read that races with nothing unless `MayWrite` named its allocation.
        QuietRead = 12,
    }

    /// What an access does.
    Effect {
        Read = 0,
        Write = 1,
        /// An atomic or volatile read.
        Poll = 2,
        /// An atomic or volatile write, or an exchange.
        Post = 3,
        CompareAndSwap = 4,
        /// An atomic `min`, `max`, `and` or `or`, which programs precede by a plain read.
        Limit = 5,
        /// Any other atomic update.
        Accumulate = 6,
    }
}

impl Effect {
    #[inline]
    pub fn writes(self) -> bool {
        !matches!(self, Self::Read | Self::Poll)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub event: Event,
    pub effect: Effect,
    pub size: u32,
    pub alignment: u32,
    /// A thread that comes to a place of higher order never returns to this one.
    pub order: u32,
    /// The object that is accessed, or what a value is used for.
    pub subject: String,
    /// A line for its position in the source, and one for each call that was inlined to get there.
    pub frames: String,
}

/// For each: its five numbers, then the length and the padded bytes of each text.
pub fn encode_places(places: &[Place]) -> Vec<u32> {
    let mut words = vec![VERSION];
    for Place { event, effect, size, alignment, order, subject, frames } in places {
        words.extend([*event as u32, *effect as u32, *size, *alignment, *order]);
        for text in [subject, frames] {
            words.push(text.len() as u32);
            words.extend(crate::native::padded_words(text));
        }
    }
    words
}

pub fn decode_places(words: &[u32]) -> Result<Vec<Place>, Error> {
    fn text(rest: &mut &[u32]) -> Option<String> {
        let length = *rest.split_off_first()?;
        crate::native::split_off_text(rest, length)
    }
    fn place(rest: &mut &[u32]) -> Option<Place> {
        let &[event, effect, size, alignment, order] = rest.split_off(..5)? else { return None };
        let (event, effect) = (Event::from_number(event)?, Effect::from_number(effect)?);
        let (subject, frames) = (text(rest)?, text(rest)?);
        alignment.is_power_of_two().then_some(())?;
        Some(Place { event, effect, size, alignment, order, subject, frames })
    }
    let (mut rest, mut places) = (body(words)?, Vec::new());
    while !rest.is_empty() {
        places.push(place(&mut rest).ok_or(Error::Malformed)?);
    }
    Ok(places)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_have_the_published_layout() {
        let places = vec![Place {
            event: Event::Outside,
            effect: Effect::Post,
            size: 8,
            alignment: 4,
            order: 9,
            subject: String::new(),
            frames: "abcde".into(),
        }];
        let words = [1, 1, 3, 8, 4, 9, 0, 5, 0x6463_6261, 0x65];
        assert_eq!(encode_places(&places), words);
        assert_eq!(decode_places(&words), Ok(places));
        assert_eq!(decode_places(&words[..9]), Err(Error::Malformed));
    }
}
