// Debug information about variables, for which the C API has too little. Each function is declared
// in src/debug.rs.

#include "output.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace {
SmallVector<DbgVariableRecord *> recordsOf(Function *function) {
  SmallVector<DbgVariableRecord *> records;
  for (Instruction &instruction : instructions(function))
    for (DbgVariableRecord &record : filterDbgVars(instruction.getDbgRecordRange()))
      records.push_back(&record);
  return records;
}

Instruction *next(DbgVariableRecord *record) { return record->getMarker()->MarkedInstr; }

AllocaInst *newSlot(Function *function, Type *type) {
  BasicBlock &entry = function->getEntryBlock();
  return IRBuilder<>(&entry, entry.begin()).CreateAlloca(type);
}

void declare(AllocaInst *slot, DILocalVariable *variable, ArrayRef<uint64_t> operations,
             const DILocation *location) {
  DIExpression *expression = DIExpression::get(slot->getContext(), operations);
  slot->getParent()->insertDbgRecordAfter(
      DbgVariableRecord::createDVRDeclare(slot, variable, expression, location), slot);
}

// Unless the function has a variable of that name itself.
void declareLocal(AllocaInst *slot, StringRef name, DIType *type, ArrayRef<uint64_t> operations) {
  DISubprogram *scope = slot->getFunction()->getSubprogram();
  for (Instruction &instruction : slot->getFunction()->getEntryBlock())
    for (DbgVariableRecord &record : filterDbgVars(instruction.getDbgRecordRange()))
      if (record.getVariable()->getName() == name)
        return;
  DILocalVariable *variable = DIBuilder(*slot->getModule())
                                  .createAutoVariable(scope, name, scope->getFile(), 0, type);
  declare(slot, variable, operations, DILocation::get(slot->getContext(), 0, 0, scope));
}

// Clang describes no `extern` variable, so only the type of its elements is known.
DIType *arrayOfUnknownLength(GlobalVariable *array) {
  Type *element = array->getValueType();
  while (element->isArrayTy())
    element = element->getArrayElementType();
  uint64_t bits = element->getScalarSizeInBits();
  std::string name = element->isFloatTy()    ? "float"
                     : element->isDoubleTy() ? "double"
                     : element->isIntegerTy() ? "int" + std::to_string(bits) + "_t"
                                              : "";
  DIBuilder builder(*array->getParent());
  unsigned encoding = element->isIntegerTy() ? dwarf::DW_ATE_signed : dwarf::DW_ATE_float;
  DIType *described = name.empty() ? nullptr : builder.createBasicType(name, bits, encoding);
  return builder.createPointerType(described, 64);
}

// SROA has split the variable, and kept this part of it in memory.
AllocaInst *partInMemory(DbgVariableRecord *record) {
  bool isPart = record->isDbgDeclare() && record->getExpression()->isFragment();
  // A larger one would take long to copy at each write.
  isPart = isPart && record->getExpression()->getFragmentInfo()->SizeInBits <= 4096;
  return isPart ? dyn_cast_or_null<AllocaInst>(record->getAddress()) : nullptr;
}

// Where a record's bytes go in its variable, if they need no computing.
std::optional<uint64_t> byteOffset(DbgVariableRecord *record, const DominatorTree &dominators) {
  DIExpression *expression = record->getExpression();
  auto part = expression->getFragmentInfo();
  auto size = record->getVariable()->getSizeInBits();
  if (!size || record->hasArgList() || expression->getNumElements() != (part ? 3 : 0))
    return std::nullopt;
  uint64_t start = part ? part->OffsetInBits : 0, bits = part ? part->SizeInBits : 0;
  if (!partInMemory(record)) {
    Value *value = record->getVariableLocationOp(0);
    if (!record->isDbgValue() || !value || isa<PoisonValue>(value) ||
        !value->getType()->isSized() || !dominators.dominates(value, next(record)))
      return std::nullopt;
    bits = next(record)->getDataLayout().getTypeStoreSizeInBits(value->getType());
  }
  return start % 8 == 0 && start + bits <= *size ? std::optional(start / 8) : std::nullopt;
}

SmallVector<Instruction *> writesTo(AllocaInst *memory) {
  SmallVector<Instruction *> pointers{memory}, writes;
  while (!pointers.empty())
    for (User *user : pointers.pop_back_val()->users())
      if (isa<GetElementPtrInst, AddrSpaceCastInst>(user))
        pointers.push_back(cast<Instruction>(user));
      else if (isa<StoreInst, MemIntrinsic>(user))
        writes.push_back(cast<Instruction>(user));
  return writes;
}

// So that it is no step of its own.
void locateLikePrevious(Instruction *instruction) {
  Instruction *previous = instruction->getPrevNode();
  instruction->setDebugLoc(previous ? previous->getDebugLoc() : DebugLoc());
}
} // namespace

extern "C" {

// As `DebugDetail` in src/debug.rs.
unsigned hipspvDebugDetail(Module *module) {
  unsigned detail = 0;
  for (DICompileUnit *unit : module->debug_compile_units())
    detail = std::max(detail, unit->getEmissionKind() == DICompileUnit::FullDebug ? 2u : 1u);
  return detail;
}

void hipspvDropAddressClasses(Function *function) {
  for (DbgVariableRecord *record : recordsOf(function)) {
    unsigned space = 0;
    const DIExpression *rest = DIExpression::extractAddressClass(record->getExpression(), space);
    ArrayRef<uint64_t> operations = rest ? rest->getElements() : ArrayRef<uint64_t>();
    record->setExpression(DIExpression::get(function->getContext(), operations));
  }
}

void hipspvDeclareIndex(AllocaInst *slot, Text name) {
  DIBuilder builder(*slot->getModule());
  DIType *number = builder.createBasicType("unsigned int", 32, dwarf::DW_ATE_unsigned);
  SmallVector<Metadata *> members;
  for (StringRef axis : {"x", "y", "z"})
    members.push_back(builder.createMemberType(nullptr, axis, nullptr, 0, 32, 0,
                                               32 * members.size(), DINode::FlagZero, number));
  DIType *type = builder.createStructType(nullptr, "", nullptr, 0, 96, 0, DINode::FlagZero, nullptr,
                                          builder.getOrCreateArray(members));
  declareLocal(slot, name, type, {});
}

bool hipspvIsDescribed(GlobalVariable *variable, bool *isLocal) {
  SmallVector<DIGlobalVariableExpression *> described;
  variable->getDebugInfo(described);
  if (described.empty() || described[0]->getVariable()->getName().empty())
    return false;
  *isLocal = isa_and_nonnull<DILocalScope>(described[0]->getVariable()->getScope());
  return true;
}

void hipspvDeclareThrough(AllocaInst *slot, GlobalVariable *variable, Text otherName) {
  SmallVector<DIGlobalVariableExpression *> described;
  variable->getDebugInfo(described);
  if (described.empty())
    return declareLocal(slot, otherName, arrayOfUnknownLength(variable), {});
  DIGlobalVariable *source = described[0]->getVariable();
  declareLocal(slot, source->getName(), source->getType(), {dwarf::DW_OP_deref});
}

void hipspvForgetVariables(Module *module) {
  for (GlobalVariable &variable : module->globals())
    variable.eraseMetadata(LLVMContext::MD_dbg);
  for (DICompileUnit *unit : module->debug_compile_units())
    unit->replaceGlobalVariables(nullptr);
}

void hipspvKeepVariablesInMemory(Function *function) {
  using Instance = std::pair<DILocalVariable *, const DILocation *>;
  MapVector<Instance, SmallVector<DbgVariableRecord *>> variables;
  for (DbgVariableRecord *record : recordsOf(function))
    variables[{record->getVariable(), record->getDebugLoc().getInlinedAt()}].push_back(record);
  DominatorTree dominators(*function);
  // A debugger steps into an inlined function only if that starts with a line.
  for (Instruction &instruction : instructions(function))
    if (DebugLoc location = instruction.getDebugLoc(); location && location.getLine() == 0)
      if (DILocation *call = location.getInlinedAt())
        instruction.setDebugLoc(call);

  for (auto &[instance, records] : variables) {
    DILocalVariable *variable = instance.first;
    DebugLoc location = records[0]->getDebugLoc();
    Value *address = records[0]->getAddress();
    if (records.size() == 1 && records[0]->isDbgDeclare() && address &&
        !isa<AllocaInst, Constant>(address->stripPointerCasts()) &&
        dominators.dominates(address, next(records[0]))) {
      AllocaInst *slot = newSlot(function, address->getType());
      locateLikePrevious(IRBuilder<>(next(records[0])).CreateStore(address, slot));
      SmallVector<uint64_t> operations{dwarf::DW_OP_deref};
      append_range(operations, records[0]->getExpression()->getElements());
      declare(slot, variable, operations, location);
      records[0]->eraseFromParent();
      continue;
    }
    if (!all_of(records, [&](auto *it) { return byteOffset(it, dominators).has_value(); })) {
      // gdb 13 crashes on a variable in pieces.
      if (any_of(records, [](auto *it) { return it->getExpression()->isFragment(); }))
        for_each(records, [](auto *it) { it->eraseFromParent(); });
      continue;
    }
    Type *byte = Type::getInt8Ty(function->getContext());
    AllocaInst *slot = newSlot(function, ArrayType::get(byte, *variable->getSizeInBits() / 8));
    slot->setAlignment(Align(16));
    for (DbgVariableRecord *record : records) {
      uint64_t offset = *byteOffset(record, dominators);
      auto placeBefore = [&](Instruction *position) {
        Value *place = IRBuilder<>(position).CreateConstGEP1_64(byte, slot, offset);
        locateLikePrevious(cast<Instruction>(place));
        return place;
      };
      if (AllocaInst *part = partInMemory(record)) {
        // Not a call to `memcpy`, into which a debugger would step.
        Type *bits = Type::getIntNTy(function->getContext(),
                                     record->getExpression()->getFragmentInfo()->SizeInBits);
        for (Instruction *write : writesTo(part)) {
          Instruction *after = write->getNextNode();
          Value *place = placeBefore(after);
          LoadInst *value = IRBuilder<>(after).CreateAlignedLoad(bits, part, Align(1));
          locateLikePrevious(value);
          locateLikePrevious(IRBuilder<>(after).CreateAlignedStore(value, place, Align(1)));
        }
      } else {
        Instruction *after = next(record);
        Value *value = record->getVariableLocationOp(0), *place = placeBefore(after);
        locateLikePrevious(IRBuilder<>(after).CreateAlignedStore(value, place, Align(1)));
      }
      record->eraseFromParent();
    }
    declare(slot, variable, {}, location);
  }
}
}
