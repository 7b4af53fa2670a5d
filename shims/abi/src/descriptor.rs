//! The records that tell our runtime what SPIR-V types cannot.
//!
//! Each is an array of 32-bit words in a constant, exported variable that nothing uses, so the
//! runtime can drop it before the driver sees the module. The first word is [`VERSION`]. A 64-bit
//! number takes two words, low first.

use std::fmt;

pub const VERSION: u32 = 1;
pub const SHARED_PADDING: u32 = 1024;
/// The most that the shared variables which the passes add to a kernel take together.
pub const MAX_HIDDEN_SHARED_BYTES: u32 = 16 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    UnknownVersion(u32),
    Malformed,
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownVersion(version) => {
                write!(out, "descriptor version {version} is unknown; this runtime reads {VERSION}")
            }
            Self::Malformed => write!(out, "the descriptor is malformed"),
        }
    }
}

impl std::error::Error for Error {}

/// Words: version, block size (64 bits), block alignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Module {
    /// The one allocation that holds all of the module's variables. Zero if there are none.
    pub variable_block_size: u64,
    pub variable_block_alignment: u32,
}

impl Module {
    pub fn encode(&self) -> Vec<u32> {
        let [low, high] = split(self.variable_block_size);
        vec![VERSION, low, high, self.variable_block_alignment]
    }

    pub fn decode(words: &[u32]) -> Result<Self, Error> {
        match *body(words)? {
            [low, high, alignment] if alignment.is_power_of_two() => Ok(Self {
                variable_block_size: join(low, high),
                variable_block_alignment: alignment,
            }),
            _ => Err(Error::Malformed),
        }
    }
}

/// What a module was built for. Words: version, architecture, features, then one for each
/// character of the device. The features are bits, in the order of the fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    /// `__CUDA_ARCH__`, or zero.
    pub architecture: u32,
    pub computes_in_half: bool,
    /// Every kernel does so by itself, under `-ftz`.
    pub flushes_denormals: bool,
    /// Its name, and after a `;` any changes to its features.
    pub device: String,
}

impl Target {
    pub fn device_name(&self) -> &str {
        self.device.split(';').next().unwrap_or_default()
    }

    pub fn encode(&self) -> Vec<u32> {
        let features = u32::from(self.computes_in_half) | u32::from(self.flushes_denormals) << 1;
        let fixed = [VERSION, self.architecture, features];
        fixed.into_iter().chain(self.device.chars().map(u32::from)).collect()
    }

    pub fn decode(words: &[u32]) -> Result<Self, Error> {
        let &[architecture, features @ 0..4, ref name @ ..] = body(words)? else {
            return Err(Error::Malformed);
        };
        let letters = name.iter().map(|&word| char::from_u32(word).filter(char::is_ascii_graphic));
        Ok(Self {
            architecture,
            computes_in_half: features & 1 != 0,
            flushes_denormals: features & 2 != 0,
            device: letters.collect::<Option<_>>().ok_or(Error::Malformed)?,
        })
    }
}

/// What a kernel needs of a device that its SPIR-V does not show. Words: version, shared bytes
/// (64 bits), features. Those are bits, in the order of the fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    /// Of the program's own `__shared__` variables.
    pub shared_bytes: u64,
    /// Only some threads of a block may reach one of its sub-group operations.
    pub divergent_sub_groups: bool,
    /// Its threads may return before a barrier, meet at different calls, or wait for each other.
    pub independent_threads: bool,
}

impl Needs {
    pub fn encode(&self) -> Vec<u32> {
        let [low, high] = split(self.shared_bytes);
        let features =
            u32::from(self.divergent_sub_groups) | u32::from(self.independent_threads) << 1;
        vec![VERSION, low, high, features]
    }

    pub fn decode(words: &[u32]) -> Result<Self, Error> {
        match *body(words)? {
            [low, high, features @ 0..4] => Ok(Self {
                shared_bytes: join(low, high),
                divergent_sub_groups: features & 1 != 0,
                independent_threads: features & 2 != 0,
            }),
            _ => Err(Error::Malformed),
        }
    }
}

/// Where a host-visible variable lies in the block. Words: version, offset, size (64 bits each).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variable {
    pub offset: u64,
    pub size: u64,
}

impl Variable {
    pub fn encode(&self) -> Vec<u32> {
        [VERSION].into_iter().chain(split(self.offset)).chain(split(self.size)).collect()
    }

    pub fn decode(words: &[u32]) -> Result<Self, Error> {
        let &[offset_low, offset_high, size_low, size_high] = body(words)? else {
            return Err(Error::Malformed);
        };
        Ok(Self { offset: join(offset_low, offset_high), size: join(size_low, size_high) })
    }
}

/// How an argument of the source kernel reaches the lowered one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Passing {
    /// One parameter that takes the argument's bytes.
    Value = 0,
    /// One parameter that takes a device address.
    Pointer = 1,
    /// Two parameters: an image, then a sampler.
    Texture = 2,
    /// No parameter: the bytes go into [`Hidden::ArgumentBuffer`], placed by [`PackedLayout`].
    Packed = 3,
    /// One parameter that takes a texture's handle, which the runtime checks first.
    TextureHandle = 4,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Argument {
    pub passing: Passing,
    pub size: u32,
    pub alignment: u32,
}

/// A parameter that the runtime supplies. They follow the arguments' parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u32)]
pub enum Hidden {
    /// Local memory of the launch's dynamic size.
    DynamicShared = 0,
    /// The module's variable block.
    VariableBlock = 1,
    /// A `u32` in global memory, zero until a thread stores an
    /// [`AbortReason`](crate::symbols::AbortReason).
    AbortFlag = 2,
    /// The device's printf buffer.
    PrintfBuffer = 3,
    /// A `u32` by value: the number that the runtime gave to the module's first printf format.
    FirstFormatId = 4,
    /// The device's heap.
    Heap = 5,
    /// The launch's packed arguments, which the kernel only reads.
    ArgumentBuffer = 6,
    /// Like `DynamicShared`, with [`SHARED_PADDING`] more bytes in which to align the block.
    PaddedDynamicShared = 7,
    /// A table of [stacks](crate::stacks), or null.
    Stacks = 8,
    /// A `u32` in global memory that starts as zero, or null if the launch is not cooperative.
    GridBarrier = 9,
    /// The queue of [launches](crate::launches) from the device.
    Launches = 10,
    /// A `u32` by value: the launch's bytes of dynamic shared memory.
    DynamicSharedSize = 11,
}

impl Hidden {
    pub const ALL: [Self; 12] = [
        Self::DynamicShared,
        Self::VariableBlock,
        Self::AbortFlag,
        Self::PrintfBuffer,
        Self::FirstFormatId,
        Self::Heap,
        Self::ArgumentBuffer,
        Self::PaddedDynamicShared,
        Self::Stacks,
        Self::GridBarrier,
        Self::Launches,
        Self::DynamicSharedSize,
    ];
}

/// Words: version, properties, sub-group size, number of arguments, then passing, size and
/// alignment of each, then one word per hidden parameter. The properties are indirect access in
/// bit 0, and the launch bound in the upper half.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Kernel {
    /// The kernel may reach allocations that are not among its parameters.
    pub indirect_access: bool,
    /// The most threads that the program allows in a block, or zero.
    pub max_threads: u16,
    /// Zero if any size will do.
    pub sub_group_size: u32,
    pub arguments: Vec<Argument>,
    pub hidden: Vec<Hidden>,
}

impl Kernel {
    pub fn encode(&self) -> Vec<u32> {
        let count = self.arguments.len() as u32;
        let properties = u32::from(self.max_threads) << 16 | u32::from(self.indirect_access);
        let mut words = vec![VERSION, properties, self.sub_group_size, count];
        for argument in &self.arguments {
            words.extend([argument.passing as u32, argument.size, argument.alignment]);
        }
        words.extend(self.hidden.iter().map(|&hidden| hidden as u32));
        words
    }

    pub fn decode(words: &[u32]) -> Result<Self, Error> {
        let &[properties, sub_group_size, count, ref rest @ ..] = body(words)? else {
            return Err(Error::Malformed);
        };
        if properties as u16 > 1 {
            return Err(Error::Malformed);
        }
        let (arguments, hidden) =
            rest.split_at_checked((count as usize).saturating_mul(3)).ok_or(Error::Malformed)?;
        let passings = [
            Passing::Value,
            Passing::Pointer,
            Passing::Texture,
            Passing::Packed,
            Passing::TextureHandle,
        ];
        let arguments = arguments.as_chunks().0.iter().map(|&[passing, size, alignment]| {
            let &passing = passings.get(passing as usize)?;
            alignment.is_power_of_two().then_some(Argument { passing, size, alignment })
        });
        let hidden = hidden.iter().map(|&role| Hidden::ALL.get(role as usize).copied());
        Ok(Self {
            indirect_access: properties & 1 == 1,
            max_threads: (properties >> 16) as u16,
            sub_group_size,
            arguments: arguments.collect::<Option<_>>().ok_or(Error::Malformed)?,
            hidden: hidden.collect::<Option<_>>().ok_or(Error::Malformed)?,
        })
    }
}

/// Places packed arguments in source order, each at the next multiple of its alignment.
#[derive(Clone, Copy, Debug, Default)]
pub struct PackedLayout {
    pub size: u64,
}

impl PackedLayout {
    /// The alignment that the runtime gives the buffer.
    pub const ALIGNMENT: u32 = 128;

    /// Returns the argument's offset.
    pub fn place(&mut self, size: u32, alignment: u32) -> u64 {
        let offset = self.size.next_multiple_of(alignment.into());
        self.size = offset + u64::from(size);
        offset
    }
}

pub(crate) fn body(words: &[u32]) -> Result<&[u32], Error> {
    match words {
        [VERSION, body @ ..] => Ok(body),
        [version, ..] => Err(Error::UnknownVersion(*version)),
        [] => Err(Error::Malformed),
    }
}

fn split(number: u64) -> [u32; 2] {
    [number as u32, (number >> 32) as u32]
}

fn join(low: u32, high: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

#[cfg(test)]
mod tests {
    use super::*;

    const KERNEL_WORDS: [u32; 12] = [1, 256 << 16 | 1, 32, 2, 1, 8, 8, 3, 2400, 4, 0, 6];

    #[test]
    fn kernel_has_the_published_layout() {
        let kernel = Kernel {
            indirect_access: true,
            max_threads: 256,
            sub_group_size: 32,
            arguments: vec![
                Argument { passing: Passing::Pointer, size: 8, alignment: 8 },
                Argument { passing: Passing::Packed, size: 2400, alignment: 4 },
            ],
            hidden: vec![Hidden::DynamicShared, Hidden::ArgumentBuffer],
        };
        assert_eq!(kernel.encode(), KERNEL_WORDS);
        assert_eq!(Kernel::decode(&KERNEL_WORDS), Ok(kernel));
    }

    #[test]
    fn module_and_variable_have_the_published_layout() {
        let module = Module { variable_block_size: 5 << 32 | 7, variable_block_alignment: 16 };
        assert_eq!(module.encode(), [1, 7, 5, 16]);
        assert_eq!(Module::decode(&[1, 7, 5, 16]), Ok(module));
        let variable = Variable { offset: 1 << 32, size: 12 };
        assert_eq!(variable.encode(), [1, 0, 1, 12, 0]);
        assert_eq!(Variable::decode(&[1, 0, 1, 12, 0]), Ok(variable));
    }

    #[test]
    fn target_and_needs_have_the_published_layout() {
        let target = Target {
            architecture: 800,
            computes_in_half: true,
            flushes_denormals: false,
            device: "ab".into(),
        };
        assert_eq!(target.encode(), [1, 800, 1, 97, 98]);
        assert_eq!(Target::decode(&[1, 800, 1, 97, 98]), Ok(target));
        assert_eq!(Target::decode(&[1, 800, 0, 10]), Err(Error::Malformed));
        let needs = Needs {
            shared_bytes: 1 << 32 | 12,
            divergent_sub_groups: true,
            independent_threads: false,
        };
        assert_eq!(needs.encode(), [1, 12, 1, 1]);
        assert_eq!(Needs::decode(&[1, 12, 1, 1]), Ok(needs));
        assert_eq!(Needs::decode(&[1, 12, 1, 4]), Err(Error::Malformed));
    }

    #[test]
    fn unknown_version_is_refused() {
        assert_eq!(Kernel::decode(&[2, 0, 0, 0]), Err(Error::UnknownVersion(2)));
    }

    #[test]
    fn damaged_kernels_are_refused() {
        for length in 0..10 {
            assert_eq!(Kernel::decode(&KERNEL_WORDS[..length]), Err(Error::Malformed));
        }
        for (index, word) in [(1, 2), (3, u32::MAX), (4, 9), (6, 3), (11, 99)] {
            let mut words = KERNEL_WORDS;
            words[index] = word;
            assert_eq!(Kernel::decode(&words), Err(Error::Malformed));
        }
    }

    #[test]
    fn packed_arguments_keep_their_alignment() {
        let mut layout = PackedLayout::default();
        assert_eq!([layout.place(1, 1), layout.place(8, 8), layout.place(2, 2)], [0, 8, 16]);
        assert_eq!(layout.size, 18);
    }
}
