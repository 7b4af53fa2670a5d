// Operations on IR that the C API lacks. Each is declared in src/ffi.rs.

#include "output.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/KnownBits.h>
#include <llvm/Support/Signals.h>
#include <llvm/Transforms/IPO/Internalize.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

// LLVM 22's inline functions refer to this variable, which earlier versions lack. Variables are
// bound on loading, so the plugin could not get as far as saying that the wrong LLVM loaded it.
asm(".weak _ZN4llvm11APFloatBase18semPPCDoubleDoubleE");

namespace {
struct PluginError : DiagnosticInfo {
  StringRef message;
  explicit PluginError(StringRef message)
      : DiagnosticInfo(getNextAvailablePluginDiagnosticKind(), DS_Error), message(message) {}
  void print(DiagnosticPrinter &printer) const override { printer << message; }
};

AttributeList attributesOf(Value *holder) {
  auto *function = dyn_cast<Function>(holder);
  return function ? function->getAttributes() : cast<CallBase>(holder)->getAttributes();
}

void setAttributes(Value *holder, AttributeList attributes) {
  if (auto *function = dyn_cast<Function>(holder))
    function->setAttributes(attributes);
  else
    cast<CallBase>(holder)->setAttributes(attributes);
}
} // namespace

extern "C" {

void hipspvUnlink(Value *value) {
  if (auto *constant = dyn_cast<Constant>(value))
    constant->removeDeadConstantUsers();
  if (!value->use_empty() || value->isUsedByMetadata())
    value->replaceAllUsesWith(PoisonValue::get(value->getType()));
  if (auto *instruction = dyn_cast<Instruction>(value)) {
    instruction->removeFromParent();
    instruction->dropAllReferences();
  } else if (auto *function = dyn_cast<Function>(value)) {
    function->dropAllReferences();
    // Debug records in the function that took over the body may still name one.
    for (Argument &parameter : function->args())
      if (parameter.isUsedByMetadata())
        ValueAsMetadata::handleRAUW(&parameter, PoisonValue::get(parameter.getType()));
    function->setComdat(nullptr);
    function->removeFromParent();
  } else if (auto *variable = dyn_cast<GlobalVariable>(value)) {
    variable->setInitializer(nullptr);
    variable->setComdat(nullptr);
    variable->removeFromParent();
  } else {
    cast<GlobalAlias>(value)->dropAllReferences();
    cast<GlobalAlias>(value)->removeFromParent();
  }
}

void hipspvDelete(Value *value) {
  if (auto *instruction = dyn_cast<Instruction>(value))
    instruction->deleteValue();
  else if (auto *function = dyn_cast<Function>(value))
    delete function;
  else if (auto *variable = dyn_cast<GlobalVariable>(value))
    delete variable;
  else
    delete cast<GlobalAlias>(value);
}

void hipspvRemoveDeadConstantUsers(Constant *constant) { constant->removeDeadConstantUsers(); }

bool hipspvIsTriviallyDead(Instruction *instruction) {
  return isInstructionTriviallyDead(instruction);
}

// Moves the shorter part, so that many splits of one block stay cheap in any order.
BasicBlock *hipspvSplitBefore(Instruction *first) {
  BasicBlock *block = first->getParent();
  Instruction *up = first, *down = first;
  while (up && down)
    up = up->getPrevNode(), down = down->getNextNode();
  if (!down) {
    block->splitBasicBlock(first);
    return block;
  }
  return block->splitBasicBlockBefore(first);
}

BasicBlock *hipspvSplitEdges(BasicBlock *from, BasicBlock *to) {
  SmallVector<BasicBlock *> edges(count(successors(from), to), from);
  return SplitBlockPredecessors(to, edges, "");
}

void hipspvMoveBefore(Instruction *instruction, Instruction *position) {
  instruction->moveBefore(*position->getParent(), position->getIterator());
}

void hipspvRemoveUnreachableBlocks(Function *function) { removeUnreachableBlocks(*function); }

unsigned hipspvParameterIndex(Argument *parameter) { return parameter->getArgNo(); }

Value *hipspvCaseValue(SwitchInst *instruction, unsigned index) {
  return (instruction->case_begin() + index)->getCaseValue();
}

Text hipspvIntrinsicBaseName(unsigned id) {
  StringRef name = Intrinsic::getBaseName(id);
  return {name.data(), name.size()};
}

Value *hipspvNamedGlobal(Module *module, Text name) { return module->getNamedValue(name); }

Metadata *hipspvFunctionMetadata(Function *function, Text kind) {
  return function->getMetadata(kind);
}

// Unlike the C API's, this keeps the debug location.
void hipspvPlaceBuilder(IRBuilder<> *builder, BasicBlock *block, Instruction *before) {
  DebugLoc location = builder->getCurrentDebugLocation();
  builder->SetInsertPoint(block, before ? before->getIterator() : block->end());
  builder->SetCurrentDebugLocation(location);
}

void hipspvCopyFlags(Instruction *to, Instruction *from) { to->copyIRFlags(from); }

void hipspvCopyMetadata(Instruction *to, Instruction *from) { to->copyMetadata(*from); }

Text hipspvAtomicOperationName(AtomicRMWInst *atomic) {
  StringRef name = AtomicRMWInst::getOperationName(atomic->getOperation());
  return {name.data(), name.size()};
}

void hipspvSyncScopeName(Instruction *atomic, void *output) {
  SmallVector<StringRef> names;
  atomic->getContext().getSyncScopeNames(names);
  append(output, names[getAtomicSyncScopeID(atomic).value_or(SyncScope::System)]);
}

void hipspvDropWrapFlags(Instruction *instruction) {
  if (isa<OverflowingBinaryOperator>(instruction))
    instruction->dropPoisonGeneratingFlags();
}

// The C API only adds flags.
void hipspvDropContractAndReassoc(Instruction *instruction) {
  if (isa<FPMathOperator>(instruction) && !instruction->isFast()) {
    instruction->setHasAllowContract(false);
    instruction->setHasAllowReassoc(false);
  }
}

void hipspvDropPoisonFlags(Instruction *instruction) {
  instruction->dropPoisonGeneratingAnnotations();
}

void hipspvMutateType(Value *value, Type *type) { value->mutateType(type); }

GlobalVariable *hipspvRetypedVariable(GlobalVariable *old, Type *type) {
  auto *variable = new GlobalVariable(*old->getParent(), type, old->isConstant(), old->getLinkage(),
                                      nullptr, "", old, old->getThreadLocalMode(),
                                      old->getAddressSpace());
  variable->copyAttributesFrom(old);
  variable->setComdat(old->getComdat());
  variable->copyMetadata(old, 0);
  variable->takeName(old);
  return variable;
}

void hipspvAdoptBody(Function *to, Function *from) {
  to->copyAttributesFrom(from);
  to->setAttributes({});
  to->setLinkage(from->getLinkage());
  to->setComdat(from->getComdat());
  to->copyMetadata(from, 0);
  from->clearMetadata();
  to->takeName(from);
  to->splice(to->begin(), from);
  auto &functions = from->getParent()->getFunctionList();
  functions.splice(from->getIterator(), functions, to->getIterator());
}

Function *hipspvCloneFunction(Function *function) {
  ValueToValueMapTy map;
  return CloneFunction(function, map);
}

bool hipspvInlineCall(CallBase *call) {
  InlineFunctionInfo info;
  return InlineFunction(*call, info).isSuccess();
}

// `origins[i]` is the parameter of `from` whose attributes parameter i takes, or -1.
void hipspvCopyAttributes(Value *to, Value *from, const int64_t *origins, size_t count,
                          bool withResult) {
  AttributeList source = attributesOf(from);
  SmallVector<AttributeSet> parameters;
  for (int64_t origin : ArrayRef(origins, count))
    parameters.push_back(origin < 0 ? AttributeSet() : source.getParamAttrs(origin));
  AttributeSet result = withResult ? source.getRetAttrs() : AttributeSet();
  setAttributes(to, AttributeList::get(to->getContext(), source.getFnAttrs(), result, parameters));
}

void hipspvClearAttributes(Value *holder, unsigned index) {
  setAttributes(holder, attributesOf(holder).removeAttributesAtIndex(holder->getContext(), index));
}

bool hipspvOnlyReadsArgument(CallBase *call, unsigned index) {
  return call->isByValArgument(index) ||
         (call->onlyReadsMemory(index) && call->doesNotCapture(index));
}

Instruction *hipspvInsertAsInstruction(IRBuilder<> *builder, ConstantExpr *expression) {
  return builder->Insert(expression->getAsInstruction());
}

Value *hipspvBuildIntrinsic(IRBuilder<> *builder, unsigned id, Type *result, Value **arguments,
                            size_t count) {
  return builder->CreateIntrinsic(result, id, ArrayRef(arguments, count));
}

void hipspvSetDebugLocation(IRBuilder<> *builder, Instruction *from) {
  // The verifier wants a location on each call in a function that has debug information.
  DISubprogram *scope = builder->GetInsertBlock()->getParent()->getSubprogram();
  if (from && from->getDebugLoc())
    builder->SetCurrentDebugLocation(from->getDebugLoc());
  else if (scope)
    builder->SetCurrentDebugLocation(DILocation::get(scope->getContext(), 0, 0, scope));
  else
    builder->SetCurrentDebugLocation(DebugLoc());
}

// The bits of an integer, a floating-point number or a plain array of them, least first.
bool hipspvConstantBytes(Value *value, void *output) {
  if (auto *data = dyn_cast<ConstantDataSequential>(value)) {
    append(output, data->getRawDataValues());
    return true;
  }
  if (!isa<ConstantInt, ConstantFP>(value) || value->getType()->isVectorTy())
    return false;
  APInt bits = isa<ConstantInt>(value) ? cast<ConstantInt>(value)->getValue()
                                       : cast<ConstantFP>(value)->getValueAPF().bitcastToAPInt();
  append(output, {(const char *)bits.getRawData(), (bits.getBitWidth() + 7) / 8});
  return true;
}

Constant *hipspvIntegerArray(IntegerType *element, Text bytes) {
  return ConstantDataArray::getRaw(bytes, bytes.length * 8 / element->getBitWidth(), element);
}

uint64_t hipspvLargestValue(Value *value, Module *module) {
  return computeKnownBits(value, module->getDataLayout()).getMaxValue().getLimitedValue();
}

Value *hipspvStripConstantOffsets(Value *pointer, Module *module, int64_t *offset) {
  const DataLayout &layout = module->getDataLayout();
  APInt total(layout.getIndexTypeSizeInBits(pointer->getType()), 0);
  Value *base = pointer->stripAndAccumulateConstantOffsets(layout, total, true);
  *offset = total.getSExtValue();
  return base;
}

void hipspvDemangle(Text name, void *output) { append(output, demangle(StringRef(name).str())); }

// Writes a source position, `depth` levels of inlining out. False if there is none.
bool hipspvSourcePosition(Value *value, unsigned depth, void *file, void *function, unsigned *line,
                          unsigned *column) {
  if (auto *defined = dyn_cast<Function>(value)) {
    DISubprogram *scope = defined->getSubprogram();
    if (!scope || depth)
      return false;
    append(file, scope->getFilename());
    append(function, scope->getName());
    *line = scope->getLine();
    return true;
  }
  auto *instruction = dyn_cast<Instruction>(value);
  const DILocation *location = instruction ? instruction->getDebugLoc().get() : nullptr;
  for (; location && depth; depth--)
    location = location->getInlinedAt();
  if (!location)
    return false;
  DISubprogram *scope = location->getScope()->getSubprogram();
  append(file, location->getFilename());
  append(function, scope->getName());
  *line = location->getLine() ? location->getLine() : scope->getLine();
  *column = location->getColumn();
  return true;
}

void hipspvDeclareSubprograms(Module *module) {
  DebugInfoFinder finder;
  finder.processModule(*module);
  DIBuilder builder(*module);
  for (DISubprogram *it : finder.subprograms())
    if (it->isDefinition() && !it->getDeclaration())
      it->replaceDeclaration(builder.createFunction(it->getScope(), it->getName(), "",
                                                    it->getFile(), it->getLine(), it->getType(), 0));
}

void hipspvReportError(Module *module, Text message) {
  // opt exits inside the handler, and would leave its empty output file behind.
  sys::RunInterruptHandlers();
  module->getContext().diagnose(PluginError(message));
}

bool hipspvWantsRemarks(Module *module, Text pass) {
  LLVMContext &context = module->getContext();
  return context.getLLVMRemarkStreamer() ||
         context.getDiagHandlerPtr()->isPassedOptRemarkEnabled(pass);
}

// `pass` must last for ever. `at` is an instruction or a definition.
void hipspvRemark(Value *at, const char *pass, Text name, Text message) {
  auto *function = dyn_cast<Function>(at);
  OptimizationRemark remark = function ? OptimizationRemark(pass, name, function)
                                       : OptimizationRemark(pass, name, cast<Instruction>(at));
  remark.insert(StringRef(message));
  at->getContext().diagnose(remark);
}

void hipspvInternalize(Module *module, bool (*keep)(const void *, const Value *),
                       const void *state) {
  internalizeModule(*module, [&](const GlobalValue &value) { return keep(state, &value); });
}

bool hipspvLinkNeeded(Module *module, Text bitcode) {
  auto library = getLazyBitcodeModule(MemoryBufferRef(bitcode, "library"), module->getContext());
  if (errorToBool(library ? (*library)->materializeMetadata() : library.takeError()))
    return false;
  // The library's own description of itself must not become the program's.
  while (!(*library)->named_metadata_empty())
    (*library)->eraseNamedMetadata(&*(*library)->named_metadata_begin());
  (*library)->setTargetTriple(module->getTargetTriple());
  (*library)->setDataLayout(module->getDataLayout());
  auto hide = [](Module &whole, const StringSet<> &added) {
    for (auto &name : added)
      whole.getNamedValue(name.getKey())->setLinkage(GlobalValue::InternalLinkage);
  };
  return !Linker::linkModules(*module, std::move(*library), Linker::LinkOnlyNeeded, hide);
}

void hipspvDropComdats(Module *module) {
  for (GlobalObject &object : module->global_objects())
    object.setComdat(nullptr);
  module->getComdatSymbolTable().clear();
}

// -1 if it is not a node.
int32_t hipspvNodeSize(Metadata *metadata) {
  return isa<MDNode>(metadata) ? cast<MDNode>(metadata)->getNumOperands() : -1;
}

Metadata *hipspvNodeOperand(MDNode *node, int32_t index) { return node->getOperand(index); }

bool hipspvMetadataString(Metadata *metadata, void *output) {
  if (auto *string = dyn_cast<MDString>(metadata))
    append(output, string->getString());
  return isa<MDString>(metadata);
}

Constant *hipspvMetadataConstant(Metadata *metadata) {
  return mdconst::dyn_extract<Constant>(metadata);
}

// Null past the end.
MDNode *hipspvNamedMetadataOperand(Module *module, Text name, unsigned index) {
  NamedMDNode *list = module->getNamedMetadata(StringRef(name));
  return list && index < list->getNumOperands() ? list->getOperand(index) : nullptr;
}

void hipspvAddNamedMetadata(Module *module, Text name, MDNode *node) {
  module->getOrInsertNamedMetadata(name)->addOperand(node);
}

void hipspvEraseNamedMetadata(Module *module, Text name) {
  if (NamedMDNode *node = module->getNamedMetadata(StringRef(name)))
    module->eraseNamedMetadata(node);
}
}
