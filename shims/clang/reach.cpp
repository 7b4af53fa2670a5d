#include "reach.h"

namespace hipspv {
namespace {

const RecordDecl *recordBehind(QualType type) {
  const Type *inner = type.getNonReferenceType()->getBaseElementTypeUnsafe();
  const RecordDecl *record = inner->getPointeeOrArrayElementType()->getAsRecordDecl();
  return record ? record->getDefinition() : nullptr;
}

class Search {
public:
  Search(ASTContext &context, Reach &reach, bool isDevice)
      : context(context), reach(reach), isDevice(isDevice) {}

  void run(const Declarations &all) {
    for (DeclaratorDecl *declaration : all)
      if (isRoot(declaration)) reached.insert(declaration);
    for (size_t next = 0; next < reached.size(); next++) visit(reached[next]);
  }

private:
  ASTContext &context;
  Reach &reach;
  bool isDevice, isInHostFunction = false;
  Declarations reached;
  llvm::DenseSet<const RecordDecl *> handedOver;

  bool isOnThisSide(const DeclaratorDecl *declaration) const {
    if (isKernel(declaration) || isDeviceVariable(declaration)) return isDevice;
    bool onDevice = declaration->hasAttr<CUDADeviceAttr>();
    return isDevice ? onDevice : !onDevice || declaration->hasAttr<CUDAHostAttr>();
  }

  bool isRoot(DeclaratorDecl *declaration) const {
    if (!isOnThisSide(declaration)) return false;
    // No expression names these where they are called.
    auto *method = dyn_cast<CXXMethodDecl>(declaration);
    if (method && (method->isVirtual() || isa<CXXDestructorDecl>(method))) return method->isUsed();
    if (isKernel(declaration)) return declaration->isUsed() || declaration->hasBody();
    if (isDevice && !context.getLangOpts().GPURelocatableDeviceCode)
      return isa<VarDecl>(declaration);
    return context.DeclMustBeEmitted(declaration);
  }

  void visit(DeclaratorDecl *declaration) {
    isInHostFunction = !declaration->hasAttr<CUDADeviceAttr>();
    forEachPart(declaration, [&](Stmt *part) { visit(part); });
    auto *function = dyn_cast<FunctionDecl>(declaration);
    if (!function) return;
    auto *constructor = dyn_cast<CXXConstructorDecl>(function);
    if (constructor)
      for (CXXCtorInitializer *member : constructor->inits())
        reach.usedFields.insert(member->getAnyMember());
    if (!function->isDefined()) {
      for (ParmVarDecl *parameter : function->parameters())
        handOver(recordBehind(parameter->getType()));
      if (auto *method = dyn_cast<CXXMethodDecl>(function)) handOver(method->getParent());
    }
  }

  // Code in another file may do anything with it.
  void handOver(const RecordDecl *record) {
    if (!record || !handedOver.insert(record).second) return;
    reach.indexed.insert(record);
    useAllFields(record);
    for (const FieldDecl *field : record->fields()) handOver(recordBehind(field->getType()));
    for (const CXXBaseSpecifier &base : cast<CXXRecordDecl>(record)->bases())
      handOver(recordBehind(base.getType()));
  }

  void useAllFields(const RecordDecl *record) {
    reach.usedFields.insert(record->field_begin(), record->field_end());
  }

  void visit(Stmt *statement) {
    if (isa<UnaryExprOrTypeTraitExpr>(statement)) return;
    forEachPart(statement, [&](Stmt *part) { visit(part); });
    if (ValueDecl *named = namedBy(statement)) {
      auto *name = dyn_cast<DeclRefExpr>(statement);
      if (!name || !name->isNonOdrUse()) use(named, statement->getBeginLoc());
    } else if (auto *call = dyn_cast<CallExpr>(statement)) {
      nameSymbolsOf(call);
    } else if (auto *construction = dyn_cast<CXXConstructExpr>(statement)) {
      if (!construction->getConstructor()->isTrivial()) use(construction->getConstructor(), {});
    } else if (auto *list = dyn_cast<InitListExpr>(statement)) {
      if (const RecordDecl *record = list->getType()->getAsRecordDecl()) useAllFields(record);
    } else if (const Expr *pointer = steppedBy(statement)) {
      if (pointer->getType()->isPointerType())
        reach.indexed.insert(recordBehind(pointer->getType()));
    }
  }

  // Such as hipMemcpyFromSymbol and hipGetSymbolAddress.
  void nameSymbolsOf(CallExpr *call) {
    const FunctionDecl *callee = call->getDirectCallee();
    StringRef name = callee && callee->getIdentifier() ? callee->getName() : "";
    if (!(name.starts_with("hip") || name.starts_with("cuda")) || !name.contains("Symbol")) return;
    for (Expr *argument : call->arguments()) {
      Expr *inner = argument->IgnoreParenCasts();
      if (auto *address = dyn_cast<UnaryOperator>(inner))
        inner = address->getSubExpr()->IgnoreParens();
      auto *variable = dyn_cast_or_null<VarDecl>(namedBy(inner));
      if (variable && reach.constants.count(variable->getDefinition()))
        reach.named.insert({variable->getDefinition(), inner->getBeginLoc()});
    }
  }

  static const Expr *steppedBy(const Stmt *statement) {
    if (auto *element = dyn_cast<ArraySubscriptExpr>(statement)) {
      auto *index = dyn_cast<IntegerLiteral>(element->getIdx());
      return index && index->getValue() == 0 ? nullptr : element->getBase();
    }
    if (auto *step = dyn_cast<UnaryOperator>(statement))
      return step->isIncrementDecrementOp() ? step : nullptr;
    auto *sum = dyn_cast<BinaryOperator>(statement);
    return sum && (sum->isAdditiveOp() || sum->isCompoundAssignmentOp()) ? sum : nullptr;
  }

  void use(ValueDecl *named, SourceLocation at) {
    if (auto *field = dyn_cast<FieldDecl>(named)) {
      reach.usedFields.insert(field);
    } else if (auto *binding = dyn_cast<BindingDecl>(named)) {
      if (binding->getBinding()) visit(binding->getBinding());
    } else if (auto *function = dyn_cast<FunctionDecl>(named)) {
      use(function, function->getDefinition(), at);
    } else if (auto *variable = dyn_cast<VarDecl>(named); variable && variable->isFileVarDecl()) {
      use(variable, variable->getDefinition(), at);
    }
  }

  void use(DeclaratorDecl *declaration, DeclaratorDecl *definition, SourceLocation at) {
    DeclaratorDecl *best = definition ? definition : declaration;
    if (isDeviceVariable(best) && isConstant(cast<VarDecl>(best)))
      reach.constants[cast<VarDecl>(best)] |= isInHostFunction;
    else if (isKernel(best) || isDeviceVariable(best))
      reach.named.insert({best, at});
    if (isOnThisSide(best)) reached.insert(best);
  }
};

} // namespace

Reach::Reach(ASTContext &context, const Declarations &all, bool isDevice) {
  Search(context, *this, isDevice).run(all);
}

} // namespace hipspv
