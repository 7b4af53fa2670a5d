//! Launching registered kernels, with both ways in which Clang compiles `<<<>>>`.

use super::function::registered;
use super::{List, Out, Status, entry};
use crate::backend::interface::Shape;
use crate::binary::Argument;
use crate::core::graph::Work;
use crate::core::handles::Handle;
use crate::core::kernel::{Arguments, Function};
use crate::core::runtime::stream;
use crate::core::stream::Stream;
use crate::error::{Code, Result};
use hipspv_c_types::*;
use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::sync::Arc;

pub fn shape_of(grid: dim3, block: dim3, shared_bytes: usize) -> Shape {
    Shape {
        grid: [grid.x, grid.y, grid.z],
        block: [block.x, block.y, block.z],
        shared_bytes,
        is_cooperative: false,
    }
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
pub struct ArgumentPointers(pub *const *const u8);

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

/// What a graph's node keeps of a launch.
pub struct Kept {
    /// The kernel's address on the host, or its handle.
    pub kernel: usize,
    pub shape: Shape,
    /// The address of each argument's copy.
    pub pointers: Vec<usize>,
}

fn launch(kernel: usize, shape: Shape, on: Handle, arguments: &mut Arguments) -> Result {
    launch_or_capture(kernel, registered(kernel)?, &stream(on)?, shape, arguments)
}

pub fn launch_or_capture(
    kernel: usize,
    function: Arc<Function>,
    stream: &Arc<Stream>,
    shape: Shape,
    arguments: &mut Arguments,
) -> Result {
    let Some(capture) = stream.capture.get() else {
        return function.launch(stream, shape, arguments);
    };
    let copies = function.copy_arguments(shape, arguments)?;
    let kept =
        Kept { kernel, shape, pointers: copies.iter().map(|it| it.as_ptr() as usize).collect() };
    let step = move |stream: &_| function.launch(stream, shape, &mut |index, _| Ok(&copies[index]));
    capture.add(stream, Work::new(hipGraphNodeTypeKernel, step).with(kept))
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

#[unsafe(no_mangle)]
extern "C" fn hipLaunchCooperativeKernel(
    kernel: usize,
    grid: dim3,
    block: dim3,
    arguments: ArgumentPointers,
    shared_bytes: usize,
    stream: Handle,
) -> Status {
    let shape = Shape { is_cooperative: true, ..shape_of(grid, block, shared_bytes) };
    entry(|| launch(kernel, shape, stream, &mut |index, argument| arguments.get(index, argument)))
}

#[unsafe(no_mangle)]
extern "C" fn hipLaunchKernelExC(
    configuration: Option<&hipLaunchConfig_t>,
    kernel: usize,
    arguments: ArgumentPointers,
) -> Status {
    entry(|| {
        let given = configuration.ok_or(Code::InvalidValue)?;
        let mut shape = shape_of(given.gridDim, given.blockDim, given.dynamicSmemBytes);
        for &hipLaunchAttribute { id, val, .. } in List(given.attrs).get(given.numAttrs as usize)? {
            // SAFETY: every member of the union is plain data.
            let (cooperative, cluster) = unsafe { (val.cooperative, val.clusterDim) };
            match id {
                hipLaunchAttributeCooperative => shape.is_cooperative = cooperative != 0,
                hipLaunchAttributeClusterDimension
                    if [cluster.x, cluster.y, cluster.z] == [1; 3] => {}
                // These are hints, or allow an overlap.
                hipLaunchAttributeIgnore
                | hipLaunchAttributeAccessPolicyWindow
                | hipLaunchAttributeProgrammaticStreamSerialization
                | hipLaunchAttributePriority
                | hipLaunchAttributePreferredSharedMemoryCarveout => {}
                _ => {
                    return Err(Code::NotSupported
                        .because(format_args!("a launch cannot have attribute {id}")));
                }
            }
        }
        launch(kernel, shape, given.stream as Handle, &mut |index, it| arguments.get(index, it))
    })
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
