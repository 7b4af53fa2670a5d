//! SPIR-V's vectors have 2, 3, 4, 8 or 16 lanes of a native number type. Any other vector becomes
//! its lanes, and so does each operation on one:
//!
//! ```text
//! %c = icmp slt <2 x i32> %a, %b        =>   %c0 = icmp slt i32 %a0, %b0   (and %c1)
//! %h = uitofp <2 x i1> %c to <2 x half>      %h0 = uitofp i1 %c0 to half   (and %h1)
//! ```
//!
//! That includes every vector of `i1`. The producers take some operations on those, but each
//! producer and driver fails on different ones, and a device runs one lane at a time anyway.
//!
//! Reductions and masked accesses are split whatever their types, and so are structs and arrays
//! held as values. `bfloat` is emulated next, and the remaining types that SPIR-V lacks are refused.
//! Lanes of odd width are left to `hip-legalize-integers`.

mod bfloat;
mod intrinsics;
mod masked;
mod operation;

use hipspv_llvm::{Builder, Call, Instruction, Kinds, Module, Opcode, Type, TypeKind, Value};

use self::operation::Operation;
use crate::lowering::Lowering;
use crate::rewrite::aggregates::constant_members;
use crate::rewrite::integer_intrinsics::is_native_width;
use crate::rewrite::lanes::{limit_lane, zero_if_undefined};
use crate::rewrite::split;
use crate::rewrite::split::{Refusal, Rules, Values};

pub fn run(lowering: &Lowering) {
    limit_lanes(lowering.module);
    if split::run(lowering, &Vectors) {
        split::run(lowering, &bfloat::BFloats);
    }
}

/// A constant lane out of range is poison in LLVM, but invalid in SPIR-V. Any index may yet be
/// folded to a constant, here or in the producer.
fn limit_lanes(module: Module) {
    let accesses = module.find(Opcode::ExtractElement | Opcode::InsertElement).into_iter();
    accesses.filter(|access| !Vectors.is_illegal(access.operand(0).ty())).for_each(limit_lane);
}

struct Vectors;

impl Rules for Vectors {
    fn is_illegal(&self, leaf: Type) -> bool {
        let TypeKind::Vector(lane, lanes) = leaf.kind() else { return false };
        let is_native = match lane.kind() {
            TypeKind::Integer(bits) => is_native_width(bits),
            kind => matches!(kind, TypeKind::Half | TypeKind::Float | TypeKind::Double),
        };
        !(is_native && matches!(lanes, 2 | 3 | 4 | 8 | 16))
    }

    /// A struct that the host shares may well have a `long double` that the device never reads.
    fn is_illegal_in_memory(&self, leaf: Type) -> bool {
        self.is_illegal(leaf) || leaf.is_long_double()
    }

    /// SPIR-V cannot select one, LLVM's back end crashes on nested ones, and Intel's driver on some
    /// that are passed to a function.
    fn flattens_aggregates(&self) -> bool {
        true
    }

    fn refuse_type(&self, leaf: Type) -> Option<Refusal> {
        let remedy = match leaf.scalar() {
            scalar if scalar.is_long_double() => "use 'double'",
            scalar if scalar.kind() == TypeKind::Other && scalar.is_sized() => {
                "use a vector of fixed length, or an array"
            }
            _ => return None,
        };
        Some((format!("SPIR-V has no type like '{leaf}'"), remedy))
    }

    fn part_types(&self, leaf: Type) -> Vec<Type> {
        vec![leaf.scalar(); leaf.lanes().expect("a vector") as usize]
    }

    fn constant_parts(&self, constant: Value) -> Vec<Value> {
        constant_members(constant).into_iter().map(zero_if_undefined).collect()
    }

    fn suspects(&self) -> Kinds {
        Kinds::VECTOR_OR_AGGREGATE
    }

    fn is_illegal_operation(&self, instruction: Instruction) -> bool {
        let is_vector = |value: Value| value.ty().lanes().is_some();
        match instruction.opcode() {
            Opcode::Phi => instruction.ty().is_aggregate(),
            Opcode::Select => instruction.ty().is_aggregate() || is_vector(instruction.value()),
            Opcode::Call => {
                is_vector(instruction.operand(instruction.operand_count().saturating_sub(2)))
                    && instruction.intrinsic_name().is_some_and(intrinsics::is_reduction)
            }
            _ => false,
        }
    }

    fn rewrites_intrinsic(&self, call: Call) -> bool {
        masked::Masked::of(call).is_some()
            || call.intrinsic_name().is_some_and(|name| {
                intrinsics::is_reduction(name) || intrinsics::is_elementwise(name)
            })
    }

    fn rewrite(&self, values: &Values, builder: &Builder, instruction: Instruction) -> Vec<Value> {
        Operation { values, builder, instruction }.parts()
    }
}
