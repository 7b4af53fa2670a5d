//! Graphs: pieces of work, and which must wait for which.

use crate::core::condition::{Choice, Condition};
use crate::core::handles::{self, Handle, Handles};
use crate::core::stream::Stream;
use crate::error::{Code, Result};
use crate::sync::lock;
use hipspv_c_types::{hipGraphNodeType, hipGraphNodeTypeConditional, hipGraphNodeTypeGraph};
use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, Weak};

/// Above real use, and low enough for the stack.
const MAX_NESTING: usize = 256;

/// Every graph, and the graph of every node. A node owns the graphs inside it.
static GRAPHS: Handles<Weak<Graph>> = Handles::new();
static OWNERS: Handles<Weak<Graph>> = Handles::new();

/// Queues one piece of work on a stream, without waiting for it.
pub type Step = Arc<dyn Fn(&Arc<Stream>) -> Result + Send + Sync>;

#[derive(Clone)]
pub struct Work {
    pub kind: hipGraphNodeType,
    pub action: Action,
    /// What it was made from, if the program may ask for that.
    pub parameters: Option<Arc<dyn Any + Send + Sync>>,
}

#[derive(Clone)]
pub enum Action {
    Step(Step),
    /// The child's graph, or the bodies to choose from.
    Nested(Option<Choice>, Vec<Arc<Graph>>),
}

#[derive(Clone)]
pub struct Node {
    pub work: Work,
    pub dependencies: Vec<Handle>,
    /// The node that it is a clone of.
    pub original: Handle,
}

pub struct Graph {
    pub handle: Handle,
    /// In the order in which they were added.
    pub nodes: Mutex<BTreeMap<Handle, Node>>,
    pub conditions: Mutex<Vec<Arc<Condition>>>,
}

impl Work {
    pub fn new(
        kind: hipGraphNodeType,
        step: impl Fn(&Arc<Stream>) -> Result + Send + Sync + 'static,
    ) -> Self {
        Self { kind, action: Action::Step(Arc::new(step)), parameters: None }
    }

    pub fn nested(choice: Option<Choice>, graphs: Vec<Arc<Graph>>) -> Self {
        let kind = choice.as_ref().map_or(hipGraphNodeTypeGraph, |_| hipGraphNodeTypeConditional);
        Self { kind, action: Action::Nested(choice, graphs), parameters: None }
    }

    pub fn with(self, parameters: impl Any + Send + Sync) -> Self {
        Self { parameters: Some(Arc::new(parameters)), ..self }
    }
}

/// HIP calls a bad graph or node an invalid value, not an invalid handle.
fn find(table: &Handles<Weak<Graph>>, handle: Handle) -> Result<Arc<Graph>> {
    table.get(handle).ok().and_then(|graph| graph.upgrade()).ok_or(Code::InvalidValue.into())
}

pub fn check_nesting(depth: usize) -> Result {
    let too_deep =
        || Code::InvalidValue.because(format_args!("graphs nest over {MAX_NESTING} deep"));
    (depth <= MAX_NESTING).then_some(()).ok_or_else(too_deep)
}

impl Graph {
    pub fn new() -> Arc<Self> {
        let (nodes, conditions) = Default::default();
        let graph = Arc::new(Self { handle: handles::unused(), nodes, conditions });
        GRAPHS.insert(graph.handle, Arc::downgrade(&graph));
        graph
    }

    pub fn get(handle: Handle) -> Result<Arc<Self>> {
        find(&GRAPHS, handle)
    }

    pub fn of_node(node: Handle) -> Result<Arc<Self>> {
        find(&OWNERS, node)
    }

    pub fn with_node<T>(node: Handle, act: impl FnOnce(&mut Node) -> Result<T>) -> Result<T> {
        act(lock(&Self::of_node(node)?.nodes).get_mut(&node).ok_or(Code::InvalidValue)?)
    }

    /// Fails unless they are its own, and none is named twice.
    pub fn check_nodes(&self, named: &[Handle]) -> Result {
        let nodes = lock(&self.nodes);
        let known: BTreeSet<_> = named.iter().filter(|it| nodes.contains_key(it)).collect();
        Code::InvalidValue.unless(known.len() == named.len())
    }

    pub fn add(self: &Arc<Self>, dependencies: Vec<Handle>, work: Work) -> Result<Handle> {
        self.check_nodes(&dependencies)?;
        let handle = OWNERS.add(Arc::downgrade(self));
        lock(&self.nodes).insert(handle, Node { work, dependencies, original: 0 });
        Ok(handle)
    }

    pub fn remove(&self, node: Handle) -> Result {
        OWNERS.remove(node)?;
        let mut nodes = lock(&self.nodes);
        nodes.remove(&node);
        nodes.values_mut().for_each(|other| other.dependencies.retain(|&it| it != node));
        Ok(())
    }

    /// Each from a node to one that waits for it.
    pub fn edges(&self) -> Vec<(Handle, Handle)> {
        let nodes = lock(&self.nodes);
        nodes
            .iter()
            .flat_map(|(&to, it)| it.dependencies.iter().map(move |&from| (from, to)))
            .collect()
    }

    /// `ends`, and all that they wait for.
    pub fn ancestors(&self, ends: &[Handle]) -> BTreeSet<Handle> {
        let (nodes, mut found, mut pending) = (lock(&self.nodes), BTreeSet::new(), ends.to_vec());
        while let Some(next) = pending.pop() {
            if found.insert(next) {
                pending.extend(nodes.get(&next).iter().flat_map(|node| &node.dependencies));
            }
        }
        found
    }

    /// `depth` counts the graphs around it.
    pub fn duplicate(&self, depth: usize) -> Result<Arc<Self>> {
        check_nesting(depth)?;
        let (copy, nodes) = (Self::new(), lock(&self.nodes).clone());
        *lock(&copy.conditions) = lock(&self.conditions).clone();
        let renamed: BTreeMap<Handle, Handle> =
            nodes.keys().map(|&old| (old, OWNERS.add(Arc::downgrade(&copy)))).collect();
        for (original, Node { mut work, dependencies, .. }) in nodes {
            if let Action::Nested(_, graphs) = &mut work.action {
                *graphs = graphs.iter().map(|it| it.duplicate(depth + 1)).collect::<Result<_>>()?;
            }
            let dependencies = dependencies.iter().map(|old| renamed[old]).collect();
            lock(&copy.nodes).insert(renamed[&original], Node { work, dependencies, original });
        }
        Ok(copy)
    }
}

impl Drop for Graph {
    fn drop(&mut self) {
        let _ = GRAPHS.remove(self.handle);
        lock(&self.nodes).keys().for_each(|&node| _ = OWNERS.remove(node));
    }
}
