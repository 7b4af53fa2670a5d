//! The module: its symbols and its data layout.

use std::collections::HashSet;
use std::ffi::{CStr, c_void};

use crate::edits::*;
use crate::llvm_sys::analysis::{LLVMVerifierFailureAction, LLVMVerifyModule};
use crate::llvm_sys::prelude::*;
use crate::llvm_sys::target::*;
use crate::value::walk;
use crate::{Alias, Context, Function, Global, Space, Type, TypeKind, Value, Variable, ffi};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Module(pub(crate) LLVMModuleRef);

impl Module {
    pub fn context(self) -> Context {
        Context(unsafe { LLVMGetModuleContext(self.0) })
    }

    pub fn triple(self) -> String {
        ffi::string(unsafe { CStr::from_ptr(LLVMGetTarget(self.0)) }.to_bytes())
    }

    pub fn set_target(self, triple: &CStr, data_layout: &CStr) {
        unsafe { LLVMSetTarget(self.0, triple.as_ptr()) };
        unsafe { LLVMSetDataLayout(self.0, data_layout.as_ptr()) }
    }

    pub fn bitcode(self) -> Vec<u8> {
        // SAFETY: the buffer is ours, and is freed once it is copied.
        unsafe {
            let buffer = crate::llvm_sys::bit_writer::LLVMWriteBitcodeToMemoryBuffer(self.0);
            let bytes = ffi::bytes(LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer)).to_vec();
            LLVMDisposeMemoryBuffer(buffer);
            bytes
        }
    }

    pub fn source_file_name(self) -> String {
        let mut length = 0;
        ffi::string(unsafe { ffi::bytes(LLVMGetSourceFileName(self.0, &mut length), length) })
    }

    pub fn functions(self) -> Vec<Function> {
        let all = walk(unsafe { LLVMGetFirstFunction(self.0) }, LLVMGetNextFunction);
        all.map(|value| Function(Global(value))).collect()
    }

    /// The kernels that the module defines.
    pub fn kernels(self) -> Vec<Function> {
        self.definitions().into_iter().filter(|function| function.is_kernel()).collect()
    }

    pub fn variables(self) -> Vec<Variable> {
        let all = walk(unsafe { LLVMGetFirstGlobal(self.0) }, LLVMGetNextGlobal);
        all.map(|value| Variable(Global(value))).collect()
    }

    pub fn aliases(self) -> Vec<Alias> {
        let all = walk(unsafe { LLVMGetFirstGlobalAlias(self.0) }, LLVMGetNextGlobalAlias);
        all.map(|value| Alias(Global(value))).collect()
    }

    pub fn global(self, name: &str) -> Option<Global> {
        Value::new(unsafe { ffi::hipspvNamedGlobal(self.0, ffi::text(name)) }).map(Global)
    }

    pub fn function(self, name: &str) -> Option<Function> {
        self.global(name)?.as_function()
    }

    pub fn variable(self, name: &str) -> Option<Variable> {
        self.global(name)?.as_variable()
    }

    /// An external declaration. LLVM adds a suffix if the name is taken.
    pub fn add_function(self, name: &str, ty: Type) -> Function {
        assert_eq!(ty.kind(), TypeKind::Function);
        let name = ffi::c_string(name);
        Function(Global(Value(unsafe { LLVMAddFunction(self.0, name.as_ptr(), ty.0) })))
    }

    /// An external declaration. LLVM adds a suffix if the name is taken.
    pub fn add_variable(self, name: &str, ty: Type, space: Space) -> Variable {
        let name = ffi::c_string(name);
        let raw = unsafe { LLVMAddGlobalInAddressSpace(self.0, ty.0, name.as_ptr(), space.0) };
        Variable(Global(Value(raw)))
    }

    fn layout(self, ty: Type) -> LLVMTargetDataRef {
        assert!(ty.is_sized(), "{ty} has no size");
        unsafe { LLVMGetModuleDataLayout(self.0) }
    }

    pub fn is_little_endian(self) -> bool {
        let order = unsafe { LLVMByteOrder(LLVMGetModuleDataLayout(self.0)) };
        order == LLVMByteOrdering::LLVMLittleEndian
    }

    /// The distance between two values of the type in an array.
    pub fn size_of(self, ty: Type) -> u64 {
        unsafe { LLVMABISizeOfType(self.layout(ty), ty.0) }
    }

    /// The bytes that a store of the type writes.
    pub fn store_size_of(self, ty: Type) -> u64 {
        unsafe { LLVMStoreSizeOfType(self.layout(ty), ty.0) }
    }

    pub fn bit_size_of(self, ty: Type) -> u64 {
        unsafe { LLVMSizeOfTypeInBits(self.layout(ty), ty.0) }
    }

    pub fn alignment_of(self, ty: Type) -> u32 {
        unsafe { LLVMABIAlignmentOfType(self.layout(ty), ty.0) }
    }

    /// The offset and the type of one field of a struct.
    pub fn field_offset(self, ty: Type, index: u32) -> (u64, Type) {
        assert!(
            ty.kind() == TypeKind::Struct && index < unsafe { LLVMCountStructElementTypes(ty.0) }
        );
        let offset = unsafe { LLVMOffsetOfElement(self.layout(ty), ty.0, index) };
        (offset, Type(unsafe { LLVMStructGetTypeAtIndex(ty.0, index) }))
    }

    /// A struct's fields, each with its offset.
    pub fn field_offsets(self, ty: Type) -> Vec<(u64, Type)> {
        let offset = |index| unsafe { LLVMOffsetOfElement(self.layout(ty), ty.0, index) };
        (0..).zip(ty.fields()).map(|(index, field)| (offset(index), field)).collect()
    }

    /// An unsigned bound on an integer, or on every lane of a vector, from its known bits.
    pub fn largest_value(self, integer: Value) -> u64 {
        assert!(integer.ty().scalar().int_width().is_some());
        unsafe { ffi::hipspvLargestValue(integer.0, self.0) }
    }

    /// Looks through pointer casts and constant `getelementptr`s for a base and a byte offset.
    pub fn base_and_offset(self, pointer: Value) -> (Value, i64) {
        assert!(pointer.ty().space().is_some());
        let mut offset = 0;
        (Value(unsafe { ffi::hipspvStripConstantOffsets(pointer.0, self.0, &mut offset) }), offset)
    }

    /// Runs stock internalisation on every definition but `exported`.
    pub fn internalize(self, exported: impl IntoIterator<Item = Global>) {
        unsafe extern "C" fn keep(exported: *const c_void, value: LLVMValueRef) -> bool {
            // SAFETY: it is the set below, which outlives the call.
            unsafe { &*exported.cast::<HashSet<Global>>() }.contains(&Global(Value(value)))
        }
        let exported: HashSet<Global> = exported.into_iter().collect();
        unsafe { ffi::hipspvInternalize(self.0, keep, std::ptr::from_ref(&exported).cast()) }
    }

    /// Links in, as internal ones, the definitions in `bitcode` that this module declares, and all
    /// that they need. A stock utility: it frees those declarations at once.
    pub fn link_needed(self, bitcode: &[u8]) {
        assert!(unsafe { hipspvLinkNeeded(self.0, ffi::text(bitcode)) }, "cannot link a library");
    }

    pub fn drop_comdats(self) {
        unsafe { ffi::hipspvDropComdats(self.0) }
    }

    /// Changes every pointer type of one address space, inside other types too, and removes the
    /// casts between the two. It frees what it replaces at once.
    pub fn replace_address_space(self, from: Space, to: Space) {
        unsafe { hipspvReplaceAddressSpace(self.0, from.0, to.0) }
    }

    /// Whether the host shows or records the optimisation remarks of `pass`.
    pub fn wants_remarks(self, pass: &CStr) -> bool {
        unsafe { ffi::hipspvWantsRemarks(self.0, ffi::text(pass.to_bytes())) }
    }

    /// Hands the host an optimisation remark about an instruction or a definition.
    pub fn remark(self, at: Value, pass: &'static CStr, name: &str, message: &str) {
        let is_definition = at.as_function().is_some_and(|function| !function.is_declaration());
        assert!(is_definition || at.as_instruction().is_some_and(|it| !it.is_erased()));
        unsafe { ffi::hipspvRemark(at.0, pass.as_ptr(), ffi::text(name), ffi::text(message)) }
    }

    /// Runs LLVM's verifier.
    pub fn verify(self) -> Result<(), String> {
        let action = LLVMVerifierFailureAction::LLVMReturnStatusAction;
        let mut message = std::ptr::null_mut();
        let broken = unsafe { LLVMVerifyModule(self.0, action, &mut message) } != 0;
        let message = unsafe { ffi::take_message(message) };
        if broken { Err(message) } else { Ok(()) }
    }

    /// Hands an error to the host's diagnostic handler. `opt` exits in it.
    pub fn report_error(self, message: &str) {
        unsafe { ffi::hipspvReportError(self.0, ffi::text(message)) }
    }
}
