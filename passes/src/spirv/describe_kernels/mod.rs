//! Tells the runtime what each kernel's parameters are for, and what the module was built for.
//!
//! Under our contract that is a [`Kernel`] descriptor.

mod needs;

use hipspv_abi::descriptor::{Argument, Hidden, Kernel, Module, Passing, Target};
use hipspv_abi::symbols::{
    KERNEL_DESCRIPTOR_PREFIX, MODULE_DESCRIPTOR, NEEDS_DESCRIPTOR_PREFIX, TARGET_DESCRIPTOR,
};
use hipspv_llvm::{Function, Slot, Space};

use crate::analysis::indirect_access::functions_with_indirect_access;
use crate::analysis::names::PACKED_METADATA;
use crate::analysis::parameters::Extent;
use crate::front::{launch_bounds, textures};
use crate::lowering::Lowering;
use crate::markers;
use crate::rewrite::hidden::{PARAMETER_ATTRIBUTE, name_of_parameter, role_name};
use crate::rewrite::symbols::add_word_annotation;
use crate::spirv::warps::sub_group_size;

pub fn run(lowering: &Lowering) {
    lowering.contract.describe_kernels(lowering);
    for kernel in lowering.module.kernels() {
        kernel.remove_metadata(PACKED_METADATA);
        kernel.remove_metadata(launch_bounds::METADATA);
        for index in 0..kernel.parameter_count() {
            for name in [PARAMETER_ATTRIBUTE, textures::HANDLE_ATTRIBUTE] {
                kernel.attributes(Slot::Parameter(index)).remove_string(name);
            }
        }
    }
}

pub fn hidden_names(kernel: Function) -> impl Iterator<Item = String> {
    (0..kernel.parameter_count()).filter_map(move |index| name_of_parameter(kernel, index))
}

pub fn write_descriptors(lowering: &Lowering) {
    if lowering.module.variable(MODULE_DESCRIPTOR).is_none() {
        let without_variables = Module { variable_block_size: 0, variable_block_alignment: 1 };
        add_word_annotation(lowering, MODULE_DESCRIPTOR, &without_variables.encode());
    }
    let target = Target {
        architecture: markers::architecture(lowering.module).unwrap_or(0),
        computes_in_half: needs::computes_in_half(lowering),
        device: lowering.options.device.choice(),
    };
    add_word_annotation(lowering, TARGET_DESCRIPTOR, &target.encode());
    let needs = needs::of_functions(lowering);
    let indirect = functions_with_indirect_access(lowering.module);
    for kernel in lowering.module.kernels() {
        let role = |name: String| {
            let role = Hidden::ALL.into_iter().find(|&role| role_name(role) == name);
            role.unwrap_or_else(|| panic!("nothing provides '{name}' to {kernel:?}"))
        };
        let descriptor = Kernel {
            indirect_access: indirect.contains(&kernel),
            max_threads: launch_bounds::of(kernel).unwrap_or(0),
            sub_group_size: sub_group_size::required_by(kernel).unwrap_or(0),
            arguments: arguments(kernel),
            hidden: hidden_names(kernel).map(role).collect(),
        };
        let name = format!("{KERNEL_DESCRIPTOR_PREFIX}{}", kernel.name());
        add_word_annotation(lowering, &name, &descriptor.encode());
        if let Some(needs) = needs.get(&kernel) {
            let name = format!("{NEEDS_DESCRIPTOR_PREFIX}{}", kernel.name());
            add_word_annotation(lowering, &name, &needs.encode());
        }
    }
}

fn arguments(kernel: Function) -> Vec<Argument> {
    let visible = (0..kernel.parameter_count()).filter(|&i| name_of_parameter(kernel, i).is_none());
    let mut arguments: Vec<Argument> = visible.map(|i| argument(kernel, i)).collect();
    let packed = kernel.metadata(PACKED_METADATA).and_then(|node| node.numbers());
    for &[index, size, alignment] in packed.unwrap_or_default().as_chunks().0 {
        let (size, alignment) = (size as u32, alignment as u32);
        arguments.insert(index as usize, Argument { passing: Passing::Packed, size, alignment });
    }
    arguments
}

fn argument(kernel: Function, index: usize) -> Argument {
    let attributes = kernel.attributes(Slot::Parameter(index));
    let passing = match kernel.parameter(index).ty().space() {
        _ if attributes.string(textures::HANDLE_ATTRIBUTE).is_some() => Passing::TextureHandle,
        None | Some(Space::PRIVATE) => Passing::Value,
        Some(_) => Passing::Pointer,
    };
    let Extent { size, alignment } = Extent::of(kernel, index);
    Argument { passing, size: size as u32, alignment }
}
