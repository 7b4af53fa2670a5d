//! Variables under our contract: all of a module's lie in one zero-filled allocation, whose address
//! is a hidden parameter.
//!
//! However many there are, the runtime sets them up with one allocation and at most one launch,
//! their pointers are provably global, and no access to them is indirect.

use hipspv_abi::descriptor::{self, Hidden};
use hipspv_abi::symbols::{INIT_VARIABLES, MODULE_DESCRIPTOR, VARIABLE_DESCRIPTOR_PREFIX};
use hipspv_llvm::{Slot, Value, Variable};

use super::initial_value::InitialValue;
use super::is_host_visible;
use crate::Map;
use crate::lowering::Lowering;
use crate::rewrite::globals::replace_in_functions;
use crate::rewrite::hidden::HiddenValue;
use crate::rewrite::symbols::{add_runtime_kernel, add_word_annotation};

/// CUDA aligns variables generously, and programs read them through vector types.
const MIN_ALIGNMENT: u32 = 16;

pub fn lower(lowering: &Lowering, variables: &[Variable]) {
    let (mut size, mut alignment) = (0u64, MIN_ALIGNMENT);
    let mut offsets: Map<Value, u64> = Map::default();
    let mut initial_value = InitialValue::default();
    let mut descriptors = Vec::new();
    for &variable in variables {
        let own_alignment = variable.alignment().max(MIN_ALIGNMENT);
        let offset = size.next_multiple_of(own_alignment.into());
        (size, alignment) = (offset + variable.size().max(1), alignment.max(own_alignment));
        offsets.insert(variable.value(), offset);
        variable.initializer().inspect(|&value| initial_value.add(lowering.module, offset, value));
        if is_host_visible(variable) {
            descriptors
                .push((variable.name(), descriptor::Variable { offset, size: variable.size() }));
        }
        variable.set_name("");
    }
    let size = size.next_multiple_of(MIN_ALIGNMENT.into());

    let block = HiddenValue::from_runtime(lowering.types, Hidden::VariableBlock);
    block.placeholder(lowering.module).attributes(Slot::Return).set_alignment(alignment);
    if !initial_value.is_zero() {
        add_runtime_kernel(lowering, INIT_VARIABLES, 0, |builder, _| {
            initial_value.write(lowering, builder, block.get(builder), size, alignment);
        });
    }
    replace_in_functions(offsets.keys().copied(), |builder, variable| {
        builder.offset(block.get(builder), offsets[&variable])
    });
    super::erase_all(variables);

    for (name, descriptor) in descriptors {
        let name = format!("{VARIABLE_DESCRIPTOR_PREFIX}{name}");
        add_word_annotation(lowering, &name, &descriptor.encode());
    }
    let module =
        descriptor::Module { variable_block_size: size, variable_block_alignment: alignment };
    add_word_annotation(lowering, MODULE_DESCRIPTOR, &module.encode());
}
