//! The parts of our runtime's descriptors that are the same for every target.

use hipspv_abi::descriptor::{Argument, Hidden, Module, Passing, Target};
use hipspv_abi::symbols::{MODULE_DESCRIPTOR, TARGET_DESCRIPTOR};
use hipspv_llvm::{Function, Slot, Space, Variable};

use crate::analysis::parameters::Extent;
use crate::front::{flush_denormals, textures};
use crate::lowering::Lowering;
use crate::markers;
use crate::rewrite::hidden::{name_of_parameter, role_name};
use crate::rewrite::symbols::add_word_annotation;

pub fn describe_module(lowering: &Lowering, computes_in_half: bool) {
    if lowering.module.variable(MODULE_DESCRIPTOR).is_none() {
        let without_variables = Module { variable_block_size: 0, variable_block_alignment: 1 };
        add_word_annotation(lowering, MODULE_DESCRIPTOR, &without_variables.encode());
    }
    let target = Target {
        architecture: markers::architecture(lowering.module).unwrap_or(0),
        computes_in_half,
        flushes_denormals: flush_denormals::is_in_every_kernel(lowering.module),
        device: lowering.options.device.choice(),
    };
    add_word_annotation(lowering, TARGET_DESCRIPTOR, &target.encode());
}

/// What the runtime supplies for a kernel's parameter, if it is a hidden one.
pub fn role(kernel: Function, index: usize) -> Option<Hidden> {
    let name = name_of_parameter(kernel, index)?;
    let role = Hidden::ALL.into_iter().find(|&role| role_name(role) == name);
    Some(role.unwrap_or_else(|| panic!("nothing provides '{name}' to {kernel:?}")))
}

pub fn argument(kernel: Function, index: usize) -> Argument {
    let attributes = kernel.attributes(Slot::Parameter(index));
    let passing = match kernel.parameter(index).ty().space() {
        _ if attributes.string(textures::HANDLE_ATTRIBUTE).is_some() => Passing::TextureHandle,
        None | Some(Space::PRIVATE) => Passing::Value,
        Some(_) => Passing::Pointer,
    };
    let Extent { size, alignment } = Extent::of(kernel, index);
    Argument { passing, size: size as u32, alignment }
}

/// Whether a shared variable is the program's, and not one that a pass added.
pub fn is_programs_own(variable: Variable) -> bool {
    !variable.name_starts_with("hipspv.")
}
