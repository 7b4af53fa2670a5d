// Ways through a translation unit that the plugin's steps share.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <llvm/ADT/SetVector.h>

namespace hipspv {
using namespace clang;

/// Functions and variables, with the instances of templates but not their patterns.
using Declarations = llvm::SetVector<DeclaratorDecl *>;

/// Adds `declaration`, or what it holds. That takes in a function's lambdas and local classes.
void collect(Decl *declaration, Declarations &all);

/// Visits a function's body and its initialisers of members, or a variable's initial value.
void forEachPart(DeclaratorDecl *declaration, llvm::function_ref<void(Stmt *&)> visit);

/// Visits what runs as a part of `statement`. That takes in default values, but no lambda's body.
void forEachPart(Stmt *statement, llvm::function_ref<void(Stmt *&)> visit);

/// What `statement` names, if it is a name or an access to a member.
ValueDecl *namedBy(Stmt *statement);

template <class Attribute> bool isWritten(const Decl *declaration) {
  const auto *attribute = declaration->getAttr<Attribute>();
  return attribute && !attribute->isImplicit();
}
inline bool isKernel(const Decl *declaration) { return declaration->hasAttr<CUDAGlobalAttr>(); }

/// Whether it lies in the device's memory, and the host could name it.
bool isDeviceVariable(const Decl *declaration);

inline bool isConstant(const VarDecl *variable) {
  return variable->getType().isConstant(variable->getASTContext());
}

/// The symbol of a kernel or a variable, without what -fgpu-rdc adds to a static one's.
std::string symbolOf(const DeclaratorDecl *declaration);

} // namespace hipspv
