//! Takes the values that cross barriers out of PoCL's hands.
//!
//! PoCL copies a block into every region that reaches it. In a loop, a region may so hold both a
//! value and a use of what that value was on the last trip, and PoCL then picks the wrong one. It
//! also keeps one copy for all threads of whatever was loaded from one address. Both are right for
//! a value that is the same each time, and for memory. So any other value goes through a variable,
//! of which PoCL makes an array, or is computed again where that is cheap.
//!
//! Computing an index again is much the faster, since the vectoriser then sees how it follows
//! from `threadIdx`. Each region reads that anew, under a condition, so that the optimiser cannot
//! merge the reads or anything that is computed from them.

use hipspv_llvm::{Block, Builder, Call, Instruction, Opcode, Space, Type, TypeKind, Value};

use super::regions::{Region, Regions};
use crate::rewrite::threads::read_axis;
use crate::spirv::quirks::pocl::guard::Guard;
use crate::spirv::quirks::specialization::SPECIALIZATION;
use crate::vocabulary::opencl::orders_memory;
use crate::vocabulary::{Index, Operation};
use crate::{Map, Set};

/// The most instructions that are repeated for one value.
const MAX_STEPS: u32 = 12;

/// How a value gets to another region.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    /// It never changes in a thread's run, so PoCL may carry it.
    Fixed,
    ThreadIndex,
    /// It is computed again, in so many steps and from so many stored values.
    Repeated {
        steps: u32,
        stored: u32,
    },
    Stored,
}

pub fn across_barriers(guard: &Guard, regions: &Regions) {
    let mut carrier = Carrier {
        guard,
        regions,
        ways: Map::default(),
        variables: Map::default(),
        arrived: Map::default(),
        indices: Map::default(),
    };
    carrier.choose_ways();
    let (phis, others): (Vec<Instruction>, Vec<Instruction>) =
        regions.of.keys().partition(|it| it.as_phi().is_some());
    // Operands are replaced last, since a value is repeated from its original ones.
    let mut changes = Vec::new();
    for user in others {
        for (index, operand) in user.operands().into_iter().enumerate() {
            let brought = match carrier.may_be_merged(user, operand) {
                true => carrier.disguise(operand, user),
                false => carrier.bring(operand, user),
            };
            changes.extend((brought != operand).then_some((user, index, brought)));
        }
    }
    // These go at the ends of blocks, so they come last.
    for phi in phis.into_iter().filter_map(|it| it.as_phi()) {
        for (index, (value, from)) in phi.incoming().into_iter().enumerate() {
            let end = from.terminator().expect("valid IR");
            if regions.of.contains_key(&end) {
                changes.push((*phi, index, carrier.bring(value, end)));
            }
        }
    }
    changes.into_iter().for_each(|(user, index, value)| user.set_operand(index, value));
    carrier.separate_index_reads();
}

struct Carrier<'a> {
    guard: &'a Guard,
    regions: &'a Regions,
    ways: Map<Value, Way>,
    variables: Map<Value, Value>,
    /// What stands for a value in the part of a block that belongs to a region.
    arrived: Map<(Value, Block, Region), Value>,
    /// Each region's own reads of `threadIdx`, by axis.
    indices: Map<Region, Map<u64, Instruction>>,
}

impl Carrier<'_> {
    fn way(&self, value: Value) -> Way {
        let is_from_caller = value.parameter_of().is_some_and(|it| !it.is_kernel());
        let otherwise = if is_from_caller && is_storable(value) { Way::Stored } else { Way::Fixed };
        *self.ways.get(&value).unwrap_or(&otherwise)
    }

    fn choose_ways(&mut self) {
        // Until then, threads that load from one address get one value.
        let mut is_unsynchronized = self.guard.function.is_kernel();
        for (&instruction, &region) in &self.regions.of {
            is_unsynchronized &= region == self.regions.entry && !may_synchronize(instruction);
            if !instruction.ty().is_void() {
                let way = self.choose_way(instruction, is_unsynchronized);
                self.ways.insert(instruction.value(), way);
            }
        }
    }

    fn choose_way(&self, instruction: Instruction, is_unsynchronized: bool) -> Way {
        let operands = || instruction.operands().into_iter().map(|it| self.way(it));
        let is_fixed = match instruction.opcode() {
            _ if !is_storable(instruction.value()) => return Way::Fixed,
            _ if thread_axis(instruction).is_some() => return Way::ThreadIndex,
            Opcode::Phi | Opcode::AtomicRmw | Opcode::CmpXchg => false,
            Opcode::Load => is_unsynchronized,
            Opcode::Call => instruction.as_call().is_some_and(asks_about_launch),
            _ => true,
        };
        if is_fixed && operands().all(|way| way == Way::Fixed) {
            return Way::Fixed;
        }
        let (steps, stored) = operands().fold((1, 0), |(steps, stored), way| match way {
            Way::Repeated { steps: more, stored: others } => (steps + more, stored + others),
            _ => (steps, stored + u32::from(way == Way::Stored)),
        });
        match is_cheap(instruction) && steps <= MAX_STEPS && stored <= 1 {
            true => Way::Repeated { steps, stored },
            false => Way::Stored,
        }
    }

    /// Whether the optimiser may take an access through `pointer` for one in another region, as it
    /// does for `noalias` and `byval` parameters, and so make a value cross a barrier again.
    fn may_be_merged(&self, user: Instruction, pointer: Value) -> bool {
        let is_access = || {
            let callee = user.as_call().and_then(Call::called_function);
            user.accessed_pointer() == Some(pointer)
                || callee.is_some_and(|it| !it.is_declaration() && it.value() != pointer)
        };
        let base = || self.guard.function.module().base_and_offset(pointer).0;
        pointer.ty().space().is_some_and(|space| space != Space::LOCAL)
            && self.regions.of[&user] != self.regions.entry
            && self.way(pointer) == Way::Fixed
            && is_access()
            && base().operator() != Some(Opcode::Alloca)
    }

    fn disguise(&mut self, pointer: Value, user: Instruction) -> Value {
        let thread = self.thread_index(0, self.regions.of[&user]);
        let builder = Builder::before(user);
        builder.offset(pointer, builder.and(thread, builder.resize(self.guard.zero, thread.ty())))
    }

    /// What `user` is to use for `value`.
    fn bring(&mut self, value: Value, user: Instruction) -> Value {
        let (way, region) = (self.way(value), self.regions.of[&user]);
        let source = value.as_instruction();
        match way {
            Way::Fixed => return value,
            Way::ThreadIndex => {
                return self.thread_index(source.and_then(thread_axis).expect("an index"), region);
            }
            _ if self.home(value) == region => return value,
            _ => {}
        }
        let key = (value, user.block(), region);
        if let Some(&arrived) = self.arrived.get(&key) {
            return arrived;
        }
        let arrived = match source.filter(|_| way != Way::Stored) {
            Some(source) => self.repeat(source, user),
            None => self.reload(value, user),
        };
        self.arrived.insert(key, arrived);
        arrived
    }

    /// The region in which a value first exists. That of a call that waits is the one after it.
    fn home(&self, value: Value) -> Region {
        let Some(source) = value.as_instruction() else { return self.regions.entry };
        *self.regions.after.get(&source).unwrap_or(&self.regions.of[&source])
    }

    fn repeat(&mut self, source: Instruction, user: Instruction) -> Value {
        let operands = source.operands().into_iter();
        let operands: Vec<Value> = operands.map(|it| self.bring(it, user)).collect();
        let copy = Builder::before(user).duplicate(source);
        operands.into_iter().enumerate().for_each(|(index, it)| copy.set_operand(index, it));
        copy.value()
    }

    fn reload(&mut self, value: Value, user: Instruction) -> Value {
        let ty = stored_type(value.ty());
        let alignment = self.guard.function.module().alignment_of(ty);
        let variable = *self.variables.entry(value).or_insert_with(|| {
            let builder =
                value.as_instruction().map_or_else(|| self.guard.at_start(), Builder::after);
            let variable = builder.alloca(ty, alignment);
            let stored = if ty == value.ty() { value } else { builder.resize(value, ty) };
            builder.store(stored, variable, alignment);
            variable
        });
        let builder = Builder::before(user);
        let loaded = builder.load(ty, variable, alignment);
        if ty == value.ty() { loaded } else { builder.ne(loaded, 0) }
    }

    fn thread_index(&mut self, axis: u64, region: Region) -> Value {
        let reads = self.indices.entry(region).or_default();
        reads.entry(axis).or_insert_with(|| read_index(&Builder::before(region.0), axis)).value()
    }

    /// On PoCL, no read of `threadIdx` then dominates another. Elsewhere one read serves all.
    fn separate_index_reads(self) {
        let start = self.guard.at_start();
        let axes: Set<u64> = self.indices.values().flat_map(Map::keys).copied().collect();
        let on_pocl = start.select(self.guard.is_pocl, start.eq(self.guard.zero, 0), 0);
        let elsewhere = start.not(self.guard.is_pocl);
        let unread = axes.iter().map(|&axis| (axis, start.context().i64(0))).collect();
        let only_reads = read_if(&start, elsewhere, unread);
        for reads in self.indices.values() {
            let otherwise = reads.keys().map(|&axis| (axis, only_reads[&axis])).collect();
            let own = read_if(&Builder::before(reads[0]), on_pocl, otherwise);
            reads.iter().for_each(|(axis, read)| read.replace_with(own[axis]));
        }
        for (value, way) in self.ways.into_iter().rev() {
            if matches!(way, Way::ThreadIndex | Way::Repeated { .. }) && !value.has_uses() {
                value.as_instruction().expect("only those have ways").erase();
            }
        }
    }
}

/// Gives each axis of `threadIdx` if `condition` holds, and otherwise the value that it has there.
fn read_if(builder: &Builder, condition: Value, otherwise: Map<u64, Value>) -> Map<u64, Value> {
    if otherwise.is_empty() {
        return otherwise;
    }
    let mut reads = Vec::new();
    builder
        .if_then(condition, || reads.extend(otherwise.keys().map(|&it| read_index(builder, it))));
    let (then, skipped) = (reads[0].block(), reads[0].block().predecessors()[0]);
    let merge = |(read, (axis, other)): (Instruction, _)| {
        (axis, builder.merge(&[(read.value(), then), (other, skipped)]))
    };
    reads.into_iter().zip(otherwise).map(merge).collect()
}

fn read_index(builder: &Builder, axis: u64) -> Instruction {
    let narrowed = read_axis(builder, Index::Thread, axis as u32).as_instruction().expect("a cast");
    let read = narrowed.operand(0).as_instruction().expect("a call");
    narrowed.erase();
    read
}

fn thread_axis(instruction: Instruction) -> Option<u64> {
    let call = instruction.as_call()?;
    let is_read = Operation::called_by(call) == Some(Operation::Index(Index::Thread));
    let is_read = is_read && call.ty().int_width() == Some(64);
    call.arguments().first().filter(|_| is_read)?.as_u64()
}

fn asks_about_launch(call: Call) -> bool {
    let is_uniform = |it| matches!(it, Operation::Index(_)) && !it.varies();
    call.callee().name().starts_with(SPECIALIZATION)
        || Operation::called_by(call).is_some_and(is_uniform)
}

/// Whether threads may take turns here, as they do at a lock.
fn may_synchronize(instruction: Instruction) -> bool {
    match instruction.opcode() {
        Opcode::Load | Opcode::Store => instruction.is_volatile(),
        Opcode::AtomicRmw | Opcode::CmpXchg | Opcode::Fence => true,
        _ => instruction.as_call().and_then(Call::called_function).is_some_and(|callee| {
            let symbol = callee.name();
            !callee.is_declaration() || orders_memory(&symbol) || symbol.contains("tomic")
        }),
    }
}

fn is_cheap(instruction: Instruction) -> bool {
    use Opcode::*;
    matches!(
        instruction.opcode(),
        Add | Sub | Mul | And | Or | Xor | Shl | LShr | AShr | ICmp | GetElementPtr
    ) || matches!(instruction.opcode(), Trunc | ZExt | SExt | AddrSpaceCast)
}

/// Images and samplers are not, and never change.
fn is_storable(value: Value) -> bool {
    value.ty().kind() != TypeKind::Target
}

/// The vectoriser refuses arrays of Booleans.
fn stored_type(ty: Type) -> Type {
    if ty.int_width() == Some(1) { ty.context().int(8) } else { ty }
}
