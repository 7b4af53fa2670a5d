//! Which of a module's capabilities its instructions use. A driver refuses one that it lacks, used or
//! not.

use super::atomics;
use super::part::Part;
use super::source::used_ids;
use hipspv_target::Feature;
use rspirv::dr::{Instruction, Operand};
use spirv::Capability::{self, *};
use spirv::{BuiltIn, ExecutionMode, Op, Scope, StorageClass};

const ADD: &str = "SPV_EXT_shader_atomic_float_add";
const MIN_MAX: &str = "SPV_EXT_shader_atomic_float_min_max";

/// Those that not every device has, each with its feature and its extension.
const OPTIONAL: [(Capability, Feature, &str); 14] = [
    (Float64, Feature::Fp64, ""),
    (Int64Atomics, Feature::AtomicInt64, ""),
    (AtomicFloat32AddEXT, Feature::AtomicF32Add, ADD),
    (AtomicFloat64AddEXT, Feature::AtomicF64Add, ADD),
    (AtomicFloat32MinMaxEXT, Feature::AtomicF32MinMax, MIN_MAX),
    (AtomicFloat64MinMaxEXT, Feature::AtomicF64MinMax, MIN_MAX),
    (GenericPointer, Feature::GenericPointers, ""),
    (SubgroupDispatch, Feature::SubGroups, ""),
    (GroupNonUniform, Feature::SubGroups, ""),
    (GroupNonUniformShuffle, Feature::SubGroupShuffle, ""),
    (GroupNonUniformBallot, Feature::SubGroupBallot, ""),
    (SubgroupShuffleINTEL, Feature::IntelSubGroups, "SPV_INTEL_subgroups"),
    (BitInstructions, Feature::BitInstructions, "SPV_KHR_bit_instructions"),
    (ImageBasic, Feature::Images, ""),
];
/// These imply `ImageBasic`, or are of no use without it.
const OF_IMAGES: [Capability; 5] = [Sampled1D, Image1D, SampledBuffer, ImageBuffer, LiteralSampler];

pub fn declare(part: &mut Part, capability: Capability) {
    let declaration = Instruction::new(Op::Capability, None, None, vec![capability.into()]);
    if !part.module.capabilities.contains(&declaration) {
        part.module.capabilities.push(declaration);
    }
}

/// Removes those that are unused, and returns the features of the rest.
pub fn settle(part: &mut Part) -> Vec<Feature> {
    let mut used: Vec<Feature> = Vec::new();
    for feature in part.module.all_inst_iter().filter_map(|it| feature_of(part, it)) {
        if !used.contains(&feature) {
            used.push(feature);
        }
    }
    if used.contains(&Feature::SubGroupShuffle) || used.contains(&Feature::SubGroupBallot) {
        used.push(Feature::SubGroups);
    }
    if used.contains(&Feature::AtomicInt64) {
        declare(part, Int64Atomics);
    }
    let is_kept = |rows: &dyn Fn(&(Capability, Feature, &str)) -> bool| {
        let mut features = OPTIONAL.iter().filter(|row| rows(row)).peekable();
        features.peek().is_none() || features.any(|(_, feature, _)| used.contains(feature))
    };
    part.module.capabilities.retain(|it| {
        let capability = it.operands[0].unwrap_capability();
        is_kept(&|row| {
            row.0 == if OF_IMAGES.contains(&capability) { ImageBasic } else { capability }
        })
    });
    part.module
        .extensions
        .retain(|it| is_kept(&|row| row.2 == it.operands[0].unwrap_literal_string()));
    used
}

fn feature_of(part: &Part, instruction: &Instruction) -> Option<Feature> {
    let (op, name) = (instruction.class.opcode, instruction.class.opname);
    let is_of_sub_group = |operand: &Operand| match *operand {
        Operand::ExecutionMode(mode) => mode == ExecutionMode::SubgroupSize,
        Operand::BuiltIn(it) => {
            (BuiltIn::SubgroupSize..=BuiltIn::SubgroupLocalInvocationId).contains(&it)
        }
        Operand::IdScope(scope) => part.constant_word(scope) == Some(Scope::Subgroup as u32),
        _ => false,
    };
    Some(match (op, instruction.operands.first()) {
        (Op::TypeFloat, Some(Operand::LiteralBit32(64))) => Feature::Fp64,
        (Op::TypePointer, Some(Operand::StorageClass(StorageClass::Generic))) => {
            Feature::GenericPointers
        }
        (Op::TypeImage | Op::TypeSampler, _) => Feature::Images,
        (Op::BitReverse | Op::BitFieldInsert | Op::BitFieldSExtract | Op::BitFieldUExtract, _) => {
            Feature::BitInstructions
        }
        _ if name.starts_with("Atomic") => {
            let stored = || used_ids(instruction).last().map(|value| part.type_of(value));
            let (_, bits) = part.number(instruction.result_type.or_else(stored)?)?;
            atomics::feature_of(op, bits).or((bits == 64).then_some(Feature::AtomicInt64))?
        }
        _ if name.starts_with("SubgroupShuffle") => Feature::IntelSubGroups,
        _ if instruction.class.capabilities.contains(&GroupNonUniformShuffle) => {
            Feature::SubGroupShuffle
        }
        _ if instruction.class.capabilities.contains(&GroupNonUniformBallot) => {
            Feature::SubGroupBallot
        }
        _ => instruction.operands.iter().any(is_of_sub_group).then_some(Feature::SubGroups)?,
    })
}
