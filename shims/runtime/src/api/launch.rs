//! Launching registered kernels, with both ways in which Clang compiles `<<<>>>`.

use super::{Out, Status, entry};
use crate::backend::interface::Shape;
use crate::binary::Argument;
use crate::core::handles::Handle;
use crate::core::kernel::{Arguments, Function};
use crate::core::registry;
use crate::core::runtime::{current_device, stream};
use crate::core::stream::Stream;
use crate::error::{Code, Result};
use hipspv_c_types::*;
use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::sync::Arc;

fn shape_of(grid: dim3, block: dim3, shared_bytes: usize) -> Shape {
    Shape { grid: [grid.x, grid.y, grid.z], block: [block.x, block.y, block.z], shared_bytes }
}

/// A launch whose arguments are being evaluated, which may itself launch kernels.
struct Pending {
    shape: Shape,
    stream: Handle,
    arguments: Vec<Vec<u8>>,
    outer: Option<Box<Pending>>,
}

thread_local! {
    /// Has no destructor, so that static destructors can still launch. It is empty between launches.
    static PENDING: ManuallyDrop<Cell<Option<Box<Pending>>>> = const { ManuallyDrop::new(Cell::new(None)) };
}

fn push(mut pending: Box<Pending>) {
    PENDING.with(|top| {
        pending.outer = top.take();
        top.set(Some(pending));
    });
}

fn pop() -> Result<Box<Pending>> {
    PENDING.with(|top| {
        let mut pending = top.take().ok_or(Code::MissingConfiguration)?;
        top.set(pending.outer.take());
        Ok(pending)
    })
}

/// C's array of a pointer to each argument.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct ArgumentPointers(*const *const u8);

impl ArgumentPointers {
    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    pub fn get<'a>(self, index: usize, argument: &Argument) -> Result<&'a [u8]> {
        Code::InvalidValue.unless(!self.is_null())?;
        // SAFETY: only C callers make one, and it has an element for each argument.
        let bytes = unsafe { self.0.add(index).read() };
        Code::InvalidValue.unless(!bytes.is_null())?;
        // SAFETY: the element points to the argument for the length of the call.
        Ok(unsafe { std::slice::from_raw_parts(bytes, argument.size) })
    }
}

fn launch(kernel: usize, shape: Shape, on: Handle, arguments: &mut Arguments) -> Result {
    launch_or_capture(
        registry::function(kernel, current_device()?)?,
        &stream(on)?,
        shape,
        arguments,
    )
}

pub fn launch_or_capture(
    function: Arc<Function>,
    stream: &Arc<Stream>,
    shape: Shape,
    arguments: &mut Arguments,
) -> Result {
    let Some(capture) = stream.capture.get() else {
        return function.launch(stream, shape, arguments);
    };
    let copies = function.copy_arguments(shape, arguments)?;
    let step = move |stream: &_| function.launch(stream, shape, &mut |index, _| Ok(&copies[index]));
    capture.add(stream, Arc::new(step))
}

#[unsafe(no_mangle)]
extern "C" fn hipLaunchKernel(
    kernel: usize,
    grid: dim3,
    block: dim3,
    arguments: ArgumentPointers,
    shared_bytes: usize,
    stream: Handle,
) -> Status {
    let shape = shape_of(grid, block, shared_bytes);
    entry(|| launch(kernel, shape, stream, &mut |index, argument| arguments.get(index, argument)))
}

/// Clang calls this under `-fgpu-default-stream=per-thread`. The null stream orders all that a
/// thread's own would.
#[unsafe(no_mangle)]
extern "C" fn hipLaunchKernel_spt(
    kernel: usize,
    grid: dim3,
    block: dim3,
    arguments: ArgumentPointers,
    shared_bytes: usize,
    stream: Handle,
) -> Status {
    hipLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream)
}

#[unsafe(no_mangle)]
extern "C" fn __hipPushCallConfiguration(
    grid: dim3,
    block: dim3,
    shared_bytes: usize,
    stream: Handle,
) -> Status {
    entry(|| {
        let shape = shape_of(grid, block, shared_bytes);
        push(Box::new(Pending { shape, stream, arguments: Vec::new(), outer: None }));
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn __hipPopCallConfiguration(
    grid: Out<dim3>,
    block: Out<dim3>,
    shared_bytes: Out<usize>,
    stream: Out<Handle>,
) -> Status {
    entry(|| {
        // Clang launches whatever we return, and an empty grid is refused.
        grid.set(|| Ok(dim3::default()))?;
        let (pending, sizes) = (pop()?, |[x, y, z]: [u32; 3]| dim3 { x, y, z });
        grid.set(|| Ok(sizes(pending.shape.grid)))?;
        block.set(|| Ok(sizes(pending.shape.block)))?;
        shared_bytes.set(|| Ok(pending.shape.shared_bytes))?;
        stream.set(|| Ok(pending.stream))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipConfigureCall(
    grid: dim3,
    block: dim3,
    shared_bytes: usize,
    stream: Handle,
) -> Status {
    __hipPushCallConfiguration(grid, block, shared_bytes, stream)
}

/// Arguments come in order, so their offsets add nothing.
#[unsafe(no_mangle)]
unsafe extern "C" fn hipSetupArgument(argument: *const u8, size: usize, _offset: usize) -> Status {
    entry(|| {
        // On failure Clang abandons the launch, so it stays popped.
        let mut pending = pop()?;
        Code::InvalidValue.unless(!argument.is_null() && isize::try_from(size).is_ok())?;
        // SAFETY: the API's contract.
        pending.arguments.push(unsafe { std::slice::from_raw_parts(argument, size) }.to_vec());
        push(pending);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipLaunchByPtr(kernel: usize) -> Status {
    entry(|| {
        let pending = pop()?;
        launch(kernel, pending.shape, pending.stream, &mut |index, argument| {
            let bytes = pending.arguments.get(index).and_then(|bytes| bytes.get(..argument.size));
            bytes.ok_or(Code::InvalidValue.into())
        })
    })
}
