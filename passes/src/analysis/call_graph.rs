//! Walks over direct calls. They follow use lists, so they cost nothing where nothing is found.

use hipspv_llvm::{Call, Function, Module};

use crate::analysis::worklist::{Worklist, closure};
use crate::vocabulary::Operation;
use crate::{Map, Set};

/// `functions`, and everything that calls one of them at any depth.
pub fn with_callers(functions: impl IntoIterator<Item = Function>) -> Set<Function> {
    closure(functions, |function| function.call_sites().into_iter().map(|call| call.function()))
}

/// The declarations that pass `test`, and everything that calls one of them at any depth.
pub fn reaching(module: Module, test: impl Fn(Function) -> bool) -> Set<Function> {
    with_callers(module.declarations().into_iter().filter(|&function| test(function)))
}

/// The calls to the declarations whose symbol passes `test`.
pub fn calls_to_declarations(module: Module, test: impl Fn(&str) -> bool) -> Vec<Call> {
    let matching = module.declarations().into_iter().filter(|function| test(&function.name()));
    matching.flat_map(Function::call_sites).collect()
}

/// The operations that pass `test`, and everything that calls one of them at any depth.
pub fn reaching_operation(module: Module, test: impl Fn(Operation) -> bool) -> Set<Function> {
    reaching(module, |function| Operation::of(function).is_some_and(&test))
}

/// The calls to the operations that pass `test`.
pub fn calls_to_operations(module: Module, test: impl Fn(Operation) -> bool) -> Vec<Call> {
    let matching =
        module.declarations().into_iter().filter(|&it| Operation::of(it).is_some_and(&test));
    matching.flat_map(Function::call_sites).collect()
}

/// A shortest chain of calls that reaches `target` from a kernel, innermost first.
pub fn path_from_kernel(target: Function) -> Vec<Call> {
    // For each function found, its call that leads towards the target.
    let mut towards: Map<Function, Call> = Map::default();
    let mut callers = Worklist::from_iter([target]);
    while let Some(function) = callers.visit() {
        if function.is_kernel() {
            let inwards = |call: &Call| towards.get(&call.called_function()?).copied();
            let first = towards.get(&function).copied();
            let mut path: Vec<Call> = std::iter::successors(first, inwards).collect();
            path.reverse();
            return path;
        }
        for call in function.call_sites() {
            if !callers.contains(&call.function()) {
                callers.add(call.function());
                towards.insert(call.function(), call);
            }
        }
    }
    Vec::new()
}

/// The functions that are called, in groups that can call one another; callees come first.
pub fn callees_first(module: Module) -> Vec<Set<Function>> {
    let called: Set<Function> = module.definitions().into_iter().filter(|f| f.has_uses()).collect();
    let mut graph = petgraph::Graph::<(), ()>::new();
    let nodes: Vec<_> = called.iter().map(|_| graph.add_node(())).collect();
    for (callee, &node) in called.iter().zip(&nodes) {
        let callers = callee.call_sites().into_iter();
        for caller in callers.filter_map(|call| called.get_index_of(&call.function())) {
            graph.add_edge(nodes[caller], node, ());
        }
    }
    // Unlike Tarjan's algorithm, this one does not recurse as deep as the calls go.
    let mut groups = petgraph::algo::kosaraju_scc(&graph);
    groups.iter_mut().for_each(|group| group.sort());
    groups.iter().map(|group| group.iter().map(|node| called[node.index()]).collect()).collect()
}

/// The groups of functions that can call themselves.
pub fn cycles(module: Module) -> Vec<Set<Function>> {
    let calls_itself = |f: Function| f.call_sites().iter().any(|call| call.function() == f);
    let mut groups = callees_first(module);
    groups.retain(|group| group.len() > 1 || calls_itself(group[0]));
    groups
}
