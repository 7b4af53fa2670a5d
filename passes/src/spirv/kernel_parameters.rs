//! Gives kernel parameters types that drivers accept and that runtimes measure correctly.
//!
//! OpenCL forbids `bool` parameters, so `i1` becomes `i8`: the one byte that the host passes. It
//! forbids private pointers, which is how Clang 22 passes a function's address; that becomes `i64`.
//!
//! chipStar's runtime derives an aggregate's size from its type, ignoring packing and, in release
//! 1.2.1, tail padding; such a `byval` type becomes an array of the same size.

use hipspv_llvm::{Builder, Function, Module, Slot, Space, Type, TypeKind};

use crate::contract::Contract;
use crate::lowering::Lowering;
use crate::rewrite::signature::{Parameter, SignatureChange};

pub fn run(lowering: &Lowering) {
    for kernel in lowering.module.kernels() {
        let kernel = substitute_integers(kernel);
        if lowering.contract == Contract::ChipStar {
            flatten_irregular_aggregates(lowering, kernel);
        }
    }
}

/// The integer to pass in place of a parameter that OpenCL forbids.
fn substitute(kernel: Function, index: usize) -> Option<Type> {
    let (ty, types) = (kernel.parameter(index).ty(), kernel.context());
    let is_function = ty.space() == Some(Space::PRIVATE)
        && !kernel.attributes(Slot::Parameter(index)).has("byval");
    if is_function { Some(types.int(64)) } else { (ty == types.int(1)).then(|| types.int(8)) }
}

fn substitute_integers(kernel: Function) -> Function {
    let old = kernel.parameters();
    let substitutes: Vec<_> = (0..old.len()).map(|index| substitute(kernel, index)).collect();
    if substitutes.iter().all(Option::is_none) {
        return kernel;
    }
    let parameter = |index: usize| {
        substitutes[index]
            .map_or(Parameter::Kept(index), |ty| Parameter::New(ty, old[index].name()))
    };
    let change = SignatureChange::begin(kernel, &(0..old.len()).map(parameter).collect::<Vec<_>>());
    let builder = Builder::at_entry(change.new);
    for index in (0..old.len()).filter(|&index| substitutes[index].is_some()) {
        let integer = change.new.parameter(index);
        old[index].replace_uses_with(match old[index].ty().space() {
            Some(space) => builder.pointer_to(integer, space),
            None => builder.ne(integer, 0),
        });
    }
    change.finish()
}

fn flatten_irregular_aggregates(lowering: &Lowering, kernel: Function) {
    let Lowering { module, types, .. } = *lowering;
    for index in 0..kernel.parameter_count() {
        let attributes = kernel.attributes(Slot::Parameter(index));
        let Some(ty) = attributes.ty("byval") else { continue };
        if ty.contains(&|part| is_irregular(module, part)) {
            let size = module.size_of(ty).max(1);
            let alignment = attributes.alignment().unwrap_or(module.alignment_of(ty));
            let unit = u64::from(alignment).min(8).min(1 << size.trailing_zeros());
            let words = types.int(8 * unit as u32).array(size / unit);
            attributes.set_type("byval", types.structure(&[words], false));
            attributes.set_alignment(alignment);
        }
    }
}

fn is_irregular(module: Module, ty: Type) -> bool {
    let end_of_fields = || {
        let last = module.field_offsets(ty).pop();
        last.map(|(offset, field)| offset + module.size_of(field))
    };
    match ty.kind() {
        TypeKind::Struct => ty.is_packed() || end_of_fields() != Some(module.size_of(ty)),
        _ => module.store_size_of(ty) != module.size_of(ty),
    }
}
