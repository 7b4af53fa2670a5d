//! Modules that hold only SPIR-V. Another back end's device runs their kernels, in our memory and in
//! the order of our queues.

use super::interface::{self, Device, ImageRequest, KernelLimits, Queue, Shape, Value, own};
use crate::binary::{Binary, Interface, Signature};
use crate::error::Result;
use std::sync::Arc;

pub struct Program(&'static dyn Device, Box<dyn interface::Program>);
pub struct Kernel(&'static dyn Device, Arc<dyn interface::Kernel>);
struct Image(&'static dyn Device, Arc<dyn interface::Image>);

type Commands = Box<dyn FnOnce(&mut dyn Queue) -> Result + Send>;

pub struct Task(&'static dyn Device, Commands);

impl Program {
    pub fn load(device: &'static dyn Device, binary: &Arc<Binary>) -> Result<Self> {
        Ok(Self(device, device.load(binary)?))
    }
}

impl interface::Program for Program {
    fn interface(&self) -> &Interface {
        self.1.interface()
    }

    fn kernel(&self, name: &str, signature: &Signature) -> Result<Arc<dyn interface::Kernel>> {
        Ok(Arc::new(Kernel(self.0, self.1.kernel(name, signature)?)))
    }
}

impl interface::Kernel for Kernel {
    fn name(&self) -> &str {
        self.1.name()
    }

    fn limits(&self) -> KernelLimits {
        self.1.limits()
    }

    fn private_bytes(&self) -> Result<u64> {
        self.1.private_bytes()
    }
}

impl interface::Image for Image {}

/// # Safety
/// As for [`Device::image`].
pub unsafe fn image(
    device: &'static dyn Device,
    request: ImageRequest,
) -> Result<Arc<dyn interface::Image>> {
    // SAFETY: the caller's promise.
    Ok(Arc::new(Image(device, unsafe { device.image(request) }?)))
}

impl Task {
    pub fn launch(kernel: &Kernel, shape: Shape, mut values: Vec<Value>) -> Self {
        for value in &mut values {
            if let Value::Image(image) = value {
                *image = own::<Image>(&**image).1.clone();
            }
        }
        let inner = kernel.1.clone();
        Self(kernel.0, Box::new(move |queue| queue.launch(inner, shape, values)))
    }

    pub fn refresh(image: &dyn interface::Image) -> Self {
        let Image(device, inner) = own(image);
        let inner = inner.clone();
        Self(*device, Box::new(move |queue| queue.refresh(&*inner)))
    }

    /// Done when it returns. `queue` is made on first use.
    pub fn run(self, queue: &mut Option<Box<dyn Queue>>) -> Result {
        let queue = match queue {
            Some(queue) => queue,
            none => none.insert(self.0.queue()?),
        };
        self.1(&mut **queue).and(queue.finish())
    }
}
