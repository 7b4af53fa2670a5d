//! Capturing streams, and launching the graphs that come of it.

use super::{Out, Status, entry, release};
use crate::core::capture::Capture;
use crate::core::graph::{Executable, Graph};
use crate::core::handles::{Handle, Handles};
use crate::core::runtime::stream;
use crate::core::stream::StreamKind;
use crate::error::{Code, Result};
use hipspv_c_types::*;
use std::cell::Cell;

static GRAPHS: Handles<Graph> = Handles::new();
static EXECUTABLES: Handles<Executable> = Handles::new();

/// HIP calls a bad graph an invalid value, not an invalid handle.
fn known<T>(found: Result<T>) -> Result<T> {
    found.map_err(|_| Code::InvalidValue.into())
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamBeginCapture(on: Handle, mode: u32) -> Status {
    entry(|| {
        Code::InvalidValue.unless(mode <= hipStreamCaptureModeRelaxed)?;
        Capture::begin(&stream(on)?, mode == hipStreamCaptureModeRelaxed)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamEndCapture(on: Handle, graph: Out<Handle>) -> Status {
    entry(|| {
        graph.set(|| Ok(0))?;
        let stream = stream(on)?;
        let capture = stream.capture.get().ok_or(Code::IllegalState)?;
        graph.set(|| Ok(GRAPHS.add(capture.end(&stream)?)))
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
        id.set_if_wanted(capture.id)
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

#[unsafe(no_mangle)]
extern "C" fn hipGraphClone(clone: Out<Handle>, graph: Handle) -> Status {
    entry(|| clone.set(|| Ok(GRAPHS.add(known(GRAPHS.get(graph))?))))
}

/// Captured steps have been checked, so there is never a node to blame or a log to write.
#[unsafe(no_mangle)]
extern "C" fn hipGraphInstantiate(
    executable: Out<Handle>,
    graph: Handle,
    _error_node: usize,
    _log: usize,
    _log_size: usize,
) -> Status {
    hipGraphInstantiateWithFlags(executable, graph, 0)
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphInstantiateWithFlags(
    executable: Out<Handle>,
    graph: Handle,
    flags: u64,
) -> Status {
    // Every launch reuses the memory that the one before left allocated.
    entry(|| {
        Code::InvalidValue
            .unless(flags & !u64::from(hipGraphInstantiateFlagAutoFreeOnLaunch) == 0)?;
        executable.set(|| Ok(EXECUTABLES.add(known(GRAPHS.get(graph))?.instantiate())))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphLaunch(executable: Handle, on: Handle) -> Status {
    entry(|| known(EXECUTABLES.get(executable))?.launch(&stream(on)?))
}

/// Capturing has already built the kernels, and nothing else is kept on the device.
#[unsafe(no_mangle)]
extern "C" fn hipGraphUpload(executable: Handle, on: Handle) -> Status {
    entry(|| known(EXECUTABLES.get(executable)).and_then(|_| stream(on)).map(drop))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphDestroy(graph: Handle) -> Status {
    release(|| known(GRAPHS.remove(graph)).map(drop))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphExecDestroy(executable: Handle) -> Status {
    release(|| known(EXECUTABLES.remove(executable)).map(drop))
}
