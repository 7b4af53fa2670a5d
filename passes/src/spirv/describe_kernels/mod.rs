//! Tells the runtime what each kernel's parameters are for, and what the module was built for.
//!
//! Under our contract that is a [`Kernel`] descriptor.

mod needs;

use hipspv_abi::descriptor::{Argument, Kernel, Passing};
use hipspv_abi::symbols::{KERNEL_DESCRIPTOR_PREFIX, NEEDS_DESCRIPTOR_PREFIX};
use hipspv_llvm::{Function, Slot};

use crate::analysis::indirect_access::functions_with_indirect_access;
use crate::analysis::names::PACKED_METADATA;
use crate::front::{descriptors, launch_bounds, textures};
use crate::lowering::Lowering;
use crate::rewrite::hidden::{PARAMETER_ATTRIBUTE, name_of_parameter};
use crate::rewrite::symbols::add_word_annotation;
use crate::spirv::warps::sub_group_size;
use crate::spirv::warps::synchronization::direct;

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
    descriptors::describe_module(lowering, needs::computes_in_half(lowering));
    direct::export_helpers(lowering.module);
    let needs = needs::of_functions(lowering);
    let indirect = functions_with_indirect_access(lowering.module);
    for kernel in lowering.module.kernels() {
        let descriptor = Kernel {
            indirect_access: indirect.contains(&kernel),
            max_threads: launch_bounds::of(kernel).unwrap_or(0),
            sub_group_size: sub_group_size::required_by(kernel).unwrap_or(0),
            arguments: arguments(kernel),
            hidden: (0..kernel.parameter_count())
                .filter_map(|at| descriptors::role(kernel, at))
                .collect(),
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
    let mut arguments: Vec<Argument> = visible.map(|i| descriptors::argument(kernel, i)).collect();
    let packed = kernel.metadata(PACKED_METADATA).and_then(|node| node.numbers());
    for &[index, size, alignment] in packed.unwrap_or_default().as_chunks().0 {
        let (size, alignment) = (size as u32, alignment as u32);
        arguments.insert(index as usize, Argument { passing: Passing::Packed, size, alignment });
    }
    arguments
}
