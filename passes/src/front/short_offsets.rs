//! Makes offsets into shared and local memory wrap at 32 bits, as NVIDIA's addresses there do.
//!
//! `tile[threadIdx.x - 1]` has an `unsigned` index, which in thread 0 is 2^32 - 1. With 64-bit
//! addresses that lies far past the tile, and not just before it. Address spaces must be inferred.

use hipspv_llvm::{Builder, Instruction, Module, Opcode, Space, Value};

use crate::lowering::Lowering;
use crate::rewrite::threads::is_thread_index;

/// How far to look into the 64-bit arithmetic of an index.
const MAX_DEPTH: u32 = 4;

pub fn run(lowering: &Lowering) {
    for address in lowering.module.find(Opcode::GetElementPtr) {
        if matches!(address.ty().space(), Some(Space::LOCAL | Space::PRIVATE)) {
            (1..address.operand_count()).for_each(|index| wrap(lowering.module, address, index));
        }
    }
}

fn wrap(module: Module, address: Instruction, operand: usize) {
    let index = address.operand(operand);
    if index.ty().int_width() == Some(64) && may_have_wrapped(module, index, MAX_DEPTH) {
        let builder = Builder::before(address);
        let low = builder.resize(index, module.context().int(32));
        address.set_operand(operand, builder.resize_signed(low, index.ty()));
        // It may have said that the offset is not negative.
        address.drop_poison_flags();
    }
}

/// Whether a 32-bit number with its top bit set may have been widened with zeros to make `index`.
fn may_have_wrapped(module: Module, index: Value, depth: u32) -> bool {
    use Opcode::{Add, And, Mul, Or, Select, Shl, Sub, ZExt};
    if let Some(known) = index.as_i64() {
        return i32::try_from(known).is_err();
    }
    let is_large = || module.largest_value(index) > i32::MAX as u64;
    match index.operator() {
        Some(ZExt | And) => is_large() && !is_thread_index(index.operand(0)),
        Some(Add | Sub | Mul | Shl | Or | Select) => {
            let mut wide = index.operands().into_iter().filter(|it| it.ty() == index.ty());
            depth == 0 || wide.any(|operand| may_have_wrapped(module, operand, depth - 1))
        }
        _ => false,
    }
}
