//! Writes the instructions of a block.
//!
//! Scalars come first, as far as they can. The vector instructions between them are gathered into
//! runs, and a run with accesses has up to three versions: for a full mask, for any mask, and lane by
//! lane for a guess that missed. So one test covers many accesses, and the common path is straight.

use hipspv_llvm::{AtomicOrdering, Block, Instruction, Opcode, Value};

use super::{Odds, Widener};
use crate::Set;
use crate::cpu::forms::collective;
use crate::cpu::vectorize::rules::is_elementwise;
use crate::front::check::calls;

/// So many instructions with no such access end a run, and are written only once.
const MAX_GAP: usize = 12;
/// All of a run's addresses are computed before it.
const MAX_ACCESSES: usize = 32;

impl Widener<'_> {
    pub fn block(&self, block: Block) {
        let mut pending: Set<Instruction> = Set::default();
        let flush =
            |pending: &mut Set<Instruction>| self.in_runs(&Vec::from_iter(pending.drain(..)));
        for instruction in block.instructions().skip(block.phis().len()) {
            if Some(instruction) == block.terminator() {
                break;
            }
            self.b.locate_like(instruction);
            let is_pending =
                |it: &Value| it.as_instruction().is_some_and(|it| pending.contains(&it));
            let must_wait = instruction.operands().iter().any(is_pending);
            let line = self.shapes.line(instruction.value());
            if self.stands_alone(instruction) {
                flush(&mut pending);
                self.alone(instruction);
            } else if self.is_scalar(instruction) {
                match must_wait || (instruction.accessed_pointer().is_some() && !pending.is_empty())
                {
                    true => _ = pending.insert(instruction),
                    false => self.scalar(instruction),
                }
            } else if line.is_some() || self.shapes.is_index_test(instruction.value()) {
                if must_wait {
                    flush(&mut pending);
                }
                line.inspect(|&line| self.line(instruction, line));
            } else if self.shapes.is_fixed(instruction.value())
                && self.has_vector_form(instruction)
                && !must_wait
            {
                self.set(instruction, self.arithmetic(instruction));
            } else {
                pending.insert(instruction);
            }
        }
        flush(&mut pending);
    }

    /// Whether it orders the accesses around it, or acts once for all lanes.
    fn stands_alone(&self, instruction: Instruction) -> bool {
        match instruction.opcode() {
            Opcode::AtomicRmw if instruction.ordering() == AtomicOrdering::Monotonic => {
                self.shapes.is_uniform(instruction.operand(0))
            }
            Opcode::AtomicRmw | Opcode::CmpXchg | Opcode::Fence => true,
            Opcode::Load | Opcode::Store => instruction.ordering() != AtomicOrdering::NotAtomic,
            _ => instruction.as_call().is_some_and(|call| !is_elementwise(call)),
        }
    }

    pub fn is_scalar(&self, instruction: Instruction) -> bool {
        self.shapes.is_uniform(instruction.value())
            && instruction.operands().iter().all(|&it| self.shapes.is_uniform(it))
    }

    pub fn scalar(&self, instruction: Instruction) {
        if instruction.opcode() == Opcode::Alloca {
            return self.set(
                instruction,
                vec![self.b.alloca(instruction.allocated_type(), instruction.alignment())],
            );
        }
        let copy = self.b.duplicate(instruction);
        for (at, operand) in instruction.operands().into_iter().enumerate() {
            copy.set_operand(at, self.first(operand));
        }
        self.set(instruction, vec![copy.value()]);
    }

    fn alone(&self, instruction: Instruction) {
        self.b.locate_like(instruction);
        if let Some(call) = instruction.as_call().filter(|&it| !calls::asks_reach(it))
            && let Some(operands) = calls::Operands::of(call)
        {
            return self.check(call, operands);
        }
        match instruction.as_call().and_then(|call| Some((call, collective(call)?))) {
            Some((call, kind)) => self.collective(call, kind),
            None if self.is_scalar(instruction) => self.scalar(instruction),
            None if matches!(instruction.opcode(), Opcode::AtomicRmw | Opcode::CmpXchg) => {
                self.atomic(instruction)
            }
            None => _ = self.serially(&[instruction]),
        }
    }

    fn in_runs(&self, mut rest: &[Instruction]) {
        while let Some(start) = rest.iter().position(|&it| self.wants_versions(it)) {
            self.straight(&rest[..start]);
            rest = &rest[start..];
            let (mut end, mut accesses) = (1, 1);
            for (at, &next) in rest.iter().enumerate().skip(1) {
                if at - end == MAX_GAP || accesses == MAX_ACCESSES {
                    break;
                }
                if self.wants_versions(next) {
                    (end, accesses) = (at + 1, accesses + 1);
                }
            }
            // A short tail takes in the loaded values, which then need not be kept.
            if rest.len() - end <= MAX_GAP / 2 && accesses < MAX_ACCESSES {
                end = rest.len();
            }
            self.in_versions(&rest[..end]);
            rest = &rest[end..];
        }
        self.straight(rest);
    }

    fn wants_versions(&self, access: Instruction) -> bool {
        let Some(pointer) = access.accessed_pointer() else { return false };
        self.gains_from_full_mask(access)
            || (self.follows_line(access) && self.miss(pointer).is_some())
    }

    fn in_versions(&self, run: &[Instruction]) {
        let results = used_outside(run);
        self.b.locate_like(run[0]);
        let as_vectors = || {
            self.straight(run);
            let parts =
                results.iter().flat_map(|it| self.parts.borrow()[&it.value()].clone()).collect();
            run.iter().for_each(|it| _ = self.parts.borrow_mut().swap_remove(&it.value()));
            parts
        };
        let on_lines = || match run.iter().any(|&it| self.gains_from_full_mask(it)) {
            true => {
                let is_full = self.b.eq(self.mask.get(), -1);
                self.either(
                    is_full,
                    Odds::Mostly,
                    || self.with_mask(self.all_lanes(), as_vectors),
                    as_vectors,
                )
            }
            false => as_vectors(),
        };
        let guessed =
            run.iter().filter(|&&it| self.follows_line(it)).filter_map(|it| it.accessed_pointer());
        let miss = self.any(guessed.filter_map(|it| self.miss(it)).collect::<Set<_>>());
        let parts =
            self.either(miss, Odds::Rarely, || self.lane_by_lane(run, &results).0, on_lines);
        self.set_all(&results, &parts);
    }

    /// Every guess about an address here has been confirmed.
    fn straight(&self, instructions: &[Instruction]) {
        let groups = self.groups(instructions);
        let needs_loop = |it: Instruction| {
            !self.is_scalar(it) && !groups.contains_key(&it) && !self.has_vector_form(it)
        };
        // Beside such a loop, a few vector instructions gain less than it costs to pass their values.
        let is_irregular = |it: Instruction| needs_loop(it) || self.is_gather(it);
        let is_address = |it: Instruction| {
            matches!(it.opcode(), Opcode::GetElementPtr | Opcode::SExt | Opcode::ZExt)
        };
        let irregular = instructions.iter().filter(|&&it| is_irregular(it)).count();
        let regular =
            instructions.iter().filter(|&&it| !is_irregular(it) && !is_address(it)).count();
        if regular < irregular && instructions.iter().any(|&it| needs_loop(it)) {
            self.serially(instructions);
            return;
        }
        // Those that need a loop over the lanes share one, as far as the others can go before it.
        let mut serial: Set<Instruction> = Set::default();
        for &next in instructions {
            self.b.locate_like(next);
            if needs_loop(next) {
                serial.insert(next);
                continue;
            }
            let is_serial = |it: &Value| it.as_instruction().is_some_and(|it| serial.contains(&it));
            if next.accessed_pointer().is_some() || next.operands().iter().any(is_serial) {
                self.serially(&Vec::from_iter(serial.drain(..)));
            }
            match next {
                _ if self.is_scalar(next) => self.scalar(next),
                _ if groups.contains_key(&next) => self.access_in_group(next, &groups[&next]),
                _ if next.accessed_pointer().is_some() => self.access(next),
                _ => self.set(next, self.arithmetic(next)),
            }
        }
        self.serially(&Vec::from_iter(serial));
    }

    pub fn serially(&self, instructions: &[Instruction]) -> Vec<Instruction> {
        if instructions.is_empty() {
            return Vec::new();
        }
        let results = used_outside(instructions);
        let (parts, copies) = self.lane_by_lane(instructions, &results);
        self.set_all(&results, &parts);
        copies
    }

    fn set_all(&self, results: &[Instruction], mut parts: &[Value]) {
        for &result in results {
            let own = parts.split_off(..self.carried_types(result.value()).len());
            self.set(result, own.expect("each has its parts").to_vec());
        }
    }
}

fn used_outside(instructions: &[Instruction]) -> Vec<Instruction> {
    let inside: Set<Value> = instructions.iter().map(|it| it.value()).collect();
    let escapes = |it: &Instruction| it.users().iter().any(|user| !inside.contains(user));
    instructions.iter().copied().filter(escapes).collect()
}
