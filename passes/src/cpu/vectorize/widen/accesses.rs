//! Loads and stores whose addresses lie on a line.

use std::rc::Rc;

use hipspv_abi::native::SHARED_MARGIN;
use hipspv_llvm::{Builder, Instruction, Opcode, Space, Type, Value};

use super::Widener;
use crate::Map;

/// Lanes this many elements apart are loaded together with what lies between them.
const MAX_SPREAD: i64 = 8;
/// How many instructions on to look for the other members of a group.
const LOOKAHEAD: usize = 96;

/// Accesses to the fields of one struct in each lane, such as a `float4`, each with its place there.
pub struct Group {
    members: Vec<(Instruction, u32)>,
    spread: u32,
}

/// Of a power of two of vectors.
pub fn concatenate(builder: &Builder, parts: &[Value]) -> Value {
    if let [only] = *parts {
        return only;
    }
    let [low, high] =
        <[_; 2]>::from(parts.split_at(parts.len() / 2)).map(|it| concatenate(builder, it));
    builder.shuffle(low, high, &Vec::from_iter(0..2 * low.ty().lanes().expect("it is a vector")))
}

fn is_load(access: Instruction) -> bool {
    access.opcode() == Opcode::Load
}

fn pointer(access: Instruction) -> Value {
    access.accessed_pointer().expect("it is an access")
}

fn accessed_type(access: Instruction) -> Type {
    if is_load(access) { access.ty() } else { access.operand(0).ty() }
}

impl Widener<'_> {
    /// The size of what it accesses, if a vector of those has no gaps.
    pub fn element_size(&self, access: Instruction) -> Option<i64> {
        let ty = accessed_type(access);
        let is_packed = ty.is_floating()
            || ty.space().is_some()
            || matches!(ty.int_width(), Some(8 | 16 | 32 | 64));
        is_packed.then(|| self.b.module().size_of(ty) as i64)
    }

    fn stride_and_size(&self, access: Instruction) -> Option<(i64, i64)> {
        Some((self.shapes.line(access.accessed_pointer()?)?.stride, self.element_size(access)?))
    }

    /// Whether its vector form counts on the line of its address.
    pub fn follows_line(&self, access: Instruction) -> bool {
        self.stride_and_size(access).is_some_and(|(stride, size)| match is_load(access) {
            true => stride % size == 0 && (-1..=MAX_SPREAD).contains(&(stride / size)),
            false => stride != 0,
        })
    }

    /// Whether the inactive lanes' places exist too, and belong to nobody who could be running.
    fn is_padded(&self, access: Instruction) -> bool {
        self.stride_and_size(access).is_some_and(|(stride, size)| {
            let reach = stride.unsigned_abs().saturating_mul(self.lanes.into());
            (pointer(access).ty().space() == Some(Space::LOCAL)
                && reach <= u64::from(SHARED_MARGIN / 2))
                || (self.interleaved.contains(&access) && stride == size)
        })
    }

    fn is_whole(&self, access: Instruction) -> bool {
        self.is_full() || self.is_padded(access)
    }

    pub fn gains_from_full_mask(&self, access: Instruction) -> bool {
        !self.is_full()
            && self.follows_line(access)
            && self.stride_and_size(access).is_some_and(|(stride, size)| {
                stride != 0
                    && !(self.is_padded(access) && (is_load(access) || stride.abs() == size))
            })
    }

    pub fn has_vector_access(&self, access: Instruction) -> bool {
        let Some(size) = self.element_size(access) else { return false };
        let has_masked_form = size >= 4;
        match self.stride_and_size(access).filter(|_| self.follows_line(access)) {
            Some((0, _)) => true,
            Some((stride, _)) if stride.abs() == size => self.is_whole(access) || has_masked_form,
            Some(_) if !is_load(access) => self.is_full(),
            _ => is_load(access) && has_masked_form,
        }
    }

    pub fn access(&self, access: Instruction) {
        let (b, ty, alignment) = (self.b, accessed_type(access), access.alignment());
        let line = self.stride_and_size(access).filter(|_| self.follows_line(access));
        match line {
            Some((0, _)) => {
                let value = b.load(ty, self.first(pointer(access)), alignment);
                value.as_instruction().inspect(|load| load.set_volatile(access.is_volatile()));
                self.set(access, vec![b.splat(value, self.lanes)]);
            }
            Some((stride, size)) if stride.abs() == size => self.consecutive(access, stride < 0),
            Some((stride, _)) if !is_load(access) => {
                let (start, values) = (self.first(pointer(access)), self.vector(access.operand(0)));
                for lane in 0..self.lanes {
                    let place = b.offset(start, stride.wrapping_mul(lane.into()));
                    b.store(b.extract_element(values, self.types.i32(lane)), place, alignment);
                }
            }
            _ => self.set(access, vec![self.gather(ty, pointer(access), alignment)]),
        }
    }

    fn consecutive(&self, access: Instruction, is_reversed: bool) {
        let (b, ty) = (self.b, accessed_type(access).vector(self.lanes));
        let alignment = access.alignment().min(self.element_size(access).unwrap_or(1) as u32);
        let start =
            if is_reversed { self.last(pointer(access)) } else { self.first(pointer(access)) };
        let backwards = Vec::from_iter((0..self.lanes).rev());
        let in_order = |it: Value| if is_reversed { b.shuffle(it, it, &backwards) } else { it };
        let active = || in_order(self.condition(self.mask.get(), ty.zero()));
        if is_load(access) {
            let loaded = match self.is_whole(access) {
                true => b.load(ty, start, alignment),
                false => b.masked_load(ty, start, alignment, active()),
            };
            return self.set(access, vec![in_order(loaded)]);
        }
        let values = in_order(self.vector(access.operand(0)));
        if self.is_full() {
            b.store(values, start, alignment);
        } else if self.is_padded(access) {
            b.store(b.select(active(), values, b.load(ty, start, alignment)), start, alignment);
        } else {
            b.masked_store(values, start, alignment, active());
        }
    }

    /// How many elements lie between two lanes, if the access could be part of a group.
    fn spread(&self, access: Instruction) -> Option<i64> {
        let (stride, size) = self.stride_and_size(access)?;
        let suits = if is_load(access) { self.is_whole(access) } else { self.is_full() };
        (suits && stride % size == 0 && (2..=MAX_SPREAD).contains(&(stride / size)))
            .then_some(stride / size)
    }

    /// Loads move up to their group's first, and stores down to its last, past no other access.
    pub fn groups(&self, instructions: &[Instruction]) -> Map<Instruction, Rc<Group>> {
        let mut groups: Map<Instruction, Rc<Group>> = Map::default();
        for (at, &leader) in instructions.iter().enumerate() {
            let Some(spread) = self.spread(leader).filter(|_| !groups.contains_key(&leader)) else {
                continue;
            };
            let place = |it: Instruction| self.b.module().base_and_offset(pointer(it));
            let ((base, origin), size) = (place(leader), self.element_size(leader).unwrap_or(1));
            let (mut members, mut low, mut high) = (Vec::new(), 0, 0);
            for &other in instructions[at..]
                .iter()
                .take(LOOKAHEAD)
                .filter(|it| it.accessed_pointer().is_some())
            {
                let (its_base, offset) = place(other);
                let distance = offset.wrapping_sub(origin);
                let field = distance / size;
                let belongs = other.opcode() == leader.opcode()
                    && (its_base, self.spread(other), self.element_size(other))
                        == (base, Some(spread), Some(size))
                    && distance % size == 0
                    && high.max(field).abs_diff(low.min(field)) < spread as u64
                    && !groups.contains_key(&other)
                    && members.iter().all(|&(_, taken)| taken != field);
                if belongs {
                    members.push((other, field));
                    (low, high) = (low.min(field), high.max(field));
                } else if !(is_load(leader) && is_load(other)) {
                    break;
                }
            }
            if is_load(leader) || members.len() as i64 == spread {
                let members: Vec<_> =
                    members.into_iter().map(|(it, field)| (it, (field - low) as u32)).collect();
                let group = Rc::new(Group { members, spread: spread as u32 });
                groups.extend(group.members.iter().map(|it| (it.0, group.clone())));
            }
        }
        groups
    }

    pub fn access_in_group(&self, access: Instruction, Group { members, spread }: &Group) {
        let b = self.b;
        let acting = if is_load(access) { members.first() } else { members.last() };
        if acting.map(|it| it.0) != Some(access) {
            return;
        }
        let size = self.element_size(access).unwrap_or(1) as u32;
        let lowest = members.iter().find(|it| it.1 == 0).expect("fields count from the lowest").0;
        let (start, alignment) = (self.first(pointer(lowest)), lowest.alignment().min(size));
        let element = if accessed_type(access).is_floating() {
            accessed_type(access)
        } else {
            self.types.int(8 * size)
        };
        if is_load(access) {
            let last_field = members.iter().map(|it| it.1).max().unwrap_or(0);
            let all = b.load(
                element.vector((self.lanes - 1) * spread + last_field + 1),
                start,
                alignment,
            );
            for &(member, field) in members {
                self.set(
                    member,
                    vec![self.retype(self.every_nth(all, *spread, field), member.ty())],
                );
            }
        } else {
            let mut fields = members.clone();
            fields.sort_by_key(|it| it.1);
            let fields =
                fields.into_iter().map(|it| self.retype(self.vector(it.0.operand(0)), element));
            b.store(self.alternate(&fields.collect::<Vec<_>>()), start, alignment);
        }
    }

    fn retype(&self, vector: Value, to: Type) -> Value {
        let (b, from, to) = (self.b, vector.ty().scalar(), to.vector(self.lanes));
        let addresses = self.types.int(64).vector(self.lanes);
        let bits = if from.space().is_some() {
            b.cast(Opcode::PtrToInt, vector, addresses)
        } else {
            vector
        };
        match to.scalar().space() {
            Some(_) => b.cast(Opcode::IntToPtr, b.bitcast(bits, addresses), to),
            None => b.bitcast(bits, to),
        }
    }

    /// By halving where it can, since the fields of a group then share most of the work.
    fn every_nth(&self, all: Value, spread: u32, field: u32) -> Value {
        let is_whole = all.ty().lanes() == Some(spread * self.lanes);
        if spread > 2 && spread.is_multiple_of(2) && is_whole {
            let half: Vec<u32> =
                (0..spread / 2 * self.lanes).map(|at| 2 * at + field % 2).collect();
            return self.every_nth(self.b.shuffle(all, all, &half), spread / 2, field / 2);
        }
        self.b.shuffle(all, all, &Vec::from_iter((0..self.lanes).map(|lane| lane * spread + field)))
    }

    /// The first lane of each field, then the second of each, and so on.
    fn alternate(&self, fields: &[Value]) -> Value {
        let count = fields.len() as u32;
        if count > 2 && count.is_multiple_of(2) {
            let half = |first| {
                self.alternate(&Vec::from_iter(fields.iter().skip(first).step_by(2).copied()))
            };
            return self.alternate(&[half(0), half(1)]);
        }
        let mut padded = fields.to_vec();
        padded.resize(fields.len().next_power_of_two(), fields[0].ty().poison());
        let (all, length) = (concatenate(self.b, &padded), fields[0].ty().lanes().unwrap_or(1));
        self.b.shuffle(
            all,
            all,
            &Vec::from_iter((0..count * length).map(|at| at % count * length + at / count)),
        )
    }
}
