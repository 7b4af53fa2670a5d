#include "syntax.h"

#include <clang/AST/DeclFriend.h>
#include <clang/AST/Mangle.h>

namespace hipspv {

void collect(Decl *declaration, Declarations &all) {
  if (auto *befriended = dyn_cast<FriendDecl>(declaration)) {
    if (NamedDecl *inner = befriended->getFriendDecl()) collect(inner, all);
  } else if (auto *pattern = dyn_cast<FunctionTemplateDecl>(declaration)) {
    // Clang hands over only those that it has a body for.
    if (isKernel(pattern->getTemplatedDecl()))
      for (FunctionDecl *instance : pattern->specializations()) all.insert(instance);
  } else if (declaration->isTemplated()) {
    return;
  } else if (auto *variable = dyn_cast<VarDecl>(declaration)) {
    if (variable->hasGlobalStorage() && !variable->isStaticLocal()) all.insert(variable);
  } else if (auto *scope = dyn_cast<DeclContext>(declaration)) {
    if (auto *function = dyn_cast<FunctionDecl>(scope); function && !all.insert(function)) return;
    for (Decl *member : scope->noload_decls())
      if (!member->isFromASTFile()) collect(member, all);
  }
}

namespace {
// For a place that Clang lets nobody assign.
void visitCopy(Stmt *statement, llvm::function_ref<void(Stmt *&)> visit) {
  if (statement) visit(statement);
}

} // namespace

void forEachPart(DeclaratorDecl *declaration, llvm::function_ref<void(Stmt *&)> visit) {
  if (auto *variable = dyn_cast<VarDecl>(declaration)) {
    if (variable->getInit()) visit(*variable->getInitAddress());
  } else if (auto *function = dyn_cast<FunctionDecl>(declaration);
             function && function->doesThisDeclarationHaveABody()) {
    if (auto *constructor = dyn_cast<CXXConstructorDecl>(function))
      for (CXXCtorInitializer *member : constructor->inits()) visitCopy(member->getInit(), visit);
    visitCopy(function->getBody(), visit);
  }
}

void forEachPart(Stmt *statement, llvm::function_ref<void(Stmt *&)> visit) {
  if (auto *lambda = dyn_cast<LambdaExpr>(statement)) {
    for (Expr *captured : lambda->capture_inits()) visitCopy(captured, visit);
  } else if (auto *argument = dyn_cast<CXXDefaultArgExpr>(statement)) {
    visitCopy(argument->getExpr(), visit);
  } else if (auto *member = dyn_cast<CXXDefaultInitExpr>(statement)) {
    visitCopy(member->getExpr(), visit);
  } else if (auto *region = dyn_cast<CapturedStmt>(statement)) {
    visitCopy(region->getCapturedStmt(), visit);
  } else {
    for (Stmt *&child : statement->children())
      if (child) visit(child);
  }
}

ValueDecl *namedBy(Stmt *statement) {
  if (auto *name = dyn_cast<DeclRefExpr>(statement)) return name->getDecl();
  if (auto *access = dyn_cast<MemberExpr>(statement)) return access->getMemberDecl();
  return nullptr;
}

bool isDeviceVariable(const Decl *declaration) {
  const auto *variable = dyn_cast<VarDecl>(declaration);
  return variable && variable->isFileVarDecl() && !variable->hasAttr<CUDASharedAttr>() &&
         (isWritten<CUDADeviceAttr>(variable) || isWritten<CUDAConstantAttr>(variable) ||
          variable->hasAttr<HIPManagedAttr>());
}

std::string symbolOf(const DeclaratorDecl *declaration) {
  std::unique_ptr<MangleContext> mangler(declaration->getASTContext().createMangleContext());
  if (!mangler->shouldMangleDeclName(declaration)) return declaration->getName().str();
  std::string symbol;
  llvm::raw_string_ostream out(symbol);
  auto *kernel = dyn_cast<FunctionDecl>(declaration);
  mangler->mangleName(kernel ? GlobalDecl(kernel, KernelReferenceKind::Kernel)
                             : GlobalDecl(cast<VarDecl>(declaration)),
                      out);
  return symbol;
}

} // namespace hipspv
