//! What a function does to the memory that threads share.

use hipspv_llvm::{AtomicOrdering, Call, Function, Instruction, Opcode, Value};

use super::objects::{Object, Origins};
use crate::vocabulary::{Atomic, Operation};
use crate::{Map, Set};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Read,
    Write,
    Update(Update),
    /// A call that could not be inlined.
    Anything,
}

/// An atomic operation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Update {
    /// Doing it twice is not doing it once: an addition, say.
    Accumulate,
    /// `min`, `max`, `and` and `or`.
    Limit,
    Exchange,
    CompareExchange,
}

pub enum Length {
    Fixed(u64),
    Computed(Value),
}

pub struct Access {
    pub instruction: Instruction,
    pub effect: Effect,
    /// `None` for [`Effect::Anything`].
    pub place: Option<(Value, Length)>,
    pub objects: Set<Object>,
    /// The object from which a store's value was loaded, if the function never writes it.
    pub copies_from: Option<Object>,
}

impl Access {
    pub fn writes(&self) -> bool {
        self.effect != Effect::Read
    }

    pub fn may_be_shared(&self) -> bool {
        self.objects.iter().any(|object| object.is_shared())
    }

    pub fn is_only_shared(&self) -> bool {
        self.objects.iter().all(|object| object.is_shared())
    }

    /// Whether the program says that other threads take part.
    pub fn is_volatile_or_atomic(&self) -> bool {
        match self.instruction.opcode() {
            Opcode::Load | Opcode::Store => {
                self.instruction.is_volatile()
                    || self.instruction.ordering() != AtomicOrdering::NotAtomic
            }
            Opcode::Call => self.instruction.intrinsic_name().is_none(),
            _ => true,
        }
    }

    pub fn may_share_object_with(&self, other: &Self) -> bool {
        !self.objects.is_disjoint(&other.objects)
            || [self, other].iter().any(|access| access.objects.contains(&Object::Any))
    }
}

/// What an atomic update, or a function in place of an atomic instruction, does.
fn atomic_of(instruction: Instruction) -> Option<Atomic> {
    match (instruction.opcode(), Operation::called_by(instruction)) {
        (Opcode::CmpXchg, _) => Some(Atomic::CompareExchange),
        (Opcode::AtomicRmw, _) => Some(Atomic::named(instruction.atomic_operation())),
        (_, Some(Operation::Atomic(atomic))) => {
            instruction.as_call()?.arguments().first()?.ty().space().map(|_| atomic)
        }
        _ => None,
    }
}

/// The effect of a load, a store or an atomic operation, and its address.
pub fn effect_of(instruction: Instruction) -> Option<(Effect, Value)> {
    let effect = match instruction.opcode() {
        Opcode::Load => Effect::Read,
        Opcode::Store => return Some((Effect::Write, instruction.operand(1))),
        _ => match atomic_of(instruction)? {
            Atomic::Load => Effect::Read,
            Atomic::Store => Effect::Write,
            Atomic::Add | Atomic::Or if instruction.operand(1).is_zero() => Effect::Read,
            Atomic::Add | Atomic::Other => Effect::Update(Update::Accumulate),
            Atomic::Or | Atomic::Limit => Effect::Update(Update::Limit),
            Atomic::Exchange => Effect::Update(Update::Exchange),
            Atomic::CompareExchange => Effect::Update(Update::CompareExchange),
        },
    };
    Some((effect, instruction.operand(0)))
}

/// Whether two atomic updates are the same operation, or both add or subtract.
pub fn commute(one: Instruction, other: Instruction) -> bool {
    let operation = |it: Instruction| {
        let name = (it.opcode() == Opcode::AtomicRmw).then(|| it.atomic_operation());
        (name, it.as_call().map(Call::callee))
    };
    operation(one) == operation(other) || [one, other].map(atomic_of) == [Some(Atomic::Add); 2]
}

pub struct Memory {
    /// In the order of the function, without reads of what it never writes.
    pub accesses: Vec<Access>,
    /// The loads that give the same value whenever they run.
    pub constant_loads: Set<Instruction>,
}

impl Memory {
    /// `is_opaque` tells the calls that may access anything, and `exchanges` the accesses that may
    /// go to [`Object::Exchange`].
    pub fn of(
        function: Function,
        is_opaque: impl Fn(Call) -> bool,
        exchanges: impl Fn(Instruction) -> bool,
    ) -> Self {
        use Opcode::{AtomicRmw, CmpXchg, Load, Store};
        let instructions = function.find(Load | Store | AtomicRmw | CmpXchg | Opcode::Call);
        let mut origins = Origins::of(&instructions, &is_opaque);
        let mut accesses = Vec::new();
        for instruction in instructions {
            let mut add = |effect, pointer, length| {
                let mut objects = origins.objects(pointer);
                if exchanges(instruction) && !objects.iter().all(|object| object.is_private()) {
                    objects.insert(Object::Exchange);
                }
                accesses.push(Access {
                    instruction,
                    effect,
                    place: Some((pointer, length)),
                    objects,
                    copies_from: None,
                });
            };
            let copied = || Length::Computed(instruction.operand(2));
            if let Some((effect, pointer)) = effect_of(instruction) {
                add(effect, pointer, Length::Fixed(length_of(instruction)));
            } else if instruction.intrinsic_name().is_some_and(|name| name.starts_with("llvm.mem"))
            {
                if instruction.operand(1).ty().space().is_some() {
                    add(Effect::Read, instruction.operand(1), copied());
                }
                add(Effect::Write, instruction.operand(0), copied());
            } else if instruction.as_call().is_some_and(&is_opaque) {
                let objects = origins.escaped.iter().copied().chain([Object::Any]).collect();
                accesses.push(Access {
                    instruction,
                    effect: Effect::Anything,
                    place: None,
                    objects,
                    copies_from: None,
                });
            }
        }
        Self::without_constants(accesses)
    }

    fn without_constants(all: Vec<Access>) -> Self {
        let written_by = |test: &dyn Fn(&Access) -> bool| -> Set<Object> {
            let writes = all.iter().filter(|access| access.writes() && test(access));
            writes.flat_map(|access| access.objects.iter().copied()).collect()
        };
        let written = written_by(&|_| true);
        let with_pointers = written_by(&|access| {
            access.instruction.opcode() != Opcode::Store
                || access.instruction.operand(0).ty().space().is_some()
        });
        let (mut accesses, mut constant_loads) = (Vec::new(), Set::default());
        let mut sources: Map<Value, Object> = Map::default();
        for mut access in all {
            let meets = |objects: &Set<Object>| {
                let is_anywhere = access.objects.contains(&Object::Any) && !objects.is_empty();
                is_anywhere
                    || objects.contains(&Object::Any)
                    || !access.objects.is_disjoint(objects)
            };
            let (is_written, is_pointer) =
                (meets(&written), access.instruction.ty().space().is_some());
            let may_change = if is_pointer { meets(&with_pointers) } else { is_written };
            if access.instruction.opcode() == Opcode::Load
                && !may_change
                && !access.is_volatile_or_atomic()
            {
                constant_loads.insert(access.instruction);
                sources.extend(access.objects.first().map(|&it| (access.instruction.value(), it)));
            } else if access.instruction.opcode() == Opcode::Store {
                access.copies_from = sources.get(&access.instruction.operand(0)).copied();
            }
            access.objects.retain(|object| !object.is_private());
            if is_written && !access.objects.is_empty() {
                accesses.push(access);
            }
        }
        Self { accesses, constant_loads }
    }
}

fn length_of(instruction: Instruction) -> u64 {
    let ty = match instruction.opcode() {
        Opcode::Store => instruction.operand(0).ty(),
        Opcode::CmpXchg => instruction.operand(1).ty(),
        _ => instruction.ty(),
    };
    // A built-in that returns no old value accesses at least this much.
    if ty.is_sized() { instruction.function().module().store_size_of(ty).max(1) } else { 4 }
}
