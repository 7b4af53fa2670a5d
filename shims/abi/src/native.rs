//! Device code for the host's processor.
//!
//! It lies in the offload bundle beside the SPIR-V, as an ELF shared object and then 16 bytes of
//! checksum. The object exports [`ANNOTATIONS`], and each of a kernel's [`Form`]s under
//! [`form_symbol`]. A form is `void (const Block *, const char *arguments, char *shared, Thread *)`.
//!
//! `arguments` holds eight bytes for each texture handle, and then for each hidden parameter but the
//! last. That one is the argument buffer, which lies at [`packed_offset`].

use std::collections::BTreeMap;

use crate::descriptor::{Error, PackedLayout, VERSION, body};

/// `processor` is spelt as in a triple.
pub fn bundle_target(processor: &str) -> String {
    format!("hip-{processor}-unknown-linux-gnu")
}

/// Names a folder, in which the plugin leaves what the front has made as [`FRONT_FILE`].
pub const FOLDER_VARIABLE: &str = "HIPSPV_INTERNAL_NATIVE_FOLDER";
pub const FRONT_FILE: &str = "front.bc";

/// A count of words, then so many from [`encode_annotations`].
pub const ANNOTATIONS: &str = "__hipspv_annotations";
/// Precedes a kernel's name, in the annotation that holds its [`Forms`].
pub const FORMS_PREFIX: &str = "__hipspv_forms_";
/// Precedes the name of a function of SLEEF's. It names an empty annotation, and an exported pointer
/// that the runtime sets to that function. While it is null, the C library does the work.
pub const IMPORT_PREFIX: &str = "__hipspv_import_";

/// An empty annotation of a module with line tables, which tools must be able to read from a file.
pub const LINES: &str = "__hipspv_lines";
/// The same for one that was built to be stepped through.
pub const STEPPING: &str = "__hipspv_stepping";
/// Is imported like a function, and is other than null while a debugger is attached.
pub const DEBUGGER: &str = "debugger";

pub const SHARED_ALIGNMENT: u32 = 4096;
/// Before and after a block's shared memory, so many bytes may be read and written back unchanged.
pub const SHARED_MARGIN: u32 = 4096;
/// So many bytes from the start of a block's shared memory are nothing else.
pub const SHARED_WINDOW: u32 = 1 << 20;
/// So far before it lie the address and the size of the memory that holds the block's stacks.
pub const STACKS_BEFORE_SHARED: u32 = SHARED_MARGIN + 4096;

pub fn form_symbol(kernel: &str, index: usize) -> String {
    format!("{kernel}.form.{index}")
}

pub fn packed_offset(words: usize) -> usize {
    (8 * words).next_multiple_of(PackedLayout::ALIGNMENT as usize)
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Block {
    pub index: [u32; 3],
    pub size: [u32; 3],
    pub grid: [u32; 3],
}

/// The lanes that share a stack.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Thread {
    /// `void (Thread *)`: lets the block's other threads run.
    pub wait: usize,
    /// Of the first lane.
    pub index: [u32; 3],
    /// The rest is for [`Schedule::Stops`]. This is a [`Stop`].
    pub stop: u32,
    /// Of two stops, the one with the lower position comes first in the code.
    pub position: u32,
    pub members: u32,
    pub word: u32,
    /// The lane that a shuffle reads.
    pub source: u32,
    pub answer: u32,
    /// A [`Function`](crate::check::Function), for code that checks itself.
    pub check: usize,
}

macro_rules! numbered {
    ($($(#[$doc:meta])* $name:ident { $($(#[$each:meta])* $variant:ident = $number:literal,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u32)]
        pub enum $name { $($(#[$each])* $variant = $number,)* }

        impl $name {
            pub fn from_number(number: u32) -> Option<Self> {
                match number {
                    $($number => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    )*};
}
pub(crate) use numbered;

numbered! {
    /// Why a thread waits. The masked ones wait for [`Thread::members`], and the other functions of
    /// a warp for the lanes that are there together.
    Stop {
        Barrier = 0,
        Yield = 1,
        Meeting = 2,
        Shuffle = 3,
        Ballot = 4,
        MaskedMeeting = 5,
        MaskedShuffle = 6,
        MaskedBallot = 7,
        MaskedMatch = 8,
    }

    /// The levels of the x86-64 ABI. Other processors have only the first.
    Level {
        Baseline = 1,
        Avx2 = 3,
        Avx512 = 4,
    }

    /// The blocks that a form can run. Its lanes lie along a row, unless it is `Linear`.
    Fit {
        AnyRows = 0,
        /// The width is a multiple of the lanes.
        WholeRows = 1,
        OneRowOrWhole = 2,
        /// Lanes go on into the next row, and a [`Thread`]'s first index counts through the block.
        Linear = 3,
    }

    Schedule {
        /// One call runs the whole block.
        Once = 0,
        /// Each call runs one set of lanes, and all take turns. They wait only at barriers.
        Turns = 1,
        /// Each call runs one thread, which says why it waits.
        Stops = 2,
    }
}

/// One way to run a kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form {
    pub level: Level,
    pub lanes: u32,
    pub fit: Fit,
    pub schedule: Schedule,
    /// It takes `blockIdx.x * blockDim.x + threadIdx.x` to be below 2^31.
    pub needs_small_grid: bool,
    pub stack_kib: u32,
}

impl Form {
    pub fn encode(&self) -> [u32; 6] {
        let Self { level, lanes, fit, schedule, needs_small_grid, stack_kib } = *self;
        [level as u32, lanes, fit as u32, schedule as u32, needs_small_grid.into(), stack_kib]
    }

    pub fn decode([level, lanes, fit, schedule, small, stack_kib]: [u32; 6]) -> Option<Self> {
        Some(Self {
            level: Level::from_number(level)?,
            lanes: (1..=32).contains(&lanes).then_some(lanes)?,
            fit: Fit::from_number(fit)?,
            schedule: Schedule::from_number(schedule)?,
            needs_small_grid: small != 0,
            stack_kib,
        })
    }

    pub fn fits(&self, grid: [u32; 3], [width, height, depth]: [u32; 3]) -> bool {
        let is_whole = width.is_multiple_of(self.lanes);
        let is_small = u64::from(grid[0]) * u64::from(width) <= 1 << 31;
        (is_small || !self.needs_small_grid)
            && match self.fit {
                Fit::AnyRows | Fit::Linear => true,
                Fit::WholeRows => is_whole,
                Fit::OneRowOrWhole => is_whole || (height, depth) == (1, 1),
            }
    }
}

/// Words: version, the two sizes, a bit for each flag, then six for each form.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Forms {
    /// Where dynamic shared memory starts.
    pub shared_bytes: u32,
    /// The local memory of each thread.
    pub private_bytes: u32,
    /// One of its blocks may wait for another.
    pub may_wait: bool,
    /// The processor is to take denormal numbers as zero.
    pub flushes_denormals: bool,
    /// The best comes first, and the last runs any launch on any processor.
    pub all: Vec<Form>,
}

impl Forms {
    pub fn encode(&self) -> Vec<u32> {
        let flags = u32::from(self.may_wait) | u32::from(self.flushes_denormals) << 1;
        let fixed = [VERSION, self.shared_bytes, self.private_bytes, flags];
        fixed.into_iter().chain(self.all.iter().flat_map(Form::encode)).collect()
    }

    pub fn decode(words: &[u32]) -> Result<Self, Error> {
        let &[shared_bytes, private_bytes, flags, ref rest @ ..] = body(words)? else {
            return Err(Error::Malformed);
        };
        let (forms, []) = rest.as_chunks() else { return Err(Error::Malformed) };
        let all = forms.iter().map(|&form| Form::decode(form).ok_or(Error::Malformed));
        let all = all.collect::<Result<_, _>>()?;
        let (may_wait, flushes_denormals) = (flags & 1 != 0, flags & 2 != 0);
        Ok(Self { shared_bytes, private_bytes, may_wait, flushes_denormals, all })
    }
}

pub type Annotations = BTreeMap<String, Vec<u32>>;

/// For each: the bytes in its name, its words, the name padded to whole words, and its contents.
pub fn encode_annotations(annotations: &Annotations) -> Vec<u32> {
    let mut words = vec![VERSION];
    for (name, contents) in annotations {
        words.extend([name.len() as u32, contents.len() as u32]);
        words.extend(padded_words(name));
        words.extend(contents);
    }
    words
}

pub fn decode_annotations(words: &[u32]) -> Result<Annotations, Error> {
    let (mut rest, mut annotations) = (body(words)?, Annotations::new());
    while !rest.is_empty() {
        let sizes = rest.split_off(..2).ok_or(Error::Malformed)?;
        let name = split_off_text(&mut rest, sizes[0]).ok_or(Error::Malformed)?;
        let contents = rest.split_off(..sizes[1] as usize).ok_or(Error::Malformed)?;
        annotations.insert(name, contents.to_vec());
    }
    Ok(annotations)
}

pub(crate) fn padded_words(text: &str) -> impl Iterator<Item = u32> {
    let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte));
    text.as_bytes().chunks(4).map(word)
}

pub(crate) fn split_off_text(words: &mut &[u32], length: u32) -> Option<String> {
    let own = words.split_off(..length.div_ceil(4) as usize)?;
    let bytes = own.iter().flat_map(|word| word.to_le_bytes());
    String::from_utf8(bytes.take(length as usize).collect()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORM: Form = Form {
        level: Level::Avx2,
        lanes: 32,
        fit: Fit::OneRowOrWhole,
        schedule: Schedule::Turns,
        needs_small_grid: true,
        stack_kib: 40,
    };

    #[test]
    fn forms_have_the_published_layout() {
        let forms = Forms {
            shared_bytes: 128,
            private_bytes: 8,
            may_wait: true,
            flushes_denormals: false,
            all: vec![FORM],
        };
        let words = [1, 128, 8, 1, 3, 32, 2, 1, 1, 40];
        assert_eq!(forms.encode(), words);
        assert_eq!(Forms::decode(&words), Ok(forms));
        assert_eq!(Forms::decode(&words[..9]), Err(Error::Malformed));
    }

    #[test]
    fn annotations_have_the_published_layout() {
        let annotations = Annotations::from([("abcde".into(), vec![7]), ("z".into(), vec![])]);
        let words = [1, 5, 1, 0x6463_6261, 0x65, 7, 1, 0, 0x7a];
        assert_eq!(encode_annotations(&annotations), words);
        assert_eq!(decode_annotations(&words), Ok(annotations));
        assert_eq!(decode_annotations(&words[..5]), Err(Error::Malformed));
    }

    #[test]
    fn a_form_fits_only_the_launches_that_it_assumes() {
        assert!(FORM.fits([1 << 26, 9, 9], [32, 2, 2]) && FORM.fits([1; 3], [33, 1, 1]));
        assert!(!FORM.fits([(1 << 26) + 1, 1, 1], [32, 1, 1]) && !FORM.fits([1; 3], [16, 2, 1]));
    }
}
