//! One walk over a SPIR-V module for its kernels and annotation variables.

use super::contract::is_annotation;
use super::instructions::{Id, damaged, split_string, walk};
use super::invalid;
use super::types::{Parameter, Types};
use crate::error::Result;
use spirv::{AddressingModel, Decoration, ExecutionMode, ExecutionModel, Op};
use std::collections::{BTreeMap, HashMap, HashSet};

#[derive(Clone, Debug, Default)]
pub struct EntryPoint {
    /// `None` for a type that we cannot pass.
    pub parameters: Vec<Option<Parameter>>,
    /// Zero if any will do.
    pub sub_group_size: u32,
}

#[derive(Default)]
pub struct Reflection {
    pub kernels: BTreeMap<String, EntryPoint>,
    /// The elements of each variable that only the runtime reads.
    pub annotations: BTreeMap<String, Vec<u32>>,
    pub annotation_ids: HashSet<Id>,
    /// Some function calls the driver's `printf`.
    pub prints: bool,
    pub spirv_version: (u8, u8),
}

pub fn reflect(module: &[u32]) -> Result<Reflection> {
    const KERNEL: u32 = ExecutionModel::Kernel as u32;
    const SUB_GROUP_SIZE: u32 = ExecutionMode::SubgroupSize as u32;
    const LINKAGE: u32 = Decoration::LinkageAttributes as u32;
    /// In the OpenCL.std instruction set.
    const PRINTF: u32 = 184;

    let mut found = Reflection::default();
    let mut types = Types::default();
    let mut kernel_names = Vec::new();
    let mut sub_group_sizes = HashMap::new();
    let mut annotation_names = HashMap::new();
    let mut parameters: HashMap<Id, Vec<Option<Parameter>>> = HashMap::new();
    let mut open_function = None;
    let mut is_64_bit = false;

    walk(module, |instruction, _| {
        let Some(op) = instruction.op else { return Ok(()) };
        match (op, instruction.operands) {
            (Op::MemoryModel, &[addressing, _]) => {
                is_64_bit = addressing == AddressingModel::Physical64 as u32;
            }
            (Op::EntryPoint, [KERNEL, function, name @ ..]) => {
                kernel_names.push((split_string(name)?.0, *function));
            }
            (Op::ExecutionMode, &[function, SUB_GROUP_SIZE, size]) => {
                sub_group_sizes.insert(function, size);
            }
            (Op::Decorate, [id, LINKAGE, name @ ..]) => {
                let (name, _) = split_string(name)?;
                if is_annotation(&name) {
                    annotation_names.insert(*id, name);
                }
            }
            (Op::Variable, [_, id, _, initializer @ ..]) => {
                if let Some(name) = annotation_names.remove(id) {
                    let elements = initializer.first().and_then(|&id| types.elements(id));
                    let elements =
                        elements.ok_or_else(|| invalid(format_args!("{name} is malformed")))?;
                    found.annotations.insert(name, elements);
                    found.annotation_ids.insert(*id);
                }
            }
            (Op::Function, &[_, id, ..]) => open_function = Some((id, Vec::new())),
            (Op::FunctionParameter, &[of, _]) => {
                open_function.as_mut().ok_or_else(damaged)?.1.push(types.parameter(of));
            }
            (Op::FunctionEnd, _) => parameters.extend(open_function.take()),
            (Op::ExtInst, [_, _, _, PRINTF, ..]) => found.prints = true,
            _ if open_function.is_none() => types.learn(op, instruction),
            _ => {}
        }
        Ok(())
    })?;

    let [_, major, minor, _] = module[1].to_be_bytes();
    found.spirv_version = (major, minor);
    if open_function.is_some() {
        return Err(damaged());
    }
    if !is_64_bit {
        return Err(invalid("the SPIR-V module is not for 64-bit OpenCL"));
    }
    for (name, function) in kernel_names {
        let parameters = parameters.get(&function).ok_or_else(damaged)?.clone();
        let sub_group_size = sub_group_sizes.get(&function).copied().unwrap_or(0);
        found.kernels.insert(name, EntryPoint { parameters, sub_group_size });
    }
    Ok(found)
}
