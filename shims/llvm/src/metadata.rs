//! Metadata, and source positions.

use crate::edits::*;
use crate::llvm_sys::LLVMModuleFlagBehavior;
use crate::llvm_sys::prelude::*;
use crate::{Context, Function, Instruction, Module, Value, ffi};

/// A node, a string or a constant. The C API reads metadata as values, which cannot tell a
/// constant from a node that holds only that constant, so reading goes through C++.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Metadata(LLVMMetadataRef);

/// The name under which metadata is attached, looked up once.
#[derive(Clone, Copy)]
pub struct MetadataKind(u32);

impl Metadata {
    fn new(raw: LLVMMetadataRef) -> Option<Self> {
        (!raw.is_null()).then_some(Self(raw))
    }

    fn node(self) -> LLVMMetadataRef {
        assert!(unsafe { ffi::hipspvNodeSize(self.0) } >= 0, "the metadata is not a node");
        self.0
    }

    /// A node's operands, leaving out null ones.
    pub fn operands(self) -> Vec<Self> {
        let operand = |index| Self::new(unsafe { ffi::hipspvNodeOperand(self.0, index) });
        (0..unsafe { ffi::hipspvNodeSize(self.0) }).filter_map(operand).collect()
    }

    pub fn as_string(self) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        unsafe { ffi::hipspvMetadataString(self.0, ffi::output(&mut bytes)) }.then_some(bytes)
    }

    pub fn as_u64(self) -> Option<u64> {
        Value::new(unsafe { ffi::hipspvMetadataConstant(self.0) })?.as_u64()
    }

    /// The operands of a node that holds nothing but integers.
    pub fn numbers(self) -> Option<Vec<u64>> {
        let count = usize::try_from(unsafe { ffi::hipspvNodeSize(self.0) }).ok()?;
        let operands = Some(self.operands()).filter(|operands| operands.len() == count)?;
        operands.into_iter().map(Self::as_u64).collect()
    }
}

impl Context {
    pub fn metadata_string(self, bytes: &[u8]) -> Metadata {
        Metadata(unsafe { LLVMMDStringInContext2(self.0, bytes.as_ptr().cast(), bytes.len()) })
    }

    pub fn metadata_node(self, operands: &[Metadata]) -> Metadata {
        let mut raw: Vec<_> = operands.iter().map(|operand| operand.0).collect();
        Metadata(unsafe { LLVMMDNodeInContext2(self.0, raw.as_mut_ptr(), raw.len()) })
    }

    /// A node of `i32`s.
    pub fn metadata_numbers(self, numbers: &[u32]) -> Metadata {
        self.metadata_constants(&numbers.iter().map(|&it| self.i32(it)).collect::<Vec<_>>())
    }

    pub fn metadata_constants(self, constants: &[Value]) -> Metadata {
        let wrap = |constant: &Value| Metadata(unsafe { LLVMValueAsMetadata(constant.0) });
        self.metadata_node(&constants.iter().map(wrap).collect::<Vec<_>>())
    }

    pub fn metadata_kind(self, name: &str) -> MetadataKind {
        MetadataKind(unsafe {
            LLVMGetMDKindIDInContext(self.0, name.as_ptr().cast(), name.len() as u32)
        })
    }
}

impl Function {
    pub fn has_metadata(self) -> bool {
        let mut count = 0;
        unsafe {
            LLVMDisposeValueMetadataEntries(LLVMGlobalCopyAllMetadata(self.raw(), &mut count))
        };
        count > 0
    }

    pub fn metadata(self, kind: &str) -> Option<Metadata> {
        Metadata::new(unsafe { ffi::hipspvFunctionMetadata(self.raw(), ffi::text(kind)) })
    }

    pub fn set_metadata(self, kind: &str, node: Metadata) {
        let kind = self.context().metadata_kind(kind);
        unsafe { LLVMGlobalSetMetadata(self.raw(), kind.0, node.node()) }
    }

    pub fn remove_metadata(self, kind: &str) {
        unsafe { LLVMGlobalEraseMetadata(self.raw(), self.context().metadata_kind(kind).0) }
    }
}

impl Instruction {
    pub fn metadata(self, kind: &str) -> Option<Metadata> {
        let node = unsafe { LLVMGetMetadata(self.raw(), self.context().metadata_kind(kind).0) };
        (!node.is_null()).then(|| Metadata(unsafe { LLVMValueAsMetadata(node) }))
    }

    pub fn has_metadata_of(self, kind: &str) -> bool {
        self.metadata(kind).is_some()
    }

    pub fn set_metadata(self, kind: &str, node: Metadata) {
        let context = self.context();
        let node = unsafe { LLVMMetadataAsValue(context.0, node.node()) };
        unsafe { LLVMSetMetadata(self.raw(), context.metadata_kind(kind).0, node) }
    }

    /// Says how often a conditional branch goes each way.
    pub fn set_branch_weights(self, weights: [u32; 2]) {
        let context = self.context();
        let mut operands = vec![context.metadata_string(b"branch_weights")];
        operands.extend(context.metadata_numbers(&weights).operands());
        self.set_metadata("prof", context.metadata_node(&operands));
    }

    pub fn remove_metadata(self, kind: MetadataKind) {
        unsafe { LLVMSetMetadata(self.raw(), kind.0, std::ptr::null_mut()) }
    }
}

impl Module {
    pub fn named_metadata(self, name: &str) -> Vec<Metadata> {
        let node =
            |index| unsafe { ffi::hipspvNamedMetadataOperand(self.0, ffi::text(name), index) };
        (0..).map(node).map_while(Metadata::new).collect()
    }

    pub fn add_named_metadata(self, name: &str, node: Metadata) {
        unsafe { ffi::hipspvAddNamedMetadata(self.0, ffi::text(name), node.node()) }
    }

    pub fn erase_named_metadata(self, name: &str) {
        unsafe { ffi::hipspvEraseNamedMetadata(self.0, ffi::text(name)) }
    }

    pub fn flag(self, key: &str) -> Option<Metadata> {
        Metadata::new(unsafe { LLVMGetModuleFlag(self.0, key.as_ptr().cast(), key.len()) })
    }

    /// Adds a flag whose operands the linker concatenates.
    pub fn add_appending_flag(self, key: &str, node: Metadata) {
        let append = LLVMModuleFlagBehavior::LLVMModuleFlagBehaviorAppend;
        unsafe { LLVMAddModuleFlag(self.0, append, key.as_ptr().cast(), key.len(), node.node()) }
    }

    /// Gives each function's debug information a declaration, if it has none.
    pub fn declare_subprograms(self) {
        unsafe { ffi::hipspvDeclareSubprograms(self.0) }
    }

    /// A stock utility: it frees debug intrinsics at once.
    pub fn strip_debug_info(self) {
        unsafe { LLVMStripModuleDebugInfo(self.0) };
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourcePosition {
    pub file: String,
    pub line: u32,
    /// Zero if unknown.
    pub column: u32,
    /// The enclosing function, as the source spells it.
    pub function: String,
}

impl Value {
    /// Where an instruction or a function was written, then each call that it was inlined through.
    pub fn source_positions(self) -> impl Iterator<Item = SourcePosition> {
        (0..).map_while(move |depth| {
            let (mut file, mut function, mut line, mut column) = (Vec::new(), Vec::new(), 0, 0);
            let (to_file, to_function) = (ffi::output(&mut file), ffi::output(&mut function));
            let found = unsafe {
                ffi::hipspvSourcePosition(
                    self.0,
                    depth,
                    to_file,
                    to_function,
                    &mut line,
                    &mut column,
                )
            };
            let (file, function) = (ffi::string(&file), ffi::string(&function));
            found.then_some(SourcePosition { file, line, column, function })
        })
    }
}
