//! What each instruction does with the origins of its operands.

use hipspv_llvm::{Call, Opcode, Space, Type, TypeKind, Value};

use super::super::memory::Site;
use super::super::origin::{Kinds, Origin};
use super::{Flow, helper_of};
use crate::vocabulary::opencl::{is_builtin, is_chipstar_import};

/// An address under a mask below this is an alignment, and no address any more.
const MAX_ALIGNMENT: u64 = 1 << 16;

impl Flow {
    pub(super) fn visit(&mut self, site: Site) {
        let (instance, instruction) = site;
        self.memory.current = Some(instruction);
        let is_wide = || instruction.ty().int_width() == Some(64);
        let result = match instruction.opcode() {
            Opcode::ICmp | Opcode::Br | Opcode::Switch => return,
            Opcode::FAdd | Opcode::FSub | Opcode::FMul | Opcode::FDiv | Opcode::FCmp => return,
            Opcode::Store => return self.store(site),
            Opcode::Ret => {
                return instruction.operands().into_iter().for_each(|it| self.leave(instance, it));
            }
            Opcode::Alloca if self.origin(instance, instruction.value()).kinds.is_address() => {
                return;
            }
            Opcode::Alloca => self.allocate(Kinds::PRIVATE, instruction.allocated_type()),
            Opcode::Load => self.load(site),
            Opcode::GetElementPtr if instruction.ty().space().is_some() => self.element(site),
            Opcode::AddrSpaceCast => self.operand(site, 0),
            Opcode::PtrToInt if is_wide() => self.operand(site, 0),
            Opcode::IntToPtr => {
                let mut origin = self.operand(site, 0);
                origin.kinds |= Kinds::NUMBER;
                if instruction.ty().space() != Some(Space::GENERIC) {
                    origin.kinds |= Kinds::UNFOLLOWED;
                }
                origin
            }
            Opcode::Phi => self.any_of(instance, &instruction.operands()),
            Opcode::Select => self.any_of(instance, &instruction.operands()[1..]),
            Opcode::Add | Opcode::Sub | Opcode::And | Opcode::Or if is_wide() => {
                self.arithmetic(site)
            }
            Opcode::Call => self.call(instance, instruction.as_call().expect("a call")),
            Opcode::AtomicRmw | Opcode::CmpXchg => {
                let pointer = self.operand(site, 0);
                self.memory.escape(pointer);
                self.lose(instance, &instruction.operands()[1..])
            }
            _ => self.lose(instance, &instruction.operands()),
        };
        self.raise(instance, instruction.value(), result);
    }

    fn operand(&mut self, (instance, instruction): Site, index: usize) -> Origin {
        self.origin(instance, instruction.operand(index))
    }

    fn any_of(&mut self, instance: usize, values: &[Value]) -> Origin {
        values.iter().fold(Origin::default(), |all, &value| {
            let origin = self.origin(instance, value);
            self.memory.join(all, origin)
        })
    }

    /// For operands that go where they are not followed. Returns what may come back from there.
    fn lose(&mut self, instance: usize, values: &[Value]) -> Origin {
        for &value in values {
            let origin = self.origin(instance, value);
            if is_shaped_by_space(value.ty()) {
                self.memory.escape(origin);
            } else {
                self.memory.expose(origin);
            }
        }
        (Kinds::UNFOLLOWED | Kinds::NUMBER).into()
    }

    fn load(&mut self, site: Site) -> Origin {
        let (pointer, ty) = (self.operand(site, 0), site.1.ty());
        if is_plain_word(ty) {
            return self.memory.read_word(site, pointer);
        }
        if pointer.place.is_some() {
            self.memory.read_bytes(site, pointer, self.module.store_size_of(ty));
        }
        (Kinds::UNFOLLOWED | Kinds::NUMBER).into()
    }

    fn store(&mut self, site: Site) {
        let (value, pointer) = (site.1.operand(0), self.operand(site, 1));
        if is_plain_word(value.ty()) {
            let origin = self.origin(site.0, value);
            return self.memory.write_word(pointer, origin);
        }
        self.lose(site.0, &[value]);
        if pointer.place.is_some() {
            self.memory.write_bytes(pointer, self.module.store_size_of(value.ty()), filling(value));
        }
    }

    fn element(&mut self, site: Site) -> Origin {
        let (instance, instruction) = site;
        let operands = instruction.operands();
        let unfollowed = self.lose(instance, &operands[1..]);
        if operands[0].is_zero() {
            return unfollowed;
        }
        let mut origin = self.origin(instance, operands[0]);
        if origin.place.is_none() {
            return origin;
        }
        let mut ty = instruction.indexed_type().array(0);
        for index in &operands[1..] {
            let (bytes, stride, inner) = match (ty.kind(), index.as_i64()) {
                (TypeKind::Array(element, _) | TypeKind::Vector(element, _), index) => {
                    let size = self.module.size_of(element);
                    match index {
                        Some(index) => (size.wrapping_mul(index as u64), 0, element),
                        None => (0, size, element),
                    }
                }
                (_, field) => {
                    let field = field.expect("a struct's index is constant");
                    let (offset, inner) = self.module.field_offset(ty, field as u32);
                    (offset, 0, inner)
                }
            };
            (origin, ty) = (origin.moved(bytes, stride), inner);
        }
        origin
    }

    fn arithmetic(&mut self, site: Site) -> Origin {
        let (left, mut right) = (self.operand(site, 0), self.operand(site, 1));
        match (site.1.opcode(), site.1.operand(1).as_u64()) {
            (Opcode::And, Some(..MAX_ALIGNMENT)) => return Kinds::NUMBER.into(),
            (Opcode::And, Some(_)) => right = Kinds::NUMBER.into(),
            (Opcode::Sub, _) if left.kinds.is_address() && right.kinds.is_address() => {
                // A distance leads from an address only to another in the same space.
                let is_within_space = (left.kinds | right.kinds).space() != Space::GENERIC;
                for end in [left, right] {
                    if is_within_space { self.memory.escape(end) } else { self.memory.expose(end) }
                }
                return Kinds::UNFOLLOWED.into();
            }
            _ => {}
        }
        let mut result = self.memory.join(left, right).moved(0, 1);
        result.kinds |= Kinds::NUMBER;
        result
    }

    fn call(&mut self, instance: usize, call: Call) -> Origin {
        if helper_of(call).is_some() {
            self.calls.push((instance, call));
            return Origin::default();
        }
        let (site, callee) = ((instance, *call), call.called_function());
        let length = || call.operand(2).as_u64();
        match callee.and_then(|callee| callee.intrinsic_name()) {
            Some("llvm.lifetime.start" | "llvm.lifetime.end" | "llvm.prefetch") => {}
            Some("llvm.memcpy" | "llvm.memcpy.inline" | "llvm.memmove") => {
                let (to, from) = (self.operand(site, 0), self.operand(site, 1));
                self.memory.copy(site, to, from, length());
            }
            Some("llvm.memset" | "llvm.memset.inline") => {
                let to = self.operand(site, 0);
                self.memory.write_bytes(to, length().unwrap_or(u64::MAX), filling(call.operand(1)));
            }
            Some(_) if call.ty().space().is_some() && call.ty() == call.operand(0).ty() => {
                let mut origin = self.operand(site, 0).moved(0, 1);
                origin.kinds |= Kinds::NUMBER;
                return origin;
            }
            _ => self.call_outside(instance, call),
        }
        (Kinds::UNFOLLOWED | Kinds::NUMBER).into()
    }

    fn call_outside(&mut self, instance: usize, call: Call) {
        let Some(callee) = call.called_function().filter(|it| it.is_declaration()) else {
            self.memory.expose(Kinds::FOREIGN.into());
            self.lose(instance, &call.arguments());
            return;
        };
        let keeps_no_pointer = || {
            let name = callee.name();
            call.ty().space() != Some(Space::GENERIC)
                && (name == "printf" || is_chipstar_import(&name) || is_builtin(&name))
        };
        for argument in call.arguments() {
            let origin = self.origin(instance, argument);
            let is_on_chip = origin.kinds.has(Kinds::PRIVATE | Kinds::LOCAL);
            if is_on_chip && argument.ty().space().is_some() && keeps_no_pointer() {
                self.memory.escape(origin);
            } else {
                self.memory.expose(origin);
            }
        }
    }
}

/// Whether the type's bits mean nothing as a generic pointer.
fn is_shaped_by_space(ty: Type) -> bool {
    ty.space().is_some_and(|space| space != Space::GENERIC && space != Space::GLOBAL)
}

fn is_plain_word(ty: Type) -> bool {
    super::is_word(ty) && !is_shaped_by_space(ty)
}

/// What a pointer may be once `value` has been written over any of its bytes.
fn filling(value: Value) -> Kinds {
    if value.is_zero() { Kinds::NUMBER } else { Kinds::UNFOLLOWED }
}
