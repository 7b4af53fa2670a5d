//! Turns the instances that are still called into versions of functions, one for all that agree.

use hipspv_llvm::{Function, Instruction, Space, Value};

use super::accesses::{generic_accesses, is_generic};
use super::flow::{Flow, helper_of};
use super::origin::Kinds;
use crate::diagnostic::position;
use crate::lowering::Lowering;
use crate::{Map, Set};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Verdict {
    /// Where an access through the pointer goes; generic if that is not known.
    pub reaches: Space,
    /// The space that can stand for the value in every use. A generic null and the start of shared
    /// memory may have the same specific form.
    pub fits: Space,
}

impl From<Kinds> for Verdict {
    fn from(kinds: Kinds) -> Self {
        let reaches = kinds.space();
        let is_exact = reaches == Space::GLOBAL || !kinds.has(Kinds::NUMBER);
        Self { reaches, fits: if is_exact { reaches } else { Space::GENERIC } }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Version {
    pub function: Function,
    /// Whether it keeps the function's name and signature.
    pub is_root: bool,
    /// For each of [`generic_values`].
    pub verdicts: Vec<Verdict>,
    pub result: Space,
    /// The version for each call of a helper, in order.
    pub callees: Vec<usize>,
}

pub fn generic_values(function: Function) -> impl Iterator<Item = Value> {
    let results = function.instructions().map(|instruction| instruction.value());
    function.parameters().into_iter().chain(results).filter(|value| is_generic(value.ty()))
}

pub fn make(lowering: &Lowering, flow: &Flow) -> Vec<Version> {
    // Until the end, `callees` holds instances, each standing for all that have its version.
    let mut first_with: Map<Version, usize> = Map::default();
    let mut version_of: Map<usize, usize> = Map::default();
    let roots: Set<usize> = flow.roots.iter().copied().collect();
    for instance in callees_first(flow) {
        let mut version = describe(flow, instance, roots.contains(&instance));
        for callee in &mut version.callees {
            *callee = version_of.get(callee).map_or(*callee, |&index| first_with[index]);
        }
        let entry = first_with.entry(version);
        version_of.insert(instance, entry.index());
        if *entry.or_insert(instance) == instance && lowering.wants_remarks() {
            explain(lowering, flow, instance);
        }
    }
    let mut versions: Vec<Version> = first_with.into_keys().collect();
    for callee in versions.iter_mut().flat_map(|version| &mut version.callees) {
        *callee = version_of[&*callee];
    }
    versions
}

fn callees_first(flow: &Flow) -> Vec<usize> {
    let (mut order, mut seen) = (Vec::new(), Set::default());
    let mut pending: Vec<(usize, bool)> = flow.roots.iter().rev().map(|&it| (it, false)).collect();
    while let Some((instance, is_ready)) = pending.pop() {
        if is_ready {
            order.push(instance);
        } else if seen.insert(instance) {
            pending.push((instance, true));
            pending.extend(flow.instances[instance].callees.values().rev().map(|&it| (it, false)));
        }
    }
    order
}

fn describe(flow: &Flow, index: usize, is_root: bool) -> Version {
    let instance = &flow.instances[index];
    let function = instance.function;
    let calls = || function.calls().filter(|&call| helper_of(call).is_some());
    let result = Verdict::from(flow.memory.resolve(instance.result.kinds)).fits;
    Version {
        function,
        is_root,
        verdicts: generic_values(function).map(|value| flow.kinds(index, value).into()).collect(),
        result: if is_generic(function.return_type()) { result } else { Space::GENERIC },
        callees: match instance.callees.is_empty() {
            true => Vec::new(),
            false => calls().map(|call| instance.callees[&call]).collect(),
        },
    }
}

fn explain(lowering: &Lowering, flow: &Flow, instance: usize) {
    for access in flow.instances[instance].function.instructions() {
        for pointer in generic_accesses(access).into_iter().map(|index| access.operand(index)) {
            let kinds = flow.kinds(instance, pointer);
            if kinds.space() == Space::GENERIC {
                let is_unfollowed = flow.unresolved(instance, pointer).has(Kinds::UNFOLLOWED);
                lowering.remark(access, || reason(flow, kinds, is_unfollowed));
            }
        }
    }
}

fn reason(flow: &Flow, kinds: Kinds, is_unfollowed: bool) -> String {
    if kinds.has(Kinds::FOREIGN) {
        return "a pointer stays generic: it may come from outside the module".to_owned();
    }
    let names = [(Kinds::GLOBAL, "global"), (Kinds::LOCAL, "shared"), (Kinds::PRIVATE, "private")];
    let possible: Vec<&str> = names.iter().filter(|it| kinds.has(it.0)).map(|it| it.1).collect();
    let mut text =
        format!("a pointer stays generic: it may point to {} memory", possible.join(" or "));
    if is_unfollowed {
        text += "; it comes from memory or an integer";
        for (kind, name) in names {
            if let Some(&culprit) = flow.memory.exposed.get(&kind) {
                let place = culprit.map(|at: Instruction| position(at.value())).unwrap_or_default();
                text += &format!(", and a {name} address is put in one {place}");
            }
        }
    }
    text
}
