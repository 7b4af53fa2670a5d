// Lets a function that takes a stream or an event be called from both CUDA and HIP source.
//
// The handles are the same, but their types' names are in the symbol. So it gets a second one.

#include "steps.h"
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>

namespace hipspv {
namespace {

constexpr std::pair<StringRef, StringRef> handleNames[] = {
    {"11CUstream_st", "12ihipStream_t"},
    {"10CUevent_st", "11ihipEvent_t"},
};

std::string inOtherLanguage(std::string symbol) {
  for (auto [name, other] : handleNames) {
    if (StringRef(symbol).contains(other)) std::swap(name, other);
    if (size_t at = symbol.find(name); at != symbol.npos) symbol.replace(at, name.size(), other);
  }
  return symbol;
}

struct AddAliases : llvm::PassInfoMixin<AddAliases> {
  static bool isRequired() { return true; }

  llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &) {
    for (llvm::Function &function : module) {
      if (function.isDeclaration() || !function.hasExternalLinkage()) continue;
      std::string symbol = inOtherLanguage(function.getName().str());
      if (module.getNamedValue(symbol)) continue;
      llvm::GlobalAlias::create(llvm::GlobalValue::WeakAnyLinkage, symbol, &function)
          ->setVisibility(function.getVisibility());
    }
    return llvm::PreservedAnalyses::none();
  }
};

} // namespace

void aliasHandleNames(CodeGenOptions &options) {
  options.PassBuilderCallbacks.push_back([](llvm::PassBuilder &builder) {
    builder.registerPipelineStartEPCallback(
        [](llvm::ModulePassManager &passes, auto) { passes.addPass(AddAliases()); });
  });
}

} // namespace hipspv
