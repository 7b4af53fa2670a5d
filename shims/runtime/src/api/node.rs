//! Adding nodes to a graph, and changing them there or in an executable.

use super::event::event;
use super::function::registered;
use super::graph::{CONDITIONS, executable};
use super::launch::{ArgumentPointers, Kept, shape_of};
use super::module::{self, FUNCTIONS};
use super::pool::device_at;
use super::transfer::{CopyKind, copy};
use super::volume::copy_3d;
use super::{List, Out, Status, entry};
use crate::core::capture::Capture;
use crate::core::condition::Choice;
use crate::core::geometry::{Side, Volume};
use crate::core::graph::{Action, Graph, Work};
use crate::core::handles::Handle;
use crate::core::pool;
use crate::core::runtime::{current_device, runtime, stream};
use crate::core::stream::{Stream, StreamKind};
use crate::core::transfer::{Timing, fill};
use crate::error::{Code, Result};
use crate::sync::lock;
use hipspv_c_types::*;
use std::sync::Arc;

/// Above real use.
const MAX_BODIES: u32 = 1 << 16;

/// A record of the program's, whose pointers are only given back.
struct Record<T>(T);

// SAFETY: nothing is reached through it.
unsafe impl<T> Send for Record<T> {}
// SAFETY: likewise.
unsafe impl<T> Sync for Record<T> {}

fn given<T: Copy>(parameters: Option<&T>) -> Result<T> {
    parameters.copied().ok_or(Code::InvalidValue.into())
}

/// The work that `call` would queue on a stream, checked as it would be there.
fn captured(kind: hipGraphNodeType, call: impl FnOnce(Handle) -> Result) -> Result<Work> {
    let (streams, graph) = (&runtime()?.streams, Graph::new());
    let recorder = Arc::new(Stream::new(current_device()?, StreamKind::NonBlocking)?);
    Capture::begin(&recorder, Some(&graph), Vec::new(), true)?;
    let handle = streams.add(recorder.clone());
    let outcome = call(handle);
    recorder.capture.get().inspect(|capture| capture.lose(&recorder));
    streams.remove(handle).and(outcome)?;
    let work = lock(&graph.nodes).values().next().map(|node| node.work.clone());
    Ok(work.unwrap_or_else(|| Work::new(kind, |_| Ok(()))))
}

/// # Safety
/// The arguments must be as for a launch.
unsafe fn kernel(parameters: Option<&hipKernelNodeParams>) -> Result<Work> {
    let it = given(parameters)?;
    let (kernel, shape) =
        (it.func as usize, shape_of(it.gridDim, it.blockDim, it.sharedMemBytes as usize));
    let function = FUNCTIONS.get(kernel).or_else(|_| registered(kernel))?;
    let arguments = ArgumentPointers(it.kernelParams.cast());
    // SAFETY: the caller's promise.
    captured(hipGraphNodeTypeKernel, |on| unsafe {
        module::launch(kernel, function, shape, on, arguments, it.extra.cast())
    })
}

fn memcpy(parameters: Option<&hipMemcpy3DParms>) -> Result<Work> {
    Ok(captured(hipGraphNodeTypeMemcpy, |on| copy_3d(parameters, Some(on)))?
        .with(Record(given(parameters)?)))
}

fn memcpy_1d(to: usize, from: usize, size: usize, kind: CopyKind) -> Result<Work> {
    let line =
        |address: usize| hipPitchedPtr { ptr: address as _, pitch: size, xsize: size, ysize: 1 };
    let extent = hipExtent { width: size, height: 1, depth: 1 };
    let record = hipMemcpy3DParms {
        dstPtr: line(to),
        srcPtr: line(from),
        extent,
        kind: kind.0,
        ..Default::default()
    };
    Ok(captured(hipGraphNodeTypeMemcpy, |on| copy(to, from, size, kind, Some(on)))?
        .with(Record(record)))
}

fn memset(parameters: Option<&hipMemsetParams>) -> Result<Work> {
    let record @ hipMemsetParams { dst, pitch, value, elementSize, width, height } =
        given(parameters)?;
    let width = width.checked_mul(elementSize as usize).ok_or(Code::InvalidValue)?;
    let to = Side::flat(dst as usize, if height == 1 { width } else { pitch });
    let (area, timing) = (Volume::area(width, height), Timing::Asynchronous);
    let work = captured(hipGraphNodeTypeMemset, |on| match elementSize {
        1 => fill(&stream(on)?, to, area, [value as u8], timing),
        2 => fill(&stream(on)?, to, area, (value as u16).to_ne_bytes(), timing),
        4 => fill(&stream(on)?, to, area, value.to_ne_bytes(), timing),
        _ => Err(Code::InvalidValue.into()),
    });
    Ok(work?.with(Record(record)))
}

pub fn host_step(function: hipHostFn_t, data: usize) -> Result<impl Fn(&Arc<Stream>) -> Result> {
    let function = function.ok_or(Code::InvalidValue)?;
    // SAFETY: the API's contract.
    Ok(move |stream: &Arc<Stream>| {
        stream.call(move |before| _ = before.map(|()| unsafe { function(data as _) }))
    })
}

pub fn host(parameters: Option<&hipHostNodeParams>) -> Result<Work> {
    let it = given(parameters)?;
    Ok(Work::new(hipGraphNodeTypeHost, host_step(it.fn_, it.userData as usize)?).with(Record(it)))
}

pub fn record(handle: Handle) -> Result<Work> {
    let event = event(handle)?;
    Ok(Work::new(hipGraphNodeTypeEventRecord, move |on| event.record(on)).with(Record(handle)))
}

pub fn wait(handle: Handle) -> Result<Work> {
    let event = event(handle)?;
    Ok(Work::new(hipGraphNodeTypeWaitEvent, move |on| event.hold_back(on)).with(Record(handle)))
}

fn empty() -> Result<Work> {
    Ok(Work::new(hipGraphNodeTypeEmpty, |_| Ok(())))
}

fn child(graph: Handle) -> Result<Work> {
    Ok(Work::nested(None, vec![Graph::get(graph)?.duplicate(1)?]))
}

fn allocation(parameters: Option<&mut hipMemAllocNodeParams>) -> Result<Work> {
    let it = parameters.filter(|it| it.bytesize != 0).ok_or(Code::InvalidValue)?;
    let device = device_at(it.poolProps.location)?;
    let pool = runtime()?.pools.get(device.pools.default_pool(device)?)?;
    captured(hipGraphNodeTypeMemAlloc, |on| {
        pool.allocate(it.bytesize, &stream(on)?).map(|address| it.dptr = address as _)
    })
}

fn free(address: usize) -> Result<Work> {
    captured(hipGraphNodeTypeMemFree, |on| pool::free(address, &stream(on)?))
}

fn conditional(parameters: &mut hipConditionalNodeParams) -> Result<Work> {
    let most = match parameters.type_ {
        hipGraphCondTypeIf => 2,
        hipGraphCondTypeWhile => 1,
        hipGraphCondTypeSwitch => MAX_BODIES,
        _ => 0,
    };
    let condition = CONDITIONS.get(parameters.handle as usize).ok().and_then(|it| it.upgrade());
    let condition =
        condition.filter(|_| (1..=most).contains(&parameters.size)).ok_or(Code::InvalidValue)?;
    let bodies: Vec<_> = (0..parameters.size).map(|_| Graph::new()).collect();
    let handles: Vec<Handle> = bodies.iter().map(|body| body.handle).collect();
    parameters.phGraph_out = handles.as_ptr() as _;
    Ok(Work::nested(Some(Choice { condition, kind: parameters.type_ }), bodies).with(handles))
}

/// # Safety
/// The member that the type names must be valid.
unsafe fn of_any_kind(parameters: Option<&mut hipGraphNodeParams>) -> Result<Work> {
    let hipGraphNodeParams { type_, __bindgen_anon_1: it, .. } =
        parameters.ok_or(Code::InvalidValue)?;
    // SAFETY: the caller's promise. The two records for a kernel have one layout.
    unsafe {
        match *type_ {
            hipGraphNodeTypeKernel => {
                kernel((&raw const it.kernel).cast::<hipKernelNodeParams>().as_ref())
            }
            hipGraphNodeTypeMemcpy => memcpy(Some(&it.memcpy.copyParams)),
            hipGraphNodeTypeMemset => memset(Some(&it.memset)),
            hipGraphNodeTypeHost => host(Some(&it.host)),
            hipGraphNodeTypeGraph => child(it.graph.graph as Handle),
            hipGraphNodeTypeEmpty => empty(),
            hipGraphNodeTypeWaitEvent => wait(it.eventWait.event as Handle),
            hipGraphNodeTypeEventRecord => record(it.eventRecord.event as Handle),
            hipGraphNodeTypeMemAlloc => allocation(Some(&mut it.alloc)),
            hipGraphNodeTypeMemFree => free(it.free.dptr as usize),
            hipGraphNodeTypeConditional => conditional(&mut it.conditional),
            _ => Err(Code::NotSupported.into()),
        }
    }
}

fn replace(node: Handle, work: Work) -> Result {
    Graph::with_node(node, |node| {
        Code::InvalidValue.unless(node.work.kind == work.kind).map(|()| node.work = work)
    })
}

/// Defines the functions that add a node, and perhaps those that change one in an executable and in
/// its graph.
macro_rules! nodes {
    ($($add:ident $($change:ident $($set:ident)?)?: $make:ident $parameters:tt;)*) => {$(
        nodes!(@add $add $make $parameters);
        nodes!(@change $make $parameters $($change $($set)?)?);
    )*};
    (@add $add:ident $make:ident ($($name:ident: $ty:ty),*)) => {
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $add(
            node: Out<Handle>, graph: Handle, dependencies: List<Handle>, count: usize, $($name: $ty),*
        ) -> Status {
            let add = || Graph::get(graph)?.add(dependencies.get(count)?.into(), nodes!(@make $make $($name)*)?);
            entry(|| node.set(add))
        }
    };
    (@change $make:ident $parameters:tt) => {};
    (@change $make:ident ($($name:ident: $ty:ty),*) $change:ident) => {
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $change(handle: Handle, node: Handle, $($name: $ty),*) -> Status {
            entry(|| executable(handle)?.replace(node, &nodes!(@make $make $($name)*)?))
        }
    };
    (@change $make:ident ($($name:ident: $ty:ty),*) $change:ident $set:ident) => {
        nodes!(@change $make ($($name: $ty),*) $change);
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $set(node: Handle, $($name: $ty),*) -> Status {
            entry(|| replace(node, nodes!(@make $make $($name)*)?))
        }
    };
    (@make $make:ident $($name:ident)*) => {{
        // SAFETY: the API's contract, for those that need one.
        #[allow(unused_unsafe)]
        let work = unsafe { $make($($name),*) };
        work
    }};
}

nodes! {
    hipGraphAddNode: of_any_kind(parameters: Option<&mut hipGraphNodeParams>);
    hipGraphAddEmptyNode: empty();
    hipGraphAddMemAllocNode: allocation(parameters: Option<&mut hipMemAllocNodeParams>);
    hipGraphAddMemFreeNode: free(address: usize);
    hipGraphAddChildGraphNode hipGraphExecChildGraphNodeSetParams: child(inner: Handle);
    hipGraphAddKernelNode hipGraphExecKernelNodeSetParams hipGraphKernelNodeSetParams:
        kernel(parameters: Option<&hipKernelNodeParams>);
    hipGraphAddMemcpyNode hipGraphExecMemcpyNodeSetParams hipGraphMemcpyNodeSetParams:
        memcpy(parameters: Option<&hipMemcpy3DParms>);
    hipGraphAddMemcpyNode1D hipGraphExecMemcpyNodeSetParams1D hipGraphMemcpyNodeSetParams1D:
        memcpy_1d(to: usize, from: usize, size: usize, kind: CopyKind);
    hipGraphAddMemsetNode hipGraphExecMemsetNodeSetParams hipGraphMemsetNodeSetParams:
        memset(parameters: Option<&hipMemsetParams>);
    hipGraphAddHostNode hipGraphExecHostNodeSetParams hipGraphHostNodeSetParams:
        host(parameters: Option<&hipHostNodeParams>);
    hipGraphAddEventRecordNode hipGraphExecEventRecordNodeSetEvent hipGraphEventRecordNodeSetEvent:
        record(event: Handle);
    hipGraphAddEventWaitNode hipGraphExecEventWaitNodeSetEvent hipGraphEventWaitNodeSetEvent:
        wait(event: Handle);
}

fn read<Kept: 'static, T>(
    node: Handle,
    kind: hipGraphNodeType,
    out: Out<T>,
    convert: impl FnOnce(&Kept) -> T,
) -> Status {
    entry(|| {
        Graph::with_node(node, |node| {
            Code::InvalidValue.unless(node.work.kind == kind)?;
            let kept = node.work.parameters.as_ref().and_then(|it| it.downcast_ref());
            let absent =
                || Code::NotSupported.because("a captured copy or fill keeps no parameters");
            out.set(|| kept.map(convert).ok_or_else(absent))
        })
    })
}

macro_rules! getters {
    ($($name:ident: $kind:ident, $ty:ty;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name(node: Handle, out: Out<$ty>) -> Status {
            read(node, $kind, out, |kept: &Record<$ty>| kept.0)
        }
    )*};
}

getters! {
    hipGraphMemcpyNodeGetParams: hipGraphNodeTypeMemcpy, hipMemcpy3DParms;
    hipGraphMemsetNodeGetParams: hipGraphNodeTypeMemset, hipMemsetParams;
    hipGraphHostNodeGetParams: hipGraphNodeTypeHost, hipHostNodeParams;
    hipGraphEventRecordNodeGetEvent: hipGraphNodeTypeEventRecord, Handle;
    hipGraphEventWaitNodeGetEvent: hipGraphNodeTypeWaitEvent, Handle;
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphKernelNodeGetParams(node: Handle, out: Out<hipKernelNodeParams>) -> Status {
    let sizes = |[x, y, z]: [u32; 3]| dim3 { x, y, z };
    read(node, hipGraphNodeTypeKernel, out, |kept: &Kept| hipKernelNodeParams {
        func: kept.kernel as _,
        gridDim: sizes(kept.shape.grid),
        blockDim: sizes(kept.shape.block),
        sharedMemBytes: kept.shape.shared_bytes as u32,
        kernelParams: kept.pointers.as_ptr() as _,
        extra: std::ptr::null_mut(),
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphChildGraphNodeGetGraph(node: Handle, graph: Out<Handle>) -> Status {
    entry(|| {
        Graph::with_node(node, |node| match &node.work.action {
            Action::Nested(None, graphs) => graph.set(|| Ok(graphs[0].handle)),
            _ => Err(Code::InvalidValue.into()),
        })
    })
}
