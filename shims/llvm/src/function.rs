//! Functions.

use std::iter;

use crate::edits::*;
use crate::llvm_sys::prelude::LLVMUseRef;
use crate::value::subclass;
use crate::{Attributes, Block, Call, Global, Instruction, Opcode, Slot, Type, Value, ffi};

pub(crate) const C: u32 = 0;
pub(crate) const SPIR_FUNC: u32 = 75;
const SPIR_KERNEL: u32 = 76;

subclass!(Function: Global);

/// The call whose callee `operand` is.
fn as_callee(operand: LLVMUseRef) -> Option<Call> {
    let call = Value(unsafe { LLVMGetUser(operand) }).as_call()?;
    let callee = unsafe { LLVMGetOperandUse(call.raw(), call.operand_count() as u32 - 1) };
    (operand == callee).then_some(call)
}

impl Function {
    pub fn return_type(self) -> Type {
        self.value_type().return_type()
    }

    pub fn parameter_count(self) -> usize {
        unsafe { LLVMCountParams(self.raw()) as usize }
    }

    pub fn parameter(self, index: usize) -> Value {
        assert!(index < self.parameter_count());
        Value(unsafe { LLVMGetParam(self.raw(), index as u32) })
    }

    pub fn parameters(self) -> Vec<Value> {
        (0..self.parameter_count()).map(|index| self.parameter(index)).collect()
    }

    pub fn attributes(self, slot: Slot) -> Attributes {
        Attributes::new(self.value(), slot)
    }

    pub(crate) fn calling_convention(self) -> u32 {
        unsafe { LLVMGetFunctionCallConv(self.raw()) }
    }

    pub fn is_kernel(self) -> bool {
        self.calling_convention() == SPIR_KERNEL
    }

    pub fn set_spir_kernel(self) {
        unsafe { LLVMSetFunctionCallConv(self.raw(), SPIR_KERNEL) }
    }

    pub fn set_spir_func(self) {
        unsafe { LLVMSetFunctionCallConv(self.raw(), SPIR_FUNC) }
    }

    pub fn set_c_convention(self) {
        unsafe { LLVMSetFunctionCallConv(self.raw(), C) }
    }

    pub fn is_intrinsic(self) -> bool {
        self.name_starts_with("llvm.")
    }

    pub fn entry(self) -> Block {
        assert!(!self.is_declaration());
        Block(unsafe { LLVMGetEntryBasicBlock(self.raw()) })
    }

    pub fn blocks(self) -> Vec<Block> {
        let first = Block::new(unsafe { LLVMGetFirstBasicBlock(self.raw()) });
        iter::successors(first, |block| block.next()).collect()
    }

    pub fn append_block(self, name: &str) -> Block {
        let name = ffi::c_string(name);
        Block(unsafe { LLVMAppendBasicBlockInContext(self.context().0, self.raw(), name.as_ptr()) })
    }

    /// Walks the body in place: the current instruction may be erased, but collect before adding
    /// control flow.
    pub fn instructions(self) -> impl Iterator<Item = Instruction> {
        self.blocks().into_iter().flat_map(Block::instructions)
    }

    /// The calls that this function makes.
    pub fn calls(self) -> impl Iterator<Item = Call> {
        self.find(Opcode::Call).into_iter().map(Call)
    }

    /// The calls whose callee is this function.
    pub fn call_sites(self) -> Vec<Call> {
        let mut calls: Vec<Call> = self.uses().filter_map(as_callee).collect();
        calls.reverse();
        calls
    }

    /// Whether anything but a call to it uses this function. Frees the unused constants that do.
    pub fn is_address_taken(self) -> bool {
        self.remove_dead_constant_users();
        self.uses().any(|operand| as_callee(operand).is_none())
    }

    /// Takes over `old`'s body, name, place, linkage, calling convention and metadata, but not its
    /// attributes. The body still uses `old`'s parameters.
    pub fn adopt_body(self, old: Self) {
        assert!(self.is_declaration() && self.module() == old.module());
        unsafe { hipspvAdoptBody(self.raw(), old.raw()) }
    }

    /// Takes `old`'s attributes; parameter `i` takes those of its parameter `origins[i]`.
    pub fn copy_attributes(self, old: Self, origins: &[Option<usize>]) {
        let same_result = self.return_type() == old.return_type();
        crate::attribute::copy(self.value(), old.value(), origins, same_result);
    }

    /// A copy in the same module, under a suffixed name.
    pub fn duplicate(self) -> Self {
        assert!(!self.is_declaration());
        Self(Global(Value(unsafe { hipspvCloneFunction(self.raw()) })))
    }

    /// A stock utility: it frees blocks and instructions at once.
    pub fn remove_unreachable_blocks(self) {
        assert!(!self.is_declaration());
        unsafe { hipspvRemoveUnreachableBlocks(self.raw()) }
    }
}
