// Lets a function that runs past its end just return, as under nvcc.
//
// C++ leaves that undefined, and Clang drops the whole path. Its -fno-strict-return spares only
// the results that need no care. A reference, or an object that the caller will destroy, is zero.

#include "steps.h"

namespace hipspv {
namespace {

// A wrong "no" costs a store that nothing reads.
bool endsInReturn(const Stmt *statement) {
  if (const auto *block = dyn_cast_or_null<CompoundStmt>(statement))
    return endsInReturn(block->body_back());
  if (const auto *choice = dyn_cast_or_null<IfStmt>(statement))
    return endsInReturn(choice->getThen()) && endsInReturn(choice->getElse());
  return isa_and_nonnull<ReturnStmt, CoroutineBodyStmt>(statement);
}

} // namespace

void allowMissingReturns(CodeGenOptions &options, const Declarations &all) {
  options.StrictReturn = false;
  for (DeclaratorDecl *declaration : all) {
    auto *function = dyn_cast<FunctionDecl>(declaration);
    if (!function || !function->doesThisDeclarationHaveABody()) continue;
    QualType result = function->getReturnType();
    bool needsCare = result->isReferenceType() || result.isDestructedType();
    if (needsCare && !endsInReturn(function->getBody())) function->setHasImplicitReturnZero(true);
  }
}

} // namespace hipspv
