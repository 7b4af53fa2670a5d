//! Gives kernel parameters types that drivers accept and that runtimes measure correctly.
//!
//! OpenCL forbids `bool` parameters, so `i1` becomes `i8`: the one byte that the host passes.
//! chipStar's runtime derives an aggregate's size from its type, ignoring packing and, in release
//! 1.2.1, tail padding; such a `byval` type becomes an array of the same size.

use hipspv_llvm::{Builder, Function, Module, Slot, Type, TypeKind};

use crate::contract::Contract;
use crate::lowering::Lowering;
use crate::rewrite::signature::{Parameter, SignatureChange};

pub fn run(lowering: &Lowering) {
    for kernel in lowering.module.kernels() {
        let kernel = widen_booleans(lowering, kernel);
        if lowering.contract == Contract::ChipStar {
            flatten_irregular_aggregates(lowering, kernel);
        }
    }
}

fn widen_booleans(lowering: &Lowering, kernel: Function) -> Function {
    let old = kernel.parameters();
    let is_boolean = |index: usize| old[index].ty().int_width() == Some(1);
    if !(0..old.len()).any(is_boolean) {
        return kernel;
    }
    let widen = |index: usize| match is_boolean(index) {
        true => Parameter::New(lowering.types.int(8), old[index].name()),
        false => Parameter::Kept(index),
    };
    let change = SignatureChange::begin(kernel, &(0..old.len()).map(widen).collect::<Vec<_>>());
    let builder = Builder::at_entry(change.new);
    for index in (0..old.len()).filter(|&index| is_boolean(index)) {
        old[index].replace_uses_with(builder.ne(change.new.parameter(index), 0));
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
