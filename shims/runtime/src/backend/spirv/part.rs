//! A new module, into which functions are copied from others and then changed.

use super::capabilities;
use super::source::{Place, Source, used_ids};
use crate::binary::instructions::Id;
use crate::error::{Code, Result};
use rspirv::binary::Assemble;
use rspirv::dr::{self, Instruction, Operand};
use spirv::{Decoration, Op};
use std::collections::{HashMap, HashSet};

pub struct Part {
    pub module: dr::Module,
    /// Each `double` is copied as a 64-bit integer.
    has_soft_doubles: bool,
    /// Some were.
    pub had_doubles: bool,
    next_id: Id,
    /// Types and constants, of which a module may hold only one of each kind, by their words.
    unique: HashMap<Vec<u32>, Id>,
    globals: HashMap<Id, usize>,
    types: HashMap<Id, Id>,
    /// The results of instructions that were replaced, whose decorations no longer apply.
    replaced: HashSet<Id>,
}

/// What the ids of one source have become.
pub struct Origin<'a> {
    pub source: &'a Source,
    ids: HashMap<Id, Id>,
    /// A library's names could clash with the program's.
    keeps_names: bool,
}

impl<'a> Origin<'a> {
    pub fn new(source: &'a Source, keeps_names: bool) -> Self {
        Self { source, ids: HashMap::new(), keeps_names }
    }

    /// The function that the source exports under this name, if it has been copied.
    pub fn copy_of(&self, name: &str) -> Option<Id> {
        self.ids.get(&self.source.export(name)?).copied()
    }
}

/// The instructions that take the place of one.
pub struct Writer<'a> {
    pub part: &'a mut Part,
    pub code: Vec<Instruction>,
}

impl Writer<'_> {
    pub fn add(&mut self, op: Op, ty: Id, operands: impl IntoIterator<Item = Operand>) -> Id {
        let id = self.part.new_id();
        self.part.types.insert(id, ty);
        self.code.push(Instruction::new(op, Some(ty), Some(id), operands.into_iter().collect()));
        id
    }

    pub fn compute(&mut self, op: Op, ty: Id, operands: &[Id]) -> Id {
        self.add(op, ty, operands.iter().copied().map(Operand::IdRef))
    }

    pub fn effect(&mut self, op: Op, operands: &[Id]) {
        let operands = operands.iter().copied().map(Operand::IdRef).collect();
        self.code.push(Instruction::new(op, None, None, operands));
    }
}

impl Part {
    pub fn new(source: &Source, has_soft_doubles: bool) -> Self {
        let dr::Module { header, capabilities, extensions, memory_model, .. } = &source.module;
        let module = dr::Module {
            header: header.clone(),
            capabilities: capabilities.clone(),
            extensions: extensions.clone(),
            memory_model: memory_model.clone(),
            ..dr::Module::default()
        };
        let (unique, globals, types, replaced) = Default::default();
        Self {
            module,
            has_soft_doubles,
            had_doubles: false,
            next_id: 1,
            unique,
            globals,
            types,
            replaced,
        }
    }

    pub fn new_id(&mut self) -> Id {
        self.next_id += 1;
        self.next_id - 1
    }

    pub fn add_kernel(&mut self, origin: &mut Origin, name: &str) -> Result {
        let mut entry = origin.source.entry_point(name).ok_or(Code::NotFound)?.clone();
        self.import(origin, used_ids(&entry).next().ok_or(Code::NotFound)?);
        // Its interface may list variables that it does not use.
        entry.operands.retain(|it| it.id_ref_any().is_none_or(|id| origin.ids.contains_key(&id)));
        let entry = self.renumbered(origin, &entry);
        self.module.entry_points.push(entry);
        Ok(())
    }

    /// Copies a function with all that it uses, unless that has been done.
    pub fn import(&mut self, origin: &mut Origin, function: Id) -> Id {
        let from = &origin.source.module;
        for place in origin.source.closure(function, |id| origin.ids.contains_key(&id)) {
            match place {
                Place::InstructionSet(index) => {
                    self.import_global(origin, &from.ext_inst_imports[index])
                }
                Place::Global(index) => {
                    self.import_global(origin, &from.types_global_values[index])
                }
                Place::Function(index) => {
                    let mut copy = from.functions[index].clone();
                    for instruction in copy.all_inst_iter_mut() {
                        let old = instruction.result_id;
                        *instruction = self.renumbered(origin, instruction);
                        self.types.extend(instruction.result_id.zip(instruction.result_type));
                        old.inspect(|&old| self.import_notes(origin, old));
                    }
                    self.module.functions.push(copy);
                }
            }
        }
        self.id_for(origin, function)
    }

    fn import_global(&mut self, origin: &mut Origin, global: &Instruction) {
        let Some(old) = global.result_id else { return };
        let mut copy = self.renumbered(origin, &Instruction { result_id: None, ..global.clone() });
        let op = copy.class.opcode;
        if self.has_soft_doubles
            && op == Op::TypeFloat
            && copy.operands[0] == Operand::LiteralBit32(64)
        {
            (copy, self.had_doubles) = (integer_type(64), true);
        }
        let is_unique = op == Op::ExtInstImport
            || op.is_type() && !matches!(op, Op::TypeStruct | Op::TypeArray);
        let id = if is_unique { self.unique(copy) } else { self.add_global(copy) };
        origin.ids.insert(old, id);
        if !is_unique {
            self.import_notes(origin, old);
        }
    }

    fn import_notes(&mut self, origin: &mut Origin, old: Id) {
        const LINKAGE: Operand = Operand::Decoration(Decoration::LinkageAttributes);
        for note in origin.source.notes(old) {
            let copy = self.renumbered(origin, note);
            match note.class.opcode {
                Op::Name if !origin.keeps_names => {}
                Op::Decorate if !origin.keeps_names && note.operands[1] == LINKAGE => {}
                Op::Name | Op::MemberName => self.module.debug_names.push(copy),
                Op::ExecutionMode => self.module.execution_modes.push(copy),
                _ => self.module.annotations.push(copy),
            }
        }
    }

    fn id_for(&mut self, origin: &mut Origin, old: Id) -> Id {
        *origin.ids.entry(old).or_insert_with(|| self.new_id())
    }

    fn renumbered(&mut self, origin: &mut Origin, instruction: &Instruction) -> Instruction {
        let mut copy = instruction.clone();
        let operands = copy.operands.iter_mut().filter_map(Operand::id_ref_any_mut);
        for id in copy.result_type.iter_mut().chain(&mut copy.result_id).chain(operands) {
            *id = self.id_for(origin, *id);
        }
        copy
    }

    pub fn add_global(&mut self, mut global: Instruction) -> Id {
        let id = self.new_id();
        global.result_id = Some(id);
        if global.class.opcode == Op::ExtInstImport {
            self.module.ext_inst_imports.push(global);
            return id;
        }
        self.types.extend(global.result_type.map(|ty| (id, ty)));
        self.globals.insert(id, self.module.types_global_values.len());
        self.module.types_global_values.push(global);
        id
    }

    /// `global` has no result yet.
    pub fn unique(&mut self, global: Instruction) -> Id {
        let key = global.assemble();
        self.unique.get(&key).copied().unwrap_or_else(|| {
            let id = self.add_global(global);
            self.unique.insert(key, id);
            id
        })
    }

    pub fn new_type(&mut self, op: Op, operands: Vec<Operand>) -> Id {
        self.unique(Instruction::new(op, None, None, operands))
    }

    pub fn integer(&mut self, bits: u32) -> Id {
        // LLVM's back end declares it only in a module that has such a number.
        if bits == 64 {
            capabilities::declare(self, spirv::Capability::Int64);
        }
        self.unique(integer_type(bits))
    }

    pub fn float(&mut self) -> Id {
        self.new_type(Op::TypeFloat, vec![Operand::LiteralBit32(32)])
    }

    /// Of a type of 32 bits or fewer, or a 64-bit integer.
    pub fn constant(&mut self, ty: Id, bits: u64) -> Id {
        let is_long = self.number(ty).is_some_and(|(_, width)| width == 64);
        let literal =
            if is_long { Operand::LiteralBit64(bits) } else { Operand::LiteralBit32(bits as u32) };
        self.unique(Instruction::new(Op::Constant, Some(ty), None, vec![literal]))
    }

    pub fn word(&mut self, value: u32) -> Id {
        let ty = self.integer(32);
        self.constant(ty, value.into())
    }

    /// The definition of a type, a constant or a variable of the module's.
    pub fn global(&self, id: Id) -> Option<&Instruction> {
        self.globals.get(&id).map(|&index| &self.module.types_global_values[index])
    }

    /// Zero if it is no value.
    pub fn type_of(&self, value: Id) -> Id {
        self.types.get(&value).copied().unwrap_or(0)
    }

    pub fn constant_word(&self, id: Id) -> Option<u32> {
        let constant = self.global(id)?;
        match (constant.class.opcode, &constant.operands[..]) {
            (Op::Constant, &[Operand::LiteralBit32(word)]) => Some(word),
            (Op::ConstantNull, _) => Some(0),
            _ => None,
        }
    }

    /// The kind and the bits of an integer or floating-point type.
    pub fn number(&self, ty: Id) -> Option<(Op, u32)> {
        let definition = self.global(ty)?;
        match (definition.class.opcode, definition.operands.first()?) {
            (op @ (Op::TypeInt | Op::TypeFloat), &Operand::LiteralBit32(bits)) => Some((op, bits)),
            _ => None,
        }
    }

    /// The type of its lanes, and their number if it is a vector.
    pub fn lanes(&self, ty: Id) -> (Id, Option<u32>) {
        match self.global(ty).map(|it| (it.class.opcode, &it.operands[..])) {
            Some((Op::TypeVector, &[Operand::IdRef(lane), Operand::LiteralBit32(count)])) => {
                (lane, Some(count))
            }
            _ => (ty, None),
        }
    }

    /// Calls `replace` with each instruction of the functions that there are now. If that writes any
    /// code, the last of it gets the instruction's result, and all of it takes its place.
    pub fn rewrite(
        &mut self,
        mut replace: impl FnMut(&mut Writer, &mut Instruction) -> Result,
    ) -> Result {
        for index in 0..self.module.functions.len() {
            let mut blocks = std::mem::take(&mut self.module.functions[index].blocks);
            for block in &mut blocks {
                for mut instruction in std::mem::take(&mut block.instructions) {
                    let mut writer = Writer { part: self, code: Vec::new() };
                    replace(&mut writer, &mut instruction)?;
                    let mut code = writer.code;
                    match code.last_mut() {
                        None => code.push(instruction),
                        Some(last) => {
                            last.result_id = instruction.result_id;
                            self.replaced.extend(last.result_id);
                        }
                    }
                    block.instructions.append(&mut code);
                }
            }
            self.module.functions[index].blocks = blocks;
        }
        Ok(())
    }

    /// Calls `prepare` with each function that has a body. What it writes comes first in that function,
    /// after the variables.
    pub fn add_prologues(&mut self, mut prepare: impl FnMut(&mut Writer, &mut dr::Function)) {
        let mut functions = std::mem::take(&mut self.module.functions);
        for function in functions.iter_mut().filter(|it| !it.blocks.is_empty()) {
            let mut writer = Writer { part: self, code: Vec::new() };
            prepare(&mut writer, function);
            let code = &mut function.blocks[0].instructions;
            let start = code.iter().take_while(|it| it.class.opcode == Op::Variable).count();
            code.splice(start..start, writer.code);
        }
        self.module.functions = functions;
    }

    /// Nothing may call it.
    pub fn remove_function(&mut self, id: Id) {
        let gone = self.module.functions.extract_if(.., |it| it.def_id() == Some(id));
        let ids = gone
            .flat_map(|it| Vec::from_iter(it.all_inst_iter().filter_map(|it| it.result_id)))
            .collect();
        self.remove_with_users(ids);
    }

    /// Removes these globals, those that are made of them, and what describes them.
    pub fn remove_with_users(&mut self, mut ids: HashSet<Id>) {
        let module = &mut self.module;
        module.types_global_values.retain(|it| {
            let goes = it.result_id.into_iter().chain(used_ids(it)).any(|id| ids.contains(&id));
            ids.extend(it.result_id.filter(|_| goes));
            !goes
        });
        for notes in [&mut module.annotations, &mut module.debug_names] {
            notes.retain(|it| !used_ids(it).any(|id| ids.contains(&id)));
        }
        for entry in &mut module.entry_points {
            entry.operands.retain(|it| it.id_ref_any().is_none_or(|id| !ids.contains(&id)));
        }
        let globals = module.types_global_values.iter().enumerate();
        self.globals = globals.filter_map(|(index, it)| Some((it.result_id?, index))).collect();
    }

    pub fn assemble(mut self) -> Vec<u32> {
        let Self { module, replaced, types, next_id, .. } = &mut self;
        for cast in module.all_inst_iter_mut().filter(|it| it.class.opcode == Op::Bitcast) {
            if used_ids(cast).nth(1).and_then(|id| types.get(&id).copied()) == cast.result_type {
                cast.class = Instruction::new(Op::CopyObject, None, None, Vec::new()).class;
            }
        }
        module
            .annotations
            .retain(|it| used_ids(it).next().is_none_or(|id| !replaced.contains(&id)));
        module.functions.sort_by_key(|function| !function.blocks.is_empty());
        module.header.iter_mut().for_each(|header| header.bound = *next_id);
        self.module.assemble()
    }
}

fn integer_type(bits: u32) -> Instruction {
    Instruction::new(Op::TypeInt, None, None, [bits, 0].map(Operand::LiteralBit32).into())
}
