//! Hides negations from Intel's CPU driver, in kernels that wait.
//!
//! That driver takes the result of an `fneg` to be the same in all threads. If it, or anything that
//! is computed from it, crosses a barrier, every thread gets another's value. The driver's optimiser
//! moves an `fneg` over barriers and makes one of `x * -1`, so each such constant must be unknown:
//!
//! ```text
//! %y = fneg %x     =>     %y = bitcast (xor (bitcast %x), (SIGN + (blockIdx.z >> 31)))
//! ```
//!
//! Other drivers know that zero through a specialisation constant, and fold it away.

use hipspv_abi::symbols::INTEL_CPU_SPECIALIZATION;
use hipspv_llvm::{Builder, Call, Function, Instruction, Opcode, Type, Value};
use hipspv_target::Feature;

use crate::Map;
use crate::analysis::call_graph::reaching;
use crate::analysis::worklist::closure;
use crate::lowering::Lowering;
use crate::spirv::quirks::specialization::{constant, unknown_zero};
use crate::vocabulary::Collective;

pub fn run(lowering: &Lowering) {
    let waiting = reaching(lowering.module, |it| Collective::of(it).is_some());
    let callees = |function: Function| function.calls().filter_map(Call::called_function);
    let by_default = lowering.options.device.processor.faults.contains(&Feature::IntelNegations);
    for function in closure(waiting, callees) {
        let mut hider = Hider { function, by_default, hidden: Map::default() };
        function.instructions().collect::<Vec<_>>().into_iter().for_each(|it| hider.rewrite(it));
    }
}

struct Hider {
    function: Function,
    by_default: bool,
    hidden: Map<Value, Value>,
}

impl Hider {
    fn rewrite(&mut self, instruction: Instruction) {
        if instruction.opcode() == Opcode::FNeg {
            let (builder, ty) = (Builder::before(instruction), instruction.ty());
            let bits = builder.bitcast(instruction.operand(0), self.bits_type(ty));
            let flipped = builder.xor(bits, self.hide(self.sign_bit(bits.ty())));
            return instruction.replace_with(builder.bitcast(flipped, ty));
        }
        for (index, operand) in instruction.operands().into_iter().enumerate() {
            if self.may_negate(instruction, operand) {
                instruction.set_operand(index, self.hide(operand));
            }
        }
    }

    fn may_negate(&self, user: Instruction, operand: Value) -> bool {
        let ty = operand.ty();
        let is_float_bits = |it: Value| {
            it.operator() == Some(Opcode::BitCast) && it.operand(0).ty().scalar().is_floating()
        };
        match user.opcode() {
            _ if !operand.is_constant() => false,
            Opcode::Xor | Opcode::Or | Opcode::Add | Opcode::Sub => {
                is_float_bits(user.operand(0)) && operand == self.sign_bit(ty)
            }
            Opcode::FCmp => false,
            _ => {
                ty.scalar().is_floating()
                    && [-1.0, -0.0].map(|it| ty.const_float(it)).contains(&operand)
            }
        }
    }

    fn hide(&mut self, number: Value) -> Value {
        let (function, by_default, ty) =
            (self.function, self.by_default, self.bits_type(number.ty()));
        *self.hidden.entry(number).or_insert_with(|| {
            let start = Builder::at_entry(function);
            let is_intel = constant(&start, INTEL_CPU_SPECIALIZATION, by_default);
            let zero = unknown_zero(&start, is_intel, ty.scalar());
            let zeros = ty.lanes().map_or(zero, |lanes| {
                let insert = |all, lane| start.insert_element(all, zero, start.context().i32(lane));
                (0..lanes).fold(ty.zero(), insert)
            });
            start.bitcast(start.add(zeros, start.bitcast(number, ty)), number.ty())
        })
    }

    fn bits_type(&self, ty: Type) -> Type {
        ty.with_scalar(ty.context().int(self.function.module().bit_size_of(ty.scalar()) as u32))
    }

    fn sign_bit(&self, ty: Type) -> Value {
        ty.const_int(1_i128 << (self.function.module().bit_size_of(ty.scalar()) - 1))
    }
}
