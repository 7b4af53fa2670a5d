//! The attributes of functions and calls.

use crate::edits::*;
use crate::llvm_sys::prelude::*;
use crate::llvm_sys::{LLVMAttributeFunctionIndex, LLVMAttributeReturnIndex};
use crate::{Type, Value, ffi};

#[derive(Clone, Copy, Debug)]
pub enum Slot {
    Function,
    Return,
    Parameter(usize),
}

/// The attributes in one slot of a function or a call. Those that LLVM defines go by their names
/// in IR text, such as `noinline`.
#[derive(Clone, Copy)]
pub struct Attributes {
    holder: Value,
    index: u32,
}

fn kind(name: &str) -> u32 {
    let kind = unsafe { LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()) };
    assert!(kind != 0, "LLVM has no attribute `{name}`");
    kind
}

pub(crate) fn copy(to: Value, from: Value, origins: &[Option<usize>], with_result: bool) {
    let origins: Vec<i64> = origins.iter().map(|origin| origin.map_or(-1, |i| i as i64)).collect();
    unsafe { hipspvCopyAttributes(to.0, from.0, origins.as_ptr(), origins.len(), with_result) }
}

/// Calls the C function for functions or the one for calls.
macro_rules! on_holder {
    ($self:ident, $function:ident | $call:ident $(, $argument:expr)*) => {{
        let action = if $self.holder.as_function().is_some() { $function } else { $call };
        unsafe { action($self.holder.0, $self.index $(, $argument)*) }
    }};
}

impl Attributes {
    pub(crate) fn new(holder: Value, slot: Slot) -> Self {
        let index = match slot {
            Slot::Function => LLVMAttributeFunctionIndex,
            Slot::Return => LLVMAttributeReturnIndex,
            Slot::Parameter(index) => index as u32 + 1,
        };
        Self { holder, index }
    }

    fn find(self, name: &str) -> Option<LLVMAttributeRef> {
        let found = on_holder!(
            self,
            LLVMGetEnumAttributeAtIndex | LLVMGetCallSiteEnumAttribute,
            kind(name)
        );
        (!found.is_null()).then_some(found)
    }

    fn insert(self, attribute: LLVMAttributeRef) {
        on_holder!(self, LLVMAddAttributeAtIndex | LLVMAddCallSiteAttribute, attribute)
    }

    pub fn has(self, name: &str) -> bool {
        self.find(name).is_some()
    }

    pub fn add(self, name: &str) {
        self.add_number(name, 0);
    }

    pub fn remove(self, name: &str) {
        let kind = kind(name);
        on_holder!(self, LLVMRemoveEnumAttributeAtIndex | LLVMRemoveCallSiteEnumAttribute, kind)
    }

    pub fn clear(self) {
        unsafe { ffi::hipspvClearAttributes(self.holder.0, self.index) }
    }

    fn add_number(self, name: &str, number: u64) {
        self.insert(unsafe {
            LLVMCreateEnumAttribute(self.holder.context().0, kind(name), number)
        });
    }

    /// Adds `memory(none)`.
    pub fn add_no_memory_access(self) {
        self.add_number("memory", 0);
    }

    pub fn alignment(self) -> Option<u32> {
        self.find("align").map(|align| unsafe { LLVMGetEnumAttributeValue(align) } as u32)
    }

    pub fn set_alignment(self, alignment: u32) {
        assert!(alignment.is_power_of_two());
        self.add_number("align", alignment.into());
    }

    /// The type that an attribute such as `byval` or `sret` carries.
    pub fn ty(self, name: &str) -> Option<Type> {
        let found = self.find(name).filter(|&found| unsafe { LLVMIsTypeAttribute(found) != 0 });
        found.map(|found| Type(unsafe { LLVMGetTypeAttributeValue(found) }))
    }

    pub fn set_type(self, name: &str, ty: Type) {
        self.remove(name);
        self.insert(unsafe { LLVMCreateTypeAttribute(ty.context().0, kind(name), ty.0) });
    }

    /// The value of `"key"="value"`.
    pub fn string(self, key: &str) -> Option<String> {
        let found = on_holder!(
            self,
            LLVMGetStringAttributeAtIndex | LLVMGetCallSiteStringAttribute,
            key.as_ptr().cast(),
            key.len() as u32
        );
        let mut length = 0;
        let data = (!found.is_null())
            .then(|| unsafe { LLVMGetStringAttributeValue(found, &mut length) })?;
        Some(ffi::string(unsafe { ffi::bytes(data, length as usize) }))
    }

    pub fn set_string(self, key: &str, value: &str) {
        self.insert(unsafe {
            LLVMCreateStringAttribute(
                self.holder.context().0,
                key.as_ptr().cast(),
                key.len() as u32,
                value.as_ptr().cast(),
                value.len() as u32,
            )
        });
    }

    pub fn remove_string(self, key: &str) {
        on_holder!(
            self,
            LLVMRemoveStringAttributeAtIndex | LLVMRemoveCallSiteStringAttribute,
            key.as_ptr().cast(),
            key.len() as u32
        )
    }
}
