//! The ways to run device code. Each has a folder, and implements the traits of [`interface`].

pub mod interface;
mod opencl;

use self::interface::Device;
use crate::error::Result;

/// The devices of one back end. A pointer that one of them gives is valid on all.
pub fn open() -> Result<Vec<&'static dyn Device>> {
    opencl::open()
}
