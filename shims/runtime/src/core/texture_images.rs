//! A texture as an image, for kernels that take it so: those under chipStar's contract, and some of
//! release 0.1.0.
//!
//! A texture sees what its memory holds when a kernel starts. So an image that is a copy is made
//! again before each launch for pitched memory, and after each change for an array.

use crate::backend::interface::{Image, ImageRequest, Value};
use crate::binary::Dimensions;
use crate::core::texture::{Resource, Texture};
use crate::error::{Code, Result};
use crate::sync::lock;
use hipspv_c_types::hipArraySurfaceLoadStore;
use std::sync::{Arc, Mutex};

/// Made on demand, since only a kernel's parameter tells in how many dimensions it is read.
#[derive(Default)]
pub struct Images {
    line: Mutex<Option<View>>,
    plane: Mutex<Option<View>>,
}

struct View {
    image: Arc<dyn Image>,
    /// The version of the array that the image holds.
    version: u64,
}

/// Adds an image to a launch's `values`, and returns it if the launch must first refresh it.
pub fn bind(
    texture: &Texture,
    dimensions: Dimensions,
    values: &mut Vec<Value>,
) -> Result<Option<Arc<dyn Image>>> {
    let mut slot = lock(match dimensions {
        Dimensions::One => &texture.images.line,
        Dimensions::Two => &texture.images.plane,
    });
    let View { image, version } = match &mut *slot {
        Some(view) => view,
        None => slot.insert(View { image: new_image(texture, dimensions)?, version: 0 }),
    };
    values.push(Value::Image(image.clone()));
    match &texture.resource {
        Resource::Linear { .. } => {}
        Resource::Pitched { .. } => return Ok(Some(image.clone())),
        // A kernel may have written it through a surface.
        Resource::Array(array, _) if array.flags & hipArraySurfaceLoadStore != 0 => {
            return Ok(Some(image.clone()));
        }
        Resource::Array(array, _) => {
            let latest = array.version();
            if *version != latest {
                // Writes to arrays are synchronous, and any stream may use the image next.
                texture.device.run_for_runtime(|queue| queue.refresh(&**image))?;
                *version = latest;
            }
        }
    }
    Ok(None)
}

fn new_image(texture: &Texture, dimensions: Dimensions) -> Result<Arc<dyn Image>> {
    let &Texture { device, mut texels, sampling, .. } = texture;
    let is_linear = matches!(texture.resource, Resource::Linear { .. });
    match dimensions {
        Dimensions::One => texels.height = 1,
        Dimensions::Two if is_linear => {
            return Err(Code::InvalidValue.because("it reads linear memory as a 2D texture"));
        }
        Dimensions::Two => {}
    }
    // SAFETY: a texture holds its array, and the program must keep other memory while kernels read
    // it.
    unsafe { device.backend.image(ImageRequest { texels, sampling, dimensions, is_linear }) }
}
