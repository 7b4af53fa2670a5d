//! Basic blocks.

use crate::edits::*;
use crate::llvm_sys::prelude::*;
use crate::value::walk;
use crate::{Function, Global, Instruction, Phi, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Block(pub(crate) LLVMBasicBlockRef);

impl Block {
    pub(crate) fn new(raw: LLVMBasicBlockRef) -> Option<Self> {
        (!raw.is_null()).then_some(Self(raw))
    }

    pub fn value(self) -> Value {
        Value(unsafe { LLVMBasicBlockAsValue(self.0) })
    }

    pub fn function(self) -> Function {
        Function(Global(Value(unsafe { LLVMGetBasicBlockParent(self.0) })))
    }

    /// The next block in the function's layout.
    pub fn next(self) -> Option<Self> {
        Self::new(unsafe { LLVMGetNextBasicBlock(self.0) })
    }

    pub fn move_after(self, other: Self) {
        assert_eq!(self.function(), other.function());
        unsafe { LLVMMoveBasicBlockAfter(self.0, other.0) }
    }

    /// A new, empty block that follows this one in the layout.
    pub fn new_block_after(self, name: &str) -> Self {
        let block = self.function().append_block(name);
        block.move_after(self);
        block
    }

    /// Walks the block in place; the current instruction may be erased.
    pub fn instructions(self) -> impl Iterator<Item = Instruction> {
        walk(unsafe { LLVMGetFirstInstruction(self.0) }, LLVMGetNextInstruction).map(Instruction)
    }

    pub fn phis(self) -> Vec<Phi> {
        self.instructions().map_while(|instruction| instruction.as_phi()).collect()
    }

    pub fn first_non_phi(self) -> Option<Instruction> {
        self.instructions().find(|instruction| instruction.as_phi().is_none())
    }

    pub fn terminator(self) -> Option<Instruction> {
        Value::new(unsafe { LLVMGetBasicBlockTerminator(self.0) }).map(Instruction)
    }

    /// One entry for each edge.
    pub fn successors(self) -> Vec<Self> {
        self.terminator().map_or_else(Vec::new, Instruction::successors)
    }

    /// One entry for each edge.
    pub fn predecessors(self) -> Vec<Self> {
        let terminators = self.value().users().into_iter().filter_map(Value::as_instruction);
        terminators.map(Instruction::block).collect()
    }

    /// A new block that every edge from this one to `successor` now passes.
    pub fn split_edges_to(self, successor: Self) -> Self {
        assert!(self.successors().contains(&successor));
        Self::new(unsafe { hipspvSplitEdges(self.0, successor.0) }).expect("it is a plain branch")
    }

    /// Splits `first`'s block in two, joined by a branch, and returns the part before `first`.
    /// Either part may keep the old handle.
    pub fn split_before(first: Instruction) -> Self {
        assert!(first.as_phi().is_none() && first.block().terminator().is_some());
        Self(unsafe { hipspvSplitBefore(first.raw()) })
    }
}
