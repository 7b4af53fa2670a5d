//! How chipStar's runtime finds a kernel's arguments: by their types, and by annotations.

use hipspv_abi::chipstar::{SPILLED_ARGUMENTS_PREFIX, SpilledArgument, VARIABLE_ARGUMENTS_PREFIX};
use hipspv_llvm::{Builder, Function, Module, Space, Type, TypeKind};

use crate::Set;
use crate::analysis::parameters::Extent;
use crate::lowering::Lowering;
use crate::rewrite::hidden::VARIABLE_PREFIX;
use crate::rewrite::signature::{Parameter, SignatureChange};
use crate::rewrite::symbols::{add_annotation, add_word_annotation};
use crate::spirv::describe_kernels::hidden_names;
use crate::spirv::spill_parameters::read_back;

/// The runtime derives an aggregate's size from its type, ignoring packing and, in release 1.2.1,
/// tail padding.
pub fn is_irregular(module: Module, ty: Type) -> bool {
    let end_of_fields = || {
        let last = module.field_offsets(ty).pop();
        last.map(|(offset, field)| offset + module.size_of(field))
    };
    match ty.kind() {
        TypeKind::Struct => ty.is_packed() || end_of_fields() != Some(module.size_of(ty)),
        _ => module.store_size_of(ty) != module.size_of(ty),
    }
}

/// Replaces each chosen parameter by a pointer, and lists them.
pub fn spill_in_place(lowering: &Lowering, kernel: Function, chosen: &Set<usize>) {
    let pointer = lowering.types.pointer(Space::GLOBAL);
    let parameter = |index: usize| match chosen.contains(&index) {
        true => Parameter::New(pointer, kernel.parameter(index).name()),
        false => Parameter::Kept(index),
    };
    let parameters: Vec<Parameter> = (0..kernel.parameter_count()).map(parameter).collect();
    let change = SignatureChange::begin(kernel, &parameters);
    let mut words = Vec::new();
    for &index in chosen {
        let Extent { size, alignment } = Extent::of(kernel, index);
        words.push(SpilledArgument { index: index as u16, size: size as u16 }.encode());
        let (copy, alignment) =
            (change.new.parameter(index), alignment.min(SpilledArgument::ALIGNMENT));
        read_back(&Builder::at_entry(change.new), kernel, index, copy, alignment);
    }
    let name = format!("{SPILLED_ARGUMENTS_PREFIX}{}", change.finish().name());
    add_word_annotation(lowering, &name, &words);
}

/// Names the variables whose addresses the kernel takes.
pub fn name_variables(lowering: &Lowering, kernel: Function) {
    let names: String = hidden_names(kernel)
        .filter_map(|name| Some(format!("{}\0", name.strip_prefix(VARIABLE_PREFIX)?)))
        .collect();
    if !names.is_empty() {
        let annotation = format!("{VARIABLE_ARGUMENTS_PREFIX}{}", kernel.name());
        add_annotation(lowering, &annotation, lowering.types.const_int_array(8, names.as_bytes()));
    }
}
