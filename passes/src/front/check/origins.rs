//! Follows the values that nothing wrote, and reports one only where it matters: in a branch, an
//! address or an atomic operation, when it is printed, and when it is stored in global memory.
//!
//! Programs compute with such values in lanes whose results they never use. So each value that may be
//! one has an [origin](hipspv_abi::check::origin) beside it.

use hipspv_abi::check::{self, Effect, Event, Place};
use hipspv_llvm::{Builder, Call, Instruction, Opcode, TypeKind, Value};

use super::accesses::Access;
use super::bounds::Loaded;
use super::objects::{Object, Storage};
use super::places::Places;
use crate::analysis::control_flow::reverse_post_order;
use crate::analysis::worklist::closure;
use crate::front::sanity_checks::is_printf;
use crate::vocabulary::{Collective, Operation};
use crate::{Map, Set};

/// A local array has an origin for each so many bytes, up to the largest size.
const SLOT_BYTES: u32 = 4;
const MAX_MIRRORED_BYTES: u64 = 4096;

struct Follower<'a, 'b> {
    places: &'a mut Places<'b>,
    loaded: Loaded,
    origins: Map<Value, Value>,
    /// For each access to a local array that may hold such values: its origins, and their bytes.
    mirrors: Map<Instruction, (Value, u64)>,
    none: Value,
}

/// `code` is the program's own, from before any check was added.
pub fn follow(code: &[Instruction], accesses: &[Access], mut loaded: Loaded, places: &mut Places) {
    let Some(function) = code.first().map(|it| it.function()) else { return };
    loaded.origins.retain(|load, _| !may_be_padding(*load));
    let own: Set<Instruction> = code.iter().copied().collect();
    let arrays = plain_arrays(accesses, &own);
    let array_of: Map<Instruction, Value> =
        arrays.iter().flat_map(|(&array, all)| all.iter().map(move |&it| (it, array))).collect();
    let sources = code.iter().filter(|it| loaded.origins.contains_key(*it) || is_shuffle(**it));
    let doubtful = closure(sources.map(|it| it.value()), |value| {
        if let Some(all) = arrays.get(&value) {
            return all
                .iter()
                .filter(|it| it.opcode() == Opcode::Load)
                .map(|it| it.value())
                .collect();
        }
        let users = value.users().into_iter().filter_map(Value::as_instruction);
        let next = |user: Instruction| match user.opcode() {
            Opcode::Store => array_of.get(&user).copied(),
            _ => (own.contains(&user) && passes_on(user)).then(|| user.value()),
        };
        Vec::from_iter(users.filter_map(next))
    });

    let none = function.context().int(16).zero();
    let (origins, mirrors) = Default::default();
    let mut follower = Follower { places, loaded, origins, mirrors, none };
    for (&array, all) in arrays.iter().filter(|it| doubtful.contains(it.0)) {
        follower.mirror(array, all);
    }
    let is_doubtful = |it: &Instruction| doubtful.contains(&it.value());
    let in_order = reverse_post_order(function).into_iter().flat_map(|it| it.instructions());
    for instruction in Vec::from_iter(in_order.filter(is_doubtful)) {
        let origin = follower.origin_of_result(instruction);
        follower.origins.insert(instruction.value(), origin);
    }
    for phi in code.iter().filter(|it| is_doubtful(it)).filter_map(|it| it.as_phi()) {
        let origin = follower.of(phi.value()).as_phi().expect("a phi's is a phi");
        phi.incoming()
            .into_iter()
            .for_each(|(it, from)| origin.add_incoming(follower.of(it), from));
    }
    accesses.iter().for_each(|access| follower.check_access(access));
    code.iter().for_each(|&instruction| follower.check_other(instruction));
}

/// SROA copies the gaps of a struct as arrays of bytes, and as integers of odd width.
fn may_be_padding(load: Instruction) -> bool {
    matches!(load.ty().kind(), TypeKind::Array(..))
        || load.ty().int_width().is_some_and(|bits| !bits.is_power_of_two())
}

fn is_shuffle(it: Instruction) -> bool {
    matches!(Operation::called_by(it), Some(Operation::Collective(Collective::Shuffle { .. })))
}

/// Whether the result is in doubt when an operand is.
fn passes_on(it: Instruction) -> bool {
    match (it.opcode(), it.as_call()) {
        _ if it.ty().is_void() || it.accessed_pointer().is_some() => false,
        (_, Some(call)) => {
            call.intrinsic_name().is_some() || Operation::called_by(call) == Some(Operation::Math)
        }
        (Opcode::Alloca, _) => false,
        // The first store to a bit field keeps the bits around it.
        (Opcode::And, _) => !it.operand(1).is_constant() || !keeps_other_bits(it),
        _ => true,
    }
}

fn keeps_other_bits(and: Instruction) -> bool {
    let merges = |it: &Value| matches!(it.operator(), Some(Opcode::Or | Opcode::Store));
    and.operand(0).operator() == Some(Opcode::Load) && and.users().iter().all(merges)
}

/// The local arrays that only whole slots of are read and written, by accesses that reach nothing else.
fn plain_arrays(accesses: &[Access], own: &Set<Instruction>) -> Map<Value, Vec<Instruction>> {
    let mut arrays: Map<Value, Vec<Instruction>> = Map::default();
    for access in accesses.iter().filter(|it| it.size().is_multiple_of(SLOT_BYTES)) {
        if let Some(&[Object::Local(array)]) = access.objects.as_deref() {
            arrays.entry(array).or_default().push(access.instruction);
        }
    }
    arrays.retain(|&array, all| {
        use Opcode::{AddrSpaceCast, GetElementPtr, Phi, Select};
        let users = |it: Value| it.users().into_iter().filter_map(Value::as_instruction);
        let derives =
            |it: &Instruction| matches!(it.opcode(), AddrSpaceCast | GetElementPtr | Phi | Select);
        let pointers = closure([array], |it| users(it).filter(derives).map(Value::from));
        let known: Set<Instruction> = all.iter().copied().collect();
        let is_plain = |it: Instruction| {
            let escapes = it.opcode() == Opcode::Store && pointers.contains(&it.operand(0));
            let is_harmless = derives(&it) || it.is_lifetime_marker() || !own.contains(&it);
            is_harmless || (known.contains(&it) && !escapes)
        };
        let is_small = |it: Instruction| {
            let bytes = it.function().module().size_of(it.allocated_type());
            it.is_static_alloca()
                && it.operand(0).as_u64() == Some(1)
                && bytes <= MAX_MIRRORED_BYTES
        };
        array.as_instruction().is_some_and(is_small)
            && pointers.iter().flat_map(|&it| users(it)).all(is_plain)
    });
    arrays
}

impl Follower<'_, '_> {
    fn of(&self, value: Value) -> Value {
        self.origins.get(&value).copied().unwrap_or(self.none)
    }

    fn either(&self, b: &Builder, origins: impl IntoIterator<Item = Value>) -> Value {
        let distinct: Set<Value> = origins.into_iter().filter(|it| !it.is_zero()).collect();
        let larger = |x: Value, y| b.intrinsic("llvm.umax", x.ty(), &[x, y]);
        distinct.into_iter().reduce(larger).unwrap_or(self.none)
    }

    fn mirror(&mut self, array: Value, accesses: &[Instruction]) {
        let b = &self.places.entry();
        let size = Object::Local(array).size(b).and_then(Value::as_u64).expect("it is static");
        let ty = self.none.ty().array(size / u64::from(SLOT_BYTES) + 1);
        let (mirror, bytes) = (b.alloca(ty, 2), b.module().size_of(ty));
        b.memset(mirror, 0, bytes, 2);
        self.mirrors.extend(accesses.iter().map(|&it| (it, (mirror, bytes))));
    }

    fn slot(&self, b: &Builder, access: Instruction, after: u32) -> Value {
        let index = b.lshr(self.loaded.local_offsets[&access], SLOT_BYTES.ilog2());
        b.gep(self.none.ty(), self.mirrors[&access].0, &[b.add(index, after)])
    }

    fn origin_of_result(&mut self, instruction: Instruction) -> Value {
        let (b, ty) = (&Builder::before(instruction), self.none.ty());
        let of = |at| self.of(instruction.operand(at));
        match (instruction.opcode(), instruction.as_call()) {
            (Opcode::Alloca, _) => self.none,
            (Opcode::Phi, _) => b.phi(ty).value(),
            (Opcode::Load, _) if self.mirrors.contains_key(&instruction) => {
                b.load(ty, self.slot(b, instruction, 0), 2)
            }
            (Opcode::Load, _) => self.loaded.origins[&instruction],
            (Opcode::Select, _) if instruction.operand(0).ty().lanes().is_none() => {
                self.either(b, [of(0), b.select(instruction.operand(0), of(1), of(2))])
            }
            (_, Some(call)) if is_shuffle(instruction) => self.shuffle(b, call),
            _ => self.either(b, (0..instruction.operand_count()).map(of)),
        }
    }

    /// A second shuffle carries the origin. It adds one, since an absent lane gives zero.
    fn shuffle(&mut self, b: &Builder, call: Call) -> Value {
        let word = call.arguments().len() - 2;
        let offered = b.add(b.resize(self.of(call.operand(word)), call.ty()), 1);
        let second = b.duplicate(*call);
        second.set_operand(word, offered);
        let own = check::origin(self.places.add(self.places.at(*call, Event::Shuffle)));
        let carried = b.resize(b.sub(second.value(), 1), self.none.ty());
        let carried = b.select(b.ne(second.value(), 0), carried, u32::from(own));
        self.either(b, [carried, self.of(call.operand(word + 1))])
    }

    fn report(&mut self, user: Instruction, values: &[Value], purpose: &str) {
        let b = &Builder::before(user);
        let origin = self.either(b, values.iter().map(|&it| self.of(it)));
        if !origin.is_zero() {
            let place = Place { subject: purpose.into(), ..self.places.at(user, Event::Use) };
            self.places.call(b, place, b.ne(origin, 0), &[origin]);
        }
    }

    fn check_access(&mut self, access: &Access) {
        let (instruction, pointer) = (access.instruction, self.original(access.pointer()));
        self.report(instruction, &[pointer, access.length], "in an address");
        if instruction.opcode() != Opcode::Store {
            if let Some(&(mirror, bytes)) = self.mirrors.get(&instruction)
                && access.effect.writes()
            {
                Builder::before(instruction).memset(mirror, 0, bytes, 2);
            } else if access.size() != 0 && access.effect.writes() {
                self.report(instruction, &instruction.operands()[1..], "in an atomic operation");
            }
            return;
        }
        let (b, origin) = (&Builder::after(instruction), self.of(instruction.operand(0)));
        if self.mirrors.contains_key(&instruction) {
            for slot in 0..access.size() / SLOT_BYTES {
                b.store(origin, self.slot(b, instruction, slot), 2);
            }
        } else if !origin.is_zero() && access.storage() != Some(Storage::Local) {
            let place =
                Place { effect: Effect::Write, ..self.places.of_access(access, Event::Spread) };
            self.places.call(b, place, b.ne(origin, 0), &[b.address_of(pointer), origin]);
        }
    }

    /// From before an access to a local array was kept inside it.
    fn original(&self, pointer: Value) -> Value {
        let is_added = pointer.operator() == Some(Opcode::Select) && self.of(pointer).is_zero();
        let inner = is_added.then(|| pointer.operand(2)).filter(|&it| !self.of(it).is_zero());
        inner.unwrap_or(pointer)
    }

    fn check_other(&mut self, instruction: Instruction) {
        if let Some(condition) = instruction.condition() {
            return self.report(instruction, &[condition], "in a condition");
        }
        let Some(call) = instruction.as_call() else { return };
        let purpose = match Operation::called_by(call) {
            _ if call.called_function().is_some_and(is_printf) => "in printf",
            Some(Operation::Collective(Collective::Ballot { .. })) => "in a vote",
            _ => return,
        };
        self.report(instruction, &call.arguments(), purpose);
    }
}
