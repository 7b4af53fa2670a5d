//! Finds the constant strings that a pointer may point to.
//!
//! The search runs backwards through casts, offsets, selects, phis, parameters, results, constant
//! tables and local arrays. It may find strings that the pointer never holds, but misses none.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use hipspv_llvm::{Builder, Instruction, Module, Opcode, TypeKind, Value, Variable};

use crate::analysis::worklist::Worklist;
use crate::{Map, Set};

/// Past these, a pointer counts as known only at run time.
pub const MAX_LITERALS: usize = 256;
const MAX_STEPS: usize = 20_000;
const MAX_NESTED_LOADS: usize = 8;

#[derive(Clone)]
pub struct Literal {
    /// `None` for a null or undefined pointer.
    place: Option<(Variable, u64)>,
    /// Up to the NUL, or to the end of the array.
    pub text: Option<Rc<[u8]>>,
}

impl Literal {
    /// Whether `pointer` points to this.
    pub fn is_at(&self, builder: &Builder, pointer: Value) -> Value {
        let Some((variable, offset)) = self.place else {
            return builder.eq(pointer, pointer.ty().zero());
        };
        let space = pointer.ty().space().expect("a pointer");
        builder.eq(pointer, builder.to_space(builder.offset(variable.value(), offset), space))
    }
}

/// `base`, moved by `offset` bytes and by any multiple of `stride`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    base: Value,
    offset: i64,
    stride: u64,
}

pub struct Literals {
    module: Module,
    found: RefCell<Map<Value, Option<Rc<[Literal]>>>>,
    steps: Cell<usize>,
}

impl Literals {
    pub fn new(module: Module) -> Self {
        Self { module, found: RefCell::default(), steps: Cell::default() }
    }

    /// Everything that `pointer` may point to, unless some of it is known only at run time.
    pub fn choices(&self, pointer: Value) -> Option<Rc<[Literal]>> {
        self.found.borrow_mut().entry(pointer).or_insert_with(|| self.search(pointer)).clone()
    }

    /// The literal, if `pointer` can point to only one.
    pub fn only(&self, pointer: Value) -> Option<Literal> {
        self.choices(pointer).filter(|choices| choices.len() == 1).map(|only| only[0].clone())
    }

    fn search(&self, pointer: Value) -> Option<Rc<[Literal]>> {
        pointer.ty().space()?;
        self.steps.set(0);
        let mut places = Set::default();
        for root in self.roots(pointer, 0)? {
            if is_nowhere(root.base) && (root.offset, root.stride) == (0, 0) {
                places.insert(None);
            } else {
                let (variable, offsets) = offsets_in_constant(root)?;
                places.extend(offsets.take(MAX_LITERALS + 1).map(|at| Some((variable, at))));
            }
        }
        if places.is_empty() || places.len() > MAX_LITERALS {
            return None;
        }
        let read = |place: Option<(Variable, u64)>| match place {
            Some((variable, at)) => Some(Literal { place, text: Some(self.text(variable, at)?) }),
            None => Some(Literal { place, text: None }),
        };
        places.into_iter().map(read).collect()
    }

    fn step(&self) -> Option<()> {
        (self.steps.replace(self.steps.get() + 1) < MAX_STEPS).then_some(())
    }

    /// The places in globals and local arrays that `pointer` may come from.
    fn roots(&self, pointer: Value, depth: usize) -> Option<Vec<Place>> {
        let mut seen = Worklist::from_iter([Place { base: pointer, offset: 0, stride: 0 }]);
        let mut roots = Vec::new();
        while let Some(place) = seen.visit() {
            let (base, offset) = self.module.base_and_offset(place.base);
            let mut place = Place { base, offset: place.offset.checked_add(offset)?, ..place };
            let sources = match base.operator() {
                None if base.is_constant() => None,
                Some(Opcode::Alloca) => None,
                Some(Opcode::GetElementPtr) => {
                    self.apply_indices(base.as_instruction()?, &mut place)?;
                    Some(vec![base.operand(0)])
                }
                _ => Some(self.sources(base, depth)?),
            };
            roots.extend(sources.is_none().then_some(place));
            for base in sources.unwrap_or_default() {
                self.step()?;
                base.ty().space()?;
                seen.add(Place { base, ..place });
            }
        }
        Some(roots)
    }

    fn apply_indices(&self, gep: Instruction, place: &mut Place) -> Option<()> {
        let mut ty = gep.indexed_type().array(0);
        for &index in &gep.operands()[1..] {
            let moved;
            if let TypeKind::Array(element, _) = ty.kind() {
                let size = self.module.size_of(element);
                if index.as_i64().is_none() {
                    place.stride = greatest_common_divisor(place.stride, size);
                }
                (moved, ty) = (index.as_i64().unwrap_or(0).checked_mul(size as i64)?, element);
            } else {
                let field = *self.module.field_offsets(ty).get(index.as_u64()? as usize)?;
                (moved, ty) = (field.0 as i64, field.1);
            }
            place.offset = place.offset.checked_add(moved)?;
        }
        Some(())
    }

    /// The pointers that `value` may be a copy of.
    fn sources(&self, value: Value, depth: usize) -> Option<Vec<Value>> {
        if let Some((function, index)) = value.as_parameter() {
            let calls = function.call_sites();
            let is_only_called = function.is_local() && calls.len() == function.users().len();
            let arguments = calls.iter().rev().map(|call| call.arguments().get(index).copied());
            return is_only_called.then(|| arguments.collect())?;
        }
        match value.operator()? {
            Opcode::Select => Some(value.operands()[1..].to_vec()),
            Opcode::Phi | Opcode::Freeze | Opcode::AddrSpaceCast => Some(value.operands().to_vec()),
            Opcode::Call => {
                let callee = value.as_call()?.called_function().filter(|f| !f.is_declaration())?;
                Some(callee.find(Opcode::Ret).into_iter().flat_map(|ret| ret.operands()).collect())
            }
            Opcode::Load if depth < MAX_NESTED_LOADS => {
                let mut loaded = Vec::new();
                for root in self.roots(value.operand(0), depth + 1)? {
                    if root.base.operator() == Some(Opcode::Alloca) {
                        self.stored_in(root.base, depth + 1, &mut loaded)?;
                        continue;
                    }
                    let (table, offsets) = offsets_in_constant(root)?;
                    for offset in offsets {
                        loaded.extend(self.pointer_at(table, offset)?);
                    }
                }
                Some(loaded)
            }
            _ => None,
        }
    }

    /// The pointer that starts `offset` bytes into a constant, if one does.
    fn pointer_at(&self, table: Variable, offset: u64) -> Option<Option<Value>> {
        self.step()?;
        let (leaf, within) = self.leaf_at(table, offset)?;
        Some(Some(leaf).filter(|leaf| within == 0 && leaf.ty().space().is_some()))
    }

    /// Adds every pointer that is put into `slot`, provided that nothing unseen can write to it.
    fn stored_in(&self, slot: Value, depth: usize, stored: &mut Vec<Value>) -> Option<()> {
        let mut aliases = Worklist::from_iter([slot]);
        while let Some(alias) = aliases.visit() {
            for user in alias.users() {
                self.step()?;
                let callee = user.as_call().and_then(|call| call.called_function());
                match (user.operator()?, user.intrinsic_name()) {
                    (Opcode::Load | Opcode::ICmp, _) => {}
                    _ if user.is_lifetime_marker() => {}
                    (_, Some("llvm.memcpy")) if user.operand(0) != alias => {}
                    (_, Some("llvm.memcpy")) => {
                        for root in self.roots(user.operand(1), depth)? {
                            let (table, offsets) =
                                offsets_in_constant(Place { stride: 8, ..root })?;
                            for offset in offsets {
                                stored.extend(self.pointer_at(table, offset)?);
                            }
                        }
                    }
                    (_, Some("llvm.memset")) if user.operand(1).is_zero() => {
                        stored.push(alias.ty().zero());
                    }
                    (Opcode::Store, _) if user.operand(0) != alias => stored.push(user.operand(0)),
                    (Opcode::GetElementPtr | Opcode::AddrSpaceCast, _)
                    | (Opcode::Phi | Opcode::Select, _) => aliases.add(user),
                    (Opcode::Call, None) => {
                        let parameters = callee.filter(|f| !f.is_declaration())?.parameters();
                        for (index, argument) in user.as_call()?.arguments().iter().enumerate() {
                            if *argument == alias {
                                aliases.add(*parameters.get(index)?);
                            }
                        }
                    }
                    _ => return None,
                }
            }
        }
        Some(())
    }

    /// The scalar or string that holds the byte at `offset`, and that byte's offset in it.
    fn leaf_at(&self, variable: Variable, mut offset: u64) -> Option<(Value, u64)> {
        let mut value = variable.initializer()?;
        loop {
            let (index, start) = match value.ty().kind() {
                _ if value.with_string(|_| ()).is_some() => return Some((value, offset)),
                TypeKind::Array(element, _) => {
                    let index = offset.checked_div(self.module.size_of(element))?;
                    (index, index * self.module.size_of(element))
                }
                TypeKind::Struct => {
                    let fields = self.module.field_offsets(value.ty());
                    let index = fields.iter().rposition(|&(start, _)| start <= offset)?;
                    (index as u64, fields[index].0)
                }
                _ => return Some((value, offset)),
            };
            (value, offset) = (value.constant_element(index.try_into().ok()?)?, offset - start);
        }
    }

    fn text(&self, variable: Variable, start: u64) -> Option<Rc<[u8]>> {
        let (mut text, size) = (Vec::new(), variable.size());
        while start + (text.len() as u64) < size {
            let (leaf, within) = self.leaf_at(variable, start + text.len() as u64)?;
            let mut ends_in = |bytes: &[u8]| {
                // Nothing is known of padding.
                let rest = bytes.get(within as usize..).filter(|rest| !rest.is_empty())?;
                text.extend(rest.iter().take_while(|&&byte| byte != 0));
                Some(rest.contains(&0))
            };
            if leaf
                .with_string(&mut ends_in)
                .or_else(|| Some(ends_in(&leaf.constant_bytes()?)))??
            {
                break;
            }
        }
        Some(text.into())
    }
}

fn is_nowhere(pointer: Value) -> bool {
    pointer.is_zero() || pointer.is_undefined()
}

/// The offsets that `place` stands for, if it lies in a variable that nobody can change.
fn offsets_in_constant(place: Place) -> Option<(Variable, impl Iterator<Item = u64>)> {
    let variable = place.base.as_variable().filter(|variable| {
        variable.is_read_only()
            && !variable.is_externally_initialized()
            && !variable.is_declaration()
    })?;
    let (first, step) = match place.stride {
        0 => (u64::try_from(place.offset).ok().filter(|&at| at < variable.size())?, usize::MAX),
        stride => (place.offset.rem_euclid(stride as i64) as u64, stride as usize),
    };
    Some((variable, (first..variable.size()).step_by(step)))
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
