//! Checks each access. Where its object is known, the bounds are tested in line, from an offset that is
//! computed beside the pointer. The pointer itself is not used, so a local array can still end up in
//! registers.

use hipspv_abi::check::{self, Effect, Event, Place, SHARED_STATES, UNWRITTEN};
use hipspv_llvm::{Builder, Function, Instruction, Opcode, Phi, Space, Value};

use super::accesses::Access;
use super::objects::{Object, Objects, Storage};
use super::places::Places;
use super::quiet;
use crate::rewrite::threads::read_axis;
use crate::vocabulary::Index;
use crate::{Map, Set};

/// Where a pointer is in its object, and how far accesses may go there. Both are `i64`.
#[derive(Clone, Copy)]
pub struct Span {
    pub offset: Value,
    limit: Value,
}

/// What [`origins`](super::origins) builds on.
#[derive(Default)]
pub struct Loaded {
    /// Of each load from shared or global memory.
    pub origins: Map<Instruction, Value>,
    /// For each load and store of a local variable: an offset that lies inside it.
    pub local_offsets: Map<Instruction, Value>,
}

struct Checker<'a, 'b> {
    places: &'a mut Places<'b>,
    objects: &'a Objects,
    limits: Map<Object, Value>,
    spans: Map<Value, Span>,
    /// Each with the two that stand for its span, and still lack their operands.
    unfinished: Vec<(Phi, [Phi; 2])>,
    loaded: Loaded,
}

pub fn check(
    function: Function,
    accesses: &[Access],
    objects: &Objects,
    places: &mut Places,
) -> Loaded {
    let quiet = quiet::reads(function, accesses);
    let limits = ask_reaches(accesses, &quiet, places);
    let (spans, unfinished, loaded) = Default::default();
    let mut checker = Checker { places, objects, limits, spans, unfinished, loaded };
    for (at, access) in accesses.iter().enumerate() {
        checker.check(access, quiet.contains(&at));
    }
    while let Some((pointer, parts)) = checker.unfinished.pop() {
        for (incoming, block) in pointer.incoming() {
            let Span { offset, limit } = checker.span(incoming);
            parts[0].add_incoming(offset, block);
            parts[1].add_incoming(limit, block);
        }
    }
    checker.loaded
}

/// For each argument that quiet reads go through, how far they may go.
fn ask_reaches(accesses: &[Access], quiet: &Set<usize>, places: &mut Places) -> Map<Object, Value> {
    let (mut read, mut written) = (Map::<Object, Place>::default(), Map::default());
    for (at, access) in accesses.iter().enumerate() {
        let through_arguments = access.storage() == Some(Storage::Allocation);
        for &object in access.objects.iter().flat_map(|it| &it[..]).filter(|_| through_arguments) {
            if quiet.contains(&at) {
                let place =
                    read.entry(object).or_insert_with(|| places.of_access(access, Event::Reach));
                place.alignment = place.alignment.max(access.alignment);
            } else if access.effect.writes() {
                written.insert(object, access);
            }
        }
    }
    if read.is_empty() {
        return Map::default();
    }
    let b = &places.entry();
    let is_first = b.eq(read_axis(b, Index::Thread, 0), 0);
    for (object, access) in written {
        let address = object.address(b).expect("it is an argument");
        places.call(b, places.of_access(access, Event::MayWrite), is_first, &[address]);
    }
    let ask = |(object, place): (Object, Place)| {
        (object, places.ask_reach(place, object.address(b).expect("it is an argument")))
    };
    read.into_iter().map(ask).collect()
}

impl Checker<'_, '_> {
    fn check(&mut self, access: &Access, is_quiet: bool) {
        let b = &Builder::before(access.instruction);
        let (always, storage) = (b.context().bool(true), access.storage());
        let is_wanted = match storage {
            Some(Storage::Allocation) if is_quiet => {
                let ([is_outside, is_misaligned], _) = self.faults(b, access);
                b.or(is_outside, is_misaligned)
            }
            Some(Storage::Allocation) | None => always,
            Some(storage) => {
                let ([is_outside, is_misaligned], Span { offset, limit }) = self.faults(b, access);
                let strays = b.or(is_outside, is_misaligned);
                let place = self.places.of_access(access, Event::Outside);
                self.places.call(b, place, strays, &[offset, limit]);
                if storage == Storage::Local {
                    return self.keep_inside(b, access, strays, offset);
                }
                if is_quiet { b.context().bool(false) } else { b.not(is_outside) }
            }
        };
        let is_load = access.instruction.opcode() == Opcode::Load;
        if is_wanted.is_zero() && !(is_load && storage == Some(Storage::Shared)) {
            return;
        }
        let event = if is_quiet { Event::QuietRead } else { Event::Access };
        let number = self.places.add(self.places.of_access(access, event));
        let words = [b.address_of(access.pointer()), detail(b, access)];
        let is_unwritten = self.places.call_at(b, number, is_wanted, &words);
        let own = b.context().int(16).const_int(check::origin(number));
        let origin = match storage {
            _ if !is_load => return,
            Some(Storage::Shared) => shared_origin(b, access, words[0], own),
            Some(Storage::Variable) => return,
            _ => b.select(is_unwritten, own, 0),
        };
        self.loaded.origins.insert(access.instruction, origin);
    }

    /// Whether the access leaves its object, and whether it is misaligned in it.
    fn faults(&mut self, b: &Builder, access: &Access) -> ([Value; 2], Span) {
        let (span, types) = (self.span(access.pointer()), b.context());
        // As in `hip-short-offsets`.
        let is_short = matches!(access.storage(), Some(Storage::Local | Storage::Shared));
        let ty = types.int(if is_short { 32 } else { 64 });
        let (offset, length) = (b.resize(span.offset, ty), b.resize(access.length, types.int(64)));
        let end = b.add(span.limit, 1);
        let starts = b.resize(b.select(b.ult(length, end), b.sub(end, length), 0), ty);
        let is_misaligned = b.ne(b.and(offset, access.alignment - 1), 0);
        let is_outside = b.not(b.ult(offset, starts));
        let is_outside = if length.is_constant() && !length.is_zero() {
            is_outside
        } else {
            b.and(is_outside, b.ne(length, 0))
        };
        (
            [is_outside, is_misaligned],
            Span { offset: b.resize_signed(offset, types.int(64)), ..span },
        )
    }

    /// What lies beside a local variable is the stack, which must stay whole for the report's sake.
    fn keep_inside(&mut self, b: &Builder, access: &Access, strays: Value, offset: Value) {
        let (instruction, pointer) = (access.instruction, access.pointer());
        if access.size() != 0 {
            self.loaded.local_offsets.insert(instruction, b.select(b.not(strays), offset, 0));
        }
        if strays.is_zero() {
            return;
        }
        let Some(length) = access.length.as_u64() else {
            return instruction.set_operand(2, b.select(b.not(strays), instruction.operand(2), 0));
        };
        let holds = |object: &Object| object.size(b).and_then(Value::as_u64) >= Some(length);
        let start = match access.objects.as_deref() {
            Some([object @ Object::Local(only)]) if holds(object) => *only,
            _ => b.alloca(b.context().int(8).array(length), access.alignment),
        };
        let start = b.to_space(start, pointer.ty().space().expect("it is a pointer"));
        instruction.set_operand(access.operand, b.select(strays, start, pointer));
    }

    /// Of a pointer whose objects are known.
    fn span(&mut self, pointer: Value) -> Span {
        // The steps from the nearest pointer whose span is at hand, last first.
        let (module, mut steps, mut base) = (self.places.entry().module(), Vec::new(), pointer);
        let is_step =
            |it: &Instruction| matches!(it.opcode(), Opcode::GetElementPtr | Opcode::AddrSpaceCast);
        while let Some(step) = base.as_instruction().filter(is_step)
            && !self.spans.contains_key(&base)
        {
            steps.push(step);
            base = step.operand(0);
        }
        let mut span = self.spans.get(&base).copied().unwrap_or_else(|| self.start(base));
        self.spans.insert(base, span);
        for step in steps.into_iter().rev() {
            if step.opcode() == Opcode::GetElementPtr {
                let (b, null) = (Builder::before(step), step.context().pointer(Space::PRIVATE));
                let moved = b.gep(step.indexed_type(), null.zero(), &step.operands()[1..]);
                let distance = match moved.is_constant() {
                    true => b.context().i64(module.base_and_offset(moved).1),
                    false => b.address_of(moved),
                };
                span.offset = b.add(span.offset, distance);
            }
            self.spans.insert(step.value(), span);
        }
        span
    }

    fn start(&mut self, base: Value) -> Span {
        let (entry, long) = (&self.places.entry(), base.context().int(64));
        if let Some(phi) = base.as_phi() {
            let parts = [(); 2].map(|()| Builder::before(*phi).phi(long));
            self.unfinished.push((phi, parts));
            return Span { offset: parts[0].value(), limit: parts[1].value() };
        }
        if let Some(select) = base.as_instruction().filter(|it| it.opcode() == Opcode::Select) {
            let [first, second] = [1, 2].map(|at| self.span(select.operand(at)));
            let choose = |x, y: Value| Builder::before(select).select(select.operand(0), x, y);
            let limit = choose(first.limit, second.limit);
            return Span { offset: choose(first.offset, second.offset), limit };
        }
        let (whole, offset) =
            if base.is_constant() { entry.module().base_and_offset(base) } else { (base, 0) };
        let object = self.objects.bases[&whole].expect("its objects are known");
        let size = || object.size(entry).expect("the runtime was asked for an allocation's");
        Span {
            offset: long.const_int(offset),
            limit: *self.limits.entry(object).or_insert_with(size),
        }
    }
}

/// The runtime lets threads store what is there already.
fn detail(b: &Builder, access: &Access) -> Value {
    let (types, instruction) = (b.context(), access.instruction);
    if access.size() == 0 {
        return access.length;
    }
    let bits = 8 * access.size();
    match instruction.operand(0) {
        _ if access.effect != Effect::Write || bits > 64 => types.i64(0),
        pointer if pointer.ty().space().is_some() => b.address_of(pointer),
        number if number.ty().int_width().is_some() => number,
        other
            if !other.ty().is_aggregate() && b.module().bit_size_of(other.ty()) == bits.into() =>
        {
            b.bitcast(other, types.int(bits))
        }
        _ => types.i64(0),
    }
}

/// From the state of the first two bytes, which is read as widely as the value, for vectors' sake.
fn shared_origin(b: &Builder, access: &Access, address: Value, own: Value) -> Value {
    let bytes = 1 << access.size().clamp(1, 8).ilog2();
    let states = b.pointer_to(b.add(address, SHARED_STATES), Space::LOCAL);
    let state = b.load(b.context().int(8 * bytes), states, access.alignment.min(bytes));
    if bytes == 1 {
        return b.select(b.ne(state, 0), own, 0);
    }
    let state = b.resize(state, own.ty());
    b.select(b.eq(state, u32::from(UNWRITTEN)), own, state)
}
