//! Capturing streams.

use super::graph::give;
use super::{List, Out, Status, entry};
use crate::core::capture::{Capture, add_ends};
use crate::core::graph::Graph;
use crate::core::handles::Handle;
use crate::core::runtime::stream;
use crate::core::stream::StreamKind;
use crate::error::{Code, Result};
use hipspv_c_types::*;
use std::cell::Cell;
use std::sync::Arc;

fn begin(on: Handle, graph: Option<&Arc<Graph>>, ends: &[Handle], mode: u32) -> Result {
    Code::InvalidValue.unless(mode <= hipStreamCaptureModeRelaxed)?;
    Capture::begin(&stream(on)?, graph, ends.into(), mode == hipStreamCaptureModeRelaxed)
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamBeginCapture(on: Handle, mode: u32) -> Status {
    entry(|| begin(on, None, &[], mode))
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamBeginCaptureToGraph(
    on: Handle,
    graph: Handle,
    dependencies: List<Handle>,
    edge_data: usize,
    count: usize,
    mode: u32,
) -> Status {
    entry(|| {
        Code::NotSupported.unless(edge_data == 0)?;
        begin(on, Some(&Graph::get(graph)?), dependencies.get(count)?, mode)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamEndCapture(on: Handle, graph: Out<Handle>) -> Status {
    entry(|| {
        graph.set_if_wanted(0)?;
        let stream = stream(on)?;
        let capture = stream.capture.get().ok_or(Code::IllegalState)?;
        capture.end(&stream)?;
        let Some(made) = capture.take_own_graph() else {
            return graph.set_if_wanted(capture.graph().map_or(0, |it| it.handle));
        };
        graph.set(|| Ok(give(made)))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamUpdateCaptureDependencies(
    on: Handle,
    nodes: List<Handle>,
    count: usize,
    flags: u32,
) -> Status {
    entry(|| {
        Code::InvalidValue.unless(flags <= hipStreamSetCaptureDependencies)?;
        let (stream, nodes) = (stream(on)?, nodes.get(count)?);
        let capture = stream.capture.get().ok_or(Code::IllegalState)?;
        capture.graph()?.check_nodes(nodes)?;
        capture.with_ends(&stream, |ends| {
            ends.retain(|_| flags == hipStreamAddCaptureDependencies);
            add_ends(ends, nodes);
            Ok(())
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamIsCapturing(on: Handle, status: Out<hipStreamCaptureStatus>) -> Status {
    hipStreamGetCaptureInfo(on, status, Out(None))
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamGetCaptureInfo(
    on: Handle,
    status: Out<hipStreamCaptureStatus>,
    id: Out<u64>,
) -> Status {
    hipStreamGetCaptureInfo_v2(on, status, id, Out(None), Out(None), Out(None))
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamGetCaptureInfo_v2(
    on: Handle,
    status: Out<hipStreamCaptureStatus>,
    id: Out<u64>,
    graph: Out<Handle>,
    dependencies: Out<*const Handle>,
    count: Out<usize>,
) -> Status {
    entry(|| {
        status.set(|| Ok(hipStreamCaptureStatusNone))?;
        let stream = stream(on)?;
        if stream.kind == StreamKind::Null {
            let mut others = stream.device.streams().into_iter();
            Code::StreamCaptureImplicit.unless(others.all(|other| {
                other.kind != StreamKind::Blocking || other.capture.get().is_none()
            }))?;
        }
        let Some(capture) = stream.capture.get() else { return Ok(()) };
        status.set(|| {
            Ok(if capture.is_invalidated() {
                hipStreamCaptureStatusInvalidated
            } else {
                hipStreamCaptureStatusActive
            })
        })?;
        id.set_if_wanted(capture.id)?;
        if capture.is_invalidated() {
            return Ok(());
        }
        graph.set_if_wanted(capture.graph()?.handle)?;
        capture.with_ends(&stream, |ends| {
            dependencies.set_if_wanted(ends.as_ptr()).and(count.set_if_wanted(ends.len()))
        })
    })
}

/// The mode says which calls a capture forbids in other streams. Here it forbids none.
#[unsafe(no_mangle)]
extern "C" fn hipThreadExchangeStreamCaptureMode(mode: Out<u32>) -> Status {
    thread_local!(static MODE: Cell<u32> = const { Cell::new(0) });
    entry(|| {
        let wanted = mode.get()?;
        Code::InvalidValue.unless(wanted <= hipStreamCaptureModeRelaxed)?;
        mode.set(|| Ok(MODE.replace(wanted)))
    })
}
