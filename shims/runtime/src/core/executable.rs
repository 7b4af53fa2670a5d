//! A graph as it was when it was instantiated. A launch issues its nodes in order, to one stream.

use crate::core::condition::Condition;
use crate::core::graph::{Action, Graph, Node, Step, Work, check_nesting};
use crate::core::handles::Handle;
use crate::core::stream::Stream;
use crate::error::{Code, Result};
use crate::sync::lock;
use hipspv_c_types::*;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

#[derive(Clone)]
pub struct Entry {
    node: Handle,
    pub kind: hipGraphNodeType,
    pub is_enabled: bool,
    step: Step,
    /// By their places in the plan.
    dependencies: BTreeSet<usize>,
}

#[derive(Clone)]
pub struct Plan {
    entries: Vec<Entry>,
    places: BTreeMap<Handle, usize>,
    conditions: Vec<Arc<Condition>>,
}

pub struct Executable {
    plan: Mutex<Arc<Plan>>,
    /// Where it was last launched.
    previous: Mutex<Option<Arc<Stream>>>,
}

fn step_of(work: &Work, depth: usize) -> Result<Step> {
    let (choice, graphs) = match &work.action {
        Action::Step(step) => return Ok(step.clone()),
        Action::Nested(choice, graphs) => (choice.clone(), graphs),
    };
    let plans: Arc<[Plan]> =
        graphs.iter().map(|it| Plan::of(it, depth + 1)).collect::<Result<_>>()?;
    Ok(Arc::new(move |stream| match &choice {
        Some(choice) => choice.issue(stream, plans.clone()),
        None => plans[0].issue(stream),
    }))
}

/// Each node comes after its dependencies, and otherwise as early as it was added.
fn in_order(nodes: &BTreeMap<Handle, Node>) -> Result<Vec<Handle>> {
    let mut dependents: BTreeMap<Handle, Vec<Handle>> = BTreeMap::new();
    let (mut awaited, mut ready, mut order) = (BTreeMap::new(), BTreeSet::new(), Vec::new());
    for (&handle, node) in nodes {
        node.dependencies.iter().for_each(|&it| dependents.entry(it).or_default().push(handle));
        awaited.insert(handle, node.dependencies.len());
        ready.extend(node.dependencies.is_empty().then_some(handle));
    }
    while let Some(next) = ready.pop_first() {
        order.push(next);
        for dependent in dependents.remove(&next).unwrap_or_default() {
            let count = awaited.entry(dependent).and_modify(|count| *count -= 1).or_default();
            ready.extend((*count == 0).then_some(dependent));
        }
    }
    let has_cycle = order.len() < nodes.len();
    if has_cycle { Err(Code::InvalidValue.because("the graph has a cycle")) } else { Ok(order) }
}

impl Plan {
    fn of(graph: &Graph, depth: usize) -> Result<Self> {
        check_nesting(depth)?;
        let nodes = lock(&graph.nodes).clone();
        let order = in_order(&nodes)?;
        let places: BTreeMap<Handle, usize> = order.iter().copied().zip(0..).collect();
        let entry = |node: Handle| {
            let Node { work, dependencies, .. } = &nodes[&node];
            let (step, kind) = (step_of(work, depth)?, work.kind);
            let dependencies = dependencies.iter().map(|it| places[it]).collect();
            Ok(Entry { node, kind, is_enabled: true, step, dependencies })
        };
        let entries = order.into_iter().map(entry).collect::<Result<_>>()?;
        Ok(Self { entries, places, conditions: lock(&graph.conditions).clone() })
    }

    pub fn issue(&self, stream: &Arc<Stream>) -> Result {
        self.conditions.iter().try_for_each(|condition| condition.reset(stream))?;
        self.entries.iter().filter(|it| it.is_enabled).try_for_each(|it| (it.step)(stream))
    }
}

impl Executable {
    pub fn new(graph: &Graph) -> Result<Self> {
        Ok(Self { plan: Mutex::new(Arc::new(Plan::of(graph, 0)?)), previous: Mutex::new(None) })
    }

    /// As in CUDA, a launch starts after the one before it, whatever their streams.
    pub fn launch(&self, stream: &Arc<Stream>) -> Result {
        let plan = lock(&self.plan).clone();
        if let Some(capture) = stream.capture.get() {
            return capture.add(stream, Work::new(hipGraphNodeTypeGraph, move |on| plan.issue(on)));
        }
        let mut previous = lock(&self.previous);
        if let Some(other) = previous.replace(stream.clone())
            && !Arc::ptr_eq(&other, stream)
            && !other.is_idle()
        {
            stream.wait_for(other.mark_end()?)?;
        }
        plan.issue(stream)
    }

    pub fn with_entry<T>(
        &self,
        node: Handle,
        act: impl FnOnce(&mut Entry) -> Result<T>,
    ) -> Result<T> {
        let mut plan = lock(&self.plan);
        let Plan { entries, places, .. } = Arc::make_mut(&mut plan);
        act(&mut entries[*places.get(&node).ok_or(Code::InvalidValue)?])
    }

    pub fn replace(&self, node: Handle, work: &Work) -> Result {
        let step = step_of(work, 0)?;
        self.with_entry(node, |it| {
            Code::InvalidValue.unless(it.kind == work.kind).map(|()| it.step = step)
        })
    }

    /// Takes the work of a graph of the same shape. Gives the outcome, and the node to blame.
    pub fn update(&self, graph: &Graph) -> Result<(hipGraphExecUpdateResult, Handle)> {
        let (new, mut plan) = (Plan::of(graph, 0)?, lock(&self.plan));
        if new.entries.len() != plan.entries.len() {
            return Ok((hipGraphExecUpdateErrorTopologyChanged, 0));
        }
        for (old, new) in plan.entries.iter().zip(&new.entries) {
            if old.dependencies != new.dependencies {
                return Ok((hipGraphExecUpdateErrorTopologyChanged, new.node));
            } else if old.kind != new.kind {
                return Ok((hipGraphExecUpdateErrorNodeTypeChanged, new.node));
            }
        }
        let plan = Arc::make_mut(&mut plan);
        plan.conditions = new.conditions;
        plan.entries.iter_mut().zip(new.entries).for_each(|(old, new)| old.step = new.step);
        Ok((hipGraphExecUpdateSuccess, 0))
    }
}
