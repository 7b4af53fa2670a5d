// Carries an interface from one side's job to the other's.

#include "interface.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/YAMLTraits.h>

#include <poll.h>
#include <unistd.h>

LLVM_YAML_IS_SEQUENCE_VECTOR(hipspv::Layout::Field)
LLVM_YAML_IS_SEQUENCE_VECTOR(hipspv::Layout)
LLVM_YAML_IS_SEQUENCE_VECTOR(hipspv::Entity)

#define HIPSPV_MAPPING(Type, members)                                                              \
  template <> struct llvm::yaml::MappingTraits<hipspv::Type> {                                     \
    static void mapping(IO &io, hipspv::Type &value) { members }                                   \
  }
#define MEMBER(name) io.mapRequired(#name, value.name);
HIPSPV_MAPPING(Layout::Field, MEMBER(name) MEMBER(offset) MEMBER(size) MEMBER(type) MEMBER(isUsed));
HIPSPV_MAPPING(Layout, MEMBER(kind) MEMBER(size) MEMBER(element) MEMBER(fields) MEMBER(isIndexed));
HIPSPV_MAPPING(Entity, MEMBER(symbol) MEMBER(name) MEMBER(place) MEMBER(isKernel) MEMBER(isDefined)
                           MEMBER(marks) MEMBER(values));
HIPSPV_MAPPING(Interface, MEMBER(isDevice) MEMBER(entities) MEMBER(layouts) MEMBER(marks));
#undef MEMBER
#undef HIPSPV_MAPPING

namespace hipspv {

std::optional<Interface> readInterface(StringRef file, bool mustWait) {
  // The device's code arrives on standard input, so that stirs only once its jobs have ended.
  pollfd deviceCode = {STDIN_FILENO, POLLIN, 0};
  while (mustWait && !llvm::sys::fs::exists(file) && poll(&deviceCode, 1, 2) <= 0) {
  }

  auto text = llvm::MemoryBuffer::getFile(file);
  if (!text) return {};
  Interface interface;
  llvm::yaml::Input input(**text);
  input >> interface;
  return input.error() ? std::nullopt : std::optional(std::move(interface));
}

std::error_code writeInterface(StringRef file, Interface &interface) {
  // This renames a whole file into place.
  return llvm::errorToErrorCode(llvm::writeToOutput(file, [&](llvm::raw_ostream &stream) {
    llvm::yaml::Output output(stream);
    output << interface;
    return llvm::Error::success();
  }));
}

} // namespace hipspv
