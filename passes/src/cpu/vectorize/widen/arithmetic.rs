//! The vector forms of instructions that touch no memory. Inactive lanes compute too, on anything.

use hipspv_llvm::{Call, Instruction, Opcode, Slot, Type, Value};

use super::Widener;
use super::values::leaf_types;
use crate::cpu::vectorize::rules::{is_elementwise, is_sum};
use crate::rewrite::aggregates::{member_types, members};
use crate::rewrite::symbols::declare;

fn is_number(ty: Type) -> bool {
    ty.is_floating() || ty.space().is_some() || ty.int_width().is_some_and(|bits| bits <= 64)
}

/// Where the member that `indices` lead to starts among the numbers of a value.
fn first_leaf(mut ty: Type, indices: &[u32]) -> usize {
    let mut start = 0;
    for &index in indices {
        let members = member_types(ty);
        start += members[..index as usize].iter().map(|&it| leaf_types(it).len()).sum::<usize>();
        ty = members[index as usize];
    }
    start
}

fn constant_lane(instruction: Instruction) -> Option<usize> {
    let lane = instruction.operand(instruction.operand_count() - 1).as_u64()?;
    (lane < instruction.operand(0).ty().lanes()?.into()).then_some(lane as usize)
}

impl Widener<'_> {
    pub fn has_vector_form(&self, instruction: Instruction) -> bool {
        use Opcode::*;
        let on_numbers = |values: &[Value]| values.iter().all(|it| is_number(it.ty()));
        match instruction.opcode() {
            Load | Store => self.has_vector_access(instruction),
            ExtractValue | InsertValue | Freeze => true,
            ExtractElement | InsertElement => constant_lane(instruction).is_some(),
            Select => instruction.operand(0).ty().lanes().is_none(),
            BitCast => self.b.module().bit_size_of(instruction.ty()) <= 64,
            UDiv | SDiv | URem | SRem => {
                let is_safe = instruction.operand(1).as_i64().is_some_and(|it| it != 0 && it != -1);
                matches!(instruction.ty().int_width(), Some(..=32))
                    || (is_safe && is_number(instruction.ty()))
            }
            FRem | ShuffleVector | AtomicRmw => false,
            Call => instruction
                .as_call()
                .is_some_and(|it| is_elementwise(it) && on_numbers(&it.arguments())),
            _ => is_number(instruction.ty()) && on_numbers(&instruction.operands()),
        }
    }

    pub fn arithmetic(&self, instruction: Instruction) -> Vec<Value> {
        use Opcode::*;
        let (b, opcode, operand) = (self.b, instruction.opcode(), |at| instruction.operand(at));
        let vector = |at| self.vector(operand(at));
        // These two take scalars beside vectors.
        let least = |at| {
            if self.shapes.is_uniform(operand(at)) { self.first(operand(at)) } else { vector(at) }
        };
        let start = || match opcode {
            ExtractValue | InsertValue => first_leaf(operand(0).ty(), &instruction.indices()),
            _ => constant_lane(instruction).expect("it has a vector form"),
        };
        let result = match opcode {
            ExtractValue | ExtractElement => {
                return self.vectors(operand(0))[start()..][..leaf_types(instruction.ty()).len()]
                    .to_vec();
            }
            InsertValue | InsertElement => {
                let (mut whole, part) = (self.vectors(operand(0)), self.vectors(operand(1)));
                whole[start()..][..part.len()].copy_from_slice(&part);
                return whole;
            }
            Freeze => return self.vectors(operand(0)).into_iter().map(|it| b.freeze(it)).collect(),
            Select => {
                let (condition, pairs) =
                    (least(0), self.vectors(operand(1)).into_iter().zip(self.vectors(operand(2))));
                return pairs.map(|(x, y)| b.select(condition, x, y)).collect();
            }
            BitCast => return self.regroup(operand(0), instruction.ty()),
            Call => return self.call(instruction.as_call().expect("it is a call")),
            GetElementPtr => b.gep(instruction.indexed_type(), least(0), &[least(1)]),
            ICmp => b.icmp(instruction.int_predicate(), vector(0), vector(1)),
            FCmp => b.fcmp(instruction.float_predicate(), vector(0), vector(1)),
            FNeg => b.fneg(vector(0)),
            UDiv | SDiv | URem | SRem
                if operand(1).as_i64().is_none_or(|it| it == 0 || it == -1) =>
            {
                self.divide(opcode, vector(0), vector(1))
            }
            _ if is_sum(instruction) => b.add(vector(0), vector(1)),
            _ if opcode.is_cast() => b.cast(opcode, vector(0), instruction.ty().vector(self.lanes)),
            _ => b.binary(opcode, vector(0), vector(1)),
        };
        if matches!(opcode, FAdd | FSub | FMul | FDiv) {
            result.as_instruction().inspect(|it| it.copy_flags(instruction));
        }
        vec![result]
    }

    /// x86 has no vector division of integers. That of doubles is exact for 32 bits, and cannot trap.
    fn divide(&self, opcode: Opcode, dividend: Value, divisor: Value) -> Value {
        let (b, double) = (self.b, self.types.double().vector(self.lanes));
        let is_signed = matches!(opcode, Opcode::SDiv | Opcode::SRem);
        let [to, from] = if is_signed {
            [Opcode::SIToFP, Opcode::FPToSI]
        } else {
            [Opcode::UIToFP, Opcode::FPToUI]
        };
        let ratio =
            b.binary(Opcode::FDiv, b.cast(to, dividend, double), b.cast(to, divisor, double));
        let quotient = b.cast(from, ratio, dividend.ty());
        match opcode {
            Opcode::UDiv | Opcode::SDiv => quotient,
            _ => b.sub(dividend, b.mul(quotient, divisor)),
        }
    }

    /// The same bits, as the numbers of another type.
    fn regroup(&self, value: Value, to: Type) -> Vec<Value> {
        let (b, module) = (self.b, self.b.module());
        let bits = |ty: Type| module.bit_size_of(ty) as u32;
        let ints = |ty: Type| self.types.int(bits(ty)).vector(self.lanes);
        let (from, whole) = (value.ty().scalar(), ints(to));
        let place = |(index, part): (u32, Value)| {
            let part = b.resize(b.bitcast(part, ints(from)), whole);
            if index == 0 { part } else { b.shl(part, index * bits(from)) }
        };
        let all = (0..)
            .zip(self.vectors(value))
            .map(place)
            .reduce(|x, y| b.or(x, y))
            .expect("it has bits");
        let take = |(index, ty): (u32, Type)| {
            let part = if index == 0 { all } else { b.lshr(all, index * bits(ty)) };
            b.bitcast(b.resize(part, ints(ty)), ty.vector(self.lanes))
        };
        (0..).zip(leaf_types(to)).map(take).collect()
    }

    fn call(&self, call: Call) -> Vec<Value> {
        let b = self.b;
        let name = call.intrinsic_name();
        let argument = |(at, argument): (usize, Value)| match (name, at) {
            (Some("llvm.abs" | "llvm.ctlz" | "llvm.cttz"), 1) => self.types.bool(false),
            (Some("llvm.is.fpclass"), 1) => argument,
            _ => self.vector(argument),
        };
        let arguments: Vec<Value> =
            call.arguments().into_iter().enumerate().map(argument).collect();
        let results: Vec<Type> =
            leaf_types(call.ty()).into_iter().map(|it| it.vector(self.lanes)).collect();
        match (name, &results[..]) {
            (Some(name), &[only]) => vec![b.intrinsic(name, only, &arguments)],
            (Some(name), _) => {
                members(b, b.intrinsic(name, self.types.structure(&results, false), &arguments))
            }
            (None, _) => {
                let symbol = format!("{}.v{}", call.callee().name(), self.lanes);
                let callee = declare(
                    b.module(),
                    &symbol,
                    results[0].function(&vec![results[0]; arguments.len()]),
                );
                callee.attributes(Slot::Function).add_no_memory_access();
                callee.attributes(Slot::Function).add("willreturn");
                let arguments: Vec<Value> = arguments.into_iter().map(|it| b.freeze(it)).collect();
                vec![b.call(callee, &arguments).value()]
            }
        }
    }
}
