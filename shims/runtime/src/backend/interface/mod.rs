//! What the core asks of a back end.
//!
//! The core has checked every argument, so a back end reports only what could not be foreseen. It is
//! given back only the objects that it made, and may downcast them.

mod capabilities;
mod texels;

pub use capabilities::Capabilities;
pub use texels::{Channel, Format, Rows, Sampling, Texels};

use crate::binary::{Binary, Dimensions, Interface, Signature};
use crate::error::{Code, Result};
use std::any::Any;
use std::sync::Arc;

pub trait Device: Sync {
    fn capabilities(&self) -> &Capabilities;

    /// `alignment` is a power of two.
    fn allocate(
        &'static self,
        size: usize,
        alignment: usize,
        reach: Reach,
    ) -> Result<Box<dyn Allocation>>;

    fn load(&'static self, binary: &Arc<Binary>) -> Result<Box<dyn Program>>;

    fn queue(&'static self) -> Result<Box<dyn Queue>>;

    /// A kernel that calls a function of the host's once for each block.
    ///
    /// # Safety
    /// The function must take the addresses of the block's index and of the argument buffer.
    unsafe fn host_kernel(&self, _name: String, _function: usize) -> Result<Arc<dyn Kernel>> {
        Err(Code::NotSupported.into())
    }

    /// For a kernel that takes a texture as an image. One of linear memory is that memory itself,
    /// and any other holds what [`Queue::refresh`] last copied.
    ///
    /// # Safety
    /// The texels must stay allocated while a command uses the image.
    unsafe fn image(&'static self, request: ImageRequest) -> Result<Arc<dyn Image>>;
}

/// Who reads and writes an allocation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Device,
    /// The host too, where it stays.
    Pinned,
    /// The host too, and it may move between the two.
    Managed,
}

/// Dropping it frees the memory at once, so no queued command may still use it.
pub trait Allocation: Send + Sync {
    fn address(&self) -> usize;
}

pub trait Program: Send + Sync {
    /// How to call the code that the back end chose from the binary.
    fn interface(&self) -> &Interface;

    fn kernel(&self, name: &str, signature: &Signature) -> Result<Arc<dyn Kernel>>;
}

pub trait Kernel: Any + Send + Sync {
    /// Its symbol.
    fn name(&self) -> &str;

    fn limits(&self) -> KernelLimits;

    /// The local memory of each thread.
    fn private_bytes(&self) -> Result<u64>;
}

#[derive(Clone, Copy)]
pub struct KernelLimits {
    pub max_threads: usize,
    /// Its static shared memory, with whatever the compilers added.
    pub shared_bytes: u64,
    /// A warp carries on from one row of a block into the next.
    pub warps_span_rows: bool,
}

pub struct ImageRequest {
    pub texels: Texels,
    pub sampling: Sampling,
    pub dimensions: Dimensions,
    pub is_linear: bool,
}

impl ImageRequest {
    /// Refuses what no driver's images can do.
    pub fn check(&self, has_images: bool) -> Result {
        let [across, down] = self.sampling.addressing;
        let reason = match self.dimensions {
            _ if !has_images => "it reads images, which the device lacks",
            Dimensions::Two if across != down => {
                "it reads an image, whose two address modes must be the same"
            }
            _ => return Ok(()),
        };
        Err(crate::error::Code::NotSupported.because(reason))
    }
}

pub trait Image: Any + Send + Sync {}

#[derive(Clone, Copy)]
pub struct Shape {
    pub grid: [u32; 3],
    pub block: [u32; 3],
    /// Dynamic shared memory for each block.
    pub shared_bytes: usize,
    /// All its blocks must run at once.
    pub is_cooperative: bool,
}

impl Shape {
    pub const ONE_THREAD: Self =
        Self { grid: [1; 3], block: [1; 3], shared_bytes: 0, is_cooperative: false };

    /// In a block.
    pub fn threads(&self) -> usize {
        self.block.iter().map(|&size| size as usize).product()
    }
}

/// What a kernel's parameter is given.
pub enum Value {
    Bytes(Vec<u8>),
    Address(usize),
    /// Shared memory of this size.
    Shared(usize),
    /// The address of a copy of these bytes, which the kernel only reads.
    CopyOf(Vec<u8>),
    /// Takes two parameters: the image, then its sampler.
    Image(Arc<dyn Image>),
}

/// Runs commands in order. It keeps the outcome of each until `poll`, `reach` or `finish` tells it.
pub trait Queue: Send {
    /// # Safety
    /// Both ranges must be valid until the copy is done.
    unsafe fn copy(&mut self, to: usize, from: usize, size: usize) -> Result;

    /// # Safety
    /// The range must lie in an [`Allocation`] until the fill is done.
    unsafe fn fill(&mut self, to: usize, pattern: &[u8], size: usize) -> Result;

    /// Copies an image's texels into it again.
    fn refresh(&mut self, image: &dyn Image) -> Result;

    fn launch(&mut self, kernel: Arc<dyn Kernel>, shape: Shape, values: Vec<Value>) -> Result;

    /// A point after everything queued so far, which other queues may wait for once it is flushed.
    fn mark(&mut self) -> Result<Box<dyn Event>>;

    /// Holds back later commands until the event has ended.
    fn wait_for(&mut self, event: &dyn Event) -> Result;

    /// Makes later marks tell when they were reached.
    fn start_timing(&mut self) -> Result;

    /// Starts what is queued.
    fn flush(&mut self) -> Result;

    /// How many commands have not been seen to end.
    fn depth(&self) -> usize;

    /// `None` if every command has been seen to end.
    fn end(&self) -> Result<Option<End>>;

    /// Waits for the first so many commands that were ever queued. Then forgets all that have
    /// ended, and fails if one of them did.
    fn reach(&mut self, commands: u64) -> Result;

    fn poll(&mut self) -> Result {
        self.reach(0)
    }

    fn finish(&mut self) -> Result {
        self.flush().and(self.reach(u64::MAX))
    }
}

/// The end of what was queued at some time, which can be waited for without the queue.
pub struct End {
    pub event: Box<dyn Event>,
    pub commands: u64,
}

pub trait Event: Any + Send + Sync {
    /// Waits until the command has ended. Its [`Queue`] tells whether it succeeded.
    fn wait(&self) -> Result;

    fn has_ended(&self) -> Result<bool>;

    /// When it ended, by the device's clock.
    fn nanoseconds(&self) -> Result<u64>;
}

/// An object of a back end's own type.
pub fn own<T: Any>(object: &dyn Any) -> &T {
    object.downcast_ref().expect("a process has one back end")
}
