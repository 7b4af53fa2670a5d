//! Every function of LLVM's, or of `cpp/`, that can add to what the [`index`] knows or free what it
//! holds. Each tells the index as it is called, and hides the C API's function of its name.
//!
//! What a [`Builder`](crate::Builder) inserts is reported by its one way to LLVM's builder.

#![allow(non_snake_case)]

use std::ffi::{c_char, c_uint, c_void};

use crate::ffi::Text;
use crate::index;
pub use crate::llvm_sys::core::*;
use crate::llvm_sys::prelude::*;
use crate::llvm_sys::{LLVMAtomicOrdering, LLVMAttributeIndex};

macro_rules! edits {
    ($(fn $name:ident($($parameter:ident: $ty:ty),* $(,)?) $(-> $result:ty)?;)*) => {$(
        pub unsafe fn $name($($parameter: $ty),*) $(-> $result)? {
            unsafe extern "C" {
                fn $name($($parameter: $ty),*) $(-> $result)?;
            }
            index::forget();
            unsafe { $name($($parameter),*) }
        }
    )*};
}

edits! {
    fn LLVMAddFunction(module: LLVMModuleRef, name: *const c_char, ty: LLVMTypeRef) -> LLVMValueRef;
    fn LLVMAddGlobalInAddressSpace(
        module: LLVMModuleRef,
        ty: LLVMTypeRef,
        name: *const c_char,
        space: c_uint,
    ) -> LLVMValueRef;
    fn LLVMAppendBasicBlockInContext(
        context: LLVMContextRef,
        function: LLVMValueRef,
        name: *const c_char,
    ) -> LLVMBasicBlockRef;
    fn LLVMAddIncoming(
        phi: LLVMValueRef,
        values: *mut LLVMValueRef,
        blocks: *mut LLVMBasicBlockRef,
        count: c_uint,
    );
    fn LLVMCreateTypeAttribute(
        context: LLVMContextRef,
        kind: LLVMAttributeIndex,
        ty: LLVMTypeRef,
    ) -> LLVMAttributeRef;
    fn LLVMReplaceAllUsesWith(old: LLVMValueRef, new: LLVMValueRef);
    fn LLVMSetInitializer(variable: LLVMValueRef, value: LLVMValueRef);
    fn LLVMSetMetadata(instruction: LLVMValueRef, kind: c_uint, node: LLVMValueRef);
    fn LLVMSetOperand(user: LLVMValueRef, index: c_uint, value: LLVMValueRef);
    fn LLVMSetOrdering(access: LLVMValueRef, ordering: LLVMAtomicOrdering);
    fn LLVMSetVolatile(access: LLVMValueRef, is_volatile: LLVMBool);
    fn LLVMStripModuleDebugInfo(module: LLVMModuleRef) -> LLVMBool;

    fn hipspvLinkNeeded(module: LLVMModuleRef, bitcode: Text) -> bool;
    fn hipspvKeepVariablesInMemory(function: LLVMValueRef);
    fn hipspvMakePlain(atomic: LLVMValueRef);
    fn hipspvPromiseNoWrap(arithmetic: LLVMValueRef);
    fn hipspvUnlink(value: LLVMValueRef);
    fn hipspvSplitEdges(from: LLVMBasicBlockRef, to: LLVMBasicBlockRef) -> LLVMBasicBlockRef;
    fn hipspvMoveBefore(instruction: LLVMValueRef, position: LLVMValueRef);
    fn hipspvRemoveUnreachableBlocks(function: LLVMValueRef);
    fn hipspvCopyFlags(to: LLVMValueRef, from: LLVMValueRef);
    fn hipspvCopyMetadata(to: LLVMValueRef, from: LLVMValueRef);
    fn hipspvMutateType(value: LLVMValueRef, ty: LLVMTypeRef);
    fn hipspvRetypedVariable(old: LLVMValueRef, ty: LLVMTypeRef) -> LLVMValueRef;
    fn hipspvAdoptBody(to: LLVMValueRef, from: LLVMValueRef);
    fn hipspvCloneFunction(function: LLVMValueRef) -> LLVMValueRef;
    fn hipspvInlineCall(call: LLVMValueRef) -> bool;
    fn hipspvCopyAttributes(
        to: LLVMValueRef,
        from: LLVMValueRef,
        origins: *const i64,
        count: usize,
        with_result: bool,
    );
    fn hipspvReplaceAddressSpace(module: LLVMModuleRef, from: u32, to: u32);
    fn hipspvRunOnModule(
        builder: *mut c_void,
        analyses: *mut c_void,
        module: LLVMModuleRef,
        pipeline: Text,
    ) -> bool;
    fn hipspvRunOnFunctions(
        builder: *mut c_void,
        analyses: *mut c_void,
        functions: *const LLVMValueRef,
        count: usize,
        pipeline: Text,
    ) -> bool;
    fn hipspvInferAddressSpaces(analyses: *mut c_void, function: LLVMValueRef, flat: c_uint);
    fn hipspvSplitBefore(first: LLVMValueRef) -> LLVMBasicBlockRef;
}
