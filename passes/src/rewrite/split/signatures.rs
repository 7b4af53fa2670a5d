//! Illegal types among parameters and results.
//!
//! Parts that cannot travel separately do so in a private slot of the caller's, never as a struct:
//! Intel's driver crashes on some of those.

use std::rc::Rc;

use hipspv_llvm::{Builder, Function, Opcode, Slot, Space, Type, Value};

use super::memory::{self, parameter_storage};
use super::types::Types;
use crate::rewrite::bits::Access;
use crate::rewrite::signature::{Parameter, SignatureChange};

/// More parts than this are passed in memory, since SPIR-V limits the number of parameters.
const MAX_SEPARATE_ARGUMENTS: usize = 16;

/// Gives each illegal parameter of a kernel a legal type of the size that the host passes.
pub fn retype_kernel(types: &Types, kernel: Function) -> Function {
    let (module, context, old) = (types.module, kernel.context(), kernel.parameters());
    let is_illegal = |&index: &usize| types.is_illegal(old[index].ty());
    let illegal: Vec<usize> = (0..old.len()).filter(is_illegal).collect();
    if illegal.is_empty() {
        return kernel;
    }
    let mut parameters: Vec<Parameter> = Parameter::all_kept(kernel).collect();
    for &index in &illegal {
        let passed = match old[index].ty().int_width() {
            Some(..=64) => context.int(8 * module.size_of(old[index].ty()) as u32),
            _ => context.pointer(Space::PRIVATE),
        };
        parameters[index] = Parameter::New(passed, old[index].name());
    }
    let change = SignatureChange::begin(kernel, &parameters);
    for index in illegal {
        let (ty, passed) = (old[index].ty(), change.new.parameter(index));
        let builder = Builder::at_entry(change.new);
        if passed.ty().space().is_none() {
            old[index].replace_uses_with(builder.resize(passed, ty));
            continue;
        }
        let (attributes, alignment) =
            (change.new.attributes(Slot::Parameter(index)), module.alignment_of(ty));
        attributes.set_type("byval", parameter_storage(types, ty, alignment));
        attributes.set_alignment(alignment);
        // A driver may align the copy only as its type requires.
        let load = builder.load(ty, passed, alignment.min(8));
        old[index].replace_uses_with(load);
        memory::retype(types, load.as_instruction().expect("a load never folds"));
    }
    change.finish()
}

/// Starts to pass parts instead of the illegal parameters and result, if there are any.
pub fn begin(types: &Types, function: Function) -> Option<SignatureChange> {
    let (old, result) = (function.parameters(), function.return_type());
    if !old.iter().map(|old| old.ty()).chain([result]).any(|ty| types.is_illegal(ty)) {
        return None;
    }
    let mut parameters = Vec::new();
    for (index, old) in old.into_iter().enumerate() {
        if types.is_illegal(old.ty()) {
            let passed = argument_types(types, old.ty()).into_iter();
            parameters.extend(passed.map(|ty| Parameter::New(ty, old.name())));
        } else {
            parameters.push(Parameter::Kept(index));
        }
    }
    let returned = match *types.parts(result) {
        [] => result.context().void(),
        [only] => only,
        _ => {
            parameters
                .push(Parameter::New(result.context().pointer(Space::PRIVATE), "result".into()));
            result.context().void()
        }
    };
    Some(SignatureChange::begin_with_result(function, &parameters, returned))
}

pub fn is_passed_in_slot(types: &Types, ty: Type) -> bool {
    types.parts(ty).len() > MAX_SEPARATE_ARGUMENTS
}

/// Such a slot's address is the last parameter.
pub fn is_returned_in_slot(types: &Types, ty: Type) -> bool {
    types.parts(ty).len() > 1
}

pub fn argument_types(types: &Types, ty: Type) -> Vec<Type> {
    match is_passed_in_slot(types, ty) {
        true => vec![ty.context().pointer(Space::PRIVATE)],
        false => types.parts(ty).to_vec(),
    }
}

/// How the parts of a type lie in a slot. A boolean takes a byte.
pub struct SlotLayout<'a> {
    builder: &'a Builder,
    parts: Rc<[Type]>,
    ty: Type,
    alignment: u32,
}

impl<'a> SlotLayout<'a> {
    pub fn new(types: &Types, builder: &'a Builder, ty: Type) -> Self {
        let (context, parts) = (ty.context(), types.parts(ty));
        let field = |&part: &Type| if part == context.int(1) { context.int(8) } else { part };
        let ty = context.structure(&parts.iter().map(field).collect::<Vec<_>>(), false);
        Self { builder, parts, ty, alignment: types.module.alignment_of(ty) }
    }

    pub fn allocate(&self) -> Value {
        self.builder.alloca(self.ty, self.alignment)
    }

    pub fn write(&self, slot: Value, parts: Vec<Value>) {
        let access = Access::new(self.builder, slot, self.alignment);
        for ((offset, field), part) in
            self.builder.module().field_offsets(self.ty).into_iter().zip(parts)
        {
            access.store(offset, self.builder.cast(Opcode::ZExt, part, field));
        }
    }

    pub fn read(&self, slot: Value) -> Vec<Value> {
        let access = Access::new(self.builder, slot, self.alignment);
        let read = |((offset, field), &part): ((u64, Type), &Type)| {
            let value = access.load(offset, field);
            if field == part { value } else { self.builder.ne(value, 0) }
        };
        self.builder
            .module()
            .field_offsets(self.ty)
            .into_iter()
            .zip(&*self.parts)
            .map(read)
            .collect()
    }
}
