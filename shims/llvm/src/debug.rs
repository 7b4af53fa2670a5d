//! Debug information about variables.

use std::ffi::c_uint;

use crate::llvm_sys::prelude::*;
use crate::{Builder, Function, Instruction, Module, Opcode, Value, Variable, ffi};

unsafe extern "C" {
    fn hipspvDebugDetail(module: LLVMModuleRef) -> c_uint;
    fn hipspvDropAddressClasses(function: LLVMValueRef);
    fn hipspvDeclareIndex(slot: LLVMValueRef, name: ffi::Text);
    fn hipspvIsDescribed(variable: LLVMValueRef, is_local: &mut bool) -> bool;
    fn hipspvDeclareThrough(slot: LLVMValueRef, variable: LLVMValueRef, other_name: ffi::Text);
    fn hipspvForgetVariables(module: LLVMModuleRef);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DebugDetail {
    /// Lines may still be tracked, for messages.
    None,
    Lines,
    Variables,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Function,
    Wider,
}

impl Module {
    pub fn debug_detail(self) -> DebugDetail {
        let all = [DebugDetail::None, DebugDetail::Lines, DebugDetail::Variables];
        all[unsafe { hipspvDebugDetail(self.0) } as usize]
    }

    /// Drops the debug information about module-level variables.
    pub fn forget_variables(self) {
        unsafe { hipspvForgetVariables(self.0) }
    }
}

impl Variable {
    /// Where the source declares it, if debug information names it.
    pub fn source_scope(self) -> Option<Scope> {
        let mut is_local = false;
        let is_described = unsafe { hipspvIsDescribed(self.raw(), &mut is_local) };
        is_described.then_some(if is_local { Scope::Function } else { Scope::Wider })
    }
}

impl Function {
    pub fn has_debug_info(self) -> bool {
        self.metadata("dbg").is_some()
    }

    /// For a function that takes the place of `old`, which must then be erased.
    pub fn take_debug_info(self, old: Self) {
        old.metadata("dbg").into_iter().for_each(|scope| self.set_metadata("dbg", scope));
    }

    /// Removes the address spaces from its variables' locations.
    pub fn drop_address_classes(self) {
        unsafe { hipspvDropAddressClasses(self.raw()) }
    }

    /// Stores each value that a variable takes in a slot, where a debugger finds it at any time.
    pub fn keep_variables_in_memory(self) {
        assert!(!self.is_declaration());
        unsafe { crate::edits::hipspvKeepVariablesInMemory(self.raw()) }
    }
}

fn slot(slot: Value) -> LLVMValueRef {
    let alloca = slot.as_instruction().filter(|it| it.opcode() == Opcode::Alloca);
    assert!(alloca.is_some_and(|it| it.function().has_debug_info()));
    slot.raw()
}

impl Value {
    /// Describes this `alloca` as a variable with the members `x`, `y` and `z`.
    pub fn declare_as_index(self, name: &str) {
        unsafe { hipspvDeclareIndex(slot(self), ffi::text(name)) }
    }

    /// Describes a local variable that is `variable`, whose address this `alloca` holds. One with no
    /// debug information becomes a pointer that is called `other_name`.
    pub fn declare_as_address_of(self, variable: Variable, other_name: &str) {
        unsafe { hipspvDeclareThrough(slot(self), variable.raw(), ffi::text(other_name)) }
    }
}

impl Builder {
    /// Gives what it inserts from now on the debug location of `model`.
    pub fn locate_like(&self, model: Instruction) {
        unsafe { ffi::hipspvSetDebugLocation(self.raw, model.raw()) }
    }
}
