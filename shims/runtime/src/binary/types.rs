//! SPIR-V's types and constants, as far as kernel signatures and annotations need them.

use super::instructions::{Id, Instruction};
use spirv::{Decoration, Dim, Op, StorageClass};
use std::collections::{HashMap, HashSet};

/// More elements than any annotation has: an instruction holds at most 65,535 words.
const MAX_ANNOTATION_LENGTH: u64 = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimensions {
    One,
    Two,
}

/// Size and alignment, by the rules of OpenCL C.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub size: u32,
    pub alignment: u32,
}

/// What a kernel parameter of some type takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameter {
    Value(Layout),
    Pointer,
    Local,
    Image(Dimensions),
    Sampler,
}

#[derive(Clone, Copy)]
enum Type {
    Data(Layout),
    Array { layout: Layout, length: u64 },
    Pointer { class: Option<StorageClass>, pointee: Option<Id> },
    Image(Dimensions),
    Sampler,
}

enum Constant<'a> {
    Integer(u64),
    Null { of: Id },
    Composite(&'a [Id]),
}

/// Definitions precede their uses, so each layout comes from those already known: no recursion.
#[derive(Default)]
pub struct Types<'a> {
    types: HashMap<Id, Type>,
    constants: HashMap<Id, Constant<'a>>,
    packed: HashSet<Id>,
}

impl<'a> Types<'a> {
    /// Notes what the instruction defines. What we cannot make sense of stays unknown, which
    /// matters only if a kernel's signature or an annotation uses it.
    pub fn learn(&mut self, op: Op, Instruction { operands, .. }: Instruction<'a>) {
        let (id, constant) = match (op, operands) {
            (Op::Constant, &[_, id, low]) => (id, Constant::Integer(low.into())),
            (Op::Constant, &[_, id, low, high]) => {
                (id, Constant::Integer(u64::from(high) << 32 | u64::from(low)))
            }
            (Op::ConstantNull, &[of, id]) => (id, Constant::Null { of }),
            (Op::ConstantComposite, [_, id, elements @ ..]) => (*id, Constant::Composite(elements)),
            (Op::Decorate, &[id, decoration]) if decoration == Decoration::CPacked as u32 => {
                self.packed.insert(id);
                return;
            }
            (_, [id, definition @ ..]) => {
                if let Some(defined) = self.define(op, *id, definition) {
                    self.types.insert(*id, defined);
                }
                return;
            }
            _ => return,
        };
        self.constants.insert(id, constant);
    }

    fn define(&self, op: Op, id: Id, definition: &[u32]) -> Option<Type> {
        let scalar = |size: u32| size.is_power_of_two().then_some(Layout { size, alignment: size });
        let pointer =
            |class, pointee| Type::Pointer { class: StorageClass::from_u32(class), pointee };
        Some(match (op, definition) {
            (Op::TypeBool, []) => Type::Data(scalar(1)?),
            (Op::TypeInt | Op::TypeFloat, &[bits, ..]) => Type::Data(scalar(bits / 8)?),
            (Op::TypeVector, &[element, count]) => {
                let count = count.checked_next_power_of_two()?;
                Type::Data(scalar(self.layout(element)?.size.checked_mul(count)?)?)
            }
            (Op::TypeArray, &[element, length]) => {
                let (Layout { size, alignment }, length) =
                    (self.layout(element)?, self.integer(length)?);
                let size = size.checked_mul(length.try_into().ok()?)?;
                Type::Array { layout: Layout { size, alignment }, length }
            }
            (Op::TypeStruct, members) => {
                Type::Data(self.lay_out(members, self.packed.contains(&id))?)
            }
            (Op::TypePointer, &[class, pointee]) => pointer(class, Some(pointee)),
            (Op::TypeForwardPointer | Op::TypeUntypedPointerKHR, &[class]) => pointer(class, None),
            (Op::TypeImage, &[_, dim, ..]) => Type::Image(match Dim::from_u32(dim)? {
                Dim::Dim1D | Dim::DimBuffer => Dimensions::One,
                Dim::Dim2D => Dimensions::Two,
                _ => return None,
            }),
            (Op::TypeSampler, []) => Type::Sampler,
            _ => return None,
        })
    }

    fn lay_out(&self, members: &[Id], packed: bool) -> Option<Layout> {
        let (mut size, mut alignment) = (0u32, 1);
        for &member in members {
            let member = self.layout(member)?;
            let member_alignment = if packed { 1 } else { member.alignment };
            size = size.checked_next_multiple_of(member_alignment)?.checked_add(member.size)?;
            alignment = alignment.max(member_alignment);
        }
        Some(Layout { size: size.checked_next_multiple_of(alignment)?, alignment })
    }

    fn layout(&self, id: Id) -> Option<Layout> {
        match *self.types.get(&id)? {
            Type::Data(layout) | Type::Array { layout, .. } => Some(layout),
            Type::Pointer { .. } => Some(Layout { size: 8, alignment: 8 }),
            Type::Image(_) | Type::Sampler => None,
        }
    }

    pub fn parameter(&self, id: Id) -> Option<Parameter> {
        Some(match *self.types.get(&id)? {
            Type::Data(layout) | Type::Array { layout, .. } => Parameter::Value(layout),
            Type::Pointer { class, pointee } => match class? {
                // A kernel can take a private pointer only as `byval`.
                StorageClass::Function => Parameter::Value(self.layout(pointee?)?),
                StorageClass::Workgroup => Parameter::Local,
                _ => Parameter::Pointer,
            },
            Type::Image(dimensions) => Parameter::Image(dimensions),
            Type::Sampler => Parameter::Sampler,
        })
    }

    fn integer(&self, id: Id) -> Option<u64> {
        match *self.constants.get(&id)? {
            Constant::Integer(value) => Some(value),
            Constant::Null { .. } => Some(0),
            Constant::Composite(_) => None,
        }
    }

    /// The elements of a constant array of integers. A lone integer counts as an array of one.
    pub fn elements(&self, id: Id) -> Option<Vec<u32>> {
        let element = |&id| self.integer(id)?.try_into().ok();
        match *self.constants.get(&id)? {
            Constant::Composite(elements) => elements.iter().map(element).collect(),
            Constant::Null { of } => match *self.types.get(&of)? {
                Type::Array { length, .. } => {
                    (length <= MAX_ANNOTATION_LENGTH).then(|| vec![0; length as usize])
                }
                _ => Some(vec![0]),
            },
            Constant::Integer(_) => Some(vec![element(&id)?]),
        }
    }
}
