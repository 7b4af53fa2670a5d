//! Texture objects. A handle is the address of a record, by which kernels find and sample the texels.

use crate::backend::interface::{Channel, Format, Rows, Sampling, Texels};
use crate::core::array::{self, Array};
use crate::core::device::Device;
use crate::core::geometry::{Side, Volume};
use crate::core::handles::Handle;
use crate::core::memory::{ALIGNMENT, Memory, PITCH_ALIGNMENT};
use crate::core::runtime::runtime;
use crate::core::texture_images::Images;
use crate::error::{Code, Result};
use crate::sync::lock;
use hipspv_abi::texture::{Addressing, ChannelKind, Levels, Record};
use std::sync::{Arc, Mutex};

/// CUDA's limit for linear memory.
pub const MAX_LINEAR_TEXELS: usize = 1 << 28;

pub enum Resource {
    Linear {
        address: usize,
        format: Format,
        size: usize,
    },
    Pitched {
        rows: Rows,
        format: Format,
        width: usize,
        height: usize,
    },
    /// With the further levels of its mipmap.
    Array(Arc<Array>, Vec<Arc<Array>>),
}

/// `hipTextureDesc`, checked.
pub struct Modes {
    pub addressing: [Addressing; 3],
    pub levels: Levels,
    pub interpolate: bool,
    pub normalized_coordinates: bool,
    pub normalized_values: bool,
    pub has_border_color: bool,
}

pub struct Texture {
    pub device: &'static Device,
    record: Memory,
    pub texels: Texels,
    pub sampling: Sampling,
    pub images: Images,
    /// Last, so that an array outlives the images over it.
    pub resource: Resource,
}

impl Texture {
    pub fn new(device: &'static Device, resource: Resource, modes: &Modes) -> Result<Self> {
        let mut texels = resource.texels()?;
        let area = Volume::area(texels.width * texels.format.texel_size, texels.height);
        Side::flat(texels.rows.address, texels.rows.pitch).locate(area, true)?;
        if modes.normalized_values {
            texels.format.channel = normalized(texels.format.channel);
        }
        let sampling = match resource {
            // CUDA ignores the modes for linear memory, and reads zero outside it.
            Resource::Linear { .. } => EXACT_TEXELS,
            Resource::Array(ref array, _) if array.height == 0 => {
                sampling(&Modes { addressing: [modes.addressing[0]; 3], ..*modes }, texels)?
            }
            _ => sampling(modes, texels)?,
        };
        let records = describe_levels(&resource, texels, sampling, modes);
        let record = Memory::zeroed(device, records.len(), 1)?;
        record.write(0, &records)?;
        Ok(Self { device, record, texels, sampling, images: Images::default(), resource })
    }

    /// A null handle stands for a texture of zeros: a kernel may take one that it never reads.
    pub fn for_argument(device: &'static Device, handle: Handle) -> Result<Arc<Self>> {
        let textures = &runtime()?.textures;
        if handle != 0 {
            return textures.get(handle);
        }
        // Past user space, so that it is no allocation's address.
        let stand_in = usize::MAX - device.index;
        static CREATING: Mutex<()> = Mutex::new(());
        let _creating = lock(&CREATING);
        if textures.get(stand_in).is_err() {
            let format = Format { channel: Channel::F32, channels: 4, texel_size: 16 };
            let resource =
                Resource::Array(Arc::new(Array::new(device, format, [1, 1, 0], 0)?), Vec::new());
            textures.insert(stand_in, Self::new(device, resource, &Modes::PLAIN)?);
        }
        textures.get(stand_in)
    }

    /// A device address.
    pub fn handle(&self) -> Handle {
        self.record.address()
    }
}

impl Resource {
    fn texels(&self) -> Result<Texels> {
        let texels = match *self {
            Resource::Linear { address, format, size } => {
                // CUDA takes a size that runs past the allocation, and NVIDIA's samples give one.
                let extent = runtime()?.allocations.find(address, 1)?;
                let size = extent.map_or(size, |it| size.min(it.address + it.size - address));
                let width = size / format.texel_size;

                Code::InvalidValue.unless((1..=MAX_LINEAR_TEXELS).contains(&width))?;
                let rows = Rows { address, pitch: size };
                Texels { rows, format, width, height: 1 }
            }
            Resource::Pitched { rows, format, width, height } => {
                array::check_shape(width, height)?;
                Code::InvalidValue.unless(rows.pitch.is_multiple_of(PITCH_ALIGNMENT))?;
                Texels { rows, format, width, height }
            }
            Resource::Array(ref array, _) => array.texels(),
        };
        Code::InvalidValue.unless(texels.rows.address.is_multiple_of(ALIGNMENT))?;
        Ok(texels)
    }
}

impl Modes {
    pub const PLAIN: Self = Self {
        addressing: [Addressing::Clamp; 3],
        levels: Levels { interpolate: false, bias: 0.0, first: 0.0, last: 0.0 },
        interpolate: false,
        normalized_coordinates: false,
        normalized_values: false,
        has_border_color: false,
    };

    /// Without normalised coordinates, CUDA clamps instead of wrapping or mirroring.
    fn effective_addressing(&self) -> [Addressing; 3] {
        self.addressing.map(|mode| match mode {
            Addressing::Wrap | Addressing::Mirror if !self.normalized_coordinates => {
                Addressing::Clamp
            }
            mode => mode,
        })
    }
}

const EXACT_TEXELS: Sampling = Sampling {
    normalized_coordinates: false,
    addressing: [Addressing::Border; 2],
    interpolate: false,
};

/// CUDA normalises only integers of 8 and 16 bits.
fn normalized(channel: Channel) -> Channel {
    match channel {
        Channel::I8 => Channel::NormalizedI8,
        Channel::I16 => Channel::NormalizedI16,
        Channel::U8 => Channel::NormalizedU8,
        Channel::U16 => Channel::NormalizedU16,
        other => other,
    }
}

fn sampling(modes: &Modes, texels: Texels) -> Result<Sampling> {
    use Channel::{I8, I16, I32, U8, U16, U32};
    let reads_integers = matches!(texels.format.channel, I8 | I16 | I32 | U8 | U16 | U32);
    Code::InvalidValue.unless(!(modes.interpolate && reads_integers))?;
    let [x, y, _] = modes.effective_addressing();
    let addressing = [x, y];
    if modes.addressing.contains(&Addressing::Border) && modes.has_border_color {
        return Err(Code::NotSupported.because("a texture's border colour must be zero"));
    }
    let Modes { normalized_coordinates, interpolate, .. } = *modes;
    Ok(Sampling { normalized_coordinates, addressing, interpolate })
}

fn describe_levels(
    resource: &Resource,
    texels: Texels,
    sampling: Sampling,
    modes: &Modes,
) -> Vec<u8> {
    let (mut all, mut levels) = (vec![(texels, 0)], modes.levels);
    if let Resource::Array(first, rest) = resource {
        all[0].1 = first.depth;
        all.extend(
            rest.iter().map(|it| (Texels { format: texels.format, ..it.texels() }, it.depth)),
        );
    }
    levels.last = levels.last.max(0.0).min((all.len() - 1) as f32);
    levels.first = levels.first.max(0.0).min(levels.last);
    let record = |(texels, depth)| {
        describe(texels, depth, sampling, modes.effective_addressing()[2], levels)
    };
    all.into_iter().flat_map(|level| record(level).encode()).collect()
}

fn describe(
    texels: Texels,
    depth: usize,
    sampling: Sampling,
    slice_addressing: Addressing,
    levels: Levels,
) -> Record {
    let Texels { rows, format, width, height, .. } = texels;
    Record {
        address: rows.address as u64,
        pitch: rows.pitch as u64,
        sizes: [width as u32, height as u32],
        addressing: sampling.addressing,
        channels: format.channels as u32,
        channel_bytes: (format.texel_size / format.channels) as u32,
        channel_kind: match format.channel {
            Channel::I8 | Channel::I16 | Channel::I32 => ChannelKind::Signed,
            Channel::U8 | Channel::U16 | Channel::U32 => ChannelKind::Unsigned,
            Channel::F16 | Channel::F32 => ChannelKind::Float,
            Channel::NormalizedI8 | Channel::NormalizedI16 => ChannelKind::NormalizedSigned,
            Channel::NormalizedU8 | Channel::NormalizedU16 => ChannelKind::NormalizedUnsigned,
        },
        interpolate: sampling.interpolate,
        normalized_coordinates: sampling.normalized_coordinates,
        slices: depth.max(1) as u32,
        slice_addressing,
        levels,
    }
}
