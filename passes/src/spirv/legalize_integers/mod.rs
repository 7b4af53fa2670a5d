//! SPIR-V has integers of 8, 16, 32 and 64 bits, and a boolean that is no number. The producers
//! refuse other widths, or widen them without masking.
//!
//! An integer of any other width becomes *limbs*: one `i32` up to 32 bits, otherwise `i64`s, least
//! first. The bits above the width are always zero, so only operations that can set them mask:
//!
//! ```text
//! %r = add i24 %a, %b   =>   %s = add i32 %a, %b
//!                            %r = and i32 %s, 16777215
//! ```
//!
//! `i1` stays as a type, but computes and is stored in the same way. What takes a loop or many
//! steps is first written in simpler operations of the same width ([`simplify`]). Vectors of odd
//! integers must be gone.

mod limbs;
mod simplify;

use hipspv_llvm::{Builder, Instruction, Kinds, Opcode, Type, Value};

use self::limbs::{Limbs, Number, shapes};
use crate::lowering::Lowering;
use crate::rewrite::bits::{Access, Piece, piece_of, to_numbers};
use crate::rewrite::integer_intrinsics::is_native_width;
use crate::rewrite::lanes::{from_lanes, lanes};
use crate::rewrite::split;
use crate::rewrite::split::{Refusal, Rules, Values};

/// The code for a product grows with the square of the width.
const MAX_BITS: u32 = 4096;

pub fn run(lowering: &Lowering) {
    split::run(lowering, &Integers);
}

struct Integers;

fn is_boolean(value: Value) -> bool {
    value.ty().int_width() == Some(1)
}

impl Rules for Integers {
    fn is_illegal(&self, leaf: Type) -> bool {
        leaf.int_width().is_some_and(|bits| bits != 1 && !is_native_width(bits))
    }

    fn is_illegal_in_memory(&self, leaf: Type) -> bool {
        leaf.int_width().is_some_and(|bits| !is_native_width(bits))
    }

    fn refuse_type(&self, leaf: Type) -> Option<Refusal> {
        let bits = leaf.int_width().filter(|&bits| bits > MAX_BITS)?;
        let problem = format!("an integer of {bits} bits is wider than the limit of {MAX_BITS}");
        Some((problem, "use an array of narrower integers"))
    }

    fn part_types(&self, leaf: Type) -> Vec<Type> {
        shapes(leaf).into_iter().map(|(ty, _)| ty).collect()
    }

    fn constant_parts(&self, constant: Value) -> Vec<Value> {
        let mut bytes = constant.constant_bytes().expect("an integer constant");
        bytes.resize(bytes.len().next_multiple_of(8), 0);
        let words = bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
        shapes(constant.ty()).into_iter().zip(words).map(|((ty, _), w)| ty.const_int(w)).collect()
    }

    fn suspects(&self) -> Kinds {
        Kinds::BOOLEAN
    }

    fn is_illegal_operation(&self, instruction: Instruction) -> bool {
        use Opcode::*;
        let operand = |index| is_boolean(instruction.operand(index));
        match instruction.opcode() {
            Add | Sub | Mul | UDiv | SDiv | URem | SRem | Shl | LShr | AShr | FPToUI | FPToSI
            | PtrToInt => is_boolean(instruction.value()),
            // LLVM's back end mistypes an extension of this.
            Trunc => is_boolean(instruction.value()),
            ICmp | UIToFP | SIToFP | IntToPtr | Switch | Alloca => operand(0),
            ExtractElement => operand(1),
            InsertElement => operand(2),
            GetElementPtr => (1..instruction.operand_count()).any(operand),
            Call => simplify::computes_on_booleans(instruction),
            _ => false,
        }
    }

    fn simplify(&self, instruction: Instruction) {
        simplify::run(instruction);
    }

    fn must_wait(&self, instruction: Instruction) -> bool {
        let mut involved = instruction.operands().into_iter().chain([instruction.value()]);
        involved.any(|value| {
            let ty = value.ty();
            ty.lanes().is_some() && self.is_illegal_in_memory(ty.scalar())
        })
    }

    fn rewrite(&self, values: &Values, builder: &Builder, instruction: Instruction) -> Vec<Value> {
        let operation = Operation { values, builder, limbs: Limbs(builder), instruction };
        let ty = instruction.ty();
        match operation.number() {
            Some(number) if self.is_illegal(ty) => number.limbs,
            Some(number) if is_boolean(*instruction) => vec![builder.ne(number.limbs[0], 0)],
            Some(number) => vec![builder.resize(number.limbs[0], ty)],
            None => Vec::from_iter(operation.other()),
        }
    }
}

struct Operation<'a> {
    values: &'a Values<'a>,
    builder: &'a Builder,
    limbs: Limbs<'a>,
    instruction: Instruction,
}

impl Operation<'_> {
    fn read(&self, value: Value) -> Number {
        let parts = self.values.parts(value).into_iter().zip(shapes(value.ty()));
        let limbs = parts.map(|(part, (ty, _))| self.builder.resize(part, ty)).collect();
        Number { limbs, ty: value.ty() }
    }

    fn operand(&self, index: usize) -> Number {
        self.read(self.instruction.operand(index))
    }

    /// The low 64 bits of an integer operand.
    fn word(&self, index: usize, signed: bool) -> Value {
        self.limbs.resize(&self.operand(index), self.builder.context().int(64), signed).limbs[0]
    }

    /// The result, if the instruction computes an integer from its operands' limbs.
    fn number(&self) -> Option<Number> {
        let Self { builder, limbs, instruction, .. } = self;
        let (opcode, ty) = (instruction.opcode(), instruction.ty());
        let bits = ty.int_width()?;
        let source = || instruction.operand(0);
        Some(match opcode {
            _ if opcode.is_binary() => limbs.binary(opcode, &self.operand(0), &self.operand(1)),
            Opcode::Trunc | Opcode::ZExt | Opcode::SExt => {
                limbs.resize(&self.operand(0), ty, opcode == Opcode::SExt)
            }
            Opcode::FPToUI | Opcode::FPToSI => {
                limbs.masked(vec![builder.cast(opcode, source(), shapes(ty)[0].0)], ty)
            }
            Opcode::PtrToInt => {
                limbs.gather(&[piece_of(builder, builder.address_of(source()))], ty)
            }
            Opcode::BitCast => limbs.gather(&self.pieces(source()), ty),
            Opcode::Load => limbs.gather(&Access::like(builder, *instruction).load_bits(bits), ty),
            _ => return None,
        })
    }

    /// Any other instruction. `None` if it has no result.
    fn other(&self) -> Option<Value> {
        let Self { builder, limbs, instruction, .. } = self;
        let (opcode, ty) = (instruction.opcode(), instruction.ty());
        Some(match opcode {
            Opcode::ICmp => {
                limbs.compare(instruction.int_predicate(), &self.operand(0), &self.operand(1))
            }
            Opcode::UIToFP => builder.cast(opcode, self.operand(0).limbs[0], ty),
            Opcode::SIToFP => builder.cast(opcode, limbs.signed_top(&self.operand(0)), ty),
            Opcode::IntToPtr => builder.cast(opcode, self.word(0, false), ty),
            Opcode::BitCast => {
                let (pieces, count) = (self.operand(0).pieces(), ty.lanes().unwrap_or(1));
                from_lanes(builder, ty, &to_numbers(builder, &pieces, ty.scalar(), count))
            }
            Opcode::Store => {
                Access::like(builder, *instruction).store_bits(&self.operand(0).pieces());
                return None;
            }
            Opcode::Switch => {
                let case = |(value, block)| (self.read(value).limbs[0], block);
                let cases: Vec<_> = instruction.cases().into_iter().map(case).collect();
                builder.switch(self.operand(0).limbs[0], instruction.successors()[0], &cases);
                return None;
            }
            // What is left has an index or a count of illegal width.
            _ => {
                let index = |(position, operand): (usize, Value)| match Integers
                    .is_illegal_in_memory(operand.ty())
                {
                    true => self.word(position, opcode == Opcode::GetElementPtr),
                    false => operand,
                };
                let operands = instruction.operands().into_iter().enumerate().map(index);
                builder.duplicate_as(*instruction, ty, &Vec::from_iter(operands))
            }
        })
    }

    fn pieces(&self, value: Value) -> Vec<Piece> {
        if value.ty().int_width().is_some() {
            return self.read(value).pieces();
        }
        lanes(self.builder, value).into_iter().map(|lane| piece_of(self.builder, lane)).collect()
    }
}
