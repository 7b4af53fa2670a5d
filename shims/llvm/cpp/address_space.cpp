// Gives every pointer type of one address space another, throughout a module.

#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Intrinsics.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

using namespace llvm;

extern "C" GlobalVariable *hipspvRetypedVariable(GlobalVariable *old, Type *type);
extern "C" void hipspvAdoptBody(Function *to, Function *from);

namespace {
struct SpaceMapper final : ValueMapTypeRemapper, ValueMaterializer {
  static constexpr RemapFlags flags = RemapFlags(RF_IgnoreMissingLocals + RF_NoModuleLevelChanges);
  DenseMap<Type *, Type *> types;
  ValueToValueMapTy values;

  Type *remapType(Type *type) override {
    if (Type *known = types.lookup(type))
      return known;
    SmallVector<Type *> parts;
    for (Type *part : type->subtypes())
      parts.push_back(remapType(part));
    Type *mapped = ArrayRef(parts) == type->subtypes() ? type : rebuild(type, parts);
    return types[type] = mapped;
  }

  static Type *rebuild(Type *type, ArrayRef<Type *> parts) {
    if (auto *array = dyn_cast<ArrayType>(type))
      return ArrayType::get(parts[0], array->getNumElements());
    if (auto *vector = dyn_cast<VectorType>(type))
      return VectorType::get(parts[0], vector->getElementCount());
    if (auto *function = dyn_cast<FunctionType>(type))
      return FunctionType::get(parts[0], parts.drop_front(), function->isVarArg());
    auto *structure = dyn_cast<StructType>(type);
    if (!structure)
      return type;
    if (structure->isLiteral())
      return StructType::get(type->getContext(), parts, structure->isPacked());
    std::string name = structure->getName().str();
    structure->setName("");
    return StructType::create(parts, name, structure->isPacked());
  }

  // A cast between the two spaces would become one from a type to itself.
  Value *materialize(Value *value) override {
    auto *cast = dyn_cast<ConstantExpr>(value);
    if (!cast || cast->getOpcode() != Instruction::AddrSpaceCast ||
        remapType(cast->getType()) != remapType(cast->getOperand(0)->getType()))
      return nullptr;
    ValueToValueMapTy inner;
    return MapValue(cast->getOperand(0), inner, flags, this, this);
  }

  void remapSignature(Function &old) {
    AttributeList attributes = old.getAttributes();
    for (unsigned index : attributes.indexes())
      for (Attribute it : old.getAttributes().getAttributes(index))
        if (it.isTypeAttribute())
          attributes = attributes.replaceAttributeTypeAtIndex(
              old.getContext(), index, it.getKindAsEnum(), remapType(it.getValueAsType()));
    auto *type = cast<FunctionType>(remapType(old.getFunctionType()));
    if (type == old.getFunctionType())
      return old.setAttributes(attributes);
    Function *function = Function::Create(type, old.getLinkage(), "", old.getParent());
    hipspvAdoptBody(function, &old);
    function->setAttributes(attributes);
    for (auto [from, to] : zip(old.args(), function->args())) {
      from.mutateType(to.getType());
      from.replaceAllUsesWith(&to);
      to.takeName(&from);
    }
    old.replaceAllUsesWith(function);
    old.eraseFromParent();
    // An intrinsic is named after its types.
    if (std::optional<Function *> renamed = Intrinsic::remangleIntrinsicFunction(function)) {
      function->replaceAllUsesWith(*renamed);
      function->eraseFromParent();
    }
  }

  void remapVariable(GlobalVariable &old) {
    Type *type = remapType(old.getValueType());
    if (type == old.getValueType())
      return;
    GlobalVariable *variable = hipspvRetypedVariable(&old, type);
    old.replaceAllUsesWith(variable);
    if (old.hasInitializer())
      variable->setInitializer(MapValue(old.getInitializer(), values, flags, this, this));
    old.eraseFromParent();
  }

  void remapBody(Function &function) {
    for (Instruction &instruction : instructions(function))
      RemapInstruction(&instruction, values, flags, this, this);
    for (Instruction &it : make_early_inc_range(instructions(function)))
      if (isa<AddrSpaceCastInst>(it) && it.getType() == it.getOperand(0)->getType()) {
        Value *source = it.getOperand(0);
        it.replaceAllUsesWith(source == &it ? PoisonValue::get(it.getType()) : source);
        it.eraseFromParent();
      }
  }
};
} // namespace

extern "C" void hipspvReplaceAddressSpace(Module *module, unsigned from, unsigned to) {
  SpaceMapper mapper;
  LLVMContext &context = module->getContext();
  mapper.types[PointerType::get(context, from)] = PointerType::get(context, to);
  for (Function &function : make_early_inc_range(*module))
    mapper.remapSignature(function);
  for (GlobalVariable &variable : make_early_inc_range(module->globals()))
    mapper.remapVariable(variable);
  for (Function &function : *module)
    mapper.remapBody(function);
}
