//! Atomic updates. When all lanes have one address, memory sees one update for them all.

use hipspv_llvm::{AtomicOrdering, Instruction, Opcode, Space, Value};

use super::Widener;

/// The operand of so many bits that changes nothing.
type Neutral = fn(u32) -> i128;

/// Each operation, with the reduction that combines its operands.
const REDUCTIONS: [(&str, &str, Neutral); 9] = [
    ("add", "add", |_| 0),
    ("sub", "add", |_| 0),
    ("and", "and", |_| -1),
    ("or", "or", |_| 0),
    ("xor", "xor", |_| 0),
    ("umin", "umin", |_| -1),
    ("umax", "umax", |_| 0),
    ("min", "smin", |bits| (1 << (bits - 1)) - 1),
    ("max", "smax", |bits| -(1 << (bits - 1))),
];

impl Widener<'_> {
    pub fn atomic(&self, atomic: Instruction) {
        let (pointer, operand) = (atomic.operand(0), atomic.operand(1));
        let operation = (atomic.opcode() == Opcode::AtomicRmw).then(|| atomic.atomic_operation());
        let reduction = REDUCTIONS.iter().find(|it| Some(it.0) == operation);
        let is_own = matches!(pointer.ty().space(), Some(Space::LOCAL | Space::PRIVATE));
        let size = self.b.module().size_of(operand.ty());
        let is_word =
            size <= 8 && u64::from(atomic.alignment()) >= size && operand.ty().space().is_none();
        match reduction {
            _ if !self.shapes.is_uniform(pointer) || !is_word => _ = self.serially(&[atomic]),
            Some(&(_, name, neutral)) if !atomic.has_uses() => {
                let values = self.vector(operand);
                let values = self.blend(
                    self.mask.get(),
                    values,
                    values.ty().const_int(neutral(8 * size as u32)),
                );
                self.once(
                    atomic,
                    self.b.intrinsic(
                        &format!("llvm.vector.reduce.{name}"),
                        operand.ty(),
                        &[values],
                    ),
                );
            }
            _ if is_own => _ = self.serially(&[atomic]),
            Some(("add", ..)) => {
                let old = self.once(atomic, self.in_variable(atomic, operand.ty().zero()));
                self.set(
                    atomic,
                    vec![self.b.add(self.b.splat(old, self.lanes), self.vector(atomic.value()))],
                );
            }
            _ => self.by_swapping(atomic),
        }
    }

    fn once(&self, atomic: Instruction, operand: Value) -> Value {
        self.b.duplicate_as(atomic, atomic.ty(), &[self.first(atomic.operand(0)), operand])
    }

    /// Lets each lane update a variable in place of memory, and returns what that holds in the end.
    fn in_variable(&self, atomic: Instruction, start: Value) -> Value {
        let (b, alignment) = (self.b, atomic.alignment());
        let variable = b.alloca(start.ty(), alignment);
        b.store(start, variable, alignment);
        for copy in self.serially(&[atomic]) {
            copy.set_operand(0, variable);
            copy.set_volatile(false);
        }
        b.load(start.ty(), variable, alignment)
    }

    /// The lanes go one after another, so floating-point sums round as they could on a GPU.
    fn by_swapping(&self, atomic: Instruction) {
        let (b, ty, pointer) = (self.b, atomic.operand(1).ty(), self.first(atomic.operand(0)));
        let word = self.types.int(b.module().bit_size_of(ty) as u32);
        let initial = b.load(word, pointer, atomic.alignment());
        initial.as_instruction().inspect(|load| load.set_ordering(AtomicOrdering::Monotonic));
        let exit = b.cut();
        let again = b.block().new_block_after("");
        let entry = b.branch(again).block();
        b.move_to_end(again);
        let seen = b.phi(word);
        let new = b.bitcast(self.in_variable(atomic, b.bitcast(seen.value(), ty)), word);
        let outcome = b.compare_exchange(pointer, seen.value(), new);
        let found = b.extract_value(outcome, 0);
        let end = b.branch_if(b.extract_value(outcome, 1), exit, again);
        seen.add_incoming(initial, entry);
        seen.add_incoming(found, end.block());
        b.resume(exit);
    }
}
