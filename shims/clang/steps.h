// The plugin's steps, in their order. Each has a file of its own.
#pragma once

#include "reach.h"

#include <clang/Basic/CodeGenOptions.h>

namespace hipspv {

void allowMissingReturns(CodeGenOptions &options, const Declarations &all);
void defineConstants(ASTContext &context, const Declarations &all);
/// Not on the device's side.
void aliasHandleNames(CodeGenOptions &options);

/// On the device's side.
void exposeVariables(ASTContext &context, const Declarations &all);
/// On the device's side.
void castFunctionAddresses(ASTContext &context, const Declarations &all);
/// Makes this side's symbols agree with the other's, and reports what else does not. The two meet
/// at `file`; without one, only the symbols are seen to.
void meetOtherSide(ASTContext &context, const Declarations &all, const Reach &reach, StringRef file,
                   bool mustWait);
/// On the host's side. Gives the variables that it added.
std::vector<VarDecl *> copyConstantsToHost(ASTContext &context, CodeGenOptions &options,
                                           const Reach &host);

} // namespace hipspv
