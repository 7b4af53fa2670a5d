// Changes Clang's description of the device where it has no option for that.

#include "dialect.h"
#include <clang/Basic/TargetInfo.h>

namespace hipspv {
namespace {

struct DeviceTarget : TargetInfo {
  /// Its slot comes after all of the base's.
  virtual void end();

  static void follow(const TargetInfo &host, TargetInfo &device) {
    // Without this, Clang refuses the `long double` of 128 bits that hipcc asks for.
    device.*&DeviceTarget::HasFloat128 = true;
    device.*&DeviceTarget::MaxAtomicPromoteWidth = host.getMaxAtomicPromoteWidth();
  }
};

// The Itanium ABI gives a virtual method as its offset in the table. On x86 it adds one.
template <class Method> size_t slotOf(Method method) {
  return llvm::bit_cast<std::array<size_t, 2>>(method)[0] / sizeof(void *);
}

bool hasInt128Type(const TargetInfo *) { return true; }

bool validateAsmConstraint(const TargetInfo *, const char *&name, TargetInfo::ConstraintInfo &info) {
  if (!StringRef("chlqfd").contains(*name)) return false;
  info.setAllowsRegister();
  return true;
}

} // namespace

void extendTarget(CompilerInstance &compiler) {
  TargetInfo &device = compiler.getTarget();
  DeviceTarget::follow(*compiler.getAuxTarget(), device);
  // Clang keeps the target's class to itself, so the object gets a changed copy of its table.
  constexpr size_t header = 2;
  void **&table = *reinterpret_cast<void ***>(&device);
  static std::vector<void *> copy(table - header, table + slotOf(&DeviceTarget::end));
  table = copy.data() + header;
  table[slotOf(&TargetInfo::hasInt128Type)] = reinterpret_cast<void *>(hasInt128Type);
  table[slotOf(&TargetInfo::validateAsmConstraint)] =
      reinterpret_cast<void *>(validateAsmConstraint);
}

} // namespace hipspv
