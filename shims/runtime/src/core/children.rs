//! Launches from the device. They run when their parent has ended, one at a time and each with its
//! own children, before anything else in the parent's stream. CUDA promises no earlier start.

use crate::backend::interface::Shape;
use crate::core::kernel::Function;
use crate::core::memory::{Memory, MemoryKind};
use crate::core::module::Module;
use crate::core::stream::Stream;
use crate::core::transfer::fill_by_copies;
use crate::error::{Code, Error, Result};
use hipspv_abi::launches::{ALIGNMENT, CAPACITY, Header, RECORDS_OFFSET};
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

/// One serves a launch from the host and all that comes of it.
pub struct LaunchQueue(Memory);

struct Child {
    header: Header,
    name: String,
    arguments: Vec<u8>,
}

fn damaged() -> Error {
    Code::LaunchFailure.because("a kernel overwrote the queue of its launches")
}

impl LaunchQueue {
    pub fn new(module: &Module) -> Result<Self> {
        let memory = Memory::new(module.device, MemoryKind::Device, RECORDS_OFFSET + CAPACITY, 1)?;
        memory.write(0, &[0; RECORDS_OFFSET]).map(|()| Self(memory))
    }

    pub fn address(&self) -> usize {
        self.0.address()
    }

    /// In the order in which they are to run.
    fn take(&self) -> Result<Vec<Child>> {
        let mut size = [0; size_of::<u32>()];
        self.0.read(0, &mut size)?;
        let size = u32::from_le_bytes(size) as usize;
        if size > CAPACITY {
            return Err(Code::LaunchOutOfResources.because(format_args!(
                "the launches that one kernel made take more than {} MiB",
                CAPACITY >> 20
            )));
        }
        let (mut bytes, mut children) = (vec![0; size], Vec::new());
        self.0.read(RECORDS_OFFSET, &mut bytes)?;
        self.0.write(0, &[0; RECORDS_OFFSET])?;
        let mut rest = &bytes[..];
        while !rest.is_empty() {
            children.push(Child::split_off(&mut rest).ok_or_else(damaged)?);
        }
        children.sort_by_key(|child| child.header.is_tail);
        Ok(children)
    }

    /// To be called once the parent is queued.
    pub fn serve(self, module: Arc<Module>, stream: &Stream) -> Result {
        stream.nest(move |inner| {
            let mut functions = HashMap::new();
            let mut pending: Vec<Child> = self.take()?.into_iter().rev().collect();
            while let Some(child) = pending.pop().filter(|_| !inner.device.has_failed()) {
                if child.name.is_empty() {
                    child.transfer(inner)?;
                    continue;
                }
                let function = match functions.entry(child.name.clone()) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(place) => {
                        place.insert(Function::new(module.clone(), &child.name)?)
                    }
                };
                child.launch(function, inner, &self)?;
                inner.drain();
                pending.extend(self.take()?.into_iter().rev());
            }
            Ok(())
        })
    }
}

impl Child {
    fn split_off(bytes: &mut &[u8]) -> Option<Self> {
        let header = Header::decode(bytes.first_chunk()?);
        let body = bytes.split_off(..header.size as usize)?.get(Header::SIZE..)?;
        let name = String::from_utf8(body.get(..header.name_size as usize)?.into()).ok()?;
        let arguments = body.get(name.len().next_multiple_of(ALIGNMENT)..)?.into();
        Some(Self { header, name, arguments })
    }

    fn transfer(&self, stream: &Arc<Stream>) -> Result {
        let words: &[[u8; 8]; 4] =
            self.arguments.as_chunks().0.first_chunk().ok_or_else(damaged)?;
        let [to, from, size, byte] = words.map(usize::from_le_bytes);
        // The parent may have allocated either on the heap, of whose blocks we keep no list.
        // SAFETY: these are a kernel's addresses, as good as any that it uses itself.
        stream.submit(move |queue| unsafe {
            match (size, from) {
                (0, _) => Ok(()),
                (_, 0) => fill_by_copies(queue, to, &[byte as u8], size),
                _ => queue.copy(to, from, size),
            }
        })
    }

    fn launch(&self, function: &Function, stream: &Arc<Stream>, queue: &LaunchQueue) -> Result {
        let Header { grid, block, shared_bytes, .. } = self.header;
        let shape =
            Shape { grid, block, shared_bytes: shared_bytes as usize, is_cooperative: false };
        let mut rest = &self.arguments[..];
        function.queue(stream, shape, queue.address(), &mut |_, argument| {
            let padded = rest.split_off(..argument.size.next_multiple_of(ALIGNMENT));
            Ok(&padded.ok_or_else(damaged)?[..argument.size])
        })
    }
}
