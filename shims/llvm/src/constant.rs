//! Making and reading constants.

use crate::edits::*;
use crate::value::raw_values;
use crate::{Context, Type, TypeKind, Value, ffi};

impl Type {
    pub fn zero(self) -> Value {
        Value(unsafe { LLVMConstNull(self.0) })
    }

    pub fn poison(self) -> Value {
        Value(unsafe { LLVMGetPoison(self.0) })
    }

    /// `number`, sign-extended or cut to this integer type; in every lane of a vector.
    pub fn const_int(self, number: impl Into<i128>) -> Value {
        let number = number.into();
        let count = self.scalar().int_width().expect("an integer type").div_ceil(64);
        let words: smallvec::SmallVec<[u64; 2]> =
            (0..count).map(|word| (number >> (word.min(2) * 64).min(127)) as u64).collect();
        self.const_words(&words)
    }

    /// An integer from its 64-bit words, least first; in every lane of a vector.
    pub fn const_words(self, words: &[u64]) -> Value {
        assert!(self.scalar().int_width().is_some() && !words.is_empty());
        let (scalar, count) = (self.scalar().0, words.len() as u32);
        self.splat(Value(unsafe {
            LLVMConstIntOfArbitraryPrecision(scalar, count, words.as_ptr())
        }))
    }

    /// `number`, rounded to this floating-point type; in every lane of a vector.
    pub fn const_float(self, number: f64) -> Value {
        assert!(self.scalar().is_floating());
        Value(unsafe { LLVMConstReal(self.0, number) })
    }

    fn splat(self, scalar: Value) -> Value {
        self.lanes().map_or(scalar, |lanes| self.const_aggregate(&vec![scalar; lanes as usize]))
    }

    /// A constant of this struct, array or vector type.
    pub fn const_aggregate(self, elements: &[Value]) -> Value {
        assert!(elements.iter().all(|element| element.is_constant()));
        let (raw, count) = (raw_values(elements), elements.len());
        let all_are = |ty, length| count as u64 == length && elements.iter().all(|e| e.ty() == ty);
        Value(match self.kind() {
            TypeKind::Array(element, length) if all_are(element, length) => unsafe {
                LLVMConstArray2(element.0, raw, length)
            },
            TypeKind::Vector(element, lanes) if all_are(element, lanes.into()) => unsafe {
                LLVMConstVector(raw, lanes)
            },
            TypeKind::Struct if elements.iter().map(|e| e.ty()).eq(self.fields()) => unsafe {
                LLVMConstNamedStruct(self.0, raw, count as u32)
            },
            _ => panic!("the elements do not make a {self}"),
        })
    }
}

impl Context {
    pub fn bool(self, truth: bool) -> Value {
        self.int(1).const_int(truth)
    }

    pub fn i32(self, number: impl Into<i128>) -> Value {
        self.int(32).const_int(number)
    }

    pub fn i64(self, number: impl Into<i128>) -> Value {
        self.int(64).const_int(number)
    }

    /// An array of `bits`-wide integers whose memory holds `bytes`.
    pub fn const_int_array(self, bits: u32, bytes: &[u8]) -> Value {
        assert!([8, 16, 32, 64].contains(&bits) && bytes.len().is_multiple_of(bits as usize / 8));
        Value(unsafe { ffi::hipspvIntegerArray(self.int(bits).0, ffi::text(bytes)) })
    }
}

impl Value {
    pub fn is_constant(self) -> bool {
        unsafe { LLVMIsConstant(self.0) != 0 }
    }

    pub fn is_constant_expression(self) -> bool {
        self.is_a(LLVMIsAConstantExpr)
    }

    /// Whether this is a constant struct, array or vector whose elements are its operands.
    pub fn is_constant_aggregate(self) -> bool {
        [LLVMIsAConstantStruct, LLVMIsAConstantArray, LLVMIsAConstantVector]
            .into_iter()
            .any(|test| self.is_a(test))
    }

    /// Whether this is a constant made of others: an expression, or such an aggregate.
    pub fn is_composite(self) -> bool {
        self.is_constant() && self.operand_count() > 0 && self.as_global().is_none()
    }

    /// Whether this is `undef` or `poison`.
    pub fn is_undefined(self) -> bool {
        unsafe { LLVMIsUndef(self.0) != 0 }
    }

    /// Whether this is a constant whose bits are all zero.
    pub fn is_zero(self) -> bool {
        unsafe { LLVMIsNull(self.0) != 0 }
    }

    /// This integer constant as a pointer of type `ty`.
    pub fn const_to_pointer(self, ty: Type) -> Self {
        assert!(self.is_small_integer() && ty.space().is_some());
        Self(unsafe { LLVMConstIntToPtr(self.0, ty.0) })
    }

    /// The type that a `getelementptr` expression indexes.
    pub fn expression_indexed_type(self) -> Option<Type> {
        (self.is_constant_expression() && self.operator() == Some(crate::Opcode::GetElementPtr))
            .then(|| Type(unsafe { LLVMGetGEPSourceElementType(self.0) }))
    }

    /// This constant pointer, moved by `bytes` and cast to `ty`.
    pub fn const_offset(self, bytes: i64, ty: Type) -> Self {
        assert!(self.is_constant() && self.ty().space().is_some() && ty.space().is_some());
        let (byte, mut offset) = (self.context().int(8), self.context().i64(bytes));
        Self(unsafe { LLVMConstPointerCast(LLVMConstGEP2(byte.0, self.0, &mut offset.0, 1), ty.0) })
    }

    fn is_small_integer(self) -> bool {
        self.is_a(LLVMIsAConstantInt) && self.ty().int_width().is_some_and(|bits| bits <= 64)
    }

    /// An integer constant of up to 64 bits, zero-extended.
    pub fn as_u64(self) -> Option<u64> {
        self.is_small_integer().then(|| unsafe { LLVMConstIntGetZExtValue(self.0) })
    }

    /// An integer constant of up to 64 bits, sign-extended.
    pub fn as_i64(self) -> Option<i64> {
        self.is_small_integer().then(|| unsafe { LLVMConstIntGetSExtValue(self.0) })
    }

    /// A floating-point constant, rounded to `f64`.
    pub fn as_f64(self) -> Option<f64> {
        (self.is_a(LLVMIsAConstantFP) && self.ty().lanes().is_none())
            .then(|| unsafe { LLVMConstRealGetDouble(self.0, &mut 0) })
    }

    /// The little-endian bytes of a number, or of an array or vector that LLVM keeps as plain data.
    pub fn constant_bytes(self) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        unsafe { ffi::hipspvConstantBytes(self.0, ffi::output(&mut bytes)) }.then_some(bytes)
    }

    /// Lends `read` the bytes of an array of `i8` that LLVM keeps as plain data.
    pub fn with_string<T>(self, read: impl FnOnce(&[u8]) -> T) -> Option<T> {
        let is_data = self.is_a(LLVMIsAConstantDataSequential);
        (is_data && unsafe { LLVMIsConstantString(self.0) } != 0).then(|| {
            let mut length = 0;
            read(unsafe { ffi::bytes(LLVMGetAsString(self.0, &mut length), length) })
        })
    }

    /// An element of a constant struct, array or vector.
    pub fn constant_element(self, index: u32) -> Option<Self> {
        let has_elements = self.ty().is_aggregate() || self.ty().lanes().is_some();
        (self.is_constant() && has_elements)
            .then(|| Self::new(unsafe { LLVMGetAggregateElement(self.0, index) }))?
    }
}
