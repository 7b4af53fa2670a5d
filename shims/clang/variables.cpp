// Lets the host reach device variables by name, as under nvcc.
//
// Clang exports a static or inline one only if it sees host code that names it, and it overlooks
// most that are const. The device's job does not even see what lies under `#ifndef __CUDA_ARCH__`.
// So every variable that can be written is exported. A constant loses by that, since the optimiser
// no longer knows its value, and is exported only for a host function that uses it.

#include "steps.h"

namespace hipspv {

void exposeVariables(ASTContext &context, const Declarations &all) {
  auto &exported = context.CUDADeviceVarODRUsedByHost;
  std::optional<Reach> host;
  auto isWanted = [&](VarDecl *variable) {
    auto isExported = [&](const VarDecl *each) { return exported.contains(each); };
    if (!isConstant(variable) || llvm::any_of(variable->redecls(), isExported)) return true;
    if (!host) host.emplace(context, all, /*isDevice=*/false);
    return host->named.count(variable) || host->constants.lookup(variable);
  };
  for (DeclaratorDecl *declaration : all) {
    if (!isDeviceVariable(declaration)) continue;
    auto *variable = cast<VarDecl>(declaration);
    if (!variable->isThisDeclarationADefinition() || !isWanted(variable)) continue;
    // A declaration that is left out would give the variable a second symbol.
    exported.insert(variable->redecls_begin(), variable->redecls_end());
    // Otherwise Clang emits them in the order of that set, which changes from run to run.
    variable->addAttr(UsedAttr::CreateImplicit(context));
  }
}

} // namespace hipspv
