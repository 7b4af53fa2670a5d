//! Illegal types among parameters and results.

use hipspv_llvm::{Builder, Function, Slot, Space, Type, Value};

use super::memory::{self, parameter_storage};
use super::types::Types;
use crate::rewrite::aggregates::{from_members, members};
use crate::rewrite::signature::{Parameter, SignatureChange};

/// More parts than this travel as one struct, since SPIR-V limits the number of parameters.
const MAX_SEPARATE_ARGUMENTS: usize = 8;

/// Gives each illegal parameter of a kernel a legal type of the size that the host passes.
pub fn retype_kernel(types: &Types, kernel: Function) -> Function {
    let (module, context, old) = (types.module, kernel.context(), kernel.parameters());
    let is_illegal = |&index: &usize| types.is_illegal(old[index].ty());
    let illegal: Vec<usize> = (0..old.len()).filter(is_illegal).collect();
    if illegal.is_empty() {
        return kernel;
    }
    let mut parameters: Vec<Parameter> = Parameter::all_kept(kernel).collect();
    for &index in &illegal {
        let passed = match old[index].ty().int_width() {
            Some(..=64) => context.int(8 * module.size_of(old[index].ty()) as u32),
            _ => context.pointer(Space::PRIVATE),
        };
        parameters[index] = Parameter::New(passed, old[index].name());
    }
    let change = SignatureChange::begin(kernel, &parameters);
    for index in illegal {
        let (ty, passed) = (old[index].ty(), change.new.parameter(index));
        let builder = Builder::at_entry(change.new);
        if passed.ty().space().is_none() {
            old[index].replace_uses_with(builder.resize(passed, ty));
            continue;
        }
        let (attributes, alignment) =
            (change.new.attributes(Slot::Parameter(index)), module.alignment_of(ty));
        attributes.set_type("byval", parameter_storage(types, ty, alignment));
        attributes.set_alignment(alignment);
        // A driver may align the copy only as its type requires.
        let load = builder.load(ty, passed, alignment.min(8));
        old[index].replace_uses_with(load);
        memory::retype(types, load.as_instruction().expect("a load never folds"));
    }
    change.finish()
}

/// Starts to pass parts instead of the illegal parameters and result, if there are any.
pub fn begin(types: &Types, function: Function) -> Option<SignatureChange> {
    let (old, result) = (function.parameters(), function.return_type());
    if !old.iter().map(|old| old.ty()).chain([result]).any(|ty| types.is_illegal(ty)) {
        return None;
    }
    let mut parameters = Vec::new();
    for (index, old) in old.into_iter().enumerate() {
        if types.is_illegal(old.ty()) {
            let passed = argument_types(types, old.ty()).into_iter();
            parameters.extend(passed.map(|ty| Parameter::New(ty, old.name())));
        } else {
            parameters.push(Parameter::Kept(index));
        }
    }
    Some(SignatureChange::begin_with_result(function, &parameters, bundle_type(types, result)))
}

fn travels_bundled(types: &Types, ty: Type) -> bool {
    types.parts(ty).len() > MAX_SEPARATE_ARGUMENTS
}

pub fn argument_types(types: &Types, ty: Type) -> Vec<Type> {
    if travels_bundled(types, ty) { vec![bundle_type(types, ty)] } else { types.parts(ty).to_vec() }
}

pub fn to_arguments(types: &Types, builder: &Builder, ty: Type, parts: Vec<Value>) -> Vec<Value> {
    if travels_bundled(types, ty) {
        Vec::from_iter(bundle(types, builder, ty, &parts))
    } else {
        parts
    }
}

pub fn from_arguments(types: &Types, builder: &Builder, ty: Type, passed: &[Value]) -> Vec<Value> {
    if travels_bundled(types, ty) { members(builder, passed[0]) } else { passed.to_vec() }
}

/// One type that carries all the parts of `ty`.
fn bundle_type(types: &Types, ty: Type) -> Type {
    match *types.parts(ty) {
        [] => ty.context().void(),
        [only] => only,
        ref parts => ty.context().structure(parts, false),
    }
}

pub fn bundle(types: &Types, builder: &Builder, ty: Type, parts: &[Value]) -> Option<Value> {
    match *parts {
        [] => None,
        [only] => Some(only),
        _ => Some(from_members(builder, bundle_type(types, ty), parts)),
    }
}

pub fn unbundle(types: &Types, builder: &Builder, ty: Type, bundle: Value) -> Vec<Value> {
    match types.parts(ty).len() {
        0 => Vec::new(),
        1 => vec![bundle],
        _ => members(builder, bundle),
    }
}
