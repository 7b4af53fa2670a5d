//! Lowers `extern __shared__` arrays.
//!
//! SPIR-V has no shared variable whose size the launch decides, but a kernel may take a pointer to
//! local memory, and the runtime sizes that. In CUDA all such arrays name the same bytes, so they
//! all become the one hidden pointer:
//!
//! ```llvm
//! @tile = external addrspace(3) global [0 x i32]
//! store i32 %v, ptr addrspace(3) @tile
//! ; becomes
//! %block = call ptr addrspace(3) @hipspv.hidden.dynamic_shared()
//! store i32 %v, ptr addrspace(3) %block
//! ```
//!
//! A parameter per array would give each a block of its own. Keeping the pointer in a shared
//! variable would spare helpers a parameter, but needs a barrier and hides the address space.

use hipspv_abi::descriptor::Hidden;
use hipspv_llvm::{Opcode, Slot, Space, TypeKind, Value, Variable};

use crate::diagnostic::quoted;
use crate::lowering::Lowering;
use crate::rewrite::globals::replace_in_functions;
use crate::rewrite::hidden::HiddenValue;

/// What CUDA gives the block, and so what programs assume when they cast it.
const MIN_ALIGNMENT: u32 = 16;
/// That of the largest vector. Drivers give no more, and no instruction needs more.
const DRIVER_ALIGNMENT: u32 = 128;
/// The length by which old versions of Clang marked these arrays.
const LEGACY_LENGTH: u64 = u32::MAX as u64;

pub fn run(lowering: &Lowering) {
    let mut arrays = lowering.module.variables();
    arrays.retain(|&variable| is_dynamic_array(variable));
    if arrays.is_empty() {
        return;
    }
    let sized = arrays.iter().filter(|array| array.value_type().is_sized());
    let strictest = sized.max_by_key(|array| array.alignment());
    let alignment = strictest.map_or(1, |array| array.alignment()).max(MIN_ALIGNMENT);
    let is_padded = alignment > DRIVER_ALIGNMENT && takes_addresses(lowering);
    let most = lowering.contract.shared_padding().max(DRIVER_ALIGNMENT);
    if let Some(&array) = strictest.filter(|_| is_padded && alignment > most) {
        let problem = format!("{} cannot be aligned to {alignment} bytes", quoted(array));
        lowering.error(array, problem, &format!("ask for at most {most}"));
    }
    let role = if is_padded { Hidden::PaddedDynamicShared } else { Hidden::DynamicShared };
    let block = HiddenValue::from_runtime(lowering.types, role);
    let attributes = block.placeholder(lowering.module).attributes(Slot::Return);
    attributes.set_alignment(alignment.min(DRIVER_ALIGNMENT));
    replace_in_functions(arrays.iter().map(|array| array.value()), |builder, _| {
        let start = block.get(builder);
        let gap = || builder.and(builder.neg(builder.address_of(start)), alignment - 1);
        if is_padded { builder.offset(start, gap()) } else { start }
    });
    for array in arrays {
        array.remove_dead_constant_users();
        if array.has_uses() {
            let problem = format!("an initial value holds the address of {}", quoted(array));
            lowering.error(array, problem, "take the address of shared memory inside a kernel");
        } else {
            array.erase();
        }
    }
}

/// Whether the program could tell where in shared memory the block starts.
fn takes_addresses(lowering: &Lowering) -> bool {
    let instructions = lowering.module.find(Opcode::PtrToInt).into_iter().map(Value::from);
    instructions.chain(lowering.module.mentions().constants.clone()).any(|value| {
        value.operator() == Some(Opcode::PtrToInt)
            && value.operand(0).ty().space() != Some(Space::GLOBAL)
    })
}

pub fn is_dynamic_array(variable: Variable) -> bool {
    variable.space() == Space::LOCAL
        && (variable.is_declaration()
            || matches!(variable.value_type().kind(), TypeKind::Array(_, 0 | LEGACY_LENGTH)))
}
