//! What a family's rules imply for every type. Answers are kept, because types share members.

use std::cell::RefCell;
use std::rc::Rc;

use hipspv_llvm::{Instruction, Mentions, Module, Opcode, Type, TypeKind};

use super::{Refusal, Rules};
use crate::Map;
use crate::rewrite::aggregates::member_types;

/// The most scalars that a value to be split may hold.
pub const MAX_PARTS: u64 = 1024;

#[derive(Clone, Copy)]
struct Facts {
    illegal: bool,
    illegal_in_memory: bool,
    /// The first leaf that the rules refuse.
    refused: Option<Type>,
    /// Saturating. An empty aggregate counts as one, since it too takes time.
    scalars: u64,
}

/// A legal type with the size of an illegal one.
pub struct Storage {
    pub ty: Type,
    /// For a struct, the old field that each new one stands for; `None` is padding.
    pub origins: Vec<Option<u32>>,
}

pub struct Types<'a> {
    pub module: Module,
    pub rules: &'a dyn Rules,
    facts: RefCell<Map<Type, Facts>>,
    parts: RefCell<Map<Type, Rc<[Type]>>>,
    storage: RefCell<Map<Type, Rc<Storage>>>,
}

fn remember<T: Clone>(known: &RefCell<Map<Type, T>>, ty: Type, find: impl FnOnce() -> T) -> T {
    if let Some(answer) = known.borrow().get(&ty) {
        return answer.clone();
    }
    let answer = find();
    known.borrow_mut().insert(ty, answer.clone());
    answer
}

pub fn is_leaf(ty: Type) -> bool {
    !matches!(ty.kind(), TypeKind::Struct | TypeKind::Array(_, 1..))
}

/// The type that a load or a store moves.
pub fn accessed_type(instruction: Instruction) -> Option<Type> {
    match instruction.opcode() {
        Opcode::Load => Some(instruction.ty()),
        Opcode::Store => Some(instruction.operand(0).ty()),
        _ => None,
    }
}

impl<'a> Types<'a> {
    pub fn new(module: Module, rules: &'a dyn Rules) -> Self {
        let (facts, parts, storage) = Default::default();
        Self { module, rules, facts, parts, storage }
    }

    fn facts(&self, ty: Type) -> Facts {
        remember(&self.facts, ty, || {
            let (members, copies) = match ty.kind() {
                TypeKind::Array(element, length @ 1..) => (vec![element], length),
                TypeKind::Struct => (ty.fields(), 1),
                _ => return self.leaf_facts(ty),
            };
            let facts: Vec<Facts> = members.iter().map(|&member| self.facts(member)).collect();
            let scalars = facts.iter().map(|member| member.scalars).fold(0, u64::saturating_add);
            let scalars = scalars.max(1).saturating_mul(copies);
            let is_flattened = self.rules.flattens_aggregates() && scalars <= MAX_PARTS;
            Facts {
                illegal: is_flattened || facts.iter().any(|member| member.illegal),
                illegal_in_memory: facts.iter().any(|member| member.illegal_in_memory),
                refused: facts.iter().find_map(|member| member.refused),
                scalars,
            }
        })
    }

    fn leaf_facts(&self, leaf: Type) -> Facts {
        Facts {
            illegal: self.rules.is_illegal(leaf),
            illegal_in_memory: self.rules.is_illegal_in_memory(leaf),
            refused: self.rules.refuse_type(leaf).map(|_| leaf),
            scalars: leaf.lanes().unwrap_or(1).into(),
        }
    }

    pub fn is_illegal(&self, ty: Type) -> bool {
        self.facts(ty).illegal
    }

    pub fn is_illegal_in_memory(&self, ty: Type) -> bool {
        self.facts(ty).illegal_in_memory
    }

    pub fn refuse_leaves(&self, ty: Type) -> Option<Refusal> {
        self.rules.refuse_type(self.facts(ty).refused?)
    }

    pub fn is_too_large_to_split(&self, ty: Type) -> bool {
        self.facts(ty).scalars > MAX_PARTS
    }

    /// Whether any is illegal or refused.
    pub fn are_among(&self, mentioned: &Mentions) -> bool {
        let is_refused = |ty| self.facts(ty).refused.is_some();
        mentioned.of_values.iter().any(|&ty| self.is_illegal(ty) || is_refused(ty))
            || mentioned.in_memory.iter().any(|&ty| self.is_illegal_in_memory(ty) || is_refused(ty))
    }

    pub fn must_rewrite(&self, instruction: Instruction) -> bool {
        self.is_illegal(instruction.ty())
            || instruction.operands().iter().any(|operand| self.is_illegal(operand.ty()))
            || accessed_type(instruction).is_some_and(|ty| self.is_illegal_in_memory(ty))
            || self.rules.is_illegal_operation(instruction)
    }

    /// Whether an instruction only bundles legal results, as `cmpxchg` and some intrinsics do. It
    /// stays, and its members are the parts.
    pub fn gives_legal_members(&self, instruction: Instruction) -> bool {
        let callee = instruction.as_call().and_then(|call| call.called_function());
        let operands = instruction.operands().into_iter().map(|operand| operand.ty());
        instruction.ty().kind() == TypeKind::Struct
            && (instruction.opcode() == Opcode::CmpXchg
                || callee.is_some_and(|f| f.is_declaration()))
            && !operands.chain(instruction.ty().fields()).any(|ty| self.is_illegal(ty))
    }

    /// A legal type is its own only part.
    pub fn parts(&self, ty: Type) -> Rc<[Type]> {
        if self.is_illegal(ty) { self.flat_parts(ty) } else { [ty].into() }
    }

    /// The parts of a member of an illegal aggregate, of which none is an aggregate.
    pub fn flat_parts(&self, ty: Type) -> Rc<[Type]> {
        remember(&self.parts, ty, || match (is_leaf(ty), self.is_illegal(ty)) {
            (true, false) => [ty].into(),
            (true, true) => self.rules.part_types(ty).into(),
            (false, _) => {
                member_types(ty).into_iter().flat_map(|ty| self.flat_parts(ty).to_vec()).collect()
            }
        })
    }

    /// An array of `size` bytes, at least one, in the widest integers that `alignment` allows.
    pub fn words(&self, size: u64, alignment: u32) -> Type {
        let size = size.max(1);
        let unit = 1 << (size | u64::from(alignment) | 8).trailing_zeros();
        self.module.context().int(8 * unit).array(size / u64::from(unit))
    }

    /// Keeps the shape of aggregates, so that addresses in initialisers keep their type. Something
    /// of no size gets one byte, except as a field, where it vanishes.
    pub fn storage(&self, ty: Type) -> Rc<Storage> {
        remember(&self.storage, ty, || {
            let size = self.module.size_of(ty);
            let ty = match ty.kind() {
                _ if !self.is_illegal_in_memory(ty) => ty,
                _ if size == 0 => self.words(1, 1),
                TypeKind::Struct => return self.struct_storage(ty).into(),
                TypeKind::Array(element, length) => self.storage(element).ty.array(length),
                TypeKind::Vector(lane, _) if lane.space().is_some() => {
                    lane.array(size / self.module.size_of(lane))
                }
                _ => self.words(size, self.module.alignment_of(ty)),
            };
            Storage { ty, origins: Vec::new() }.into()
        })
    }

    /// No storage type is more aligned than its original, so explicit padding restores the offsets.
    fn struct_storage(&self, ty: Type) -> Storage {
        let (mut fields, mut origins, mut end) = (Vec::new(), Vec::new(), 0);
        let mut place = |offset: u64, field: Option<(u32, Type)>| {
            if offset > end {
                fields.push(self.words(offset - end, 1));
                origins.push(None);
            }
            if let Some((index, field)) = field {
                fields.push(self.storage(field).ty);
                origins.push(Some(index));
                end = offset + self.module.size_of(field);
            }
        };
        for (index, (offset, field)) in (0..).zip(self.module.field_offsets(ty)) {
            if self.module.size_of(field) > 0 {
                place(offset, Some((index, field)));
            }
        }
        place(self.module.size_of(ty), None);
        Storage { ty: ty.context().structure(&fields, ty.is_packed()), origins }
    }
}
