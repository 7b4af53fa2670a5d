// One side's view of the kernels and variables that it shares with the other.
//
// The two sides are compiled by separate jobs. The first writes its view to a file, and the second
// compares that with its own.
#pragma once

#include "reach.h"

namespace hipspv {

/// Sizes and offsets are in bits. A type is given by its index among the interface's layouts.
struct Layout {
  enum Kind : unsigned { Other, Pointer, Array, Record, Lambda };
  struct Field {
    std::string name;
    uint64_t offset = 0, size = 0;
    unsigned type = 0;
    bool isUsed = false;
  };

  unsigned kind = Other;
  /// Zero if the type is incomplete.
  uint64_t size = 0;
  /// What a pointer points to, or an array holds.
  unsigned element = 0;
  /// With those of bases and of anonymous members.
  std::vector<Field> fields;
  bool isIndexed = false;
};

/// A kernel or a variable.
struct Entity {
  std::string symbol, name;
  /// As `file:line:column`. The host gives the place where it names the entity.
  std::string place;
  bool isKernel = false, isDefined = false;
  /// Those of the local types in the symbol.
  std::vector<unsigned> marks;
  /// A kernel's parameters, or the variable.
  std::vector<Layout::Field> values;
};

struct Interface {
  bool isDevice = false;
  /// What the device offers, or the host names.
  std::vector<Entity> entities;
  std::vector<Layout> layouts;
  /// Those of the local types that this side saw.
  std::vector<unsigned> marks;
};

/// Adds to `layouts` those of the values that it is asked about.
class Describer {
public:
  Describer(ASTContext &context, const Reach &reach, std::vector<Layout> &layouts)
      : context(context), reach(reach), layouts(layouts) {}
  std::vector<Layout::Field> valuesOf(const DeclaratorDecl *declaration);

private:
  ASTContext &context;
  const Reach &reach;
  std::vector<Layout> &layouts;
  llvm::DenseMap<const Type *, unsigned> indices;

  unsigned indexOf(QualType type);
  void addFields(const CXXRecordDecl *record, uint64_t start, std::vector<Layout::Field> &fields);
};

/// Each is a whole message, with its place and notes.
std::vector<std::string> disagreements(const Interface &host, const Interface &device);

/// What the other side left in `file`. It runs at the same time if we `mustWait`.
std::optional<Interface> readInterface(StringRef file, bool mustWait);
std::error_code writeInterface(StringRef file, Interface &interface);

} // namespace hipspv
