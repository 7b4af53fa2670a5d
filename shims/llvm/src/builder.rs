//! Building instructions. Operations on constants fold, so most methods return a [`Value`].

use crate::edits::*;
use crate::ffi::{self, NO_NAME};
use crate::llvm_sys::prelude::*;
use crate::value::raw_values;
use crate::{
    Block, Call, Context, FloatPredicate, Function, Instruction, IntPredicate, Module, Opcode, Phi,
    Space, Type, Value,
};

/// A second operand: a value, or a number that takes the first operand's type.
pub trait Operand {
    fn of_type(self, ty: Type) -> Value;
}

impl Operand for Value {
    fn of_type(self, ty: Type) -> Value {
        assert_eq!(self.ty(), ty);
        self
    }
}

macro_rules! number_operands {
    ($($number:ty),*) => {$(
        impl Operand for $number {
            fn of_type(self, ty: Type) -> Value {
                ty.const_int(self)
            }
        }
    )*};
}
number_operands!(i32, u32, i64, u64);

pub struct Builder {
    pub(crate) raw: LLVMBuilderRef,
    /// What is inserted goes before this, or else at the end of the block.
    pub(crate) position: std::cell::Cell<Option<Instruction>>,
    module: Module,
}

impl Drop for Builder {
    fn drop(&mut self) {
        unsafe { LLVMDisposeBuilder(self.raw) }
    }
}

macro_rules! binary_operations {
    ($($method:ident = $opcode:ident),*) => {$(
        pub fn $method(&self, left: Value, right: impl Operand) -> Value {
            self.binary(Opcode::$opcode, left, right)
        }
    )*};
}

impl Builder {
    fn new(block: Block, before: Option<Instruction>, located_like: Option<Instruction>) -> Self {
        let module = block.function().module();
        let raw = unsafe { LLVMCreateBuilderInContext(module.context().0) };
        let builder = Self { raw, position: None.into(), module };
        builder.place(block, before);
        let located_like = located_like.map_or(std::ptr::null_mut(), |model| model.raw());
        unsafe { ffi::hipspvSetDebugLocation(raw, located_like) };
        builder
    }

    /// Inserts before `instruction`, with its debug location.
    pub fn before(instruction: Instruction) -> Self {
        Self::new(instruction.block(), Some(instruction), Some(instruction))
    }

    /// Inserts after `instruction`, or after the last phi if it is one, with its debug location.
    pub fn after(instruction: Instruction) -> Self {
        let block = instruction.block();
        let is_phi = instruction.as_phi().is_some();
        Self::new(
            block,
            if is_phi { block.first_non_phi() } else { instruction.next() },
            Some(instruction),
        )
    }

    pub fn at_end(block: Block) -> Self {
        Self::new(block, None, None)
    }

    /// Inserts at the start of `function`, after its leading `alloca`s.
    pub fn at_entry(function: Function) -> Self {
        let entry = function.entry();
        Self::new(entry, entry.instructions().find(|first| !first.is_static_alloca()), None)
    }

    /// Moves on, keeping the debug location.
    pub(crate) fn place(&self, block: Block, before: Option<Instruction>) {
        let position = before.map_or(std::ptr::null_mut(), |before| before.raw());
        unsafe { ffi::hipspvPlaceBuilder(self.raw, block.0, position) };
        self.position.set(before);
    }

    pub fn move_to_end(&self, block: Block) {
        self.place(block, None);
    }

    pub fn module(&self) -> Module {
        self.module
    }

    pub fn context(&self) -> Context {
        self.module.context()
    }

    pub fn block(&self) -> Block {
        self.position
            .get()
            .map_or_else(|| Block(unsafe { LLVMGetInsertBlock(self.raw) }), Instruction::block)
    }

    pub fn function(&self) -> Function {
        self.block().function()
    }

    /// The builder for LLVM. Its position may have moved to another block since the last use.
    pub(crate) fn raw(&self) -> LLVMBuilderRef {
        crate::index::forget();
        self.place(self.block(), self.position.get());
        self.raw
    }

    pub fn binary(&self, opcode: Opcode, left: Value, right: impl Operand) -> Value {
        assert!(opcode.is_binary());
        let right = right.of_type(left.ty());
        Value(unsafe { LLVMBuildBinOp(self.raw(), opcode.to_llvm(), left.0, right.0, NO_NAME) })
    }

    binary_operations!(
        add = Add,
        sub = Sub,
        mul = Mul,
        udiv = UDiv,
        urem = URem,
        shl = Shl,
        lshr = LShr,
        ashr = AShr,
        and = And,
        or = Or,
        xor = Xor,
        fadd = FAdd,
        fsub = FSub,
        fmul = FMul
    );

    pub fn not(&self, value: Value) -> Value {
        self.xor(value, -1)
    }

    pub fn neg(&self, value: Value) -> Value {
        self.sub(value.ty().zero(), value)
    }

    pub fn fneg(&self, value: Value) -> Value {
        Value(unsafe { LLVMBuildFNeg(self.raw(), value.0, NO_NAME) })
    }

    pub fn icmp(&self, predicate: IntPredicate, left: Value, right: impl Operand) -> Value {
        let right = right.of_type(left.ty());
        Value(unsafe { LLVMBuildICmp(self.raw(), predicate.into(), left.0, right.0, NO_NAME) })
    }

    pub fn eq(&self, left: Value, right: impl Operand) -> Value {
        self.icmp(IntPredicate::EQ, left, right)
    }

    pub fn ne(&self, left: Value, right: impl Operand) -> Value {
        self.icmp(IntPredicate::NE, left, right)
    }

    pub fn ult(&self, left: Value, right: impl Operand) -> Value {
        self.icmp(IntPredicate::ULT, left, right)
    }

    pub fn slt(&self, left: Value, right: impl Operand) -> Value {
        self.icmp(IntPredicate::SLT, left, right)
    }

    pub fn fcmp(&self, predicate: FloatPredicate, left: Value, right: Value) -> Value {
        let right = right.of_type(left.ty());
        Value(unsafe { LLVMBuildFCmp(self.raw(), predicate.into(), left.0, right.0, NO_NAME) })
    }

    pub fn select(&self, condition: Value, then: Value, otherwise: impl Operand) -> Value {
        let otherwise = otherwise.of_type(then.ty());
        Value(unsafe { LLVMBuildSelect(self.raw(), condition.0, then.0, otherwise.0, NO_NAME) })
    }

    /// A cast to the value's own type is the value.
    pub fn cast(&self, opcode: Opcode, value: Value, to: Type) -> Value {
        assert!(opcode.is_cast());
        Value(unsafe { LLVMBuildCast(self.raw(), opcode.to_llvm(), value.0, to.0, NO_NAME) })
    }

    /// Truncates, or extends with zeros.
    pub fn resize(&self, value: Value, to: Type) -> Value {
        Value(unsafe { LLVMBuildIntCast2(self.raw(), value.0, to.0, 0, NO_NAME) })
    }

    /// Truncates, or extends with the sign.
    pub fn resize_signed(&self, value: Value, to: Type) -> Value {
        Value(unsafe { LLVMBuildIntCast2(self.raw(), value.0, to.0, 1, NO_NAME) })
    }

    pub fn bitcast(&self, value: Value, to: Type) -> Value {
        self.cast(Opcode::BitCast, value, to)
    }

    pub fn to_space(&self, pointer: Value, space: Space) -> Value {
        self.cast(Opcode::AddrSpaceCast, pointer, self.context().pointer(space))
    }

    /// The pointer as an `i64`.
    pub fn address_of(&self, pointer: Value) -> Value {
        self.cast(Opcode::PtrToInt, pointer, self.context().int(64))
    }

    pub fn pointer_to(&self, address: Value, space: Space) -> Value {
        self.cast(Opcode::IntToPtr, address, self.context().pointer(space))
    }

    /// A slot at the start of the function, wherever the builder stands.
    pub fn alloca(&self, ty: Type, alignment: u32) -> Value {
        let entry = self.function().entry();
        let at_start = Self::new(entry, entry.instructions().next(), None);
        let slot = Instruction(Value(unsafe { LLVMBuildAlloca(at_start.raw(), ty.0, NO_NAME) }));
        slot.set_alignment(alignment);
        slot.value()
    }

    pub fn load(&self, ty: Type, pointer: Value, alignment: u32) -> Value {
        let load = Value(unsafe { LLVMBuildLoad2(self.raw(), ty.0, pointer.0, NO_NAME) });
        Instruction(load).set_alignment(alignment);
        load
    }

    pub fn store(&self, value: Value, pointer: Value, alignment: u32) -> Instruction {
        let store = Instruction(Value(unsafe { LLVMBuildStore(self.raw(), value.0, pointer.0) }));
        store.set_alignment(alignment);
        store
    }

    /// A relaxed atomic addition to an aligned integer. Returns the old value.
    pub fn atomic_add(&self, pointer: Value, addend: Value) -> Value {
        assert!(addend.ty().int_width().is_some());
        let add = crate::llvm_sys::LLVMAtomicRMWBinOp::LLVMAtomicRMWBinOpAdd;
        let relaxed = crate::AtomicOrdering::Monotonic.into();
        Value(unsafe { LLVMBuildAtomicRMW(self.raw(), add, pointer.0, addend.0, relaxed, 0) })
    }

    /// A fence that costs no instruction, and that the optimiser moves no access across.
    pub fn signal_fence(&self) {
        let ordering = crate::AtomicOrdering::SequentiallyConsistent.into();
        unsafe { LLVMBuildFence(self.raw(), ordering, 1, NO_NAME) };
    }

    pub fn fence(&self) {
        let ordering = crate::AtomicOrdering::SequentiallyConsistent.into();
        unsafe { LLVMBuildFence(self.raw(), ordering, 0, NO_NAME) };
    }

    /// Of an aligned integer or pointer, with the strongest ordering. Gives `{old, has_swapped}`.
    pub fn compare_exchange(&self, pointer: Value, expected: Value, new: Value) -> Value {
        assert!(expected.ty() == new.ty() && !new.ty().is_floating());
        let order = crate::AtomicOrdering::SequentiallyConsistent.into();
        Value(unsafe {
            LLVMBuildAtomicCmpXchg(self.raw(), pointer.0, expected.0, new.0, order, order, 0)
        })
    }

    pub fn freeze(&self, value: Value) -> Value {
        Value(unsafe { LLVMBuildFreeze(self.raw(), value.0, NO_NAME) })
    }

    pub fn gep(&self, ty: Type, pointer: Value, indices: &[Value]) -> Value {
        let (raw, count) = (raw_values(indices), indices.len() as u32);
        Value(unsafe { LLVMBuildGEP2(self.raw(), ty.0, pointer.0, raw, count, NO_NAME) })
    }

    /// The pointer, moved by an `i64` number of bytes.
    pub fn offset(&self, pointer: Value, bytes: impl Operand) -> Value {
        let bytes = bytes.of_type(self.context().int(64));
        if bytes.is_zero() { pointer } else { self.gep(self.context().int(8), pointer, &[bytes]) }
    }

    /// Copies between pointers that both have `alignment`.
    pub fn memcpy(&self, to: Value, from: Value, bytes: impl Operand, alignment: u32) -> Call {
        let bytes = bytes.of_type(self.context().int(64));
        let raw =
            unsafe { LLVMBuildMemCpy(self.raw(), to.0, alignment, from.0, alignment, bytes.0) };
        Call(Instruction(Value(raw)))
    }

    pub fn memset(&self, to: Value, byte: impl Operand, bytes: impl Operand, alignment: u32) {
        let byte = byte.of_type(self.context().int(8));
        let bytes = bytes.of_type(self.context().int(64));
        unsafe { LLVMBuildMemSet(self.raw(), to.0, byte.0, bytes.0, alignment) };
    }

    pub fn extract_value(&self, aggregate: Value, index: u32) -> Value {
        Value(unsafe { LLVMBuildExtractValue(self.raw(), aggregate.0, index, NO_NAME) })
    }

    pub fn insert_value(&self, aggregate: Value, element: Value, index: u32) -> Value {
        Value(unsafe { LLVMBuildInsertValue(self.raw(), aggregate.0, element.0, index, NO_NAME) })
    }

    pub fn extract_element(&self, vector: Value, lane: Value) -> Value {
        Value(unsafe { LLVMBuildExtractElement(self.raw(), vector.0, lane.0, NO_NAME) })
    }

    pub fn insert_element(&self, vector: Value, element: Value, lane: Value) -> Value {
        Value(unsafe { LLVMBuildInsertElement(self.raw(), vector.0, element.0, lane.0, NO_NAME) })
    }

    pub fn shuffle(&self, first: Value, second: Value, mask: &[u32]) -> Value {
        let lanes: Vec<Value> = mask.iter().map(|&lane| self.context().i32(lane)).collect();
        let mask = self.context().int(32).vector(lanes.len() as u32).const_aggregate(&lanes);
        Value(unsafe { LLVMBuildShuffleVector(self.raw(), first.0, second.0, mask.0, NO_NAME) })
    }

    /// A call with the callee's calling convention.
    pub fn call(&self, callee: Function, arguments: &[Value]) -> Call {
        let ty = callee.value_type();
        let fixed = ty.parameter_types();
        let matches = arguments.iter().map(|a| a.ty()).take(fixed.len()).eq(fixed.iter().copied());
        assert!(
            matches && (ty.is_variadic() || arguments.len() == fixed.len()),
            "{callee:?}: {ty}"
        );
        let (raw, count) = (raw_values(arguments), arguments.len() as u32);
        let call = unsafe { LLVMBuildCall2(self.raw(), ty.0, callee.raw(), raw, count, NO_NAME) };
        unsafe { LLVMSetInstructionCallConv(call, callee.calling_convention()) };
        Call(Instruction(Value(call)))
    }

    /// A `spir_func` call to any pointer, taken to have the arguments' types.
    pub fn call_pointer(&self, result: Type, callee: Value, arguments: &[Value]) -> Call {
        assert!(callee.ty().space().is_some());
        let ty = result.function(&arguments.iter().map(|a| a.ty()).collect::<Vec<_>>());
        let (raw, count) = (raw_values(arguments), arguments.len() as u32);
        let call = unsafe { LLVMBuildCall2(self.raw(), ty.0, callee.0, raw, count, NO_NAME) };
        unsafe { LLVMSetInstructionCallConv(call, crate::function::SPIR_FUNC) };
        Call(Instruction(Value(call)))
    }

    /// Calls an intrinsic, named without its type suffixes.
    pub fn intrinsic(&self, name: &str, result: Type, arguments: &[Value]) -> Value {
        let id = unsafe { LLVMLookupIntrinsicID(name.as_ptr().cast(), name.len()) };
        assert!(id != 0, "LLVM has no intrinsic `{name}`");
        let (raw, count) = (raw_values(arguments), arguments.len());
        Value(unsafe { ffi::hipspvBuildIntrinsic(self.raw(), id, result.0, raw, count) })
    }

    /// Inserts a copy of `original`, of the same type, for the caller to give other operands.
    pub fn duplicate(&self, original: Instruction) -> Instruction {
        let copy = unsafe { LLVMInstructionClone(original.raw()) };
        unsafe { LLVMInsertIntoBuilder(self.raw(), copy) };
        Instruction(Value(copy))
    }

    /// Inserts a copy of `original`, flags and metadata included, with another type and operands.
    pub fn duplicate_as(&self, original: Instruction, ty: Type, operands: &[Value]) -> Value {
        assert!(original.as_call().is_none() && operands.len() == original.operand_count());
        let copy = self.duplicate(original);
        unsafe { hipspvMutateType(copy.raw(), ty.0) };
        for (index, &operand) in operands.iter().enumerate() {
            copy.set_operand(index, operand);
        }
        copy.value()
    }

    /// Inserts the instruction that a constant expression stands for.
    pub fn as_instruction(&self, expression: Value) -> Instruction {
        assert!(expression.is_constant_expression());
        Instruction(Value(unsafe { ffi::hipspvInsertAsInstruction(self.raw(), expression.0) }))
    }

    pub fn phi(&self, ty: Type) -> Phi {
        Phi(Instruction(Value(unsafe { LLVMBuildPhi(self.raw(), ty.0, NO_NAME) })))
    }

    pub fn branch(&self, to: Block) -> Instruction {
        Instruction(Value(unsafe { LLVMBuildBr(self.raw(), to.0) }))
    }

    pub fn branch_if(&self, condition: Value, then: Block, otherwise: Block) -> Instruction {
        Instruction(Value(unsafe { LLVMBuildCondBr(self.raw(), condition.0, then.0, otherwise.0) }))
    }

    pub fn switch(&self, tested: Value, default: Block, cases: &[(Value, Block)]) -> Instruction {
        let switch =
            unsafe { LLVMBuildSwitch(self.raw(), tested.0, default.0, cases.len() as u32) };
        for &(value, block) in cases {
            assert!(value.is_a(LLVMIsAConstantInt) && value.ty() == tested.ty());
            unsafe { LLVMAddCase(switch, value.0, block.0) };
        }
        Instruction(Value(switch))
    }

    pub fn ret(&self, value: Option<Value>) -> Instruction {
        Instruction(Value(match value {
            Some(value) => unsafe { LLVMBuildRet(self.raw(), value.0) },
            None => unsafe { LLVMBuildRetVoid(self.raw()) },
        }))
    }

    /// Returns from the function, with zero if it has a result.
    pub fn ret_zero(&self) -> Instruction {
        let result = self.function().return_type();
        self.ret((!result.is_void()).then(|| result.zero()))
    }

    pub fn unreachable(&self) -> Instruction {
        Instruction(Value(unsafe { LLVMBuildUnreachable(self.raw()) }))
    }
}
