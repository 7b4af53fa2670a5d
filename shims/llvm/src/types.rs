//! Types, and the context that makes them.

use std::fmt;

use crate::edits::*;
use crate::ffi;
use crate::llvm_sys::LLVMTypeKind;
use crate::llvm_sys::prelude::*;

/// An address space. The named ones are SPIR-V's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Space(pub u32);

impl Space {
    pub const PRIVATE: Self = Self(0);
    pub const GLOBAL: Self = Self(1);
    pub const CONSTANT: Self = Self(2);
    pub const LOCAL: Self = Self(3);
    pub const GENERIC: Self = Self(4);
}

#[derive(Clone, Copy)]
pub struct Context(pub(crate) LLVMContextRef);

impl Context {
    pub fn void(self) -> Type {
        Type(unsafe { LLVMVoidTypeInContext(self.0) })
    }

    pub fn int(self, bits: u32) -> Type {
        assert!((1..=1 << 23).contains(&bits));
        Type(unsafe { LLVMIntTypeInContext(self.0, bits) })
    }

    pub fn half(self) -> Type {
        Type(unsafe { LLVMHalfTypeInContext(self.0) })
    }

    pub fn float(self) -> Type {
        Type(unsafe { LLVMFloatTypeInContext(self.0) })
    }

    pub fn double(self) -> Type {
        Type(unsafe { LLVMDoubleTypeInContext(self.0) })
    }

    pub fn pointer(self, space: Space) -> Type {
        Type(unsafe { LLVMPointerTypeInContext(self.0, space.0) })
    }

    pub fn structure(self, fields: &[Type], packed: bool) -> Type {
        let count = fields.len() as u32;
        Type(unsafe { LLVMStructTypeInContext(self.0, raw_types(fields), count, packed.into()) })
    }

    /// `target("name", types…, numbers…)`.
    pub fn target_type(self, name: &str, types: &[Type], numbers: &[u32]) -> Type {
        Type(unsafe {
            LLVMTargetExtTypeInContext(
                self.0,
                ffi::c_string(name).as_ptr(),
                raw_types(types),
                types.len() as u32,
                numbers.as_ptr().cast_mut(),
                numbers.len() as u32,
            )
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeKind {
    Void,
    Integer(u32),
    Half,
    BFloat,
    Float,
    Double,
    Pointer(Space),
    Vector(Type, u32),
    Array(Type, u64),
    Struct,
    Function,
    /// An image or a sampler, for instance.
    Target,
    Label,
    Metadata,
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Type(pub(crate) LLVMTypeRef);

/// LLVM only reads through the result.
fn raw_types(types: &[Type]) -> *mut LLVMTypeRef {
    types.as_ptr().cast_mut().cast()
}

impl Type {
    pub fn context(self) -> Context {
        Context(unsafe { LLVMGetTypeContext(self.0) })
    }

    pub fn kind(self) -> TypeKind {
        use LLVMTypeKind::*;
        unsafe {
            let element = || Self(LLVMGetElementType(self.0));
            match LLVMGetTypeKind(self.0) {
                LLVMVoidTypeKind => TypeKind::Void,
                LLVMIntegerTypeKind => TypeKind::Integer(LLVMGetIntTypeWidth(self.0)),
                LLVMHalfTypeKind => TypeKind::Half,
                LLVMBFloatTypeKind => TypeKind::BFloat,
                LLVMFloatTypeKind => TypeKind::Float,
                LLVMDoubleTypeKind => TypeKind::Double,
                LLVMPointerTypeKind => TypeKind::Pointer(Space(LLVMGetPointerAddressSpace(self.0))),
                LLVMVectorTypeKind => TypeKind::Vector(element(), LLVMGetVectorSize(self.0)),
                LLVMArrayTypeKind => TypeKind::Array(element(), LLVMGetArrayLength2(self.0)),
                LLVMStructTypeKind => TypeKind::Struct,
                LLVMFunctionTypeKind => TypeKind::Function,
                LLVMTargetExtTypeKind => TypeKind::Target,
                LLVMLabelTypeKind => TypeKind::Label,
                LLVMMetadataTypeKind => TypeKind::Metadata,
                _ => TypeKind::Other,
            }
        }
    }

    pub fn is_void(self) -> bool {
        self.kind() == TypeKind::Void
    }

    pub fn is_sized(self) -> bool {
        unsafe { LLVMTypeIsSized(self.0) != 0 }
    }

    pub fn is_aggregate(self) -> bool {
        matches!(self.kind(), TypeKind::Struct | TypeKind::Array(..))
    }

    pub fn is_floating(self) -> bool {
        use TypeKind::*;
        matches!(self.kind(), Half | BFloat | Float | Double)
    }

    /// Whether this is `x86_fp80`, `fp128` or `ppc_fp128`, whose kind is [`TypeKind::Other`].
    pub fn is_long_double(self) -> bool {
        use LLVMTypeKind::*;
        let kind = unsafe { LLVMGetTypeKind(self.0) };
        matches!(kind, LLVMX86_FP80TypeKind | LLVMFP128TypeKind | LLVMPPC_FP128TypeKind)
    }

    pub fn int_width(self) -> Option<u32> {
        if let TypeKind::Integer(bits) = self.kind() { Some(bits) } else { None }
    }

    /// The address space, if this is a pointer.
    pub fn space(self) -> Option<Space> {
        if let TypeKind::Pointer(space) = self.kind() { Some(space) } else { None }
    }

    /// The number of elements, if this is a vector.
    pub fn lanes(self) -> Option<u32> {
        if let TypeKind::Vector(_, lanes) = self.kind() { Some(lanes) } else { None }
    }

    /// A vector's element type; any other type itself.
    pub fn scalar(self) -> Self {
        if let TypeKind::Vector(element, _) = self.kind() { element } else { self }
    }

    /// `scalar`, in a vector as long as this type if that is one.
    pub fn with_scalar(self, scalar: Self) -> Self {
        self.lanes().map_or(scalar, |lanes| scalar.vector(lanes))
    }

    pub fn vector(self, lanes: u32) -> Self {
        assert!(lanes > 0);
        Self(unsafe { LLVMVectorType(self.0, lanes) })
    }

    pub fn array(self, length: u64) -> Self {
        Self(unsafe { LLVMArrayType2(self.0, length) })
    }

    /// The type of a function that returns this type.
    pub fn function(self, parameters: &[Self]) -> Self {
        self.function_type(parameters, false)
    }

    pub fn function_type(self, parameters: &[Self], variadic: bool) -> Self {
        let count = parameters.len() as u32;
        Self(unsafe { LLVMFunctionType(self.0, raw_types(parameters), count, variadic.into()) })
    }

    /// A struct's fields; none for any other type.
    pub fn fields(self) -> Vec<Self> {
        if self.kind() != TypeKind::Struct {
            return Vec::new();
        }
        let count = unsafe { LLVMCountStructElementTypes(self.0) };
        (0..count).map(|index| Self(unsafe { LLVMStructGetTypeAtIndex(self.0, index) })).collect()
    }

    pub fn is_packed(self) -> bool {
        self.kind() == TypeKind::Struct && unsafe { LLVMIsPackedStruct(self.0) != 0 }
    }

    pub fn return_type(self) -> Self {
        assert_eq!(self.kind(), TypeKind::Function);
        Self(unsafe { LLVMGetReturnType(self.0) })
    }

    pub fn parameter_types(self) -> Vec<Self> {
        assert_eq!(self.kind(), TypeKind::Function);
        let mut types = vec![self; unsafe { LLVMCountParamTypes(self.0) } as usize];
        unsafe { LLVMGetParamTypes(self.0, types.as_mut_ptr().cast()) };
        types
    }

    pub fn is_variadic(self) -> bool {
        self.kind() == TypeKind::Function && unsafe { LLVMIsFunctionVarArg(self.0) != 0 }
    }

    /// The types directly inside this one: fields, an element, or parameters and a result.
    pub fn members(self) -> Vec<Self> {
        match self.kind() {
            TypeKind::Vector(element, _) | TypeKind::Array(element, _) => vec![element],
            TypeKind::Function => [self.parameter_types(), vec![self.return_type()]].concat(),
            _ => self.fields(),
        }
    }

    /// Whether `test` holds for this type or any type inside it.
    pub fn contains(self, test: &impl Fn(Self) -> bool) -> bool {
        test(self) || self.members().into_iter().any(|member| member.contains(test))
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&unsafe { ffi::take_message(LLVMPrintTypeToString(self.0)) })
    }
}

impl fmt::Debug for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
