//! Keeps PoCL's vectoriser from reading `a[t * 3 % 64]` as `a[t * 3]`.
//!
//! LLVM 19 vectorises a loop on the assumption that such an index does not wrap, and adds a test of
//! that. The test is always passed if the index starts at zero, however large its step. PoCL runs a
//! block's threads as a loop, so `threadIdx.x` counts too. An index that starts at a zero which no
//! compiler can know gets the whole test:
//!
//! ```text
//! %i = and %product, 63     =>     %i = and (%product + (blockIdx.z >> 31)), 63
//! ```

use hipspv_llvm::{Builder, Instruction, Opcode, Value};

use super::pocl::is_pocl;
use crate::analysis::worklist::closure;
use crate::lowering::Lowering;
use crate::spirv::quirks::specialization::unknown_zero;
use crate::{Map, Set};

pub fn run(lowering: &Lowering) {
    let wrapping = Opcode::And | Opcode::URem | Opcode::SRem | Opcode::ZExt;
    for function in lowering.module.functions_with(wrapping) {
        let mut wraps = function.find(wrapping);
        wraps.retain(|&it| may_wrap(it));
        if wraps.is_empty() {
            continue;
        }
        let arithmetic = closure(wraps.iter().map(|it| it.value()), arithmetic_operands);
        let strided = closure(arithmetic.iter().copied().filter(|&it| may_stride(it)), |value| {
            value.users().into_iter().filter(|user| arithmetic.contains(user))
        });
        let addressing = addressing(function.find(Opcode::GetElementPtr | Opcode::Phi));
        let mut zeros = Map::default();
        for wrap in wraps.into_iter().filter(|it| addressing.contains(&it.value())) {
            let sides = if wrap.opcode() == Opcode::And { 0..2 } else { 0..1 };
            let Some(side) = sides.into_iter().find(|&it| strided.contains(&wrap.operand(it)))
            else {
                continue;
            };
            let ty = wrap.operand(side).ty();
            let zero = *zeros.entry(ty).or_insert_with(|| {
                let start = Builder::at_entry(function);
                unknown_zero(&start, is_pocl(lowering, &start), ty)
            });
            wrap.set_operand(side, Builder::before(wrap).add(wrap.operand(side), zero));
        }
    }
}

/// Whether LLVM may see a number of fewer bits here. `blockDim.x` becomes a constant in PoCL.
fn may_wrap(instruction: Instruction) -> bool {
    let Some(width) = instruction.operand(0).ty().int_width().filter(|&width| width > 1) else {
        return false;
    };
    match instruction.opcode() {
        Opcode::ZExt => width < 32,
        Opcode::And => true,
        _ => instruction.operand(1).as_u64().is_none_or(u64::is_power_of_two),
    }
}

/// The integers that `value` is computed from, if LLVM can follow that from one trip to the next.
fn arithmetic_operands(value: Value) -> Vec<Value> {
    use Opcode::*;
    let is_followed = matches!(
        value.operator(),
        Some(Add | Sub | Mul | Shl | Or | And | URem | SRem | Trunc | ZExt | SExt | Phi)
    );
    let operands = is_followed.then(|| value.operands()).into_iter().flatten();
    operands.filter(|it| it.ty().int_width().is_some() && !it.is_constant()).collect()
}

/// Whether `value` may grow by more than one at a time, even if its operands do not. A helper's
/// parameter may be any of these.
fn may_stride(value: Value) -> bool {
    matches!(value.operator(), Some(Opcode::Mul | Opcode::Shl | Opcode::Phi))
        || value.parameter_of().is_some_and(|function| !function.is_kernel())
}

/// The integers from which these addresses and phis are computed. A phi may be a loop's counter.
fn addressing(roots: Vec<Instruction>) -> Set<Value> {
    closure(roots.into_iter().flat_map(|it| it.operands()), arithmetic_operands)
}
