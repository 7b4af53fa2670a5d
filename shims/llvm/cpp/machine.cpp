// What only a target with real vectors and plain memory needs. Each is declared in src/ffi.rs.

#include "output.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

using namespace llvm;

extern "C" {

// The masked intrinsics' parameters differ between LLVM versions.
Value *hipspvBuildMaskedLoad(IRBuilder<> *builder, Type *type, Value *from, unsigned alignment,
                             Value *mask) {
  Value *elsewhere = Constant::getNullValue(type);
  if (from->getType()->isVectorTy())
    return builder->CreateMaskedGather(type, from, Align(alignment), mask, elsewhere);
  return builder->CreateMaskedLoad(type, from, Align(alignment), mask, elsewhere);
}

void hipspvBuildMaskedStore(IRBuilder<> *builder, Value *value, Value *to, unsigned alignment,
                            Value *mask) {
  builder->CreateMaskedStore(value, to, Align(alignment), mask);
}

Value *hipspvBuildSplat(IRBuilder<> *builder, Value *value, unsigned lanes) {
  return builder->CreateVectorSplat(lanes, value);
}

void hipspvMakePlain(Instruction *atomic) {
  if (auto *update = dyn_cast<AtomicRMWInst>(atomic))
    lowerAtomicRMWInst(update);
  else
    lowerAtomicCmpXchgInst(cast<AtomicCmpXchgInst>(atomic));
}

// The C API asks only instructions that can have each flag.
bool hipspvCannotWrap(Instruction *arithmetic, bool isSigned) {
  if (auto *bits = dyn_cast<PossiblyDisjointInst>(arithmetic))
    return bits->isDisjoint();
  return isa<OverflowingBinaryOperator>(arithmetic) &&
         (isSigned ? arithmetic->hasNoSignedWrap() : arithmetic->hasNoUnsignedWrap());
}

void hipspvPromiseNoWrap(Instruction *arithmetic) {
  if (isa<OverflowingBinaryOperator>(arithmetic)) {
    arithmetic->setHasNoSignedWrap();
    arithmetic->setHasNoUnsignedWrap();
  }
}
}
