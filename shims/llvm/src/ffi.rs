//! Declarations of the functions in `cpp/`, and the conversions that calls need.

use std::ffi::{CStr, CString, c_char, c_uint, c_void};
use std::marker::PhantomData;

use crate::llvm_sys::core::LLVMDisposeMessage;
use crate::llvm_sys::prelude::*;

#[repr(C)]
pub struct Text<'a> {
    data: *const u8,
    length: usize,
    borrow: PhantomData<&'a [u8]>,
}

impl<'a> Text<'a> {
    pub fn bytes(&self) -> &'a [u8] {
        // SAFETY: a `Text` is made from bytes that last for `'a`, here or in C++.
        unsafe { bytes(self.data.cast(), self.length) }
    }
}

pub fn text(bytes: &(impl AsRef<[u8]> + ?Sized)) -> Text<'_> {
    let bytes = bytes.as_ref();
    Text { data: bytes.as_ptr(), length: bytes.len(), borrow: PhantomData }
}

/// C++ sees a `Vec<u8>` only as something to pass to [`hipspvAppend`].
pub fn output(bytes: &mut Vec<u8>) -> *mut c_void {
    std::ptr::from_mut(bytes).cast()
}

/// Reads an [`output`] to which C++ has appended pointers.
pub fn pointers<Raw, Handle>(bytes: &[u8], wrap: impl Fn(*mut Raw) -> Handle) -> Vec<Handle> {
    bytes.as_chunks().0.iter().map(|&address| wrap(usize::from_ne_bytes(address) as _)).collect()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hipspvAppend(output: *mut Vec<u8>, data: *const c_char, length: usize) {
    // SAFETY: C++ passes on what `output` made, and the bytes of a StringRef.
    unsafe { (*output).extend_from_slice(bytes(data, length)) }
}

/// # Safety
/// `data` must hold `length` bytes for `'a`. It may be null if there are none.
pub unsafe fn bytes<'a>(data: *const c_char, length: usize) -> &'a [u8] {
    if length == 0 { &[] } else { unsafe { std::slice::from_raw_parts(data.cast(), length) } }
}

pub fn string(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

pub fn c_string(name: &str) -> CString {
    CString::new(name).expect("LLVM names hold no NUL")
}

/// # Safety
/// `message` must be a string that LLVM allocated for the caller.
pub unsafe fn take_message(message: *mut c_char) -> String {
    unsafe {
        let copy = string(CStr::from_ptr(message).to_bytes());
        LLVMDisposeMessage(message);
        copy
    }
}

pub const NO_NAME: *const c_char = c"".as_ptr();

pub type RunPass = unsafe extern "C" fn(*mut c_void, LLVMModuleRef, *mut c_void) -> bool;
pub type DropPass = unsafe extern "C" fn(*mut c_void);

unsafe extern "C" {
    // Later LLVMs return numbers that llvm-sys's enums lack.
    pub fn LLVMGetInstructionOpcode(instruction: LLVMValueRef) -> c_uint;
    pub fn LLVMGetConstOpcode(expression: LLVMValueRef) -> c_uint;

    pub fn hipspvDelete(value: LLVMValueRef);
    pub fn hipspvRemoveDeadConstantUsers(constant: LLVMValueRef);
    pub fn hipspvIsTriviallyDead(instruction: LLVMValueRef) -> bool;
    pub fn hipspvParameterIndex(parameter: LLVMValueRef) -> c_uint;
    pub fn hipspvCaseValue(switch: LLVMValueRef, index: c_uint) -> LLVMValueRef;
    pub fn hipspvIntrinsicBaseName(id: c_uint) -> Text<'static>;
    pub fn hipspvNamedGlobal(module: LLVMModuleRef, name: Text) -> LLVMValueRef;
    pub fn hipspvFunctionMetadata(function: LLVMValueRef, kind: Text) -> LLVMMetadataRef;
    pub fn hipspvPlaceBuilder(
        builder: LLVMBuilderRef,
        block: LLVMBasicBlockRef,
        before: LLVMValueRef,
    );
    pub fn hipspvAtomicOperationName(atomic: LLVMValueRef) -> Text<'static>;
    pub fn hipspvSyncScopeName(atomic: LLVMValueRef, output: *mut c_void);
    pub fn hipspvDropWrapFlags(instruction: LLVMValueRef);
    pub fn hipspvDropContractAndReassoc(instruction: LLVMValueRef);
    pub fn hipspvDropPoisonFlags(instruction: LLVMValueRef);
    pub fn hipspvClearAttributes(holder: LLVMValueRef, index: c_uint);
    pub fn hipspvOnlyReadsArgument(call: LLVMValueRef, index: c_uint) -> bool;
    pub fn hipspvInsertAsInstruction(builder: LLVMBuilderRef, of: LLVMValueRef) -> LLVMValueRef;
    pub fn hipspvBuildIntrinsic(
        builder: LLVMBuilderRef,
        id: c_uint,
        result: LLVMTypeRef,
        arguments: *const LLVMValueRef,
        count: usize,
    ) -> LLVMValueRef;
    pub fn hipspvSetDebugLocation(builder: LLVMBuilderRef, from: LLVMValueRef);
    pub fn hipspvConstantBytes(value: LLVMValueRef, output: *mut c_void) -> bool;
    pub fn hipspvIntegerArray(element: LLVMTypeRef, bytes: Text) -> LLVMValueRef;
    pub fn hipspvLargestValue(value: LLVMValueRef, module: LLVMModuleRef) -> u64;
    pub fn hipspvStripConstantOffsets(
        pointer: LLVMValueRef,
        module: LLVMModuleRef,
        offset: &mut i64,
    ) -> LLVMValueRef;
    pub fn hipspvDemangle(name: Text, output: *mut c_void);
    pub fn hipspvSourcePosition(
        value: LLVMValueRef,
        depth: c_uint,
        file: *mut c_void,
        function: *mut c_void,
        line: &mut c_uint,
        column: &mut c_uint,
    ) -> bool;
    pub fn hipspvDeclareSubprograms(module: LLVMModuleRef);
    pub fn hipspvReportError(module: LLVMModuleRef, message: Text);
    pub fn hipspvWantsRemarks(module: LLVMModuleRef, pass: Text) -> bool;
    pub fn hipspvRemark(at: LLVMValueRef, pass: *const c_char, name: Text, message: Text);
    pub fn hipspvInternalize(
        module: LLVMModuleRef,
        keep: unsafe extern "C" fn(*const c_void, LLVMValueRef) -> bool,
        state: *const c_void,
    );
    pub fn hipspvDropComdats(module: LLVMModuleRef);
    pub fn hipspvNodeSize(metadata: LLVMMetadataRef) -> i32;
    pub fn hipspvNodeOperand(node: LLVMMetadataRef, index: i32) -> LLVMMetadataRef;
    pub fn hipspvMetadataString(metadata: LLVMMetadataRef, output: *mut c_void) -> bool;
    pub fn hipspvMetadataConstant(metadata: LLVMMetadataRef) -> LLVMValueRef;
    pub fn hipspvNamedMetadataOperand(
        module: LLVMModuleRef,
        name: Text,
        index: c_uint,
    ) -> LLVMMetadataRef;
    pub fn hipspvAddNamedMetadata(module: LLVMModuleRef, name: Text, node: LLVMMetadataRef);
    pub fn hipspvEraseNamedMetadata(module: LLVMModuleRef, name: Text);

    pub fn hipspvBuildMaskedLoad(
        builder: LLVMBuilderRef,
        ty: LLVMTypeRef,
        from: LLVMValueRef,
        alignment: c_uint,
        mask: LLVMValueRef,
    ) -> LLVMValueRef;
    pub fn hipspvBuildMaskedStore(
        builder: LLVMBuilderRef,
        value: LLVMValueRef,
        to: LLVMValueRef,
        alignment: c_uint,
        mask: LLVMValueRef,
    );
    pub fn hipspvBuildSplat(
        builder: LLVMBuilderRef,
        value: LLVMValueRef,
        lanes: c_uint,
    ) -> LLVMValueRef;
    pub fn hipspvCannotWrap(arithmetic: LLVMValueRef, is_signed: bool) -> bool;

    pub fn hipspvListFunctions(
        module: LLVMModuleRef,
        definitions: *mut c_void,
        declarations: *mut c_void,
    );
    pub fn hipspvKindsIn(function: LLVMValueRef, wanted: u128) -> u128;
    pub fn hipspvFind(function: LLVMValueRef, kinds: u128, output: *mut c_void);
    pub fn hipspvMentions(globals: *const LLVMValueRef, count: usize, outputs: &[*mut c_void; 3]);

    pub fn hipspvDescribePlugin(
        info: *mut c_void,
        name: *const c_char,
        version: *const c_char,
        register: unsafe extern "C" fn(*mut c_void),
    );
    pub fn hipspvLlvmMajorVersion() -> c_uint;
    pub fn hipspvDeclarePassName(builder: *mut c_void, name: Text<'static>);
    pub fn hipspvAddNamedPass(
        manager: *mut c_void,
        name: Text<'static>,
        state: *mut c_void,
        run: RunPass,
        drop: DropPass,
    );
}
