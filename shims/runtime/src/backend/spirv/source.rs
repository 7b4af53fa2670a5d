//! A module, indexed so that copying a function with all that it uses costs only their size.

use crate::binary::instructions::{self, HEADER_WORDS, Id, damaged, split_string, walk};
use crate::error::{Code, Result};
use rspirv::dr::{self, Instruction, Operand};
use spirv::{Decoration, Op, StorageClass};
use std::collections::{BTreeSet, HashMap};

/// In the order in which a module lists them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    InstructionSet(usize),
    Global(usize),
    Function(usize),
}

pub struct Source {
    pub module: dr::Module,
    /// It described its source lines, which have been left out.
    pub had_debug_information: bool,
    places: HashMap<Id, Place>,
    /// The names, decorations and execution modes of each id.
    notes: HashMap<Id, Vec<Instruction>>,
    entry_points: HashMap<String, usize>,
    exports: HashMap<String, Id>,
}

/// Those that an instruction uses, other than its result.
pub fn used_ids(instruction: &Instruction) -> impl Iterator<Item = Id> {
    let operands = instruction.operands.iter().filter_map(Operand::id_ref_any);
    instruction.result_type.into_iter().chain(operands)
}

impl Source {
    pub fn read(words: &[u32]) -> Result<Self> {
        let (module, had_debug_information) = parse(words)?;
        let mut places = HashMap::new();
        for (index, set) in module.ext_inst_imports.iter().enumerate() {
            places.extend(set.result_id.map(|id| (id, Place::InstructionSet(index))));
        }
        for (index, global) in module.types_global_values.iter().enumerate() {
            places.extend(global.result_id.map(|id| (id, Place::Global(index))));
        }
        for (index, function) in module.functions.iter().enumerate() {
            places.extend(function.def_id().map(|id| (id, Place::Function(index))));
        }
        let (mut notes, mut exports) = (HashMap::<_, Vec<_>>::new(), HashMap::new());
        for note in [&module.execution_modes, &module.debug_names, &module.annotations]
            .into_iter()
            .flatten()
        {
            let subject = used_ids(note).next().ok_or_else(damaged)?;
            notes.entry(subject).or_default().push(note.clone());
            if let [
                _,
                Operand::Decoration(Decoration::LinkageAttributes),
                Operand::LiteralString(name),
                _,
            ] = &note.operands[..]
            {
                exports.insert(name.clone(), subject);
            }
        }
        let names =
            module.entry_points.iter().map(|it| it.operands[2].unwrap_literal_string().to_owned());
        let entry_points = names.zip(0..).collect();
        Ok(Self { module, had_debug_information, places, notes, entry_points, exports })
    }

    pub fn kernels(&self) -> impl Iterator<Item = &str> {
        self.module.entry_points.iter().map(|it| it.operands[2].unwrap_literal_string())
    }

    pub fn entry_point(&self, name: &str) -> Option<&Instruction> {
        self.entry_points.get(name).map(|&index| &self.module.entry_points[index])
    }

    pub fn export(&self, name: &str) -> Option<Id> {
        self.exports.get(name).copied()
    }

    pub fn notes(&self, id: Id) -> &[Instruction] {
        self.notes.get(&id).map_or(&[], Vec::as_slice)
    }

    /// The places of `root` and of all that it uses, without looking past those that `is_known`.
    pub fn closure(&self, root: Id, is_known: impl Fn(Id) -> bool) -> BTreeSet<Place> {
        let (mut found, mut waiting) = (BTreeSet::new(), vec![root]);
        while let Some(id) = waiting.pop() {
            let Some(&place) = self.places.get(&id).filter(|_| !is_known(id)) else { continue };
            match place {
                _ if !found.insert(place) => {}
                Place::InstructionSet(_) => {}
                Place::Global(index) => {
                    waiting.extend(used_ids(&self.module.types_global_values[index]))
                }
                Place::Function(index) => {
                    waiting.extend(self.module.functions[index].all_inst_iter().flat_map(used_ids));
                }
            }
        }
        found
    }

    /// Whether a kernel uses a variable that the module itself stores, and that kernels can change.
    pub fn has_state(&self, kernel: &str) -> bool {
        const CONSTANT: Operand = Operand::Decoration(Decoration::Constant);
        const GLOBAL: Operand = Operand::StorageClass(StorageClass::CrossWorkgroup);
        let is_state = |global: &Instruction| {
            let mut notes = global.result_id.into_iter().flat_map(|id| self.notes(id));
            global.class.opcode == Op::Variable
                && global.operands[0] == GLOBAL
                && !notes.any(|note| note.operands.get(1) == Some(&CONSTANT))
        };
        let root = self.entry_point(kernel).and_then(|entry| used_ids(entry).next());
        root.into_iter().flat_map(|root| self.closure(root, |_| false)).any(|place| {
            matches!(place, Place::Global(index) if is_state(&self.module.types_global_values[index]))
        })
    }
}

/// `rspirv` reads neither debug information nor a constant address with several indices. So the
/// first is dropped, and the second passes for a composite while it is read.
fn parse(words: &[u32]) -> Result<(dr::Module, bool)> {
    let mut readable = words.get(..HEADER_WORDS).ok_or_else(damaged)?.to_vec();
    let (mut debug_sets, mut addresses, mut had_lines) = (Vec::new(), HashMap::new(), false);
    walk(words, |instructions::Instruction { op, operands }, first| {
        match (op, operands) {
            (Some(Op::ExtInstImport), [id, name @ ..]) if split_string(name)?.0 != "OpenCL.std" => {
                debug_sets.push(*id);
            }
            (Some(Op::ExtInst), [_, _, set, ..]) if debug_sets.contains(set) => {}
            (Some(Op::Line | Op::NoLine), _) => had_lines = true,
            (Some(Op::SpecConstantOp), &[ty, id, inner, ref rest @ ..]) if is_address(inner) => {
                addresses.extend(Op::from_u32(inner).map(|inner| (id, inner)));
                let length = operands.len() as u32;
                readable.extend([length << 16 | Op::SpecConstantComposite as u32, ty, id]);
                readable.extend(rest);
            }
            (Some(op @ (Op::TypeForwardPointer | Op::DecorationGroup)), _) => {
                return Err(Code::NotSupported.because(format_args!("it has an Op{op:?}")));
            }
            _ => readable.extend([first].iter().chain(operands)),
        }
        Ok(())
    })?;
    let mut module = dr::load_words(readable).map_err(|error| Code::InvalidImage.because(error))?;
    for global in &mut module.types_global_values {
        if let Some(&inner) = global.result_id.and_then(|id| addresses.get(&id)) {
            let operands =
                [&[Operand::LiteralSpecConstantOpInteger(inner)], &*global.operands].concat();
            *global = Instruction::new(
                Op::SpecConstantOp,
                global.result_type,
                global.result_id,
                operands,
            );
        }
    }
    Ok((module, had_lines || !debug_sets.is_empty()))
}

fn is_address(opcode: u32) -> bool {
    use Op::{AccessChain, InBoundsAccessChain, InBoundsPtrAccessChain, PtrAccessChain};
    matches!(
        Op::from_u32(opcode),
        Some(AccessChain | InBoundsAccessChain | PtrAccessChain | InBoundsPtrAccessChain)
    )
}
