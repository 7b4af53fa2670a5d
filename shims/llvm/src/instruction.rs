//! Instructions, with calls and phis.

use crate::edits::*;
use crate::llvm_sys::{LLVMFastMathAllowContract, LLVMOpcode};
use crate::value::subclass;
use crate::{
    AtomicOrdering, Attributes, Block, FloatPredicate, Function, IntPredicate, Slot, Type, Value,
    ffi,
};

macro_rules! opcodes {
    ($($name:ident = $llvm:ident),* $(,)?) => {
        /// `Other` is exception handling, and whatever else device code has no use for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Opcode { $($name,)* Other }

        impl Opcode {
            /// A bit at the C API's number of each opcode but `Other`.
            pub(crate) const KNOWN: u128 = 0 $(| 1 << LLVMOpcode::$llvm as u32)*;

            pub(crate) fn from_number(number: u32) -> Self {
                $(if number == LLVMOpcode::$llvm as u32 { return Self::$name; })*
                Self::Other
            }

            pub(crate) fn to_llvm(self) -> LLVMOpcode {
                match self {
                    $(Self::$name => LLVMOpcode::$llvm,)*
                    Self::Other => panic!("cannot build an unknown opcode"),
                }
            }
        }
    };
}

opcodes! {
    Ret = LLVMRet, Br = LLVMBr, Switch = LLVMSwitch, Unreachable = LLVMUnreachable,
    FNeg = LLVMFNeg, Add = LLVMAdd, FAdd = LLVMFAdd, Sub = LLVMSub, FSub = LLVMFSub,
    Mul = LLVMMul, FMul = LLVMFMul, UDiv = LLVMUDiv, SDiv = LLVMSDiv, FDiv = LLVMFDiv,
    URem = LLVMURem, SRem = LLVMSRem, FRem = LLVMFRem, Shl = LLVMShl, LShr = LLVMLShr,
    AShr = LLVMAShr, And = LLVMAnd, Or = LLVMOr, Xor = LLVMXor,
    Alloca = LLVMAlloca, Load = LLVMLoad, Store = LLVMStore, GetElementPtr = LLVMGetElementPtr,
    Trunc = LLVMTrunc, ZExt = LLVMZExt, SExt = LLVMSExt, FPToUI = LLVMFPToUI, FPToSI = LLVMFPToSI,
    UIToFP = LLVMUIToFP, SIToFP = LLVMSIToFP, FPTrunc = LLVMFPTrunc, FPExt = LLVMFPExt,
    PtrToInt = LLVMPtrToInt, IntToPtr = LLVMIntToPtr, BitCast = LLVMBitCast,
    AddrSpaceCast = LLVMAddrSpaceCast, ICmp = LLVMICmp, FCmp = LLVMFCmp, Phi = LLVMPHI,
    Call = LLVMCall, Select = LLVMSelect, VAArg = LLVMVAArg, ExtractElement = LLVMExtractElement,
    InsertElement = LLVMInsertElement, ShuffleVector = LLVMShuffleVector,
    ExtractValue = LLVMExtractValue, InsertValue = LLVMInsertValue, Freeze = LLVMFreeze,
    Fence = LLVMFence, CmpXchg = LLVMAtomicCmpXchg, AtomicRmw = LLVMAtomicRMW,
}

impl Opcode {
    pub fn is_binary(self) -> bool {
        (Self::Add as u8..=Self::Xor as u8).contains(&(self as u8))
    }

    pub fn is_cast(self) -> bool {
        (Self::Trunc as u8..=Self::AddrSpaceCast as u8).contains(&(self as u8))
    }
}

subclass!(Instruction: Value);
subclass!(Call: Instruction);
subclass!(Phi: Instruction);

impl Instruction {
    pub fn opcode(self) -> Opcode {
        Opcode::from_number(unsafe { ffi::LLVMGetInstructionOpcode(self.raw()) })
    }

    fn expect(self, opcodes: &[Opcode]) -> crate::llvm_sys::prelude::LLVMValueRef {
        assert!(opcodes.contains(&self.opcode()), "{self:?} is none of {opcodes:?}");
        self.raw()
    }

    pub fn block(self) -> Block {
        Block::new(unsafe { LLVMGetInstructionParent(self.raw()) }).expect("it was erased")
    }

    pub fn function(self) -> Function {
        self.block().function()
    }

    pub fn next(self) -> Option<Self> {
        assert!(!self.is_erased());
        Value::new(unsafe { LLVMGetNextInstruction(self.raw()) }).map(Self)
    }

    pub fn previous(self) -> Option<Self> {
        assert!(!self.is_erased());
        Value::new(unsafe { LLVMGetPreviousInstruction(self.raw()) }).map(Self)
    }

    pub fn set_operand(self, index: usize, value: impl Into<Value>) {
        assert!(index < self.operand_count());
        let value = value.into();
        if self.operand(index) != value {
            unsafe { LLVMSetOperand(self.raw(), index as u32, value.0) }
        }
    }

    /// Replaces every operand that is `old`.
    pub fn replace_operand(self, old: Value, new: Value) {
        for index in (0..self.operand_count()).filter(|&index| self.operand(index) == old) {
            self.set_operand(index, new);
        }
    }

    pub fn is_erased(self) -> bool {
        unsafe { LLVMGetInstructionParent(self.raw()) }.is_null()
    }

    /// Remaining uses become poison.
    pub fn erase(self) {
        if !self.is_erased() {
            self.unlink();
        }
    }

    /// Erases this if it has no use and no effect, then likewise its operands.
    pub fn erase_if_dead(self) {
        let mut candidates = vec![self];
        while let Some(candidate) = candidates.pop() {
            if !candidate.is_erased() && unsafe { ffi::hipspvIsTriviallyDead(candidate.raw()) } {
                candidates
                    .extend(candidate.operands().into_iter().filter_map(Value::as_instruction));
                candidate.erase();
            }
        }
    }

    /// Hands this instruction's uses and name to `replacement`, and erases it.
    pub fn replace_with(self, replacement: impl Into<Value>) {
        let replacement = replacement.into();
        self.replace_uses_with(replacement);
        self.erase();
        if replacement.as_instruction().is_some() && replacement.with_name(<[u8]>::is_empty) {
            replacement.set_name(&self.name());
        }
    }

    pub fn move_before(self, position: Self) {
        assert!(!self.is_erased() && !position.is_erased());
        unsafe { hipspvMoveBefore(self.raw(), position.raw()) }
    }

    /// Whether it has the fast-math flag `contract`.
    pub fn allows_contraction(self) -> bool {
        // Only an instruction that can have the flags is asked for them.
        unsafe {
            LLVMCanValueUseFastMathFlags(self.raw()) != 0
                && LLVMGetFastMathFlags(self.raw()) & LLVMFastMathAllowContract != 0
        }
    }

    /// Copies the wrapping, exactness, in-bounds and fast-math flags that both can carry.
    pub fn copy_flags(self, from: Self) {
        unsafe { hipspvCopyFlags(self.raw(), from.raw()) }
    }

    /// Drops the flags, metadata and result attributes whose violation makes the result poison.
    pub fn drop_poison_flags(self) {
        unsafe { ffi::hipspvDropPoisonFlags(self.raw()) }
    }

    /// Copies all metadata, the debug location included.
    pub fn copy_metadata(self, from: Self) {
        unsafe { hipspvCopyMetadata(self.raw(), from.raw()) }
    }

    /// One entry for each edge; none unless this is a terminator.
    pub fn successors(self) -> Vec<Block> {
        if !self.is_a(LLVMIsATerminatorInst) {
            return Vec::new();
        }
        let count = unsafe { LLVMGetNumSuccessors(self.raw()) };
        (0..count).map(|index| Block(unsafe { LLVMGetSuccessor(self.raw(), index) })).collect()
    }

    /// Leaves the phis of both blocks to the caller.
    pub fn set_successor(self, index: usize, block: Block) {
        let terminator = self.expect(&[Opcode::Br, Opcode::Switch]);
        assert!(index < unsafe { LLVMGetNumSuccessors(terminator) } as usize);
        unsafe { LLVMSetSuccessor(terminator, index as u32, block.0) }
    }

    /// What a `switch` or a conditional `br` tests.
    pub fn condition(self) -> Option<Value> {
        let branches = matches!(self.opcode(), Opcode::Br | Opcode::Switch);
        (branches && (self.opcode() == Opcode::Switch || self.operand_count() == 3))
            .then(|| self.operand(0))
    }

    /// A `switch`'s cases. Its default is its first successor.
    pub fn cases(self) -> Vec<(Value, Block)> {
        let switch = self.expect(&[Opcode::Switch]);
        let value = |index| Value(unsafe { ffi::hipspvCaseValue(switch, index) });
        (0..).zip(&self.successors()[1..]).map(|(index, &block)| (value(index), block)).collect()
    }

    /// The address that a load, a store or an atomic operation accesses.
    pub fn accessed_pointer(self) -> Option<Value> {
        match self.opcode() {
            Opcode::Load | Opcode::CmpXchg | Opcode::AtomicRmw => Some(self.operand(0)),
            Opcode::Store => Some(self.operand(1)),
            _ => None,
        }
    }

    /// The alignment of an `alloca` or of an access.
    pub fn alignment(self) -> u32 {
        unsafe { LLVMGetAlignment(self.expect(&ALIGNED)) }
    }

    pub fn set_alignment(self, alignment: u32) {
        assert!(alignment.is_power_of_two());
        unsafe { LLVMSetAlignment(self.expect(&ALIGNED), alignment) }
    }

    pub fn is_volatile(self) -> bool {
        self.accessed_pointer().is_some() && unsafe { LLVMGetVolatile(self.raw()) != 0 }
    }

    pub fn set_volatile(self, volatile: bool) {
        unsafe { LLVMSetVolatile(self.expect(&ALIGNED[1..]), volatile.into()) }
    }

    pub fn ordering(self) -> AtomicOrdering {
        unsafe { LLVMGetOrdering(self.expect(&ORDERED)) }.into()
    }

    pub fn set_ordering(self, ordering: AtomicOrdering) {
        unsafe { LLVMSetOrdering(self.expect(&ORDERED), ordering.into()) }
    }

    /// A `cmpxchg`'s orderings, on success and on failure.
    pub fn exchange_orderings(self) -> [AtomicOrdering; 2] {
        let raw = self.expect(&[Opcode::CmpXchg]);
        unsafe { [LLVMGetCmpXchgSuccessOrdering(raw), LLVMGetCmpXchgFailureOrdering(raw)] }
            .map(Into::into)
    }

    /// What an `atomicrmw` does, as IR text names it.
    pub fn atomic_operation(self) -> &'static str {
        let name = unsafe { ffi::hipspvAtomicOperationName(self.expect(&[Opcode::AtomicRmw])) };
        std::str::from_utf8(name.bytes()).expect("LLVM's names are ASCII")
    }

    /// The name in `syncscope(…)`; empty for the whole system.
    pub fn sync_scope(self) -> String {
        let mut name = Vec::new();
        unsafe { ffi::hipspvSyncScopeName(self.raw(), ffi::output(&mut name)) };
        ffi::string(&name)
    }

    /// Whether this has `nsw` or else `nuw`, or is an `or` of disjoint bits.
    pub fn cannot_wrap(self, is_signed: bool) -> bool {
        unsafe { ffi::hipspvCannotWrap(self.raw(), is_signed) }
    }

    /// Adds `nsw` and `nuw` to arithmetic.
    pub fn promise_no_wrap(self) {
        unsafe { hipspvPromiseNoWrap(self.raw()) }
    }

    /// Turns an `atomicrmw` or a `cmpxchg` into a load and a store. A stock utility: it frees this
    /// instruction at once.
    pub fn make_plain(self) {
        unsafe { hipspvMakePlain(self.expect(&[Opcode::AtomicRmw, Opcode::CmpXchg])) }
    }

    /// Removes `nsw` and `nuw` from arithmetic.
    pub fn drop_wrap_flags(self) {
        unsafe { ffi::hipspvDropWrapFlags(self.raw()) }
    }

    /// Removes these two fast-math flags, unless they are part of `fast`.
    pub fn drop_contract_and_reassoc(self) {
        unsafe { ffi::hipspvDropContractAndReassoc(self.raw()) }
    }

    pub fn allocated_type(self) -> Type {
        Type(unsafe { LLVMGetAllocatedType(self.expect(&[Opcode::Alloca])) })
    }

    /// Whether this is an `alloca` of constant size in the entry block.
    pub fn is_static_alloca(self) -> bool {
        self.opcode() == Opcode::Alloca
            && self.operand(0).as_u64().is_some()
            && self.block() == self.function().entry()
    }

    /// The type that a `getelementptr` indexes.
    pub fn indexed_type(self) -> Type {
        Type(unsafe { LLVMGetGEPSourceElementType(self.expect(&[Opcode::GetElementPtr])) })
    }

    pub fn int_predicate(self) -> IntPredicate {
        unsafe { LLVMGetICmpPredicate(self.expect(&[Opcode::ICmp])) }.into()
    }

    pub fn float_predicate(self) -> FloatPredicate {
        unsafe { LLVMGetFCmpPredicate(self.expect(&[Opcode::FCmp])) }.into()
    }

    /// The indices of an `extractvalue` or an `insertvalue`.
    pub fn indices(self) -> Vec<u32> {
        let raw = self.expect(&[Opcode::ExtractValue, Opcode::InsertValue]);
        unsafe { std::slice::from_raw_parts(LLVMGetIndices(raw), LLVMGetNumIndices(raw) as usize) }
            .to_vec()
    }

    /// A `shufflevector`'s mask, with `None` for poison.
    pub fn shuffle_mask(self) -> Vec<Option<u32>> {
        let raw = self.expect(&[Opcode::ShuffleVector]);
        let lanes = 0..unsafe { LLVMGetNumMaskElements(raw) };
        lanes.map(|lane| unsafe { LLVMGetMaskValue(raw, lane) }.try_into().ok()).collect()
    }
}

const ALIGNED: [Opcode; 5] =
    [Opcode::Alloca, Opcode::Load, Opcode::Store, Opcode::CmpXchg, Opcode::AtomicRmw];
const ORDERED: [Opcode; 4] = [Opcode::Load, Opcode::Store, Opcode::AtomicRmw, Opcode::Fence];

impl Call {
    pub fn callee(self) -> Value {
        self.operand(self.operand_count() - 1)
    }

    /// The callee, if it is a function; its type may still differ from [`Self::function_type`].
    pub fn called_function(self) -> Option<Function> {
        self.callee().as_function()
    }

    pub fn set_callee(self, callee: Function) {
        self.set_operand(self.operand_count() - 1, callee);
        unsafe { LLVMSetInstructionCallConv(self.raw(), callee.calling_convention()) }
    }

    pub fn set_c_convention(self) {
        unsafe { LLVMSetInstructionCallConv(self.raw(), crate::function::C) }
    }

    /// The type that the caller expects the callee to have.
    pub fn function_type(self) -> Type {
        Type(unsafe { LLVMGetCalledFunctionType(self.raw()) })
    }

    pub fn arguments(self) -> Vec<Value> {
        let count = unsafe { LLVMGetNumArgOperands(self.raw()) } as usize;
        (0..count).map(|index| self.operand(index)).collect()
    }

    /// The callee's parameters to which the call passes `argument`.
    pub fn receivers_of(self, argument: Value) -> impl Iterator<Item = Value> {
        let parameters = self.called_function().map(Function::parameters).unwrap_or_default();
        let pairs = self.arguments().into_iter().zip(parameters);
        pairs.filter(move |&(passed, _)| passed == argument).map(|(_, parameter)| parameter)
    }

    pub fn attributes(self, slot: Slot) -> Attributes {
        Attributes::new(self.value(), slot)
    }

    /// Takes `old`'s attributes; argument `i` takes those of its argument `origins[i]`.
    pub fn copy_attributes(self, old: Self, origins: &[Option<usize>]) {
        crate::attribute::copy(self.value(), old.value(), origins, self.ty() == old.ty());
    }

    /// Takes the attributes of `callee`, those that say how arguments are passed among them.
    pub fn copy_callee_attributes(self, callee: Function) {
        let origins: Vec<_> = (0..callee.parameter_count()).map(Some).collect();
        crate::attribute::copy(self.value(), callee.value(), &origins, true);
    }

    /// Whether the callee is known not to use the caller's stack.
    pub fn is_tail(self) -> bool {
        unsafe { LLVMIsTailCall(self.raw()) != 0 }
    }

    pub fn set_tail(self, is_tail: bool) {
        unsafe { LLVMSetTailCall(self.raw(), is_tail.into()) }
    }

    /// Whether the callee neither writes through `pointer` nor keeps it, wherever it is passed.
    pub fn only_reads(self, pointer: Value) -> bool {
        let mut passed = (0..).zip(self.arguments()).filter(|&(_, argument)| argument == pointer);
        passed.all(|(index, _)| unsafe { ffi::hipspvOnlyReadsArgument(self.raw(), index) })
    }

    /// A stock utility: it frees this call at once. False if the callee cannot be inlined.
    pub fn inline(self) -> bool {
        assert!(!self.is_erased());
        unsafe { hipspvInlineCall(self.raw()) }
    }
}

impl Phi {
    pub fn incoming(self) -> Vec<(Value, Block)> {
        let block = |index| Block(unsafe { LLVMGetIncomingBlock(self.raw(), index) });
        (0..).zip(self.operands()).map(|(index, value)| (value, block(index))).collect()
    }

    pub fn add_incoming(self, value: impl Into<Value>, mut block: Block) {
        let mut value = value.into();
        assert_eq!(value.ty(), self.ty());
        unsafe { LLVMAddIncoming(self.raw(), &mut value.0, &mut block.0, 1) }
    }
}
