//! Loads from addresses that lie anywhere.
//!
//! With one base and 32-bit offsets, a gather takes twice as many lanes at once.

use hipspv_llvm::{Opcode, Type, Value};

use super::Widener;
use crate::cpu::vectorize::offsets::{scale, step};

/// How many steps of an address to take apart.
const MAX_STEPS: usize = 8;

impl Widener<'_> {
    pub fn gather(&self, ty: Type, pointer: Value, alignment: u32) -> Value {
        let addresses = self.short_addresses(pointer).unwrap_or_else(|| self.vector(pointer));
        let ty = ty.vector(self.lanes);
        self.b.masked_load(ty, addresses, alignment, self.condition(self.mask.get(), ty.zero()))
    }

    fn short_addresses(&self, mut pointer: Value) -> Option<Value> {
        let (b, mut steps) = (self.b, Vec::new());
        while !self.shapes.is_uniform(pointer) {
            let last = pointer.as_instruction().filter(|_| steps.len() < MAX_STEPS)?;
            last.operands().iter().all(|&it| self.is_available(it)).then_some(())?;
            match last.opcode() {
                Opcode::GetElementPtr => steps.push((last.operand(1), scale(last))),
                Opcode::AddrSpaceCast => {}
                _ => return None,
            }
            pointer = last.operand(0);
        }
        let (fixed, varying): (Vec<_>, Vec<_>) =
            steps.into_iter().partition(|it| self.shapes.is_uniform(it.0));
        let base = || {
            fixed.iter().fold(self.first(pointer), |it, &(index, scale)| {
                step(b, it, self.first(index), scale)
            })
        };
        let words = self.types.int(32).vector(self.lanes);
        match varying[..] {
            [(index, scale @ (1 | 2 | 4 | 8))] if index.ty() == words.scalar() => {
                Some(step(b, base(), self.vector(index), scale))
            }
            // Into shared or local memory, which is small.
            _ if varying.iter().all(|it| it.0.ty() == words.scalar()) => {
                let offsets =
                    varying.iter().map(|&(index, scale)| b.mul(self.vector(index), scale));
                Some(step(b, base(), offsets.reduce(|x, y| b.add(x, y))?, 1))
            }
            [(index, scale)] => {
                let extension =
                    index.operator().filter(|it| matches!(it, Opcode::SExt | Opcode::ZExt));
                let narrow =
                    extension.map(|_| index.operand(0)).filter(|&it| self.is_available(it));
                let Some(narrow) = narrow.filter(|it| matches!(it.ty().int_width(), Some(..=32)))
                else {
                    return Some(step(b, base(), self.vector(index), scale));
                };
                let offsets = b.cast(extension?, self.vector(narrow), words);
                if extension == Some(Opcode::SExt)
                    || b.module().largest_value(narrow) <= i32::MAX as u64
                {
                    return Some(step(b, base(), offsets, scale));
                }
                // A gather's offsets are signed, so these count from the middle.
                let middle = step(b, base(), self.types.i64(1_u32 << 31), scale);
                Some(step(b, middle, b.xor(offsets, i32::MIN), scale))
            }
            _ => None,
        }
    }
}
