//! Removes `freeze`, which SPIR-V lacks, by making sure that its operand is never undefined.
//!
//! Drivers compile with LLVM again, and would exploit any `undef` or poison that the `freeze` had
//! stopped. So everything that flows into one, through calls too, is refined until it can make
//! neither:
//!
//! ```text
//! %s = shl nuw i32 %a, %n                     %m = and i32 %n, 31
//! %p = phi i32 [ %s, %x ], [ undef, %y ]  =>  %s = shl i32 %a, %m
//! %f = freeze i32 %p                          %p = phi i32 [ %s, %x ], [ 0, %y ]
//! ```
//!
//! Passing the operand through a volatile slot would be simpler, but puts a store and a load into
//! the loops where optimisers leave `freeze`. Global and shared memory are taken to hold real bits.

use std::cell::OnceCell;

use hipspv_llvm::{Builder, Call, Instruction, Module, Opcode, Slot, TypeKind, Value};

use crate::Set;
use crate::analysis::worklist::{Worklist, closure};
use crate::rewrite::aggregates::constant_members;
use crate::rewrite::integer_intrinsics::{reduce_shift_amount, saturating_cast};
use crate::rewrite::lanes::limit_lane;

pub fn remove(freezes: Vec<Instruction>) {
    let Some(first) = freezes.first() else { return };
    let mut walk = Walk {
        module: first.function().module(),
        reached: freezes.iter().map(|freeze| freeze.value()).collect(),
        private_pointers: OnceCell::new(),
    };
    while let Some(value) = walk.reached.visit() {
        walk.refine(value);
    }
    for freeze in freezes {
        let operand = freeze.operand(0);
        freeze.replace_with(operand);
    }
}

struct Walk {
    module: Module,
    /// Instructions and parameters that must be defined, and functions whose result must be.
    reached: Worklist<Value>,
    private_pointers: OnceCell<Set<Value>>,
}

impl Walk {
    fn refine(&mut self, value: Value) {
        if let Some(function) = value.as_function() {
            for exit in function.find(Opcode::Ret) {
                self.require(exit, 0);
            }
        } else if let Some((function, index)) = value.as_parameter() {
            if !function.attributes(Slot::Parameter(index)).has("noundef") {
                for call in function.call_sites() {
                    self.require(*call, index);
                }
            }
        } else if let Some(call) = value.as_call() {
            self.refine_call(call);
        } else if let Some(instruction) = value.as_instruction() {
            self.refine_instruction(instruction);
        }
    }

    /// Makes an operand defined: a constant at once, anything else in its turn.
    fn require(&mut self, user: Instruction, index: usize) {
        let operand = user.operand(index);
        if operand.is_constant() {
            user.set_operand(index, defined(operand));
        } else {
            self.reached.add(operand);
        }
    }

    fn refine_call(&mut self, call: Call) {
        if call.attributes(Slot::Return).has("noundef") {
            return;
        }
        call.drop_poison_flags();
        let callee = call.called_function();
        if let Some(definition) = callee.filter(|callee| !callee.is_declaration()) {
            self.reached.add(definition.value());
            return;
        }
        match call.intrinsic_name() {
            Some("llvm.abs" | "llvm.ctlz" | "llvm.cttz") => {
                call.set_operand(1, call.context().bool(false));
            }
            Some("llvm.sshl.sat" | "llvm.ushl.sat") => limit_shift(*call),
            _ => {}
        }
        (0..call.arguments().len()).for_each(|index| self.require(*call, index));
    }

    fn refine_instruction(&mut self, instruction: Instruction) {
        instruction.drop_poison_flags();
        let is_fixed = |index| instruction.operand(index).ty().kind() != TypeKind::Other;
        match instruction.opcode() {
            Opcode::Alloca | Opcode::AtomicRmw | Opcode::CmpXchg => return,
            Opcode::Load => {
                // The driver may turn the variable into registers, and find it never written.
                let private = self.private_pointers.get_or_init(|| private_pointers(self.module));
                if private.contains(&instruction.operand(0)) {
                    instruction.set_volatile(true);
                }
                return;
            }
            Opcode::Shl | Opcode::LShr | Opcode::AShr if is_fixed(0) => limit_shift(instruction),
            Opcode::ExtractElement | Opcode::InsertElement => limit_lane(instruction),
            Opcode::FPToSI | Opcode::FPToUI
                if instruction.operand(0).ty().scalar().is_floating() =>
            {
                let call = saturating_cast(instruction, instruction.ty());
                return self.replace(instruction, call);
            }
            Opcode::ShuffleVector if is_fixed(0) && instruction.shuffle_mask().contains(&None) => {
                let mask = instruction.shuffle_mask().into_iter().map(|lane| lane.unwrap_or(0));
                let [first, second] = [0, 1].map(|index| defined(instruction.operand(index)));
                let shuffle =
                    Builder::before(instruction).shuffle(first, second, &Vec::from_iter(mask));
                return self.replace(instruction, shuffle);
            }
            _ => {}
        }
        (0..instruction.operand_count()).for_each(|index| self.require(instruction, index));
    }

    fn replace(&mut self, old: Instruction, new: Value) {
        old.replace_with(new);
        self.reached.add(new);
    }
}

/// `value`, with zero for whatever is undefined in it if it is a constant.
fn defined(value: Value) -> Value {
    let ty = value.ty();
    if value.is_undefined() && !ty.contains(&|ty| ty.kind() == TypeKind::Target) {
        ty.zero()
    } else if value.is_constant_aggregate() {
        ty.const_aggregate(&constant_members(value).into_iter().map(defined).collect::<Vec<_>>())
    } else {
        value
    }
}

fn limit_shift(shift: Instruction) {
    let amount = defined(shift.operand(1));
    shift.set_operand(1, reduce_shift_amount(&Builder::before(shift), amount));
}

/// The `alloca`s, and the pointers computed from them, also in the functions that they go to.
fn private_pointers(module: Module) -> Set<Value> {
    closure(module.find(Opcode::Alloca).into_iter().map(Value::from), |pointer| {
        let mut derived = Vec::new();
        for user in pointer.users() {
            derived.extend(user.as_call().into_iter().flat_map(|call| call.receivers_of(pointer)));
            if user.ty().space().is_some() && user.operator() != Some(Opcode::Load) {
                derived.push(user);
            }
        }
        derived
    })
}
