// Makes Clang take source that nvcc takes. Unlike the steps, these act while it parses.
#pragma once

#include "syntax.h"
#include <clang/Frontend/CompilerInstance.h>

namespace hipspv {

/// Whether `cucc` started the job.
bool isCuda(const CompilerInstance &compiler);

/// Gives the device's target the host's layouts, `__int128` and PTX's constraints.
void extendTarget(CompilerInstance &compiler);

/// Respells the user's files as they are read. Sets `launchesFromDevice` if one does that.
void respellSources(CompilerInstance &compiler, bool &launchesFromDevice);
/// Withdraws Clang's objections to the launches that `respellSources` has wrapped.
void allowDeviceLaunches(Sema &sema);

/// Has each of the user's declarations adjusted before Clang checks it.
void relaxDeclarations(CompilerInstance &compiler);
/// Completes the `__shared__` variables that were held back from those checks.
void restoreSharedVariables(CompilerInstance &compiler, const Declarations &all);

/// Whether the host's side can do without a function's body, as under nvcc.
bool isOnlyForDevice(const Decl *function);
/// Gives an empty body to each kernel whose own was skipped, so that it gets its stub.
void completeKernels(ASTContext &context, const Declarations &all);

/// Has an error that nvcc would not give say what to change.
void addRemedies(CompilerInstance &compiler);

/// Clang's count of errors names the processor, and SPIR-V has none. It is for after code generation.
void nameDevice(CompilerInstance &compiler);

} // namespace hipspv
