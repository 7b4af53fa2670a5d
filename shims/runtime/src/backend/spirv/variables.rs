//! Moves a module's own variables, such as constant tables and strings, into an allocation, for a
//! driver that has no variables outside functions.

use super::part::Part;
use super::source::used_ids;
use crate::backend::interface::{Allocation, Device, Reach};
use crate::binary::instructions::{Id, damaged};
use crate::error::{Code, Result};
use rspirv::dr::{Instruction, Operand};
use spirv::{Decoration, Op, StorageClass};
use std::collections::{HashMap, HashSet};

const GLOBAL: Operand = Operand::StorageClass(StorageClass::CrossWorkgroup);
/// That of `long16`, unless a variable asks for more.
const ALIGNMENT: usize = 128;

#[derive(Default)]
struct Layouts {
    /// Of types: the size, the alignment, and a structure's offsets.
    types: HashMap<Id, (usize, usize, Vec<usize>)>,
    /// Of variables, and of the constants that are computed from them.
    addresses: HashMap<Id, u64>,
}

pub fn run(part: &mut Part, device: &'static dyn Device) -> Result<Option<Box<dyn Allocation>>> {
    let globals = &part.module.types_global_values;
    let variables: Vec<_> = globals
        .iter()
        .filter(|it| it.class.opcode == Op::Variable && it.operands[0] == GLOBAL)
        .collect();
    if variables.is_empty() {
        return Ok(None);
    }
    let (mut layouts, mut packed, mut alignment) = (Layouts::default(), HashSet::new(), ALIGNMENT);
    for note in &part.module.annotations {
        match note.operands[..] {
            [Operand::IdRef(ty), Operand::Decoration(Decoration::CPacked)] => _ = packed.insert(ty),
            [_, Operand::Decoration(Decoration::Alignment), Operand::LiteralBit32(bytes)] => {
                alignment = alignment.max(bytes as usize)
            }
            _ => {}
        }
    }
    globals.iter().for_each(|ty| _ = layouts.learn(part, ty, &packed));
    let (mut size, mut offsets) = (0, Vec::new());
    for variable in &variables {
        offsets.push(size);
        size += layouts
            .size(pointee(part, variable.result_type.unwrap_or(0))?)?
            .max(1)
            .next_multiple_of(alignment);
    }
    let storage = device.allocate(size, alignment.next_power_of_two(), Reach::Device)?;
    for (variable, offset) in variables.iter().zip(&offsets) {
        layouts
            .addresses
            .extend(variable.result_id.map(|id| (id, (storage.address() + offset) as u64)));
    }
    for constant in globals.iter().filter(|it| it.class.opcode == Op::SpecConstantOp) {
        let address = layouts.compute(part, constant);
        layouts.addresses.extend(constant.result_id.zip(address));
    }
    let mut bytes = vec![0; size];
    for (variable, &offset) in variables.iter().zip(&offsets) {
        used_ids(variable)
            .skip(1)
            .try_for_each(|value| layouts.write(part, value, &mut bytes[offset..]))?;
    }
    let mut queue = device.queue()?;
    // SAFETY: both have this size, and we wait for the copy.
    unsafe { queue.copy(storage.address(), bytes.as_ptr() as usize, size) }.and(queue.finish())?;
    use_addresses(part, &layouts.addresses);
    Ok(Some(storage))
}

fn pointee(part: &Part, pointer_type: Id) -> Result<Id> {
    part.global(pointer_type).and_then(|it| used_ids(it).next()).ok_or_else(damaged)
}

fn literal(part: &Part, id: Id) -> Option<u64> {
    match part.global(id)?.operands[..] {
        [Operand::LiteralBit64(bits)] => Some(bits),
        _ => part.constant_word(id).map(u64::from),
    }
}

impl Layouts {
    fn size(&self, ty: Id) -> Result<usize> {
        self.types.get(&ty).map(|it| it.0).ok_or_else(damaged)
    }

    /// As OpenCL C lays it out.
    fn learn(&mut self, part: &Part, ty: &Instruction, packed: &HashSet<Id>) -> Option<()> {
        let (id, members) = (ty.result_id?, Vec::from_iter(used_ids(ty)));
        let aligned = |size| (size, size, Vec::new());
        let layout = match ty.class.opcode {
            Op::TypeBool => aligned(1),
            Op::TypePointer => aligned(8),
            Op::TypeInt | Op::TypeFloat => aligned(part.number(id)?.1 as usize / 8),
            Op::TypeVector => aligned(
                self.types.get(&members[0])?.0 * part.lanes(id).1?.next_power_of_two() as usize,
            ),
            Op::TypeArray => {
                let &(size, alignment, _) = self.types.get(&members[0])?;
                (size.checked_mul(literal(part, members[1])? as usize)?, alignment, Vec::new())
            }
            Op::TypeStruct => {
                let (mut end, mut largest, mut offsets) = (0usize, 1, Vec::new());
                for member in &members {
                    let &(size, alignment, _) = self.types.get(member)?;
                    let alignment = if packed.contains(&id) { 1 } else { alignment };
                    offsets.push(end.next_multiple_of(alignment));
                    (end, largest) = (offsets.last()? + size, alignment.max(largest));
                }
                (end.next_multiple_of(largest), largest, offsets)
            }
            _ => return None,
        };
        self.types.insert(id, layout);
        Some(())
    }

    /// The type and the offset of a member or an element.
    fn member(&self, part: &Part, ty: Id, index: u64) -> Option<(Id, u64)> {
        let definition = part.global(ty)?;
        if definition.class.opcode == Op::TypeStruct {
            return Some((
                used_ids(definition).nth(index as usize)?,
                self.types.get(&ty)?.2[index as usize] as u64,
            ));
        }
        let element = used_ids(definition).next()?;
        Some((element, index.wrapping_mul(self.types.get(&element)?.0 as u64)))
    }

    /// `None` unless it is an address.
    fn compute(&self, part: &Part, constant: &Instruction) -> Option<u64> {
        use Op::*;
        let operands: Vec<Id> = used_ids(constant).skip(1).collect();
        let value = |id: &Id| self.addresses.get(id).copied().or_else(|| literal(part, *id));
        let mut address = *self.addresses.get(operands.first()?)?;
        match constant.operands[0].unwrap_literal_spec_constant_op_integer() {
            Bitcast | ConvertPtrToU | ConvertUToPtr | PtrCastToGeneric | GenericCastToPtr => {}
            IAdd => address = address.wrapping_add(value(&operands[1])?),
            PtrAccessChain | InBoundsPtrAccessChain => {
                let mut ty = pointee(part, part.type_of(operands[0])).ok()?;
                address = address
                    .wrapping_add(value(&operands[1])?.wrapping_mul(self.size(ty).ok()? as u64));
                for index in &operands[2..] {
                    let (member, offset) = self.member(part, ty, value(index)?)?;
                    (ty, address) = (member, address.wrapping_add(offset));
                }
            }
            _ => return None,
        }
        Some(address)
    }

    /// `bytes` holds zeros.
    fn write(&self, part: &Part, value: Id, bytes: &mut [u8]) -> Result {
        let (constant, ty) = (part.global(value).ok_or_else(damaged)?, part.type_of(value));
        let bits = match constant.class.opcode {
            Op::ConstantNull | Op::ConstantFalse | Op::Undef => return Ok(()),
            Op::ConstantComposite | Op::SpecConstantComposite => {
                return (0..).zip(used_ids(constant).skip(1)).try_for_each(|(index, member)| {
                    let (_, offset) = self.member(part, ty, index).ok_or_else(damaged)?;
                    self.write(part, member, bytes.get_mut(offset as usize..).ok_or_else(damaged)?)
                });
            }
            Op::ConstantTrue => Some(1),
            Op::Constant => literal(part, value),
            _ => self.addresses.get(&value).copied(),
        };
        let bits = bits.ok_or_else(|| {
            Code::NotSupported.because("the device cannot hold one of its constant tables")
        })?;
        let size = self.size(ty)?.min(8);
        bytes.get_mut(..size).ok_or_else(damaged)?.copy_from_slice(&bits.to_le_bytes()[..size]);
        Ok(())
    }
}

/// Each function that names one makes it from its number, and the module forgets the rest.
fn use_addresses(part: &mut Part, addresses: &HashMap<Id, u64>) {
    let long = part.integer(64);
    part.add_prologues(|writer, function| {
        let mut made = HashMap::new();
        let operands = function.all_inst_iter_mut().flat_map(|it| &mut it.operands);
        for id in operands.filter_map(Operand::id_ref_any_mut) {
            let Some(&address) = addresses.get(id) else { continue };
            *id = *made.entry(*id).or_insert_with(|| {
                let (ty, number) = (writer.part.type_of(*id), writer.part.constant(long, address));
                if ty == long { number } else { writer.compute(Op::ConvertUToPtr, ty, &[number]) }
            });
        }
    });
    part.remove_with_users(addresses.keys().copied().collect());
}
