//! Module-level values: what they share, then variables and aliases.

use crate::edits::*;
use crate::llvm_sys::{LLVMUnnamedAddr, LLVMVisibility};
use crate::value::subclass;
use crate::{Linkage, Module, Space, Type, Value, ffi};

subclass!(
    /// A function, a variable or an alias.
    Global: Value
);
subclass!(Variable: Global);
subclass!(Alias: Global);

impl Global {
    pub fn module(self) -> Module {
        assert!(!self.is_erased());
        Module(unsafe { LLVMGetGlobalParent(self.raw()) })
    }

    /// The type of what the address points to.
    pub fn value_type(self) -> Type {
        Type(unsafe { LLVMGlobalGetValueType(self.raw()) })
    }

    pub fn space(self) -> Space {
        self.ty().space().expect("a global is a pointer")
    }

    pub fn is_declaration(self) -> bool {
        unsafe { LLVMIsDeclaration(self.raw()) != 0 }
    }

    pub fn linkage(self) -> Linkage {
        unsafe { LLVMGetLinkage(self.raw()) }.into()
    }

    pub fn set_linkage(self, linkage: Linkage) {
        unsafe { LLVMSetLinkage(self.raw(), linkage.into()) }
    }

    /// Whether nothing outside the module can name this.
    pub fn is_local(self) -> bool {
        matches!(self.linkage(), Linkage::Internal | Linkage::Private)
    }

    /// Gives external linkage and hidden visibility.
    pub fn export_hidden(self) {
        self.set_linkage(Linkage::External);
        unsafe { LLVMSetVisibility(self.raw(), LLVMVisibility::LLVMHiddenVisibility) }
    }

    /// Says that only the contents matter, not the address.
    pub fn set_unnamed_address(self) {
        unsafe { LLVMSetUnnamedAddress(self.raw(), LLVMUnnamedAddr::LLVMGlobalUnnamedAddr) }
    }

    /// Frees the constants that refer to this global and that nothing uses.
    pub fn remove_dead_constant_users(self) {
        unsafe { ffi::hipspvRemoveDeadConstantUsers(self.raw()) }
    }

    pub fn is_erased(self) -> bool {
        unsafe { LLVMGetGlobalParent(self.raw()) }.is_null()
    }

    /// Remaining uses become poison. A function's body is freed at once.
    pub fn erase(self) {
        assert!(!self.is_a(LLVMIsAGlobalIFunc));
        if !self.is_erased() {
            self.unlink();
        }
    }
}

impl Variable {
    pub fn initializer(self) -> Option<Value> {
        Value::new(unsafe { LLVMGetInitializer(self.raw()) })
    }

    pub fn set_initializer(self, value: Value) {
        assert!(value.is_constant() && value.ty() == self.value_type());
        unsafe { LLVMSetInitializer(self.raw(), value.0) }
    }

    /// A variable of another type, without an initialiser, that takes over this one's name, place,
    /// attributes and metadata. The uses stay with this one.
    pub fn retyped(self, ty: Type) -> Self {
        assert!(!self.is_erased());
        Self(Global(Value(unsafe { hipspvRetypedVariable(self.raw(), ty.0) })))
    }

    pub fn is_read_only(self) -> bool {
        unsafe { LLVMIsGlobalConstant(self.raw()) != 0 }
    }

    pub fn set_read_only(self, read_only: bool) {
        unsafe { LLVMSetGlobalConstant(self.raw(), read_only.into()) }
    }

    pub fn is_externally_initialized(self) -> bool {
        unsafe { LLVMIsExternallyInitialized(self.raw()) != 0 }
    }

    pub fn set_externally_initialized(self, external: bool) {
        unsafe { LLVMSetExternallyInitialized(self.raw(), external.into()) }
    }

    pub fn is_thread_local(self) -> bool {
        unsafe { LLVMIsThreadLocal(self.raw()) != 0 }
    }

    pub fn size(self) -> u64 {
        self.module().size_of(self.value_type())
    }

    /// The stated alignment, or else the type's.
    pub fn alignment(self) -> u32 {
        match unsafe { LLVMGetAlignment(self.raw()) } {
            0 => self.module().alignment_of(self.value_type()),
            stated => stated,
        }
    }

    pub fn set_alignment(self, alignment: u32) {
        assert!(alignment.is_power_of_two());
        unsafe { LLVMSetAlignment(self.raw(), alignment) }
    }
}

impl Alias {
    pub fn aliasee(self) -> Value {
        self.operand(0)
    }
}
