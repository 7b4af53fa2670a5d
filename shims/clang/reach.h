// What the code of one side does with what the two sides share.
//
// Each job reads the whole source, so Clang's own marks of use do not tell the sides apart.
#pragma once

#include "syntax.h"

#include <llvm/ADT/MapVector.h>

namespace hipspv {

struct Reach {
  Reach(ASTContext &context, const Declarations &all, bool isDevice);

  /// The kernels and device variables that the code names, each with the first place that does.
  llvm::MapVector<DeclaratorDecl *, SourceLocation> named;
  /// The `const` device variables that it uses, and whether some function of the host alone does.
  /// The host may just read one, so they count as named only in a call of the runtime.
  llvm::MapVector<VarDecl *, bool> constants;
  llvm::DenseSet<const FieldDecl *> usedFields;
  /// The classes whose size is the step of some pointer.
  llvm::DenseSet<const RecordDecl *> indexed;
};

} // namespace hipspv
