//! Gives kernel parameters types that drivers accept and that runtimes measure correctly.
//!
//! OpenCL forbids `bool` parameters, so `i1` becomes `i8`: the one byte that the host passes. It
//! forbids private pointers, which is how Clang 22 passes a function's address; that becomes `i64`.

use hipspv_llvm::{Builder, Function, Module, Slot, Space, Type, TypeKind};

use crate::lowering::Lowering;
use crate::rewrite::signature::{Parameter, SignatureChange};

pub fn run(lowering: &Lowering) {
    for kernel in lowering.module.kernels() {
        lowering.contract.adapt_parameters(lowering, substitute_integers(kernel));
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

/// Each `byval` type that has such a part becomes an array of the same size.
pub fn flatten_aggregates(
    lowering: &Lowering,
    kernel: Function,
    is_unfit: fn(Module, Type) -> bool,
) {
    let Lowering { module, types, .. } = *lowering;
    for index in 0..kernel.parameter_count() {
        let attributes = kernel.attributes(Slot::Parameter(index));
        let Some(ty) = attributes.ty("byval") else { continue };
        if ty.contains(&|part| is_unfit(module, part)) {
            let size = module.size_of(ty).max(1);
            let alignment = attributes.alignment().unwrap_or(module.alignment_of(ty));
            let unit = u64::from(alignment).min(8).min(1 << size.trailing_zeros());
            let words = types.int(8 * unit as u32).array(size / unit);
            attributes.set_type("byval", types.structure(&[words], false));
            attributes.set_alignment(alignment);
        }
    }
}

/// llvmpipe reads such a field of an argument from the aligned address below it. A packed structure
/// may itself lie anywhere, so any field wider than a byte counts.
pub fn has_misaligned_field(module: Module, ty: Type) -> bool {
    ty.kind() == TypeKind::Struct
        && ty.is_packed()
        && module.field_offsets(ty).iter().any(|&(_, field)| module.alignment_of(field) > 1)
}
