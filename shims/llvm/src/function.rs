//! Functions.

use std::iter;

use crate::llvm_sys::core::*;
use crate::value::subclass;
use crate::{Attributes, Block, Call, Global, Instruction, Slot, Type, Value, ffi};

pub(crate) const SPIR_FUNC: u32 = 75;
const SPIR_KERNEL: u32 = 76;

subclass!(Function: Global);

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

    pub fn is_intrinsic(self) -> bool {
        self.name_starts_with("llvm.")
    }

    /// The name of an intrinsic without its type suffixes, such as `llvm.memset`.
    pub fn intrinsic_name(self) -> Option<&'static str> {
        let id = unsafe { LLVMGetIntrinsicID(self.raw()) };
        if id == 0 {
            return None;
        }
        let name = unsafe { ffi::hipspvIntrinsicBaseName(id) };
        std::str::from_utf8(name.bytes()).ok()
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
        self.instructions().filter_map(|instruction| instruction.as_call())
    }

    /// The calls whose callee is this function.
    pub fn call_sites(self) -> Vec<Call> {
        let mut seen = std::collections::HashSet::new();
        let calls = self.users().into_iter().rev().filter_map(Value::as_call);
        // A call that also passes the function as an argument is a user twice.
        calls.filter(|&call| call.callee() == self.value() && seen.insert(call)).collect()
    }

    /// Takes over `old`'s body, name, place, linkage, calling convention and metadata, but not its
    /// attributes. The body still uses `old`'s parameters.
    pub fn adopt_body(self, old: Self) {
        assert!(self.is_declaration() && self.module() == old.module());
        unsafe { ffi::hipspvAdoptBody(self.raw(), old.raw()) }
    }

    /// Takes `old`'s attributes; parameter `i` takes those of its parameter `origins[i]`.
    pub fn copy_attributes(self, old: Self, origins: &[Option<usize>]) {
        let same_result = self.return_type() == old.return_type();
        crate::attribute::copy(self.value(), old.value(), origins, same_result);
    }

    /// A copy in the same module, under a suffixed name.
    pub fn duplicate(self) -> Self {
        assert!(!self.is_declaration());
        Self(Global(Value(unsafe { ffi::hipspvCloneFunction(self.raw()) })))
    }

    /// A stock utility: it frees blocks and instructions at once.
    pub fn remove_unreachable_blocks(self) {
        assert!(!self.is_declaration());
        unsafe { ffi::hipspvRemoveUnreachableBlocks(self.raw()) }
    }
}
