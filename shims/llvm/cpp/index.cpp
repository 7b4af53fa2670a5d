// The walks behind src/index.rs.

#include "output.h"

#include <array>
#include <llvm-c/Core.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

using namespace llvm;

namespace {
// Mirrors `index::Kinds`: the opcodes, by their numbers in the C API, and above them the traits.
using Kinds = unsigned __int128;
constexpr unsigned FIRST_TRAIT = 96;
enum Trait : uint32_t {
  Volatile = 1 << 0,
  Atomic = 1 << 1,
  DynamicAlloca = 1 << 2,
  IrregularCall = 1 << 3,
  VariadicCall = 1 << 4,
  Flags = 1 << 5,
  HasMetadata = 1 << 6,
  Half = 1 << 7,
  Boolean = 1 << 8,
  VectorOrAggregate = 1 << 9,
  CompositeConstant = 1 << 10,
  FunctionAddress = 1 << 11,
};

uint32_t traitsOf(Type *type) {
  switch (type->getTypeID()) {
  case Type::IntegerTyID:
    return cast<IntegerType>(type)->getBitWidth() == 1 ? uint32_t(Boolean) : 0;
  case Type::HalfTyID:
    return Half;
  case Type::FixedVectorTyID:
  case Type::ScalableVectorTyID:
    return VectorOrAggregate | traitsOf(type->getScalarType());
  case Type::StructTyID:
  case Type::ArrayTyID:
    return VectorOrAggregate;
  default:
    return 0;
  }
}

// These take a walk over the operands, which costs more than all the others together.
constexpr uint32_t OF_OPERANDS = ~(Half - 1);

uint32_t traitsOfOperands(Instruction &instruction) {
  if (isa<BranchInst>(instruction))
    return 0;
  uint32_t traits = isa<CmpInst>(instruction) ? 0 : traitsOf(instruction.getType());
  auto *call = dyn_cast<CallInst>(&instruction);
  for (Use &operand : instruction.operands()) {
    traits |= traitsOf(operand->getType());
    if (isa<ConstantExpr, ConstantAggregate>(operand.get()))
      traits |= CompositeConstant;
    else if (isa<Function>(operand) && !(call && call->isCallee(&operand)))
      traits |= FunctionAddress;
  }
  return traits;
}

// May leave out the traits that are not `wanted`.
LLVM_ATTRIBUTE_ALWAYS_INLINE uint32_t traitsOf(Instruction &instruction, uint32_t wanted) {
  uint32_t traits = wanted & OF_OPERANDS ? traitsOfOperands(instruction) : 0;
  if (!(wanted & ~OF_OPERANDS))
    return traits;
  auto note = [&](bool holds, Trait trait) { traits |= holds ? uint32_t(trait) : 0; };
  if (auto *call = dyn_cast<CallInst>(&instruction)) {
    note(!call->getCalledFunction(), IrregularCall);
    note(call->getFunctionType()->isVarArg(), VariadicCall);
  } else if (auto *load = dyn_cast<LoadInst>(&instruction)) {
    note(load->isVolatile(), Volatile);
    note(load->isAtomic(), Atomic);
  } else if (auto *store = dyn_cast<StoreInst>(&instruction)) {
    note(store->isVolatile(), Volatile);
    note(store->isAtomic(), Atomic);
  } else if (auto *slot = dyn_cast<AllocaInst>(&instruction)) {
    auto *count = dyn_cast<ConstantInt>(slot->getArraySize());
    note(!count || count->getBitWidth() > 64 || !slot->isStaticAlloca(), DynamicAlloca);
  } else if (isa<AtomicRMWInst, AtomicCmpXchgInst, FenceInst>(instruction)) {
    traits |= Atomic;
    note(instruction.isVolatile(), Volatile);
  }
  note(instruction.getRawSubclassOptionalData(), Flags);
  note(instruction.hasMetadataOtherThanDebugLoc(), HasMetadata);
  return traits;
}

// By LLVM's own numbers.
constexpr auto OPCODES = [] {
  std::array<Kinds, Instruction::OtherOpsEnd> kinds{};
#define HANDLE_INST(number, name, Class) \
  static_assert(LLVM##name < FIRST_TRAIT); \
  kinds[number] = Kinds(1) << LLVM##name;
#include <llvm/IR/Instruction.def>
  return kinds;
}();

template <class List> void appendPointers(void *output, const List &list) {
  append(output, {(const char *)list.data(), list.size() * sizeof(void *)});
}

// Pointers, each once, in order of appearance.
template <class T> struct Distinct {
  SmallPtrSet<T *, 16> seen;
  SmallVector<T *, 16> list;
  void add(T *item) {
    if (seen.insert(item).second)
      list.push_back(item);
  }
};

struct Mentions {
  Distinct<Type> ofValues, inMemory;
  Distinct<User> constants;

  void addAttributes(AttributeList list) {
    for (AttributeSet set : list)
      for (Attribute attribute : set)
        if (attribute.isTypeAttribute())
          inMemory.add(attribute.getValueAsType());
  }

  void addUser(User *user) {
    bool computes = isa<Operator>(user);
    if (computes)
      ofValues.add(user->getType());
    if (auto *gep = dyn_cast<GEPOperator>(user))
      inMemory.add(gep->getSourceElementType());
    for (Value *operand : user->operands()) {
      if (computes && isa<Constant>(operand))
        ofValues.add(operand->getType());
      if (isa<ConstantExpr, ConstantAggregate>(operand))
        constants.add(cast<User>(operand));
    }
  }

  void addFunction(Function &function) {
    for (Type *type : function.getFunctionType()->subtypes())
      ofValues.add(type);
    addAttributes(function.getAttributes());
    for (BasicBlock &block : function)
      for (Instruction &instruction : block) {
        addUser(&instruction);
        if (auto *call = dyn_cast<CallBase>(&instruction))
          addAttributes(call->getAttributes());
        else if (auto *slot = dyn_cast<AllocaInst>(&instruction))
          inMemory.add(slot->getAllocatedType());
        else if (isa<LoadInst, StoreInst>(instruction))
          inMemory.add(getLoadStoreType(&instruction));
      }
  }
};
} // namespace

extern "C" {

void hipspvListFunctions(Module *module, void *definitions, void *declarations) {
  SmallVector<Function *> defined, declared;
  for (Function &function : *module)
    (function.isDeclaration() ? declared : defined).push_back(&function);
  appendPointers(definitions, defined);
  appendPointers(declarations, declared);
}

// The opcodes, and at least the traits that are `wanted`.
Kinds hipspvKindsIn(Function *function, Kinds wanted) {
  Kinds opcodes = 0;
  uint32_t traits = 0;
  for (BasicBlock &block : *function)
    for (Instruction &instruction : block) {
      opcodes |= OPCODES[instruction.getOpcode()];
      traits |= traitsOf(instruction, wanted >> FIRST_TRAIT);
    }
  return opcodes | Kinds(traits) << FIRST_TRAIT;
}

void hipspvFind(Function *function, Kinds kinds, void *output) {
  SmallVector<Instruction *, 32> found;
  uint32_t traits = kinds >> FIRST_TRAIT;
  for (BasicBlock &block : *function)
    for (Instruction &instruction : block)
      if (OPCODES[instruction.getOpcode()] & kinds || traitsOf(instruction, traits) & traits)
        found.push_back(&instruction);
  appendPointers(output, found);
}

// The outputs are the fields of `index::Mentions`, in order.
void hipspvMentions(GlobalObject **globals, size_t count, void **outputs) {
  Mentions mentions;
  for (GlobalObject *global : ArrayRef(globals, count))
    if (auto *function = dyn_cast<Function>(global)) {
      mentions.addFunction(*function);
    } else {
      mentions.inMemory.add(global->getValueType());
      mentions.addUser(global);
    }
  for (size_t next = 0; next < mentions.constants.list.size(); next++)
    mentions.addUser(mentions.constants.list[next]);
  appendPointers(outputs[0], mentions.ofValues.list);
  appendPointers(outputs[1], mentions.inMemory.list);
  appendPointers(outputs[2], mentions.constants.list);
}
}
