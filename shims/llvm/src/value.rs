//! Any value, its uses, and the casts to more specific handles.

use std::cell::RefCell;
use std::{fmt, iter};

use smallvec::SmallVec;

use crate::edits::*;
use crate::llvm_sys::prelude::*;
use crate::{Call, Context, Function, Global, Instruction, Opcode, Phi, Type, Variable, ffi};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Value(pub(crate) LLVMValueRef);

/// Defines a handle to a subclass, which dereferences to its base and converts to [`Value`].
macro_rules! subclass {
    ($(#[$doc:meta])* $name:ident: $base:ty) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name(pub(crate) $base);

        impl std::ops::Deref for $name {
            type Target = $base;

            fn deref(&self) -> &$base {
                &self.0
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Debug::fmt(&self.0, out)
            }
        }

        impl From<$name> for $crate::Value {
            fn from(handle: $name) -> Self {
                handle.value()
            }
        }
    };
}
pub(crate) use subclass;

/// LLVM only reads through the result.
pub(crate) fn raw_values(values: &[Value]) -> *mut LLVMValueRef {
    values.as_ptr().cast_mut().cast()
}

/// Follows one of LLVM's linked lists. It reads one ahead, so the current value may be erased.
pub(crate) fn walk(
    first: LLVMValueRef,
    next: unsafe extern "C" fn(LLVMValueRef) -> LLVMValueRef,
) -> impl Iterator<Item = Value> {
    iter::successors(Value::new(first), move |value| Value::new(unsafe { next(value.0) }))
}

impl Value {
    pub(crate) fn new(raw: LLVMValueRef) -> Option<Self> {
        (!raw.is_null()).then_some(Self(raw))
    }

    pub(crate) fn raw(self) -> LLVMValueRef {
        self.0
    }

    pub(crate) fn is_a(self, test: unsafe extern "C" fn(LLVMValueRef) -> LLVMValueRef) -> bool {
        !unsafe { test(self.0) }.is_null()
    }

    /// The untyped handle; reached from every typed one.
    pub fn value(self) -> Self {
        self
    }

    pub fn ty(self) -> Type {
        Type(unsafe { LLVMTypeOf(self.0) })
    }

    /// Moves a pointer that is no constant to another address space, in place. The caller makes
    /// its operands and users agree. A value that has the type already may be of any kind.
    pub fn set_pointer_type(self, ty: Type) {
        if self.ty() != ty {
            assert!(!self.is_constant() && self.ty().space().is_some() && ty.space().is_some());
            unsafe { hipspvMutateType(self.0, ty.0) }
        }
    }

    pub fn context(self) -> Context {
        self.ty().context()
    }

    /// Lends the name to `read`, without copying it.
    pub fn with_name<T>(self, read: impl FnOnce(&[u8]) -> T) -> T {
        let mut length = 0;
        read(unsafe { ffi::bytes(LLVMGetValueName2(self.0, &mut length), length) })
    }

    pub fn name(self) -> String {
        self.with_name(ffi::string)
    }

    pub fn name_starts_with(self, prefix: &str) -> bool {
        self.with_name(|name| name.starts_with(prefix.as_bytes()))
    }

    /// LLVM adds a suffix if the name is taken. Unnamed constants and `void` values ignore this.
    pub fn set_name(self, name: &str) {
        if !self.ty().is_void() {
            unsafe { LLVMSetValueName2(self.0, name.as_ptr().cast(), name.len()) }
        }
    }

    pub fn as_instruction(self) -> Option<Instruction> {
        self.is_a(LLVMIsAInstruction).then_some(Instruction(self))
    }

    pub fn as_call(self) -> Option<Call> {
        self.is_a(LLVMIsACallInst).then_some(Call(Instruction(self)))
    }

    pub fn as_phi(self) -> Option<Phi> {
        self.is_a(LLVMIsAPHINode).then_some(Phi(Instruction(self)))
    }

    pub fn as_global(self) -> Option<Global> {
        self.is_a(LLVMIsAGlobalValue).then_some(Global(self))
    }

    pub fn as_function(self) -> Option<Function> {
        self.is_a(LLVMIsAFunction).then_some(Function(Global(self)))
    }

    pub fn as_variable(self) -> Option<Variable> {
        self.is_a(LLVMIsAGlobalVariable).then_some(Variable(Global(self)))
    }

    /// The name, without its type suffixes, of the intrinsic that this is or calls: `llvm.memset`.
    pub fn intrinsic_name(self) -> Option<&'static str> {
        let function = self.as_call().map_or(self, Call::callee).as_function()?;
        let id = Some(unsafe { LLVMGetIntrinsicID(function.raw()) }).filter(|&id| id != 0)?;
        std::str::from_utf8(unsafe { ffi::hipspvIntrinsicBaseName(id) }.bytes()).ok()
    }

    pub fn is_lifetime_marker(self) -> bool {
        matches!(self.intrinsic_name(), Some("llvm.lifetime.start" | "llvm.lifetime.end"))
    }

    /// The function whose parameter this is, and its index there.
    pub fn as_parameter(self) -> Option<(Function, usize)> {
        Some((self.parameter_of()?, unsafe { ffi::hipspvParameterIndex(self.0) } as usize))
    }

    /// The function whose parameter this is.
    pub fn parameter_of(self) -> Option<Function> {
        self.is_a(LLVMIsAArgument)
            .then(|| Function(Global(Self(unsafe { LLVMGetParamParent(self.0) }))))
    }

    pub fn is_inline_assembly(self) -> bool {
        self.is_a(LLVMIsAInlineAsm)
    }

    /// The text and the constraints of inline assembly.
    pub fn as_inline_assembly(self) -> Option<[String; 2]> {
        let parts = [LLVMGetInlineAsmAsmString, LLVMGetInlineAsmConstraintString];
        self.is_inline_assembly().then(|| {
            parts.map(|part| {
                let mut length = 0;
                ffi::string(unsafe { ffi::bytes(part(self.0, &mut length), length) })
            })
        })
    }

    /// The opcode of an instruction or of a constant expression.
    pub fn operator(self) -> Option<Opcode> {
        if self.is_constant_expression() {
            return Some(Opcode::from_number(unsafe { ffi::LLVMGetConstOpcode(self.0) }));
        }
        self.as_instruction().map(Instruction::opcode)
    }

    pub fn operand_count(self) -> usize {
        if self.is_a(LLVMIsAUser) { unsafe { LLVMGetNumOperands(self.0) as usize } } else { 0 }
    }

    pub fn operand(self, index: usize) -> Self {
        assert!(index < self.operand_count());
        Self::new(unsafe { LLVMGetOperand(self.0, index as u32) }).expect("the user was erased")
    }

    pub fn operands(self) -> SmallVec<[Self; 4]> {
        let operand = |index| Self::new(unsafe { LLVMGetOperand(self.0, index as u32) });
        (0..self.operand_count()).filter_map(operand).collect()
    }

    pub fn has_uses(self) -> bool {
        !unsafe { LLVMGetFirstUse(self.0) }.is_null()
    }

    pub(crate) fn uses(self) -> impl Iterator<Item = LLVMUseRef> {
        let present = |next: LLVMUseRef| (!next.is_null()).then_some(next);
        let first = present(unsafe { LLVMGetFirstUse(self.0) });
        iter::successors(first, move |&current| present(unsafe { LLVMGetNextUse(current) }))
    }

    /// One entry for each use, so a user may appear more than once.
    pub fn users(self) -> Vec<Self> {
        self.uses().map(|current| Self(unsafe { LLVMGetUser(current) })).collect()
    }

    /// Constants that use this value are freed and made anew.
    pub fn replace_uses_with(self, replacement: impl Into<Self>) {
        let replacement = replacement.into();
        assert_eq!(self.ty(), replacement.ty());
        if self != replacement {
            unsafe { LLVMReplaceAllUsesWith(self.0, replacement.0) }
        }
    }

    /// Remaining uses become poison.
    pub(crate) fn unlink(self) {
        unsafe { hipspvUnlink(self.0) };
        UNLINKED.with_borrow_mut(|unlinked| unlinked.push(self));
    }
}

thread_local! {
    static UNLINKED: RefCell<Vec<Value>> = const { RefCell::new(Vec::new()) };
}

/// # Safety
/// No handle to an erased value may be used afterwards.
pub(crate) unsafe fn free_unlinked() {
    for value in UNLINKED.take() {
        assert!(!value.has_uses(), "an erased value gained a use");
        unsafe { ffi::hipspvDelete(value.0) }
    }
}

/// The source form of a symbol, or the symbol itself if it is not mangled.
pub fn demangle(symbol: &str) -> String {
    let mut demangled = Vec::new();
    unsafe { ffi::hipspvDemangle(ffi::text(symbol), ffi::output(&mut demangled)) };
    ffi::string(&demangled)
}

/// Printing numbers the whole function: keep it out of hot paths.
impl fmt::Debug for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.as_global().is_some() {
            return write!(out, "@{}", self.name());
        }
        out.write_str(unsafe { ffi::take_message(LLVMPrintValueToString(self.0)) }.trim())
    }
}
