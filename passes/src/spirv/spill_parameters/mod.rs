//! Shortens parameter lists that exceed what the device, or SPIR-V itself, allows.
//!
//! The largest arguments move to global memory until the list fits. Under our contract they share
//! one buffer, so any list can be made to fit.

pub mod by_value;

use hipspv_abi::descriptor::{Hidden, PackedLayout};
use hipspv_llvm::{Builder, Function, Slot, Space, TypeKind, Value};

use crate::Set;
use crate::analysis::names::PACKED_METADATA;
use crate::analysis::parameters::{Extent, POINTER_SIZE, is_only_read};
use crate::diagnostic::quoted;
use crate::lowering::Lowering;
use crate::rewrite::hidden::{PARAMETER_ATTRIBUTE, name_of_parameter, role_name};
use crate::rewrite::signature::{Parameter, SignatureChange};

/// SPIR-V's universal limit.
const MAX_PARAMETERS: usize = 255;

pub fn run(lowering: &Lowering) {
    for kernel in lowering.module.kernels() {
        match choose(lowering, kernel) {
            Some(chosen) if chosen.is_empty() => {}
            Some(chosen) => (lowering.contract.spilling().spill)(lowering, kernel, &chosen),
            None => refuse(lowering, kernel),
        }
    }
}

/// The parameters to move, in order; `None` if moving all that can be moved is not enough.
fn choose(lowering: &Lowering, kernel: Function) -> Option<Set<usize>> {
    let spilling = lowering.contract.spilling();
    let mut count = kernel.parameter_count();
    let sizes: Vec<u64> = (0..count).map(|index| Extent::of(kernel, index).size).collect();
    let mut total: u64 = sizes.iter().sum();
    let can_move = |&index: &usize| {
        spilling.sizes.contains(&sizes[index])
            && kernel.parameter(index).ty().kind() != TypeKind::Target
            && name_of_parameter(kernel, index).is_none()
    };
    let fits =
        |total, count| total <= lowering.options.max_parameter_bytes && count <= MAX_PARAMETERS;
    let mut chosen = Set::default();
    if fits(total, count) {
        return Some(chosen);
    }
    let mut candidates: Vec<usize> = (0..count).filter(can_move).collect();
    // A pointer that stays a parameter keeps its address space, so pointers go last.
    let is_pointer = |index: usize| kernel.parameter(index).ty().space() == Some(Space::GLOBAL);
    candidates.sort_by_key(|&index| (!is_pointer(index), sizes[index], index));
    while !fits(total, count) {
        let index = candidates.pop()?;
        if !spilling.shares_buffer || chosen.is_empty() {
            (total, count) = (total + POINTER_SIZE, count + 1);
        }
        (total, count) = (total - sizes[index], count - 1);
        chosen.insert(index);
    }
    chosen.sort();
    lowering.remark(kernel, || {
        let describe = |&index: &usize| format!("{} ({} bytes)", index + 1, sizes[index]);
        let (list, limit) = (chosen.iter().map(describe), lowering.options.max_parameter_bytes);
        format!(
            "arguments are spilled to memory, to fit {limit} bytes and {MAX_PARAMETERS} entries: {}",
            list.collect::<Vec<_>>().join(", ")
        )
    });
    Some(chosen)
}

fn refuse(lowering: &Lowering, kernel: Function) {
    let problem = format!(
        "the parameters of {} cannot be made to fit in {} bytes and {MAX_PARAMETERS} entries",
        quoted(kernel),
        lowering.options.max_parameter_bytes
    );
    lowering.error(kernel, problem, lowering.contract.spilling().remedy);
}

pub fn pack(lowering: &Lowering, kernel: Function, chosen: &Set<usize>) {
    let kept = (0..kernel.parameter_count()).filter(|index| !chosen.contains(index));
    let mut parameters: Vec<Parameter> = kept.map(Parameter::Kept).collect();
    let (buffer, name) = (parameters.len(), role_name(Hidden::ArgumentBuffer));
    parameters.push(Parameter::New(lowering.types.pointer(Space::GLOBAL), name.to_owned()));
    let change = SignatureChange::begin(kernel, &parameters);
    change.new.attributes(Slot::Parameter(buffer)).set_string(PARAMETER_ATTRIBUTE, name);

    let (mut layout, mut records) = (PackedLayout::default(), Vec::new());
    for &index in chosen {
        let Extent { size, alignment } = Extent::of(kernel, index);
        records.extend([index as u32, size as u32, alignment]);
        let builder = Builder::at_entry(change.new);
        let copy =
            builder.offset(change.new.parameter(buffer), layout.place(size as u32, alignment));
        read_back(&builder, kernel, index, copy, alignment.min(PackedLayout::ALIGNMENT));
    }
    change.finish().set_metadata(PACKED_METADATA, lowering.types.metadata_numbers(&records));
}

/// Makes the uses of one of `old`'s parameters read `copy`, which all threads share.
pub fn read_back(builder: &Builder, old: Function, index: usize, copy: Value, alignment: u32) {
    let parameter = old.parameter(index);
    let Some(ty) = old.attributes(Slot::Parameter(index)).ty("byval") else {
        return parameter.replace_uses_with(builder.load(parameter.ty(), copy, alignment));
    };
    let wanted = Extent::of(old, index);
    if wanted.alignment == alignment && is_only_read(parameter) {
        return by_value::read_from(parameter, copy);
    }
    let private = builder.alloca(ty, wanted.alignment);
    builder.memcpy(private, copy, wanted.size, alignment);
    parameter.replace_uses_with(private);
}
