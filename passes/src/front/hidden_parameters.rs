//! Turns the placeholders of [`crate::rewrite::hidden`] into parameters.
//!
//! A function gains a parameter for each hidden value that it, or anything it calls, asks for.
//! Kernels take theirs in the order that chipStar's runtime needs: dynamic shared memory first,
//! variable addresses last. All calls must be direct by now.

use hipspv_abi::descriptor::Hidden;
use hipspv_llvm::{Call, Function, Slot, Value};

use crate::Map;
use crate::analysis::call_graph;
use crate::analysis::names::PLACEHOLDER_PREFIX;
use crate::lowering::Lowering;
use crate::rewrite::hidden::{PARAMETER_ATTRIBUTE, PROVIDER_PREFIX, VARIABLE_PREFIX, role_name};
use crate::rewrite::signature::{Parameter, SignatureChange};

/// For each function, what stands for each placeholder in it.
type Values = Map<(Function, Function), Value>;

pub fn run(lowering: &Lowering) {
    let declared = |prefix| {
        let mut functions = lowering.module.declarations();
        functions.retain(|function| function.name_starts_with(prefix));
        functions
    };
    let (mut placeholders, providers) = (declared(PLACEHOLDER_PREFIX), declared(PROVIDER_PREFIX));
    placeholders.sort_by_cached_key(|&placeholder| rank(&name(placeholder)));

    let mut needs: Map<Function, Vec<Function>> = Map::default();
    for &placeholder in &placeholders {
        for &function in call_graph::with_callers([placeholder]).iter().skip(1) {
            needs.entry(function).or_default().push(placeholder);
        }
    }
    let provisions = provisions(lowering, &providers);
    let mut values = Values::default();
    let mut changes = Vec::new();
    for (function, mut needed) in needs {
        needed.retain(|&placeholder| !provisions.contains_key(&(function, placeholder)));
        if !needed.is_empty() {
            if function.is_kernel() {
                let names = || needed.iter().map(|&each| name(each));
                let list = || names().collect::<Vec<_>>().join(", ");
                lowering.remark(function, || format!("hidden parameters are added: {}", list()));
            }
            changes.push((add_parameters(function, &needed, &mut values), needed));
        }
    }
    // Read only now: a provided parameter, and its kernel, may have been replaced just above.
    for (&(_, placeholder), call) in &provisions {
        values.insert((call.function(), placeholder), call.operand(0));
    }

    for (change, needed) in changes {
        for call in change.old.call_sites() {
            change.redirect(call, needed.iter().map(|&each| values[&(call.function(), each)]));
        }
        change.finish();
    }
    for placeholder in placeholders {
        for call in placeholder.call_sites() {
            call.replace_with(values[&(call.function(), placeholder)]);
        }
        placeholder.erase();
    }
    for provider in providers {
        provider.call_sites().into_iter().for_each(|call| call.erase());
        provider.erase();
    }
}

fn name(placeholder: Function) -> String {
    placeholder.name().split_off(PLACEHOLDER_PREFIX.len())
}

fn rank(name: &str) -> (bool, Option<Hidden>) {
    let role = Hidden::ALL.into_iter().find(|&role| role_name(role) == name);
    (name.starts_with(VARIABLE_PREFIX), role)
}

/// For each kernel and placeholder, the call by which the kernel provides the value itself.
fn provisions(lowering: &Lowering, providers: &[Function]) -> Map<(Function, Function), Call> {
    let mut provisions = Map::default();
    for provider in providers {
        let name = provider.name().replacen(PROVIDER_PREFIX, PLACEHOLDER_PREFIX, 1);
        let Some(placeholder) = lowering.module.function(&name) else { continue };
        for call in provider.call_sites() {
            provisions.insert((call.function(), placeholder), call);
        }
    }
    provisions
}

fn add_parameters(function: Function, needed: &[Function], values: &mut Values) -> SignatureChange {
    log::debug!("{function:?} gains {needed:?}");
    let first = function.parameter_count();
    let added = needed.iter().map(|&each| Parameter::New(each.return_type(), name(each)));
    let parameters: Vec<Parameter> = Parameter::all_kept(function).chain(added).collect();
    let change = SignatureChange::begin(function, &parameters);
    for (index, &placeholder) in (first..).zip(needed) {
        let attributes = change.new.attributes(Slot::Parameter(index));
        if let Some(alignment) = placeholder.attributes(Slot::Return).alignment() {
            attributes.set_alignment(alignment);
        }
        if change.new.is_kernel() {
            attributes.set_string(PARAMETER_ATTRIBUTE, &name(placeholder));
        }
        values.insert((change.new, placeholder), change.new.parameter(index));
    }
    change
}
