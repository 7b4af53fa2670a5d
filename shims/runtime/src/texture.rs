//! Texture objects: an OpenCL image and sampler, and a record for kernels that sample in software.
//!
//! A texture sees what its memory holds when a kernel starts. The image of linear memory is that
//! memory itself. Not every driver can do so for rows, so those are copied into the image: before
//! each launch for pitched memory, and after each change for an array.

use crate::array::{Array, MAX_SOFTWARE_TEXELS, check_image_shape, has_images};
use crate::binary::Dimensions;
use crate::device::Device;
use crate::error::{Code, Result};
use crate::geometry::{Rows, Side, Volume};
use crate::handles::Handle;
use crate::memory::{ALIGNMENT, Memory, PITCH_ALIGNMENT};
use crate::opencl::{
    Addressing, Buffer, Channel, Image, ImageShape, Queue, Sampler, Sampling, Value,
};
use crate::runtime::runtime;
use crate::sync::lock;
use crate::texel::Format;
use hipspv_abi::texture::{self as abi, ChannelKind, Record};
use std::sync::{Arc, Mutex};

pub enum Resource {
    Linear { address: usize, format: Format, size: usize },
    Pitched { rows: Rows, format: Format, width: usize, height: usize },
    Array(Arc<Array>),
}

/// `hipTextureDesc`, checked.
pub struct Modes {
    pub addressing: [Addressing; 2],
    pub interpolate: bool,
    pub normalized_coordinates: bool,
    pub normalized_values: bool,
    pub has_border_color: bool,
}

pub struct Texture {
    pub device: &'static Device,
    record: Memory,
    texels: Texels,
    /// A device without images has none.
    sampler: Option<Arc<Sampler>>,
    /// Made on demand, since only a kernel's parameter tells in how many dimensions it is read.
    line: Mutex<Option<View>>,
    plane: Mutex<Option<View>>,
    buffer: Buffer,
    /// Last, so that an array outlives the buffer over it.
    resource: Resource,
}

/// The geometry of any resource.
#[derive(Clone, Copy)]
struct Texels {
    rows: Rows,
    format: Format,
    width: usize,
    height: usize,
    dimensions: Dimensions,
}

struct View {
    image: Arc<Image>,
    /// The version of the array that the image holds.
    version: u64,
}

/// A copy of a texture's rows into its image.
pub struct Refresh(Arc<Texture>, Arc<Image>, Dimensions);

impl Refresh {
    pub fn enqueue(&self, queue: &mut Queue) -> Result {
        self.0.refresh(queue, &self.1, self.2)
    }
}

impl Texture {
    pub fn new(device: &'static Device, resource: Resource, modes: &Modes) -> Result<Self> {
        let mut texels = Texels::of(device, &resource)?;
        let area = Volume::area(texels.width * texels.format.texel_size, texels.height);
        let side = Side::flat(texels.rows.address, texels.rows.pitch);
        side.locate(area, true)?;
        if modes.normalized_values {
            texels.format.channel = normalized(texels.format.channel);
        }
        let sampling = match resource {
            // CUDA ignores the modes for linear memory, and reads zero outside it.
            Resource::Linear { .. } => EXACT_TEXELS,
            _ => sampling(modes, texels)?,
        };
        let record = Memory::zeroed(device, Record::SIZE, 1)?;
        record.write(0, &describe(texels, sampling).encode())?;
        let sampler =
            has_images(device).then(|| Sampler::new(device.context, sampling).map(Arc::new));
        let texture = Self {
            device,
            record,
            texels,
            sampler: sampler.transpose()?,
            line: Mutex::new(None),
            plane: Mutex::new(None),
            // SAFETY: we hold an array, and the program must keep other memory while kernels read it.
            buffer: unsafe { Buffer::over(device.context, texels.rows.address, side.span(area)?) }?,
            resource,
        };
        // Making the usual view now reports a format that the driver lacks where it was asked for.
        if has_images(device) {
            *lock(texture.view(texels.dimensions)) = Some(texture.new_view(texels.dimensions)?);
        }
        Ok(texture)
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
            let resource = Resource::Array(Arc::new(Array::new(device, format, [1, 1, 0])?));
            textures.insert(stand_in, Self::new(device, resource, &Modes::PLAIN)?);
        }
        textures.get(stand_in)
    }

    /// A device address.
    pub fn handle(&self) -> Handle {
        self.record.address()
    }

    /// Adds the image and the sampler to a launch's `values`, and returns what must precede it.
    pub fn bind(
        self: &Arc<Self>,
        dimensions: Dimensions,
        values: &mut Vec<Value>,
    ) -> Result<Option<Refresh>> {
        let no_images = || Code::NotSupported.because("it reads images, which the device lacks");
        let sampler = self.sampler.as_ref().ok_or_else(no_images)?;
        let mut slot = lock(self.view(dimensions));
        let view = match &mut *slot {
            Some(view) => view,
            None => slot.insert(self.new_view(dimensions)?),
        };
        values.extend([Value::Image(view.image.clone()), Value::Sampler(sampler.clone())]);
        let refresh = Refresh(self.clone(), view.image.clone(), dimensions);
        match &self.resource {
            Resource::Linear { .. } => {}
            Resource::Pitched { .. } => return Ok(Some(refresh)),
            Resource::Array(array) => {
                let version = array.version();
                if view.version != version {
                    // Writes to arrays are synchronous, and any stream may use the image next.
                    self.device.run_for_runtime(|queue| refresh.enqueue(queue))?;
                    view.version = version;
                }
            }
        }
        Ok(None)
    }

    fn view(&self, dimensions: Dimensions) -> &Mutex<Option<View>> {
        match dimensions {
            Dimensions::One => &self.line,
            Dimensions::Two => &self.plane,
        }
    }

    fn new_view(&self, dimensions: Dimensions) -> Result<View> {
        let Texels { format, width, height, .. } = self.texels;
        let shape = match (&self.resource, dimensions) {
            (Resource::Linear { .. }, Dimensions::One) => ImageShape::Over(&self.buffer, width),
            (Resource::Linear { .. }, Dimensions::Two) => {
                return Err(Code::InvalidValue.because("it reads linear memory as a 2D texture"));
            }
            (_, Dimensions::One) => ImageShape::Line(width),
            (_, Dimensions::Two) => ImageShape::Plane(width, height),
        };
        let image = Image::new(self.device.context, format.channel, format.channels, shape);
        let subject = format_args!("texels of {} {:?} channels", format.channels, format.channel);
        Ok(View { image: image.map_err(|error| error.context(subject))?.into(), version: 0 })
    }

    fn refresh(&self, queue: &mut Queue, image: &Image, dimensions: Dimensions) -> Result {
        let Texels { rows, format, width, height, .. } = self.texels;
        let height = if dimensions == Dimensions::One { 1 } else { height };
        let rows_at_once = if rows.pitch == width * format.texel_size { height } else { 1 };
        (0..height).step_by(rows_at_once).try_for_each(|y| {
            queue.copy_to_image(image, y..y + rows_at_once, width, &self.buffer, y * rows.pitch)
        })
    }
}

impl Texels {
    fn of(device: &Device, resource: &Resource) -> Result<Self> {
        let texels = match *resource {
            Resource::Linear { address, format, size } => {
                let width = size / format.texel_size;
                let longest = if has_images(device) {
                    device.driver.max_image_buffer
                } else {
                    MAX_SOFTWARE_TEXELS
                };
                Code::InvalidValue.unless((1..=longest).contains(&width))?;
                let rows = Rows { address, pitch: size };
                Self { rows, format, width, height: 1, dimensions: Dimensions::One }
            }
            Resource::Pitched { rows, format, width, height } => {
                check_image_shape(device, width, height)?;
                Code::InvalidValue.unless(rows.pitch.is_multiple_of(PITCH_ALIGNMENT))?;
                Self { rows, format, width, height, dimensions: Dimensions::Two }
            }
            Resource::Array(ref array) if array.depth != 0 => {
                return Err(Code::NotSupported.because("a texture cannot have three dimensions"));
            }
            Resource::Array(ref array) => Self {
                rows: array.rows(),
                format: array.format,
                width: array.width,
                height: array.height.max(1),
                dimensions: if array.height == 0 { Dimensions::One } else { Dimensions::Two },
            },
        };
        Code::InvalidValue.unless(texels.rows.address.is_multiple_of(ALIGNMENT))?;
        Ok(texels)
    }
}

impl Modes {
    const PLAIN: Self = Self {
        addressing: [Addressing::Edge; 2],
        interpolate: false,
        normalized_coordinates: false,
        normalized_values: false,
        has_border_color: false,
    };
}

const EXACT_TEXELS: Sampling = Sampling {
    normalized_coordinates: false,
    addressing: Addressing::ZeroBorder,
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
    // Without normalised coordinates, CUDA clamps instead of wrapping or mirroring.
    let [addressing, vertical] = modes.addressing.map(|mode| match mode {
        Addressing::Wrap | Addressing::Mirror if !modes.normalized_coordinates => Addressing::Edge,
        mode => mode,
    });
    if texels.dimensions == Dimensions::Two && vertical != addressing {
        return Err(Code::NotSupported.because("a texture's two address modes must be the same"));
    }
    if addressing == Addressing::ZeroBorder && modes.has_border_color {
        return Err(Code::NotSupported.because("a texture's border colour must be zero"));
    }
    let Modes { normalized_coordinates, interpolate, .. } = *modes;
    Ok(Sampling { normalized_coordinates, addressing, interpolate })
}

fn describe(texels: Texels, sampling: Sampling) -> Record {
    let Texels { rows, format, width, height, .. } = texels;
    let addressing = match sampling.addressing {
        Addressing::Edge => abi::Addressing::Clamp,
        Addressing::ZeroBorder => abi::Addressing::Border,
        Addressing::Wrap => abi::Addressing::Wrap,
        Addressing::Mirror => abi::Addressing::Mirror,
    };
    Record {
        address: rows.address as u64,
        pitch: rows.pitch as u64,
        sizes: [width as u32, height as u32],
        addressing: [addressing; 2],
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
    }
}
