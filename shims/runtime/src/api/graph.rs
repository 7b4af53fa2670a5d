//! Whole graphs, their edges, and launching them.

use super::{List, Out, Status, entry, release};
use crate::core::condition::Condition;
use crate::core::executable::Executable;
use crate::core::graph::Graph;
use crate::core::handles::{Handle, Handles};
use crate::core::runtime::{current_device, runtime, stream};
use crate::error::{Code, Result};
use crate::sync::lock;
use hipspv_c_types::*;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};

/// Those that the program must destroy.
static OWNED: Handles<Graph> = Handles::new();
static EXECUTABLES: Handles<Executable> = Handles::new();
/// By address.
pub static CONDITIONS: Handles<Weak<Condition>> = Handles::new();

/// HIP calls a bad graph an invalid value, not an invalid handle.
fn known<T>(found: Result<T>) -> Result<T> {
    found.map_err(|_| Code::InvalidValue.into())
}

pub fn executable(handle: Handle) -> Result<Arc<Executable>> {
    known(EXECUTABLES.get(handle))
}

pub fn give(graph: Arc<Graph>) -> Handle {
    let handle = graph.handle;
    OWNED.insert(handle, graph);
    handle
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphCreate(graph: Out<Handle>, flags: u32) -> Status {
    entry(|| graph.set(|| Code::InvalidValue.unless(flags == 0).map(|()| give(Graph::new()))))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphClone(clone: Out<Handle>, graph: Handle) -> Status {
    entry(|| clone.set(|| Graph::get(graph)?.duplicate(0).map(give)))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphDestroy(graph: Handle) -> Status {
    release(|| known(OWNED.remove(graph)).map(drop))
}

fn list_nodes(graph: Handle, nodes: Out<Handle>, count: Out<usize>, only_roots: bool) -> Status {
    entry(|| {
        let graph = Graph::get(graph)?;
        let all = lock(&graph.nodes);
        let chosen = all.iter().filter(|(_, node)| !only_roots || node.dependencies.is_empty());
        nodes.set_all(&count, &chosen.map(|(&handle, _)| handle).collect::<Vec<_>>())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphGetNodes(graph: Handle, nodes: Out<Handle>, count: Out<usize>) -> Status {
    list_nodes(graph, nodes, count, false)
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphGetRootNodes(graph: Handle, nodes: Out<Handle>, count: Out<usize>) -> Status {
    list_nodes(graph, nodes, count, true)
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphGetEdges(
    graph: Handle,
    from: Out<Handle>,
    to: Out<Handle>,
    count: Out<usize>,
) -> Status {
    entry(|| {
        Code::InvalidValue.unless(from.is_null() == to.is_null())?;
        let (starts, ends): (Vec<_>, Vec<_>) = Graph::get(graph)?.edges().into_iter().unzip();
        let room = if from.is_null() { 0 } else { count.get()? };
        from.set_all(&count, &starts)?;
        count.set(|| Ok(room)).and_then(|()| to.set_all(&count, &ends))
    })
}

/// `change` is given each edge's start, and the dependencies of its end.
fn change_edges(
    graph: Handle,
    [from, to]: [List<Handle>; 2],
    count: usize,
    change: fn(Handle, &mut Vec<Handle>) -> bool,
) -> Status {
    entry(|| {
        let graph = Graph::get(graph)?;
        for (&from, &to) in from.get(count)?.iter().zip(to.get(count)?) {
            graph.check_nodes(&[from, to])?;
            Graph::with_node(to, |node| {
                Code::InvalidValue.unless(change(from, &mut node.dependencies))
            })?;
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphAddDependencies(
    graph: Handle,
    from: List<Handle>,
    to: List<Handle>,
    count: usize,
) -> Status {
    change_edges(graph, [from, to], count, |new, all| {
        (!all.contains(&new)).then(|| all.push(new)).is_some()
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphRemoveDependencies(
    graph: Handle,
    from: List<Handle>,
    to: List<Handle>,
    count: usize,
) -> Status {
    change_edges(graph, [from, to], count, |old, all| {
        all.extract_if(.., |it| *it == old).count() != 0
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphNodeGetType(node: Handle, kind: Out<hipGraphNodeType>) -> Status {
    entry(|| kind.set(|| Graph::with_node(node, |node| Ok(node.work.kind))))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphNodeGetDependencies(
    node: Handle,
    nodes: Out<Handle>,
    count: Out<usize>,
) -> Status {
    entry(|| Graph::with_node(node, |node| nodes.set_all(&count, &node.dependencies)))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphNodeGetDependentNodes(
    node: Handle,
    nodes: Out<Handle>,
    count: Out<usize>,
) -> Status {
    entry(|| {
        let edges = Graph::of_node(node)?.edges().into_iter().filter(|edge| edge.0 == node);
        nodes.set_all(&count, &edges.map(|edge| edge.1).collect::<Vec<_>>())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphNodeFindInClone(
    found: Out<Handle>,
    original: Handle,
    clone: Handle,
) -> Status {
    entry(|| {
        let clone = Graph::get(clone)?;
        let nodes = lock(&clone.nodes);
        let copy = nodes.iter().find(|(_, node)| node.original == original && original != 0);
        found.set(|| Ok(*copy.ok_or(Code::InvalidValue)?.0))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphDestroyNode(node: Handle) -> Status {
    release(|| Graph::of_node(node)?.remove(node))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphConditionalHandleCreate(
    handle: Out<u64>,
    graph: Handle,
    initial: u32,
    flags: u32,
) -> Status {
    entry(|| {
        Code::InvalidValue.unless(flags <= hipGraphCondAssignDefault)?;
        let (graph, initial) = (Graph::get(graph)?, Some(initial).filter(|_| flags != 0));
        let condition = Arc::new(Condition::new(current_device()?, initial)?);
        handle.set(|| Ok(condition.address() as u64))?;
        CONDITIONS.insert(condition.address(), Arc::downgrade(&condition));
        lock(&graph.conditions).push(condition);
        Ok(())
    })
}

/// Nodes have been checked, so there is never one to blame or a log to write.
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

/// Every launch reuses the memory that the one before left allocated, and priorities are hints.
#[unsafe(no_mangle)]
extern "C" fn hipGraphInstantiateWithFlags(
    executable: Out<Handle>,
    graph: Handle,
    flags: u64,
) -> Status {
    const MET: u32 =
        hipGraphInstantiateFlagAutoFreeOnLaunch | hipGraphInstantiateFlagUseNodePriority;
    entry(|| {
        Code::NotSupported.unless(flags & u64::from(hipGraphInstantiateFlagDeviceLaunch) == 0)?;
        Code::InvalidValue.unless(flags & !u64::from(MET) == 0)?;
        executable.set(|| Ok(EXECUTABLES.add(Executable::new(&*Graph::get(graph)?)?)))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hipGraphExecUpdate(
    handle: Handle,
    graph: Handle,
    error_node: Out<Handle>,
    result: Out<hipGraphExecUpdateResult>,
) -> Status {
    entry(|| {
        result.set(|| Ok(hipGraphExecUpdateError))?;
        let (outcome, node) = executable(handle)?.update(&*Graph::get(graph)?)?;
        result.set(|| Ok(outcome)).and(error_node.set_if_wanted(node))?;
        Code::GraphExecUpdateFailure.unless(outcome == hipGraphExecUpdateSuccess)
    })
}

fn check_switchable(kind: hipGraphNodeType) -> Result {
    Code::InvalidValue.unless(matches!(
        kind,
        hipGraphNodeTypeKernel | hipGraphNodeTypeMemcpy | hipGraphNodeTypeMemset
    ))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphNodeSetEnabled(handle: Handle, node: Handle, is_enabled: u32) -> Status {
    entry(|| {
        executable(handle)?.with_entry(node, |it| {
            check_switchable(it.kind).map(|()| it.is_enabled = is_enabled != 0)
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphNodeGetEnabled(handle: Handle, node: Handle, is_enabled: Out<u32>) -> Status {
    entry(|| {
        executable(handle)?.with_entry(node, |it| {
            is_enabled.set(|| check_switchable(it.kind).map(|()| it.is_enabled.into()))
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphLaunch(handle: Handle, on: Handle) -> Status {
    entry(|| executable(handle)?.launch(&stream(on)?))
}

/// Its kernels are built already, and nothing else is kept on the device.
#[unsafe(no_mangle)]
extern "C" fn hipGraphUpload(handle: Handle, on: Handle) -> Status {
    entry(|| executable(handle).and_then(|_| stream(on)).map(drop))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphExecDestroy(executable: Handle) -> Status {
    release(|| known(EXECUTABLES.remove(executable)).map(drop))
}

/// A graph holds its memory for as long as it exists, so what is reserved is also used.
#[unsafe(no_mangle)]
extern "C" fn hipDeviceGetGraphMemAttribute(
    device: i32,
    attribute: u32,
    value: Out<usize>,
) -> Status {
    entry(|| {
        let device = runtime()?.device(device)?;
        let held = runtime()?.allocations.bytes_where(device, |extent| extent.is_for_graph);
        value.set(|| match attribute {
            hipGraphMemAttrUsedMemCurrent | hipGraphMemAttrReservedMemCurrent => Ok(held),
            hipGraphMemAttrUsedMemHigh | hipGraphMemAttrReservedMemHigh => {
                Ok(device.pools.graphs_high.load(Relaxed).max(held))
            }
            _ => Err(Code::InvalidValue.into()),
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceSetGraphMemAttribute(
    device: i32,
    attribute: u32,
    value: Out<usize>,
) -> Status {
    entry(|| {
        let is_high =
            matches!(attribute, hipGraphMemAttrUsedMemHigh | hipGraphMemAttrReservedMemHigh);
        Code::InvalidValue.unless(is_high && value.get()? == 0)?;
        runtime()?.device(device).map(|device| device.pools.graphs_high.store(0, Relaxed))
    })
}

/// Frees the memory of graphs that were destroyed while they were running.
#[unsafe(no_mangle)]
extern "C" fn hipDeviceGraphMemTrim(device: i32) -> Status {
    entry(|| {
        runtime()?.device(device).and_then(|_| runtime()).map(|it| it.drop_when_idle(Arc::new(())))
    })
}
