// Casts between pointers to functions and to data through an integer.
//
// The two lie in different address spaces, and Clang writes a `bitcast` that is not valid. LLVM's
// reader makes two instructions of it, and then gives all later metadata to the wrong ones.

#include "steps.h"

namespace hipspv {
namespace {

bool changesSpace(const ASTContext &context, const CastExpr *cast) {
  QualType from = cast->getSubExpr()->getType(), to = cast->getType();
  return cast->getCastKind() == CK_BitCast && !cast->isInstantiationDependent() &&
         from->isPointerType() && to->isPointerType() &&
         from->isFunctionPointerType() != to->isFunctionPointerType() &&
         !cast->isEvaluatable(context);
}

void visit(ASTContext &context, Stmt *statement) {
  forEachPart(statement, [&](Stmt *&part) { visit(context, part); });
  auto *cast = dyn_cast<CastExpr>(statement);
  if (!cast || !changesSpace(context, cast)) return;
  cast->setSubExpr(ImplicitCastExpr::Create(context, context.getUIntPtrType(), CK_PointerToIntegral,
                                            cast->getSubExpr(), nullptr, VK_PRValue, {}));
  cast->setCastKind(CK_IntegralToPointer);
}

} // namespace

void castFunctionAddresses(ASTContext &context, const Declarations &all) {
  for (DeclaratorDecl *declaration : all)
    forEachPart(declaration, [&](Stmt *&part) { visit(context, part); });
}

} // namespace hipspv
