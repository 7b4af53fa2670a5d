//! A texture as an OpenCL image and sampler, for kernels that take it so: those under chipStar's
//! contract, and some of release 0.1.0.
//!
//! A texture sees what its memory holds when a kernel starts. The image of linear memory is that
//! memory itself. Not every driver can do so for rows, so those are copied into the image: before
//! each launch for pitched memory, and after each change for an array.

use crate::binary::Dimensions;
use crate::error::{Code, Result};
use crate::opencl::{Buffer, Image, ImageShape, Queue, Sampler, Value};
use crate::sync::lock;
use crate::texture::{Resource, Texels, Texture};
use std::sync::{Arc, Mutex};

/// Made on demand, since only a kernel's parameter tells in how many dimensions it is read.
#[derive(Default)]
pub struct Images {
    line: Mutex<Option<View>>,
    plane: Mutex<Option<View>>,
}

struct View {
    refresh: Refresh,
    sampler: Arc<Sampler>,
    /// The version of the array that the image holds.
    version: u64,
}

/// A copy of a texture's rows into its image.
#[derive(Clone)]
pub struct Refresh {
    image: Arc<Image>,
    buffer: Arc<Buffer>,
    texels: Texels,
}

/// Adds an image and a sampler to a launch's `values`, and returns what must precede the launch.
pub fn bind(
    texture: &Texture,
    dimensions: Dimensions,
    values: &mut Vec<Value>,
) -> Result<Option<Refresh>> {
    let mut slot = lock(match dimensions {
        Dimensions::One => &texture.images.line,
        Dimensions::Two => &texture.images.plane,
    });
    let View { refresh, sampler, version } = match &mut *slot {
        Some(view) => view,
        None => slot.insert(View::new(texture, dimensions)?),
    };
    values.extend([Value::Image(refresh.image.clone()), Value::Sampler(sampler.clone())]);
    match &texture.resource {
        Resource::Linear { .. } => {}
        Resource::Pitched { .. } => return Ok(Some(refresh.clone())),
        Resource::Array(array) => {
            let latest = array.version();
            if *version != latest {
                // Writes to arrays are synchronous, and any stream may use the image next.
                texture.device.run_for_runtime(|queue| refresh.enqueue(queue))?;
                *version = latest;
            }
        }
    }
    Ok(None)
}

impl View {
    fn new(texture: &Texture, dimensions: Dimensions) -> Result<Self> {
        let &Texture { device, mut texels, sampling, .. } = texture;
        let refuse = |reason| Err(Code::NotSupported.because(reason));
        if !device.driver.has_images {
            return refuse("it reads images, which the device lacks");
        }
        match dimensions {
            Dimensions::One => texels.height = 1,
            Dimensions::Two if sampling.addressing[0] != sampling.addressing[1] => {
                return refuse("it reads an image, whose two address modes must be the same");
            }
            Dimensions::Two => {}
        }
        let Texels { rows, format, width, height } = texels;
        let size = (height - 1) * rows.pitch + width * format.texel_size;
        // SAFETY: a texture holds its array, and the program must keep other memory while kernels
        // read it.
        let buffer = unsafe { Buffer::over(device.context, rows.address, size) }?;
        let shape = match (&texture.resource, dimensions) {
            (Resource::Linear { .. }, Dimensions::One) => ImageShape::Over(&buffer, width),
            (Resource::Linear { .. }, Dimensions::Two) => {
                return Err(Code::InvalidValue.because("it reads linear memory as a 2D texture"));
            }
            (_, Dimensions::One) => ImageShape::Line(width),
            (_, Dimensions::Two) => ImageShape::Plane(width, height),
        };
        let (channel, channels) = (format.channel, format.channels);
        let image = Image::new(device.context, channel, channels, shape).map_err(|error| {
            error.context(format_args!("an image of {width}x{height}x{channels} {channel:?}"))
        })?;
        Ok(Self {
            refresh: Refresh { image: image.into(), buffer: buffer.into(), texels },
            sampler: Sampler::new(device.context, sampling)?.into(),
            version: 0,
        })
    }
}

impl Refresh {
    pub fn enqueue(&self, queue: &mut Queue) -> Result {
        let Self { image, buffer, texels: Texels { rows, format, width, height } } = self;
        let rows_at_once = if rows.pitch == width * format.texel_size { *height } else { 1 };
        (0..*height).step_by(rows_at_once).try_for_each(|y| {
            queue.copy_to_image(image, y..y + rows_at_once, *width, buffer, y * rows.pitch)
        })
    }
}
