//! Accesses to several fields of one struct in each lane, as one wide access and shuffles.

use std::rc::Rc;

use hipspv_llvm::{Builder, Instruction, Opcode, Type, Value};

use super::Widener;
use super::accesses::{Layout, concatenate, is_load, pointer};
use crate::Map;

/// How many instructions on to look for the other members of a group.
const LOOKAHEAD: usize = 96;
/// In bytes. Kernels load structs in order to stream through memory, so this is several warps ahead.
const PREFETCH_DISTANCE: u64 = 2048;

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
        let acting = if is_load(access) { members.first() } else { members.last() };
        if acting.map(|it| it.0) != Some(access) {
            return;
        }
        let size = self.element_size(access).unwrap_or(1) as u32;
        let lowest = members.iter().find(|it| it.1 == 0).expect("fields count from the lowest").0;
        let (start, alignment) = (self.first(pointer(lowest)), lowest.alignment().min(size));
        let element = self.types.int(8 * size);
        if is_load(access) {
            self.prefetch(start, (self.lanes * spread * size).into(), PREFETCH_DISTANCE);
            let last_field = members.iter().map(|it| it.1).max().unwrap_or(0);
            let fields = self
                .load_fields(Structs { start, alignment, element, spread: *spread }, last_field);
            for &(member, field) in members {
                self.set(member, vec![self.retype(fields[field as usize], member.ty())]);
            }
        } else {
            let mut fields = members.clone();
            fields.sort_by_key(|it| it.1);
            let fields =
                fields.into_iter().map(|it| self.retype(self.vector(it.0.operand(0)), element));
            self.store_fields(
                Structs { start, alignment, element, spread: *spread },
                fields.collect(),
            );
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

    /// Reads nothing past `last_field` of the last lane.
    fn load_fields(&self, structs: Structs, last_field: u32) -> Vec<Value> {
        let (b, Structs { start, alignment, element, spread }) = (self.b, structs);
        let is_whole = last_field + 1 == spread;
        if let Some(word) = structs.word().filter(|_| is_whole) {
            let words = b.load(word.vector(self.lanes), start, alignment);
            let field =
                |at: u32| b.resize(b.lshr(words, at * structs.bits()), element.vector(self.lanes));
            return (0..spread).map(field).collect();
        }
        let Some(half) = structs.half_register().filter(|_| is_whole) else {
            let all = b.load(
                element.vector((self.lanes - 1) * spread + last_field + 1),
                start,
                alignment,
            );
            let field = |at| Vec::from_iter((0..self.lanes).map(|lane| lane * spread + at));
            return (0..=last_field).map(|at| b.shuffle(all, all, &field(at))).collect();
        };
        let piece = |first: u32| {
            let load = |at: u32| b.load(element.vector(half), structs.place(b, at), alignment);
            let row = |row: u32| {
                concatenate(b, &[first, first + half].map(|lane| load(lane * spread + row * half)))
            };
            separate(b, (0..spread).map(row).collect())
        };
        let pieces: Vec<Vec<Value>> =
            (0..self.lanes).step_by(2 * half as usize).map(piece).collect();
        (0..spread as usize)
            .map(|at| concatenate(b, &Vec::from_iter(pieces.iter().map(|it| it[at]))))
            .collect()
    }

    fn store_fields(&self, structs: Structs, mut fields: Vec<Value>) {
        let (b, Structs { start, alignment, spread, .. }) = (self.b, structs);
        let part = |it: Value, first: u32, count: u32| {
            b.shuffle(it, it, &Vec::from_iter(first..first + count))
        };
        if let Some(word) = structs.word() {
            let place = |(at, field): (u32, Value)| {
                b.shl(b.resize(field, word.vector(self.lanes)), at * structs.bits())
            };
            (0..)
                .zip(fields)
                .map(place)
                .reduce(|x, y| b.or(x, y))
                .inspect(|&it| _ = b.store(it, start, alignment));
        } else if let Some(half) = structs.half_register() {
            for first in (0..self.lanes).step_by(2 * half as usize) {
                let rows =
                    alternate(b, fields.iter().map(|&it| part(it, first, 2 * half)).collect());
                for lane in [0, half] {
                    for (number, &row) in (0..).zip(&rows) {
                        let place = structs.place(b, (first + lane) * spread + number * half);
                        b.store(part(row, lane, half), place, alignment);
                    }
                }
            }
        } else {
            fields.resize(fields.len().next_power_of_two(), fields[0].ty().poison());
            let all = concatenate(b, &fields);
            let order = (0..spread * self.lanes).map(|at| at % spread * self.lanes + at / spread);
            b.store(b.shuffle(all, all, &Vec::from_iter(order)), start, alignment);
        }
    }
}

/// One for each lane, side by side, of `spread` integers each.
#[derive(Clone, Copy)]
struct Structs {
    start: Value,
    alignment: u32,
    element: Type,
    spread: u32,
}

impl Structs {
    fn bits(self) -> u32 {
        self.element.int_width().expect("it is an integer")
    }

    /// The integer that holds a whole one, if they are that small.
    fn word(self) -> Option<Type> {
        let bits = self.bits() * self.spread;
        matches!(bits, 16 | 32).then(|| self.element.context().int(bits))
    }

    /// The elements in 128 bits, if shuffles within those can sort the fields. AVX2's others are slow.
    fn half_register(self) -> Option<u32> {
        (self.spread.is_power_of_two() && self.bits() >= 16).then(|| 128 / self.bits())
    }

    fn place(self, builder: &Builder, element: u32) -> Value {
        builder.offset(self.start, element * self.bits() / 8)
    }
}

/// A shuffle that treats the halves of two vectors alike. `source` counts through a half of each.
fn within_halves(builder: &Builder, [x, y]: [Value; 2], source: impl Fn(u32, u32) -> u32) -> Value {
    let half = x.ty().lanes().expect("it is a vector") / 2;
    let lane = |at: u32| {
        let from = source(at % half, half);
        from / half * 2 * half + at / half * half + from % half
    };
    builder.shuffle(x, y, &Vec::from_iter((0..2 * half).map(lane)))
}

/// From rows as they lie in memory to fields, by parting even elements from odd ones.
fn separate(builder: &Builder, rows: Vec<Value>) -> Vec<Value> {
    if rows.len() == 1 {
        return rows;
    }
    let [even, odd] = [0, 1].map(|first| {
        let pick = |&pair| within_halves(builder, pair, |at, _| 2 * at + first);
        separate(builder, rows.as_chunks().0.iter().map(pick).collect())
    });
    even.into_iter().zip(odd).flat_map(<[Value; 2]>::from).collect()
}

/// The reverse of [`separate`].
fn alternate(builder: &Builder, fields: Vec<Value>) -> Vec<Value> {
    if fields.len() == 1 {
        return fields;
    }
    let [even, odd] = [0, 1]
        .map(|first| alternate(builder, fields.iter().skip(first).step_by(2).copied().collect()));
    let zip = |pair: (Value, Value)| {
        [0, 1].map(|upper| {
            within_halves(builder, pair.into(), |at, half| at % 2 * half + (upper * half + at) / 2)
        })
    };
    even.into_iter().zip(odd).flat_map(zip).collect()
}
