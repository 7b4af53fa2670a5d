//! The objects that a pointer may point into.

use hipspv_llvm::{Call, Function, Instruction, Opcode, Slot, Space, Value};

use crate::analysis::worklist::closure;
use crate::front::dyn_mem::is_dynamic_array;
use crate::{Map, Set};

/// How many values a pointer is followed through before it may point anywhere.
const MAX_ORIGINS: usize = 256;

/// Different objects do not overlap. That is assumed of a kernel's different pointer arguments.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Object {
    /// A variable, or what a parameter or a call's result points to.
    Named(Value),
    DynamicShared,
    /// What the pointers point to that lie in some object, at some offset if that is known.
    Indirect(Option<Value>, Option<i64>),
    /// Stands for memory through which lanes may well exchange values, under any of its names.
    Exchange,
    /// Any object at all.
    Any,
}

impl Object {
    pub fn is_shared(self) -> bool {
        match self {
            Self::Named(pointer) => pointer.ty().space() == Some(Space::LOCAL),
            Self::DynamicShared | Self::Exchange => true,
            Self::Indirect(..) | Self::Any => false,
        }
    }

    pub fn is_private(self) -> bool {
        let is_copy = |(function, index): (Function, usize)| {
            function.attributes(Slot::Parameter(index)).has("byval")
        };
        matches!(self, Self::Named(pointer) if pointer.operator() == Some(Opcode::Alloca)
            || pointer.as_parameter().is_some_and(is_copy))
    }
}

#[derive(Default)]
pub struct Origins {
    /// The objects whose address the function may put into memory, and those that may then hold it.
    pub escaped: Set<Object>,
    holders: Set<Object>,
    known: Map<Value, Vec<Option<Value>>>,
}

impl Origins {
    pub fn of(instructions: &[Instruction], is_opaque: impl Fn(Call) -> bool) -> Self {
        let is_address = |value: &Value| {
            value.ty().space().is_some() || value.operator() == Some(Opcode::PtrToInt)
        };
        let mut origins = Self::default();
        for instruction in instructions {
            let (stored, holder) = match instruction.as_call() {
                Some(call) if is_opaque(call) => (call.arguments(), None),
                Some(call) if call.intrinsic_name() == Some("llvm.memcpy") => {
                    (Vec::new(), Some(call.operand(0)))
                }
                None if instruction.opcode() == Opcode::Store
                    && is_address(&instruction.operand(0)) =>
                {
                    (vec![instruction.operand(0)], Some(instruction.operand(1)))
                }
                _ => continue,
            };
            for address in stored.into_iter().filter(is_address) {
                let sources = origins.sources(address);
                origins.escaped.extend(sources.into_iter().map(object_at));
            }
            let holders = holder.map_or(vec![None], |holder| origins.sources(holder));
            origins.holders.extend(holders.into_iter().map(object_at));
        }
        if origins.escaped.len() > MAX_ORIGINS {
            origins.escaped = Set::from_iter([Object::Any]);
        }
        origins
    }

    pub fn objects(&mut self, pointer: Value) -> Set<Object> {
        let mut objects = Set::default();
        for source in self.sources(pointer) {
            let object = object_at(source);
            objects.insert(object);
            let may_have_escaped = match object {
                Object::Indirect(Some(holder), _) => [object_at(Some(holder)), Object::Any]
                    .iter()
                    .any(|it| self.holders.contains(it)),
                Object::Indirect(None, _) => true,
                _ => source.is_some_and(|source| source.as_call().is_some()),
            };
            objects.extend(self.escaped.iter().filter(|_| may_have_escaped));
        }
        objects
    }

    /// The values from which `pointer` is computed, or `None` in place of too many.
    fn sources(&mut self, mut pointer: Value) -> Vec<Option<Value>> {
        let mut chain = Vec::new();
        while !self.known.contains_key(&pointer) {
            chain.push(pointer);
            match derived_from(pointer)[..] {
                [only] if pointer.as_phi().is_none() && chain.len() < MAX_ORIGINS => pointer = only,
                _ => _ = self.known.insert(pointer, merged_sources(pointer)),
            }
        }
        let sources = self.known[&pointer].clone();
        self.known.extend(chain.into_iter().map(|link| (link, sources.clone())));
        sources
    }
}

fn merged_sources(pointer: Value) -> Vec<Option<Value>> {
    let mut visited = 0;
    let all = closure([pointer], |value| {
        visited += 1;
        if visited > MAX_ORIGINS { Vec::new() } else { derived_from(value) }
    });
    if visited > MAX_ORIGINS {
        return vec![None];
    }
    let is_number = |value: &Value| value.is_constant() && value.as_global().is_none();
    all.into_iter().filter(|&it| derived_from(it).is_empty() && !is_number(&it)).map(Some).collect()
}

/// The values whose object `pointer`, or an address held as an integer, may point into.
fn derived_from(pointer: Value) -> Vec<Value> {
    use Opcode::*;
    match pointer.operator() {
        Some(
            GetElementPtr | AddrSpaceCast | BitCast | IntToPtr | PtrToInt | Freeze | And | Sub,
        ) => {
            vec![pointer.operand(0)]
        }
        Some(Add | Or) => {
            let is_address = pointer.operand(1).operator() == Some(PtrToInt);
            vec![pointer.operand(is_address.into())]
        }
        Some(Select) => pointer.operands()[1..].to_vec(),
        Some(Phi) => pointer.operands().to_vec(),
        _ => Vec::new(),
    }
}

fn object_at(source: Option<Value>) -> Object {
    let Some(source) = source else { return Object::Any };
    if source.as_variable().is_some_and(is_dynamic_array) {
        return Object::DynamicShared;
    }
    let Some(load) = source.as_instruction().filter(|it| it.opcode() == Opcode::Load) else {
        return Object::Named(source);
    };
    let (base, offset) = load.function().module().base_and_offset(load.operand(0));
    let holder = match merged_sources(base)[..] {
        [Some(only)] if only.operator() != Some(Opcode::Load) => Some(only),
        _ => None,
    };
    Object::Indirect(holder, (holder.is_none() || holder == Some(base)).then_some(offset))
}
