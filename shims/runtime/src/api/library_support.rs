//! What `library_support.h` offers to our own libraries.

use super::{List, SUCCESS, Status, Text, entry};
use crate::backend::interface::{Shape, Value};
use crate::core::capture::issue;
use crate::core::handles::Handle;
use crate::core::runtime::{current_device, stream};
use crate::core::stream::Stream;
use crate::error::Code;
use hipspv_c_types::{hipGraphNodeTypeHost, hipGraphNodeTypeKernel};
use std::sync::Arc;

#[unsafe(no_mangle)]
extern "C" fn hipspvHostCores() -> u32 {
    let device = current_device().ok().filter(|it| it.capabilities.runs_host_code);
    device.map_or(0, |it| it.capabilities.compute_units)
}

#[unsafe(no_mangle)]
extern "C" fn hipspvLaunchHostBlocks(
    on: Handle,
    name: Text,
    function: usize,
    count: u32,
    argument: List<u8>,
    size: usize,
) -> Status {
    entry(|| {
        let (stream, argument) = (stream(on)?, argument.get(size)?.to_vec());
        // SAFETY: the API's contract.
        let kernel = unsafe { stream.device.backend.host_kernel(name.name()?, function) }?;
        let shape = Shape { grid: [count, 1, 1], ..Shape::ONE_THREAD };
        issue(&stream, hipGraphNodeTypeKernel, move |stream| {
            let (kernel, values) = (kernel.clone(), vec![Value::CopyOf(argument.clone())]);
            stream.submit(move |queue| queue.launch(kernel, shape, values))
        })
    })
}

type Copy = extern "C" fn(&Stream, usize, usize, usize) -> Status;

struct Owned {
    address: usize,
    release: extern "C" fn(usize),
}

impl Drop for Owned {
    fn drop(&mut self) {
        (self.release)(self.address);
    }
}

extern "C" fn copy(stream: &Stream, to: usize, from: usize, size: usize) -> Status {
    if size == 0 {
        return SUCCESS;
    }
    // SAFETY: the API's contract, and the copy ends before this returns.
    let outcome = stream.submit(move |queue| unsafe { queue.copy(to, from, size) });
    stream.drain();
    outcome.map_or_else(|error| error.code as Status, |()| SUCCESS)
}

#[unsafe(no_mangle)]
extern "C" fn hipspvLaunchHostWork(
    on: Handle,
    function: extern "C" fn(usize, Copy, &Stream) -> Status,
    address: usize,
    release: extern "C" fn(usize),
) -> Status {
    let argument = Arc::new(Owned { address, release });
    entry(|| {
        issue(&stream(on)?, hipGraphNodeTypeHost, move |stream| {
            let argument = argument.clone();
            stream.nest(move |inner| {
                Code::LaunchFailure.unless(function(argument.address, copy, inner) == SUCCESS)
            })
        })
    })
}
