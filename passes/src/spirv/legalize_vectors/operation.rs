//! One instruction on vectors, lane by lane.

use hipspv_llvm::{Builder, Instruction, Opcode, Type, Value};

use super::masked::Masked;
use super::{Vectors, intrinsics};
use crate::rewrite::bits::{Access, Piece, piece_of, to_numbers, width};
use crate::rewrite::lanes::{from_lanes, lanes, zero_if_undefined};
use crate::rewrite::split::{Rules, Values};

/// The distance between a vector's lanes in memory, unless they are packed into fractions of bytes.
fn lane_stride(builder: &Builder, vector: Type) -> Option<u64> {
    let bits = builder.module().bit_size_of(vector.scalar());
    bits.is_multiple_of(8).then_some(bits / 8)
}

pub struct Operation<'a> {
    pub values: &'a Values<'a>,
    pub builder: &'a Builder,
    pub instruction: Instruction,
}

impl Operation<'_> {
    pub fn parts(&self) -> Vec<Value> {
        let Self { builder, instruction, .. } = *self;
        let ty = instruction.ty();
        let lanes = match instruction.opcode() {
            Opcode::ExtractElement => vec![self.extract()],
            Opcode::InsertElement => self.insert(),
            Opcode::ShuffleVector => {
                let both = [self.operand(0), self.operand(1)].concat();
                let pick =
                    |lane: Option<u32>| lane.map_or(ty.scalar().zero(), |at| both[at as usize]);
                instruction.shuffle_mask().into_iter().map(pick).collect()
            }
            Opcode::BitCast if ty.scalar().space().is_some() => self.operand(0),
            Opcode::BitCast => self.regrouped(&self.pieces(0)),
            Opcode::Load => self.load(),
            Opcode::Store => {
                self.store();
                Vec::new()
            }
            Opcode::Call => match instruction.as_call().and_then(Masked::of) {
                Some(masked) => masked.split(self),
                None => return self.call(),
            },
            _ => {
                let apply =
                    |lane: Vec<Value>| builder.duplicate_as(instruction, ty.scalar(), &lane);
                self.by_lane(instruction.operand_count()).map(apply).collect()
            }
        };
        self.parts_from_lanes(ty, lanes)
    }

    fn parts_from_lanes(&self, ty: Type, lanes: Vec<Value>) -> Vec<Value> {
        if ty.is_void() || Vectors.is_illegal(ty) {
            return lanes;
        }
        vec![from_lanes(self.builder, ty, &lanes)]
    }

    /// An operand's lanes.
    pub fn operand(&self, index: usize) -> Vec<Value> {
        let value = self.instruction.operand(index);
        if Vectors.is_illegal(value.ty()) {
            return self.values.parts(value);
        }
        lanes(self.builder, value).into_iter().map(zero_if_undefined).collect()
    }

    /// For each lane, the first `count` operands. A scalar operand serves every lane.
    fn by_lane(&self, count: usize) -> impl Iterator<Item = Vec<Value>> {
        let operands: Vec<Vec<Value>> = (0..count).map(|index| self.operand(index)).collect();
        let lanes = operands.iter().map(Vec::len).max().unwrap_or(0);
        (0..lanes).map(move |lane| operands.iter().map(|all| all[lane % all.len()]).collect())
    }

    /// The lanes that the index in an operand may name, each with whether it does.
    fn named_lanes(&self, operand: usize, count: usize) -> Vec<(usize, Value)> {
        let index = zero_if_undefined(self.instruction.operand(operand));
        let reachable = (count as u64).min(1 << width(index).min(32));
        let candidates = match index.as_u64() {
            Some(lane) => lane..lane.saturating_add(1).min(reachable),
            None => 0..reachable,
        };
        candidates.map(|lane| (lane as usize, self.builder.eq(index, lane))).collect()
    }

    fn choose(&self, condition: Value, then: Value, otherwise: Value) -> Value {
        match condition.as_u64() {
            Some(0) => otherwise,
            Some(_) => then,
            None => self.builder.select(condition, then, otherwise),
        }
    }

    fn extract(&self) -> Value {
        let lanes = self.operand(0);
        let others = self.named_lanes(1, lanes.len()).into_iter().filter(|&(lane, _)| lane > 0);
        others.fold(lanes[0], |other, (lane, named)| self.choose(named, lanes[lane], other))
    }

    fn insert(&self) -> Vec<Value> {
        let (mut lanes, new) = (self.operand(0), self.operand(1)[0]);
        for (lane, named) in self.named_lanes(2, lanes.len()) {
            lanes[lane] = self.choose(named, new, lanes[lane]);
        }
        lanes
    }

    fn pieces(&self, operand: usize) -> Vec<Piece> {
        self.operand(operand).into_iter().map(|lane| piece_of(self.builder, lane)).collect()
    }

    /// The result's lanes, from its bits.
    fn regrouped(&self, pieces: &[Piece]) -> Vec<Value> {
        let ty = self.instruction.ty();
        to_numbers(self.builder, pieces, ty.scalar(), ty.lanes().unwrap_or(1))
    }

    fn load(&self) -> Vec<Value> {
        let (access, ty) = (Access::like(self.builder, self.instruction), self.instruction.ty());
        let Some(stride) = lane_stride(self.builder, ty) else {
            return self.regrouped(&access.load_bits(self.builder.module().bit_size_of(ty) as u32));
        };
        let lanes = 0..u64::from(ty.lanes().expect("a vector"));
        lanes.map(|lane| access.load(lane * stride, ty.scalar())).collect()
    }

    fn store(&self) {
        let access = Access::like(self.builder, self.instruction);
        let Some(stride) = lane_stride(self.builder, self.instruction.operand(0).ty()) else {
            return access.store_bits(&self.pieces(0));
        };
        (0..).zip(self.operand(0)).for_each(|(lane, value)| access.store(lane * stride, value));
    }

    fn call(&self) -> Vec<Value> {
        let Self { builder, instruction, .. } = *self;
        let (name, ty) = (instruction.intrinsic_name().expect("an intrinsic"), instruction.ty());
        let arguments = instruction.operand_count() - 1;
        if intrinsics::is_reduction(name) {
            let terms = (0..arguments).flat_map(|index| self.operand(index)).collect();
            return vec![intrinsics::reduce(builder, name, terms)];
        }
        let fields = ty.fields();
        let scalars: Vec<Type> = fields.iter().map(|field| field.scalar()).collect();
        let result =
            if ty.is_aggregate() { ty.context().structure(&scalars, false) } else { ty.scalar() };
        let apply = |lane: Vec<Value>| {
            let call = builder.intrinsic(name, result, &lane);
            call.as_instruction().inspect(|call| call.copy_flags(instruction));
            call
        };
        let results: Vec<Value> = self.by_lane(arguments).map(apply).collect();
        if !ty.is_aggregate() {
            return self.parts_from_lanes(ty, results);
        }
        let field = |(index, field): (u32, Type)| {
            let lanes = results.iter().map(|&result| builder.extract_value(result, index));
            self.parts_from_lanes(field, lanes.collect())
        };
        (0..).zip(fields).flat_map(field).collect()
    }
}
