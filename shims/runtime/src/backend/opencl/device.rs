//! A device of the context.

use super::description::Description;
use super::image::Image;
use super::memory;
use super::queue::Queue;
use super::quirks::slabs;
use super::{Context, interface};
use crate::backend::interface::{Allocation, Capabilities, ImageRequest, Reach};
use crate::backend::spirv::Program;
use crate::binary::Binary;
use crate::error::Result;
use hipspv_target::Feature;
use std::ops::Deref;
use std::sync::Arc;

pub struct Device {
    pub context: &'static Context,
    description: Description,
}

impl Device {
    pub fn new(context: &'static Context, description: Description) -> Self {
        Self { context, description }
    }
}

impl Deref for Device {
    type Target = Description;

    fn deref(&self) -> &Description {
        &self.description
    }
}

impl interface::Device for Device {
    fn capabilities(&self) -> &Capabilities {
        &self.capabilities
    }

    fn allocate(
        &'static self,
        size: usize,
        alignment: usize,
        reach: Reach,
    ) -> Result<Box<dyn Allocation>> {
        let is_host_memory = self.capabilities.is_host_memory;
        let is_small = size <= slabs::LARGEST_PIECE && alignment <= slabs::PIECE_ALIGNMENT;
        if is_small && is_host_memory && self.abilities.faults.has(Feature::PoclSlowFree) {
            return Ok(Box::new(self.context.slabs.cut(self, size)?));
        }
        Ok(Box::new(memory::Allocation::new(self, size, alignment, reach)?))
    }

    fn load(&'static self, binary: &Arc<Binary>) -> Result<Box<dyn interface::Program>> {
        Ok(Box::new(Program::load(self, binary)?))
    }

    fn queue(&'static self) -> Result<Box<dyn interface::Queue>> {
        Ok(Box::new(Queue::new(self)?))
    }

    unsafe fn image(&'static self, request: ImageRequest) -> Result<Arc<dyn interface::Image>> {
        // SAFETY: the caller's promise.
        Ok(Arc::new(unsafe { Image::new(self, request) }?))
    }
}
