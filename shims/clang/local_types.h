// Names the local and unnamed types in kernels' symbols after their places in the source.
//
// Clang tells such types apart by counting them. A lambda that only one side sees then shifts the
// numbers of the others, and the host launches the kernel of the wrong one. Here each gets a
// *mark* in place of its number: nine digits made from its file's name, its line and its column.
// Types that no kernel's symbol holds keep the names that other compilers give them.
#pragma once

#include "syntax.h"

#include <llvm/ADT/MapVector.h>

namespace hipspv {

class LocalTypes {
public:
  /// Marks the types in the symbol of a kernel or a variable, and lists them.
  std::vector<TagDecl *> markThoseOf(const DeclaratorDecl *declaration);
  unsigned markOf(TagDecl *type) const { return marks.lookup(type); }
  void setMark(TagDecl *type, unsigned mark);
  /// Those of the marked types, and of the types beside them.
  std::vector<unsigned> allMarks() const;

private:
  llvm::MapVector<TagDecl *, unsigned> marks;
  llvm::DenseMap<TagDecl *, StringRef> writtenNames;
  llvm::DenseSet<std::pair<const Decl *, unsigned>> taken;

  void chooseMark(TagDecl *type);
};

} // namespace hipspv
