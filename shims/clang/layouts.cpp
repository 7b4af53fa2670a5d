// Describes how the values that cross between the sides lie in memory.

#include "interface.h"

#include <clang/AST/RecordLayout.h>

namespace hipspv {

std::vector<Layout::Field> Describer::valuesOf(const DeclaratorDecl *declaration) {
  std::vector<Layout::Field> values;
  auto add = [&](std::string name, QualType type) {
    unsigned index = indexOf(type);
    values.push_back({std::move(name), 0, layouts[index].size, index, true});
  };
  if (auto *kernel = dyn_cast<FunctionDecl>(declaration)) {
    for (const ParmVarDecl *parameter : kernel->parameters()) {
      std::string numbered = "(parameter " + std::to_string(values.size() + 1) + ")";
      add(parameter->getIdentifier() ? parameter->getName().str() : numbered, parameter->getType());
    }
  } else {
    add(declaration->getNameAsString(), declaration->getType());
  }
  return values;
}

unsigned Describer::indexOf(QualType written) {
  const Type *type = written.getCanonicalType().getTypePtr();
  auto [known, isNew] = indices.try_emplace(type, layouts.size());
  unsigned index = known->second;
  if (!isNew) return index;
  // The type may point to itself.
  layouts.emplace_back();

  Layout layout;
  bool isSized = !type->isIncompleteType() && !type->isFunctionType() && type->isConstantSizeType();
  if (isSized) layout.size = context.getTypeSize(type);
  if (type->isPointerType() || type->isReferenceType()) {
    layout.kind = Layout::Pointer;
    layout.element = indexOf(type->getPointeeType());
  } else if (auto *array = dyn_cast<ArrayType>(type)) {
    layout.kind = Layout::Array;
    layout.element = indexOf(array->getElementType());
  } else if (const CXXRecordDecl *record = type->getAsCXXRecordDecl(); record && isSized) {
    layout.kind = record->isLambda() ? Layout::Lambda : Layout::Record;
    layout.isIndexed = reach.indexed.contains(record);
    addFields(record, 0, layout.fields);
    for (const CXXBaseSpecifier &base : record->vbases()) {
      const CXXRecordDecl *part = base.getType()->getAsCXXRecordDecl();
      CharUnits offset = context.getASTRecordLayout(record).getVBaseClassOffset(part);
      addFields(part, context.toBits(offset), layout.fields);
    }
  }
  layouts[index] = std::move(layout);
  return index;
}

void Describer::addFields(const CXXRecordDecl *record, uint64_t start,
                          std::vector<Layout::Field> &fields) {
  const ASTRecordLayout &offsets = context.getASTRecordLayout(record);
  for (const CXXBaseSpecifier &base : record->bases())
    if (const CXXRecordDecl *part = base.getType()->getAsCXXRecordDecl(); !base.isVirtual())
      addFields(part, start + context.toBits(offsets.getBaseClassOffset(part)), fields);

  for (const FieldDecl *field : record->fields()) {
    uint64_t offset = start + offsets.getFieldOffset(field->getFieldIndex());
    if (field->isAnonymousStructOrUnion()) {
      addFields(field->getType()->getAsCXXRecordDecl(), offset, fields);
      continue;
    }
    unsigned type = indexOf(field->getType());
    uint64_t size =
        field->getType()->isIncompleteType() ? 0 : context.getTypeSize(field->getType());
    if (field->isBitField())
      size = field->getBitWidth()->EvaluateKnownConstInt(context).getZExtValue();
    Layout::Field &added = fields.emplace_back(Layout::Field{
        field->getName().str(), offset, size, type, reach.usedFields.contains(field)});
    // A lambda has a field for each capture, without a name.
    if (record->isLambda()) {
      const LambdaCapture &capture = record->captures_begin()[field->getFieldIndex()];
      added.name = capture.capturesVariable() ? capture.getCapturedVar()->getName() : "this";
      added.isUsed = true;
    }
  }
}

} // namespace hipspv
