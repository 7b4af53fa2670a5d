//! Accesses to several fields of one struct in each lane, as one wide access and shuffles.

use std::rc::Rc;

use hipspv_llvm::{Instruction, Opcode, Type, Value};

use super::Widener;
use super::accesses::{Layout, accessed_type, concatenate, is_load, pointer};
use crate::Map;

/// How many instructions on to look for the other members of a group.
const LOOKAHEAD: usize = 96;

/// Accesses to the fields of one struct in each lane, such as a `float4`, each with its place there.
pub struct Group {
    members: Vec<(Instruction, u32)>,
    spread: u32,
}

impl Widener<'_> {
    /// How many elements lie between two lanes, if the access could be part of a group.
    fn spread(&self, access: Instruction) -> Option<i64> {
        let Layout::Spread(spread) = self.layout(access)? else { return None };
        (if is_load(access) { self.is_whole(access) } else { self.is_full() })
            .then_some(spread.into())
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
