//! Checks types. Each is judged once, and reported where it is first used.

use hipspv_llvm::{Instruction, Opcode, Space, Type, TypeKind, Value};
use hipspv_target::Feature;

use crate::Set;
use crate::lowering::Lowering;

pub struct TypeChecker<'a> {
    lowering: &'a Lowering<'a>,
    seen: Set<Type>,
}

impl<'a> TypeChecker<'a> {
    pub fn new(lowering: &'a Lowering) -> Self {
        Self { lowering, seen: Set::default() }
    }

    pub fn check_instruction(&mut self, instruction: Instruction) {
        let at = instruction.value();
        self.check(at, instruction.ty());
        instruction.operands().into_iter().for_each(|operand| self.check(at, operand.ty()));
        match instruction.opcode() {
            Opcode::Alloca => self.check(at, instruction.allocated_type()),
            Opcode::GetElementPtr => self.check(at, instruction.indexed_type()),
            _ => {}
        }
    }

    pub fn check(&mut self, at: Value, ty: Type) {
        let mut next = self.seen.len();
        self.seen.insert(ty);
        while let Some(&ty) = self.seen.get_index(next) {
            self.judge(at, ty);
            self.seen.extend(match ty.kind() {
                TypeKind::Vector(element, _) | TypeKind::Array(element, _) => vec![element],
                TypeKind::Function => [ty.parameter_types(), vec![ty.return_type()]].concat(),
                _ => ty.fields(),
            });
            next += 1;
        }
    }

    /// Leaves the types inside `ty` aside.
    fn judge(&self, at: Value, ty: Type) {
        use TypeKind::*;
        let feature = match ty.kind() {
            Integer(8) => Feature::Int8,
            Integer(16) => Feature::Int16,
            Integer(64) => Feature::Int64,
            Double => Feature::Fp64,
            Pointer(Space::GENERIC) => Feature::GenericPointers,
            Target => Feature::Images,
            Void | Integer(1 | 32) | Half | Float | Struct | Function | Label | Metadata => return,
            Pointer(Space::PRIVATE | Space::GLOBAL | Space::CONSTANT | Space::LOCAL) => return,
            // The built-in variables' space.
            Pointer(Space(7)) => return,
            Array(_, 1..) => return,
            Vector(element, 2 | 3 | 4 | 8 | 16) if element.space().is_none() => return,
            _ => {
                let problem = format!("SPIR-V has no type like '{ty}'");
                return self.lowering.error(at, problem, "use another type");
            }
        };
        if !self.lowering.options.device.has(feature) {
            self.lowering.lacks(at, feature);
        }
    }
}
